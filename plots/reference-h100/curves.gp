# Panels of curves with their intervals. Where there is no result a symbol stands at the bottom,
# and where the result is infinite, at the top. An interval without an upper bound ends in an arrow.
load "frame.gp"
y_at(share) = y_log ? y_min * (y_max / y_min)**share : y_min + share * (y_max - y_min)
result(p, s) = only(p, s, finite(4) ? column(4) : NaN)
from_low(p, s) = finite(4) && finite(5) ? only(p, s, column(5)) : NaN
lacking(p, s) = only(p, s, strcol(4) eq "NaN" ? y_at(0.045) : NaN)
infinite(p, s) = only(p, s, strcol(4) eq "Inf" ? y_at(1.02 - 0.055 * series_colour[s]) : NaN)

do for [panel = 1:|panel_title|] {
    call "panels.gp" panel
    if (y_guide) {
        set arrow from graph 0, first y_guide to graph 1, first y_guide nohead back \
            linecolor rgb colour[4] linewidth 0.7 * line_width
    }
    plot for [s = 1:series_count] data using 3:(has_line(s) ? result(p, s) : NaN) \
             with lines linestyle s, \
         for [s = 1:series_count] data \
             using 3:(finite(6) ? from_low(p, s) : NaN):(0):(column(6) - column(5)) \
             with vectors heads size screen across(0.07), 90 fixed \
             linecolor rgb paint(s) linewidth 0.7 * line_width, \
         for [s = 1:series_count] data \
             using 3:(finite(6) ? NaN : from_low(p, s)):(0):(y_at(0.88) - column(5)) \
             with vectors head size screen across(0.15), 25 fixed \
             linecolor rgb paint(s) linewidth 0.7 * line_width, \
         for [s = 1:series_count] data using 3:(has_marker(s) ? result(p, s) : NaN) \
             with points linestyle s, \
         for [s = 1:series_count] data using 3:(lacking(p, s)):(symbol(note(0))) \
             with labels center font bold textcolor rgb paint(s) \
             offset character series_colour[s] - 2, 0, \
         for [s = 1:series_count] data using 3:(infinite(p, s)):(symbol(note(0))) \
             with labels center font bold textcolor rgb paint(s)
}
unset multiplot
