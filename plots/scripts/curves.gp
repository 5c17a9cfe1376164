# Panels of curves with their intervals. Where there is no result a symbol stands at the bottom,
# and where the result is infinite, at the top. Results take the share `reach` of the height.
load "frame.gp"
y_at(share) = y_log ? y_min * (y_max / y_min)**share : y_min + share * (y_max - y_min)
least = y_min
most = y_at(reach)
result(s, wanted) = only(s, wanted && finite(4) ? column(4) : NaN)
label_y(unused) = finite(4) ? column(4) : y_at(strcol(4) eq "NaN" ? 0.05 : 0.95)
aside(s) = 1.2 * ((s - 1) % 3 - (series_count > 2 ? 1 : (series_count - 1) / 2.))

do for [panel = 1:|panel_title|] {
    call "panels.gp" panel
    if (y_band) {
        set object rectangle from graph 0, first 1 / 1.2 to graph 1, first 1.2 behind \
            fillcolor rgb band_colour fillstyle solid noborder
    }
    if (y_ratio) {
        set arrow from graph 0, first 1 to graph 1, first 1 nohead back \
            linecolor rgb colour[4] linewidth 0.7 * line_width
    }
    # A tag is its panel, the x and y that it points to, its place along the axis, and its text.
    do for [t = 1:tags] {
        if (int(word(tag[t], 1)) != p) { continue }
        along = real(word(tag[t], 4))
        tag_x = real(word(tag[t], 2))
        set label word(tag[t], 5) center at graph along, 0.045 font small
        set arrow from graph along, 0.085 to first tag_x, graph 0.15 nohead back \
            linecolor rgb 0xaaaaaa linewidth 0.4 * line_width
        set arrow from first tag_x, graph 0.15 to first tag_x, real(word(tag[t], 3)) nohead back \
            linecolor rgb 0xaaaaaa linewidth 0.4 * line_width
    }
    plot for [s = 1:series_count] data using 3:(result(s, has_line(s))) with lines linestyle s, \
         for [s = 1:series_count] for [c = 5:6] data \
             using 3:(result(s, has_whisker(c) && within(c))):(0):(whisker(c)) \
             with vectors @bar_head linecolor rgb paint(s), \
         for [s = 1:series_count] for [c = 5:6] data \
             using 3:(result(s, has_whisker(c) && !within(c))):(0):(whisker(c)) \
             with vectors @arrow_head linecolor rgb paint(s), \
         for [s = 1:series_count] data using 3:(result(s, has_marker(s))) with points linestyle s, \
         for [s = 1:series_count] data \
             using 3:(label_at(is_of(s) && finite(4) && has_line(s), label_y(0))):(label_text(note(0))) \
             with labels left font small textcolor rgb paint(s) offset character 0.6, 0.5, \
         for [s = 1:series_count] data \
             using 3:(label_at(is_of(s) && !finite(4), label_y(0))):(label_text(symbol(note(0)))) \
             with labels center font bold textcolor rgb paint(s) offset character aside(s), 0
}
