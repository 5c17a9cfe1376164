# Bars cut into phases. A segment runs from the fifth column to the sixth, and is named if there
# is room. A note stands after the bar, or in its place if there is no result.
panel = ARGV[1]
call "rows.gp" panel
fits(s) = column(4) / x_max * panel_width > character * strlen(series_name[s])
plot for [s = 1:series_count] data using 5:(only(s, place(0))):5:6: \
         (place(0) - 0.4):(place(0) + 0.4) with boxxyerror fillcolor rgb paint(s) \
         fillstyle solid border rgb 0x555555 linewidth 0.3 * line_width, \
     for [s = 1:series_count] data using (finite(4) ? (column(5) + column(6)) / 2 : 0):(label_at(is_of(s) && finite(4) && fits(s), place(0))): \
         (label_text(series_name[s])) \
         with labels center font small textcolor rgb ink(s), \
     data using (finite(4) ? column(6) : 0):(label_at(finite(4), place(0))):(label_text(note(0))) \
         with labels left offset character 0.5, 0 font small, \
     data using (0):(label_at(!finite(4), place(0))):(label_text(note(0))) \
         with labels left font small textcolor rgb warning_colour
