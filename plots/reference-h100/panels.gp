# A grid of panels that share their axes. `call "panels.gp" p` moves to panel p.
panel_count = |panel_title|
panel_lines = (panel_count + columns - 1) / columns
p = ARGV[1]
panel_column = (p - 1) % columns

longest_tic = 0
do for [i = 1:|y_tic|] {
    if (strlen(y_tic_label[i]) > longest_tic) { longest_tic = strlen(y_tic_label[i]) }
}
left = 0.85 + 1.15 * character * longest_tic
gap = 0.45
panel_width = (width - left - 0.45 - (columns - 1) * gap) / columns
panel_step = (top - bottom - 0.5) / panel_lines
x0 = left + panel_column * (panel_width + gap)
y1 = top - ((p - 1) / columns) * panel_step - line * title_lines - 0.15
y0 = y1 - (panel_step - line * title_lines - 0.85)
set margins screen across(x0), screen across(x0 + panel_width), screen up(y0), screen up(y1)

if (x_log) { set logscale x }
if (y_log) { set logscale y }
set xrange [x_min:x_max]
set yrange [y_min:y_max]
set xtics ()
set ytics ()
set for [i = 1:|x_tic|] xtics add (x_tic_label[i] x_tic[i])
if (y_log && !y_ratio && y_max < 1e7 * y_min) {
    set for [e = floor(log10(y_min)):ceil(log10(y_max))] for [k = 1:9] ytics add ("" k * 10.**e 1)
}
set for [i = 1:|y_tic|] ytics add (sprintf("%s", panel_column ? "" : y_tic_label[i]) y_tic[i])

if (p > 1) { unset label; unset arrow; unset object }
set label panel_title[p] center font bold \
    at screen across(x0 + panel_width / 2), screen up(y1 + 0.1 + line * (title_lines - 0.5))
if (p + columns > panel_count) {
    set label x_label center at screen across(x0 + panel_width / 2), screen up(y0 - 0.85)
}
if (p == 1) {
    set label y_label center rotate by 90 at screen across(0.22), \
        screen up((y1 + y0 - (panel_lines - 1) * panel_step) / 2)
}
