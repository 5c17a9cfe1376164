# What every layout starts with: the series' styles, and the key and the footer, which the
# first panel draws. It leaves `top` and `bottom`, the edges of the remaining space.
# Lengths are in centimetres.
line = 0.37 * font_size / 8
character = 0.15 * font_size / 8
across(length) = length / width
up(length) = length / height

# The columns of a figure's data are panel, series, x, y, low, high and note.
only(p, s, value) = column(1) == p && column(2) == s ? value : NaN
finite(c) = strcol(c) ne "NaN" && strcol(c) ne "Inf"
note(unused) = strcol(7) eq "none" ? "" : strcol(7)

series_count = |series_name|
if (!exists("stacked")) { stacked = 0 }
paint(s) = stacked ? phase_colour[series_colour[s]] : \
           series_kind[s] eq "tint" ? tint[series_colour[s]] : colour[series_colour[s]]
is_area(s) = series_kind[s] eq "fill" || series_kind[s] eq "tint"
has_line(s) = series_kind[s] eq "curve" || series_kind[s] eq "line"
has_marker(s) = series_kind[s] eq "curve" || series_kind[s] eq "points"

# The transpiler's marker fits inside the interpreter's, so that equal results both show.
array marker_scale[4] = [1.0, 1.35, 1.2, 1.1]
do for [s = 1:series_count] {
    set style line s linecolor rgb paint(s) linewidth line_width
    if (!is_area(s)) {
        set style line s pointtype marker(series_colour[s], series_variant[s]) \
            pointsize marker_size * marker_scale[series_colour[s]] * (series_variant[s] ? 1.1 : 1)
        dash = (series_variant[s] + (series_colour[s] == 4)) % 5
        if (dash) { set style line s dashtype dashes[dash + 1] }
    }
}

set multiplot
unset key

key_columns = (series_count + key_lines - 1) / key_lines
key_step = 1.15 + character * key_characters
key_x(s, shift) = across((width - key_columns * key_step + 0.3) / 2 + shift + \
                         ((s - 1) / key_lines) * key_step)
key_y(s) = up(height - 0.1 - line * ((s - 1) % key_lines + 0.5))
do for [s = 1:series_count] {
    if (is_area(s)) {
        set object rectangle center screen key_x(s, 0.48), key_y(s) \
            size screen across(0.45), up(0.22) noclip \
            fillcolor rgb paint(s) fillstyle solid border rgb 0x555555 linewidth 0.4 * line_width
    }
    if (has_line(s)) {
        set arrow from screen key_x(s, 0), key_y(s) to screen key_x(s, 0.7), key_y(s) \
            nohead linestyle s
    }
    if (has_marker(s)) { set label "" at screen key_x(s, 0.35), key_y(s) front point linestyle s }
    set label series_name[s] at screen key_x(s, 0.82), key_y(s) left
}
set label footer at screen across(0.05), up(line * (footer_lines - 0.5)) left font small \
    textcolor rgb 0x555555

top = height - 0.3 - line * key_lines
bottom = 0.2 + line * footer_lines
