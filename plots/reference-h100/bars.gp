# Bars from zero, with their intervals and values. Where there is no result, the note says why.
# An interval too long for the column ends in an arrow.
load "frame.gp"
note_room = 0.25 + character * note_characters
clipped(value) = value > panel_max[p] ? panel_max[p] : value
bar_end(unused) = clipped(finite(6) ? column(6) : column(4))
whisker(unused) = bar_end(0) - column(5)
runs_off(unused) = finite(6) && column(6) > 1.001 * panel_max[p]
in_panel(value) = column(1) == p ? value : NaN

do for [panel = 1:|panel_title|] {
    call "rows.gp" panel
    plot for [s = 1:series_count] data using (0):(only(p, s, place(0))):(0):(column(4)): \
             (place(0) - 0.36):(place(0) + 0.36) \
             with boxxyerror fillcolor rgb paint(s) fillstyle solid noborder, \
         data using 5:(finite(5) && !runs_off(0) ? in_panel(place(0)) : NaN):(whisker(0)):(0) \
             with vectors heads size screen across(0.06), 90 fixed \
             linecolor rgb 0x666666 linewidth 0.7 * line_width, \
         data using 5:(runs_off(0) ? in_panel(place(0)) : NaN):(whisker(0)):(0) \
             with vectors head size screen across(0.15), 25 fixed \
             linecolor rgb 0x666666 linewidth 0.7 * line_width, \
         data using (bar_end(0)):(finite(4) ? in_panel(place(0)) : NaN):(note(0)) \
             with labels left offset character 0.5, 0 font small, \
         data using (0):(finite(4) ? NaN : in_panel(place(0))):(note(0)) \
             with labels left font small textcolor rgb warning_colour
}
unset multiplot
