# Named rows beside columns of bars or dots. `call "rows.gp" p` moves to column p. Results take the
# share `reach` of its width, and their notes the rest.
p = ARGV[1]
left = 0.35 + character * row_characters
gap = 0.4
panel_width = (width - left + gap - 0.05) / columns - gap
x0 = left + (p - 1) * (panel_width + gap)
y0 = bottom + 0.65 + line * title_lines
set margins screen across(x0), screen across(x0 + panel_width), screen up(y0), screen up(top)
unset logscale x
set xrange [x_min:x_max]
if (x_log) { set logscale x }
set yrange [row_lines + 0.2:0]
x_at(share) = x_log ? x_min * (x_max / x_min)**share : x_min + share * (x_max - x_min)
least = x_min
most = x_at(reach)
place(unused) = row_place[int(column(3))]

set xtics ()
set for [i = 1:|x_tic|] xtics add (x_tic_label[i] x_tic[i])
unset ytics
unset grid
set border 1

if (p > 1) { unset label; unset arrow; unset object }
set label x_label center at screen across(x0 + panel_width / 2), screen up(y0 - 0.8)
lines_in(text) = strstrt(text, "\n") ? 1 + lines_in(text[strstrt(text, "\n") + 1:]) : 1
first_line(r) = row_place[r] - 0.425 * (lines_in(row_name[r]) - 1)
do for [r = 1:(p == 1 ? |row_name| : 0)] {
    if (row_heads[r]) {
        set label row_name[r] left font bold at screen across(0.05), first first_line(r)
    } else {
        set label row_name[r] right at screen across(left - 0.15), first first_line(r)
    }
}
