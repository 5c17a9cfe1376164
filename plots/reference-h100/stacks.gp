# Bars cut into phases. A segment runs from the fifth column to the sixth, and is named if there
# is room. A note stands after the bar, or in its place if there is no result.
stacked = 1
load "frame.gp"
note_room = 0.25 + character * note_characters
fits(s) = column(4) / x_max * panel_width > character * strlen(series_name[s])
in_panel(value) = column(1) == p ? value : NaN

do for [panel = 1:|panel_title|] {
    call "rows.gp" panel
    plot for [s = 1:series_count] data using 5:(only(p, s, place(0))):5:6: \
             (place(0) - 0.4):(place(0) + 0.4) with boxxyerror fillcolor rgb paint(s) \
             fillstyle solid border rgb 0x555555 linewidth 0.3 * line_width, \
         for [s = 1:series_count] data using ((column(5) + column(6)) / 2): \
             (fits(s) ? only(p, s, place(0)) : NaN):(series_name[s]) \
             with labels center font small textcolor rgb phase_ink[series_colour[s]], \
         data using 6:(in_panel(place(0))):(note(0)) \
             with labels left offset character 0.5, 0 font small, \
         data using (0):(finite(4) ? NaN : in_panel(place(0))):(note(0)) \
             with labels left font small textcolor rgb warning_colour
}
unset multiplot
