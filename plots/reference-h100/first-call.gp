# Run `gnuplot first-call.gp` in this folder to draw the figure again.
set encoding utf8
name = "first-call"
height = 13.15 # cm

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
footer = "256 expressions, Float64. NVIDIA H100 80GB HBM3; Intel(R) Xeon(R) Processor with 16 threads."
footer_lines = 1
x_label = "Rows N"
x_log = 1; x_min = 6.1660e+02; x_max = 1.6218e+06; x_guide = 0
array x_tic[4] = [1000, 10000, 100000, 1e+06]
array x_tic_label[4] = ["10³", "10⁴", "10⁵", "10⁶"]
y_label = "Time from text to first result"
y_log = 1; y_min = 1.5653e-04; y_max = 4.8959e-01; y_guide = 0
array y_tic[3] = [0.001, 0.01, 0.1]
array y_tic_label[3] = ["1 ms", "10 ms", "100 ms"]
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
