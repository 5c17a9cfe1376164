# Run `gnuplot first-call.gp` in this folder to draw the figure again.
set encoding utf8
name = "first-call"
height = 13.35 # cm

do for [format in "pdf svg"] {
load "style.gp"
array series_name[4]; array series_kind[4]
array series_colour[4]; array series_variant[4]
s = 1; series_name[s] = "CPU"; series_kind[s] = "curve"; series_colour[s] = 1; series_variant[s] = 0
s = 2; series_name[s] = "interpreter"; series_kind[s] = "curve"; series_colour[s] = 2; series_variant[s] = 0
s = 3; series_name[s] = "interpreter, thread per expression"; series_kind[s] = "curve"; series_colour[s] = 2; series_variant[s] = 1
s = 4; series_name[s] = "transpiler"; series_kind[s] = "curve"; series_colour[s] = 3; series_variant[s] = 0
key_lines = 2; key_characters = 34
symbol(note) = ""
footer = "Throughout: 256 expressions, Float64. NVIDIA H100 80GB HBM3; Intel(R) Xeon(R) Processor with 16 threads."
footer_lines = 1
x_label = "Rows N"
x_log = 1; x_min = 7.0795e+02; x_max = 1.6495e+06; x_ratio = 0; x_band = 0
array x_tic[4] = [1000.00, 10000.0, 100000., 1.00000e+06]
array x_tic_label[4] = ["10³", "10⁴", "10⁵", "10⁶"]
tags = 0
y_label = "Time from text to the first result"
y_log = 1; y_min = 1.8027e-04; y_max = 4.2512e-01; y_ratio = 0; y_band = 0
array y_tic[7] = [0.000300000, 0.00100000, 0.00300000, 0.0100000, 0.0300000, 0.100000, 0.300000]
array y_tic_label[7] = ["300 µs", "1 ms", "3 ms", "10 ms", "30 ms", "100 ms", "300 ms"]
reach = 0.995
array panel_title[6]
panel_title[1] = "gp, results to host"
panel_title[2] = "gp, results in place"
panel_title[3] = "gp, fused loss"
panel_title[4] = "poly, results to host"
panel_title[5] = "poly, results in place"
panel_title[6] = "poly, fused loss"
title_lines = 1
columns = 3
load "curves.gp"
unset multiplot
unset output
}
