# Named rows beside columns of bars. `call "rows.gp" p` moves to column p. Each column keeps
# `note_room` centimetres to the right of its longest bar.
p = ARGV[1]
left = 0.35 + character * row_characters
gap = 0.3
panel_width = (width - left + gap - 0.05) / |panel_title| - gap
x0 = left + (p - 1) * (panel_width + gap)
y0 = bottom + 0.65 + line * title_lines
set margins screen across(x0), screen across(x0 + panel_width), screen up(y0), screen up(top)
x_max = panel_max[p] * panel_width / (panel_width - note_room)
set xrange [0:x_max]
set yrange [row_lines + 0.2:0]
place(unused) = row_place[int(column(3))]

# As many round tics as the column has room for.
rough = panel_max[p] / ((panel_width - note_room) / (0.3 + character * strlen(sprintf("%.0f", panel_max[p]))))
decade = 10.**floor(log10(rough))
step = decade * (rough <= decade ? 1 : rough <= 2 * decade ? 2 : rough <= 5 * decade ? 5 : 10)
if (panel_limit[p]) { step = panel_limit[p] / (panel_width > 4.5 ? 4. : 2.) }
set xtics ()
set for [i = 0:floor(1.1 * panel_max[p] / step)] xtics add (sprintf("%g", i * step) i * step)
unset ytics
unset grid
set border 1

if (p > 1) { unset label; unset arrow; unset object }
set label panel_title[p] center at screen across(x0 + panel_width / 2), screen up(y0 - 0.8)
lines_in(text) = strstrt(text, "\n") ? 1 + lines_in(text[strstrt(text, "\n") + 1:]) : 1
first_line(r) = row_place[r] - 0.425 * (lines_in(row_name[r]) - 1)
do for [r = 1:(p == 1 ? |row_name| : 0)] {
    if (row_heads[r]) {
        set label row_name[r] left font bold at screen across(0.05), first first_line(r)
    } else {
        set label row_name[r] right at screen across(left - 0.15), first first_line(r)
    }
}
