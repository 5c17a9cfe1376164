# Run `gnuplot speedup.gp` in this folder to draw the figure again.
set encoding utf8
name = "speedup"
height = 14.26 # cm

do for [format in "pdf svg"] {
load "style.gp"
array series_name[5]; array series_kind[5]
array series_colour[5]; array series_variant[5]
s = 1; series_name[s] = "interpreter, steady state"; series_kind[s] = "curve"; series_colour[s] = 2; series_variant[s] = 0
s = 2; series_name[s] = "interpreter, first call"; series_kind[s] = "curve"; series_colour[s] = 2; series_variant[s] = 1
s = 3; series_name[s] = "interpreter, thread per expression, steady state"; series_kind[s] = "curve"; series_colour[s] = 2; series_variant[s] = 2
s = 4; series_name[s] = "transpiler, steady state"; series_kind[s] = "curve"; series_colour[s] = 3; series_variant[s] = 0
s = 5; series_name[s] = "transpiler, first call"; series_kind[s] = "curve"; series_colour[s] = 3; series_variant[s] = 1
key_lines = 5; key_characters = 48
symbol(note) = ""
footer = "256 expressions, Float64. NVIDIA H100 80GB HBM3; Intel(R) Xeon(R) Processor with 16 threads."
footer_lines = 1
x_label = "Rows N"
x_log = 1; x_min = 6.1660e+02; x_max = 1.6218e+06; x_guide = 0
array x_tic[4] = [1000, 10000, 100000, 1e+06]
array x_tic_label[4] = ["10³", "10⁴", "10⁵", "10⁶"]
y_label = "Speed-up over the CPU (×)"
y_log = 1; y_min = 7.8724e-04; y_max = 1.2550e+02; y_guide = 1
array y_tic[6] = [0.001, 0.01, 0.1, 1, 10, 100]
array y_tic_label[6] = ["0.001", "0.01", "0.1", "1", "10", "100"]
columns = 3
array panel_title[6]
panel_title[1] = "gp, results to host"
panel_title[2] = "gp, results in place"
panel_title[3] = "gp, fused loss"
panel_title[4] = "poly, results to host"
panel_title[5] = "poly, results in place"
panel_title[6] = "poly, fused loss"
title_lines = 1
load "curves.gp"
unset output
}
