# The look of every figure. A figure's script sets `name`, `height` and `format`, then loads this.
reset
width = 15.0    # cm: the text block of a thesis page, so that the figure needs no scaling
font_size = 8   # pt

# Text is never "enhanced", so that a name with _ or ^ in it stays as it is.
if (format eq "pdf") {
    font_name = "DejaVu Sans"
    set terminal pdfcairo noenhanced size width cm, height cm \
        font font_name.",".font_size fontscale 0.75
    marker_size = 0.42
    line_width = 1.9
} else {
    font_name = "sans-serif"
    set terminal svg noenhanced size width * 72 / 2.54, height * 72 / 2.54 dynamic \
        font font_name.",".font_size background "white"
    marker_size = 0.5
    line_width = 0.95
    set xtics offset 0, 0.35
}
set output name.".".format
bold = font_name." Bold,".font_size
small = font_name.",".(font_size - 1)
small_bold = font_name." Bold,".(font_size - 1)

data = name.".csv"
set datafile separator comma
set datafile columnheaders

# Colours 1 to 3 are the CPU, the interpreter and the transpiler. They differ in lightness as well
# as in hue, and each has its own marker. Colour 4 is for limits and guides, and the rest for
# entrants, in the order of the results file.
array colour[12] = [0x2b2b2b, 0x1f83c9, 0xf0a500, 0x777777, 0x009e73, 0xd55e00, 0xcc79a7, \
                    0x5b3a9e, 0x8c6d31, 0x56c4e9, 0x9fb81e, 0x9c1c4b]
array filled_marker[12] = [5, 7, 9, 13, 11, 13, 15, 5, 7, 9, 11, 13]
warning_colour = 0xb2182b
band_colour = 0xeeeeee

# Further series of one colour, such as an evaluator's other tunings, differ in marker and in shade:
# towards the middle first, then away from it. Dashes are kept for ceilings.
array shades[6] = [0, 0.45, -0.45, 0.25, -0.75, -0.2]
array further_marker[6] = [10, 12, 14, 1, 2, 3]
marker(c, variant) = variant < 2 ? filled_marker[c] - variant : further_marker[(variant - 2) % 6 + 1]

# The phases in the order in which they run, then the time that none of them accounts for.
array phase_colour[9] = [0x332288, 0xa9a1d9, 0x882255, 0xf2c6cf, 0xaa4499, 0xddcc77, 0x117733, \
                         0x9fd8cb, 0xffffff]

set border 3 linewidth 0.6 * line_width linecolor rgb 0x555555
set xtics nomirror out scale 0.5, 0.25 textcolor rgb 0
set ytics nomirror out scale 0.5, 0.25 textcolor rgb 0
set grid back linetype 1 linewidth 0.4 * line_width linecolor rgb 0xe2e2e2
set errorbars 0.7
set key Left reverse samplen 3
