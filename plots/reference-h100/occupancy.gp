# Run `gnuplot occupancy.gp` in this folder to draw the figure again.
set encoding utf8
name = "occupancy"
height = 8.10 # cm

do for [format in "pdf svg"] {
load "style.gp"
array series_name[4]; array series_kind[4]
array series_colour[4]; array series_variant[4]
s = 1; series_name[s] = "interpreter, achieved"; series_kind[s] = "curve"; series_colour[s] = 2; series_variant[s] = 0
s = 2; series_name[s] = "interpreter, theoretical"; series_kind[s] = "limit"; series_colour[s] = 2; series_variant[s] = 0
s = 3; series_name[s] = "transpiler, achieved"; series_kind[s] = "curve"; series_colour[s] = 3; series_variant[s] = 0
s = 4; series_name[s] = "transpiler, theoretical"; series_kind[s] = "limit"; series_colour[s] = 3; series_variant[s] = 0
key_lines = 2; key_characters = 24
symbol(note) = ""
footer = "Throughout: 256 expressions, Float64, results in place. NVIDIA H100 80GB HBM3; Intel(R) Xeon(R)"."\n"."Processor with 16 threads."
footer_lines = 2
x_label = "Rows N"
x_log = 1; x_min = 7.0795e+02; x_max = 1.6495e+06; x_ratio = 0; x_band = 0
array x_tic[4] = [1000.00, 10000.0, 100000., 1.00000e+06]
array x_tic_label[4] = ["10³", "10⁴", "10⁵", "10⁶"]
tags = 0
y_label = "Occupancy (%)"
y_log = 0; y_min = 0.0000e+00; y_max = 1.0500e+02; y_ratio = 0; y_band = 0
array y_tic[5] = [0.00000, 25.0000, 50.0000, 75.0000, 100.000]
array y_tic_label[5] = ["0", "25", "50", "75", "100"]
reach = 0.995
array panel_title[2]
panel_title[1] = "gp"
panel_title[2] = "poly"
title_lines = 1
columns = 2
load "curves.gp"
unset multiplot
unset output
}
