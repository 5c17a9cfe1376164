# What every layout starts with: the series' styles, and the key and the footer, which the
# first panel draws. It leaves `top` and `bottom`, the edges of the remaining space.
# Lengths are in centimetres.
line = 0.37 * font_size / 8
character = 0.15 * font_size / 8
across(length) = length / width
up(length) = length / height

# The columns of a figure's data are panel, series, x, y, low, high and note.
is_of(s) = column(1) == p && column(2) == s
only(s, value) = is_of(s) ? value : NaN
finite(c) = strcol(c) ne "NaN" && strcol(c) ne "Inf"
note(unused) = strcol(7) eq "none" ? "" : strcol(7)
# A label is placed by label_at and then written by label_text. gnuplot 5.4 crashes on a plot of
# labels whose only point is undefined, so an unwanted first one is drawn empty.
label_at(wanted, y) = (is_wanted = wanted, wanted || column(0) == 0 ? y : NaN)
label_text(text) = is_wanted ? text : ""

series_count = |series_name|
if (!exists("stacked")) { stacked = 0 }
channel(rgb, shift) = (rgb >> shift) & 255
moved(level, by) = int(by < 0 ? level * (1 + by) : level + (255 - level) * by)
lightness(rgb) = 0.3 * channel(rgb, 16) + 0.59 * channel(rgb, 8) + 0.11 * channel(rgb, 0)
shaded(rgb, by) = sum [i = 0:2] moved(channel(rgb, 8 * i), by) * 256**i
turned(rgb, by) = lightness(rgb) < 60 ? abs(by) : lightness(rgb) > 140 ? -by : by
shade(s) = series_kind[s] eq "tint" ? (series_colour[s] == 4 ? 0.96 : 0.8) : \
           turned(colour[series_colour[s]], shades[series_variant[s] % |shades| + 1])
array series_paint[series_count]
do for [s = 1:series_count] {
    series_paint[s] = stacked ? phase_colour[series_colour[s]] : \
                      int(shaded(colour[series_colour[s]], shade(s)))
}
paint(s) = series_paint[s]
ink(s) = lightness(paint(s)) < 130 ? 0xffffff : 0
is_area(s) = series_kind[s] eq "fill" || series_kind[s] eq "tint"
has_marker(s) = series_kind[s] eq "curve" || series_kind[s] eq "points"
has_line(s) = !is_area(s) && series_kind[s] ne "points"

# The transpiler's marker fits inside the interpreter's, so that equal results both show.
marker_scale(c) = c == 1 ? 1.0 : c == 2 ? 1.35 : 1.3
do for [s = 1:series_count] {
    set style line s linecolor rgb paint(s) linewidth line_width \
        pointtype marker(series_colour[s], series_variant[s]) \
        pointsize marker_size * marker_scale(series_colour[s]) * (series_variant[s] ? 1.25 : 1)
    if (series_kind[s] eq "limit") { set style line s dashtype "-" }
}

# A whisker ends in a bar, or in an arrow if its bound lies beyond the axis.
bar_head = "head size screen across(0.07), 90 fixed linewidth 0.7 * line_width"
arrow_head = "head size screen across(0.15), 25 fixed linewidth 0.7 * line_width"
bound(c) = strcol(c) eq "Inf" ? 1e300 : column(c)
within(c) = bound(c) >= least && bound(c) <= most
clipped(value) = value < least ? least : value > most ? most : value
has_whisker(c) = finite(4) && strcol(c) ne "NaN" && within(4)
whisker(c) = clipped(bound(c)) - column(4)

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
