# Panels of tiles. Here the fifth and sixth columns of the data are a tile's column and row.
load "frame.gp"
unset grid
unset border
set xtics scale 0
set ytics scale 0

do for [panel = 1:|panel_title|] {
    call "panels.gp" panel
    plot for [s = 1:series_count] data using 5:(only(s, column(6))):(0.485):(0.46) \
             with boxxyerror fillcolor rgb paint(s) \
             fillstyle solid border rgb 0xcccccc linewidth 0.3 * line_width, \
         for [s = 1:series_count] data using 5:(only(s, column(6))):(note(0)) \
             with labels center textcolor rgb ink(s) \
             font (series_kind[s] eq "tint" ? small : small_bold)
}
