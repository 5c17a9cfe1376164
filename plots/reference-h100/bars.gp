# One column of results, with their intervals and notes. They are bars from zero, or dots if the
# axis is logarithmic or a row holds several series. Where there is no result, the note says why.
panel = ARGV[1]
call "rows.gp" panel
shared = row_room > 1
is_bar(s) = is_area(s) && !x_log
height_of(s) = place(0) + (shared ? 0.25 * (s - (series_count + 1) / 2.) : 0)
result(s, wanted) = wanted && finite(4) ? only(s, height_of(s)) : NaN
whisker_ink(s) = is_bar(s) ? 0x777777 : paint(s)
end(c) = !finite(4) ? least : clipped(has_whisker(c) ? bound(c) : column(4))
is_noted(unused) = column(1) == p && finite(4)
on_left(unused) = x_ratio && column(4) < 1 && end(5) > x_at(0.2)    # clear of the rule at 1
if (!shared) { symbol(text) = text }

# Rules and the band of 20% stop at headings, which run across the columns.
do for [r = 1:|row_name|] {
    if (row_heads[r]) { continue }
    upper = r == 1 ? 0 : \
            row_heads[r - 1] ? row_place[r] - row_room / 2. : (row_place[r - 1] + row_place[r]) / 2
    lower = r == |row_name| ? row_lines + 0.2 : \
            row_heads[r + 1] ? row_place[r] + row_room / 2. : (row_place[r] + row_place[r + 1]) / 2
    if (x_band) {
        set object rectangle from 1 / 1.2, upper to 1.2, lower behind \
            fillcolor rgb band_colour fillstyle solid noborder
    }
    if (x_ratio) {
        set arrow from 1, upper to 1, lower nohead back \
            linecolor rgb colour[4] linewidth 0.7 * line_width
    }
    if (shared || x_log) {
        set for [i = 1:|x_tic|] arrow from x_tic[i], upper to x_tic[i], lower nohead back \
            linecolor rgb (x_ratio && x_tic[i] == 1 ? colour[4] : 0xdddddd) linewidth 0.4 * line_width
    }
    if (shared) {
        set arrow from graph 0, first lower to graph 1, first lower nohead back \
            linecolor rgb 0xdddddd linewidth 0.4 * line_width
    }
}

plot for [s = 1:series_count] data using (x_min):(result(s, is_bar(s))):(x_min): \
         (clipped(column(4))):(place(0) - 0.36):(place(0) + 0.36) \
         with boxxyerror fillcolor rgb paint(s) fillstyle solid noborder, \
     for [s = 1:series_count] for [c = 5:6] data \
         using 4:(result(s, has_whisker(c) && within(c))):(whisker(c)):(0) \
         with vectors @bar_head linecolor rgb whisker_ink(s), \
     for [s = 1:series_count] for [c = 5:6] data \
         using 4:(result(s, has_whisker(c) && !within(c))):(whisker(c)):(0) \
         with vectors @arrow_head linecolor rgb whisker_ink(s), \
     for [s = 1:series_count] data using 4:(result(s, !is_bar(s))) with points linestyle s, \
     data using (end(6)):(label_at(is_noted(0) && !on_left(0), place(0))):(label_text(note(0))) \
         with labels left offset character 0.7, 0 font small, \
     data using (end(5)):(label_at(is_noted(0) && on_left(0), place(0))):(label_text(note(0))) \
         with labels right offset character -0.7, 0 font small, \
     for [s = 1:series_count] data \
         using (x_at(0.01)):(label_at(is_of(s) && !finite(4), height_of(s))):(label_text(symbol(note(0)))) \
         with labels left font (shared ? bold : small) \
         textcolor rgb (shared ? paint(s) : warning_colour) offset character (shared ? s - 1 : 0), 0
