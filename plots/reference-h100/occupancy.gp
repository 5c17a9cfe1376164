# Run `gnuplot occupancy.gp` in this folder to draw the figure again.
set encoding utf8
name = "occupancy"
height = 14.26 # cm

do for [format in "pdf svg"] {
load "style.gp"
array series_name[4]; array series_kind[4]
array series_colour[4]; array series_variant[4]
s = 1; series_name[s] = "interpreter, achieved"; series_kind[s] = "curve"; series_colour[s] = 2; series_variant[s] = 0
s = 2; series_name[s] = "interpreter, theoretical"; series_kind[s] = "curve"; series_colour[s] = 2; series_variant[s] = 1
s = 3; series_name[s] = "transpiler, achieved"; series_kind[s] = "curve"; series_colour[s] = 3; series_variant[s] = 0
s = 4; series_name[s] = "transpiler, theoretical"; series_kind[s] = "curve"; series_colour[s] = 3; series_variant[s] = 1
key_lines = 2; key_characters = 24
symbol(note) = ""
footer = "256 expressions, Float64, results in place. NVIDIA H100 80GB HBM3; Intel(R) Xeon(R) Processor with 16"."\n"."threads."
footer_lines = 2
x_label = "Rows N"
x_log = 1; x_min = 6.1660e+02; x_max = 1.6218e+06; x_guide = 0
array x_tic[4] = [1000, 10000, 100000, 1e+06]
array x_tic_label[4] = ["10³", "10⁴", "10⁵", "10⁶"]
y_label = "Occupancy (%)"
y_log = 0; y_min = 0.0000e+00; y_max = 1.0700e+02; y_guide = 0
array y_tic[5] = [0, 25, 50, 75, 100]
array y_tic_label[5] = ["0", "25", "50", "75", "100"]
columns = 3
array panel_title[6]
panel_title[1] = "gp, interpreter"
panel_title[2] = "gp, interpreter,"."\n"."thread per expression"
panel_title[3] = "gp, transpiler"
panel_title[4] = "poly, interpreter"
panel_title[5] = "poly, interpreter,"."\n"."thread per expression"
panel_title[6] = "poly, transpiler"
title_lines = 2
load "curves.gp"
unset output
}
