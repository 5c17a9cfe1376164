# Run `gnuplot divergence.gp` in this folder to draw the figure again.
set encoding utf8
name = "divergence"
height = 8.10 # cm

do for [format in "pdf svg"] {
load "style.gp"
array series_name[3]; array series_kind[3]
array series_colour[3]; array series_variant[3]
s = 1; series_name[s] = "interpreter"; series_kind[s] = "curve"; series_colour[s] = 2; series_variant[s] = 0
s = 2; series_name[s] = "interpreter, thread per expression"; series_kind[s] = "curve"; series_colour[s] = 2; series_variant[s] = 1
s = 3; series_name[s] = "transpiler"; series_kind[s] = "curve"; series_colour[s] = 3; series_variant[s] = 0
key_lines = 2; key_characters = 34
symbol(note) = ""
footer = "Throughout: 256 expressions, Float64, results in place. NVIDIA H100 80GB HBM3; Intel(R) Xeon(R)"."\n"."Processor with 16 threads."
footer_lines = 2
x_label = "Rows N"
x_log = 1; x_min = 7.0795e+02; x_max = 1.6495e+06; x_ratio = 0; x_band = 0
array x_tic[4] = [1000.00, 10000.0, 100000., 1.00000e+06]
array x_tic_label[4] = ["10³", "10⁴", "10⁵", "10⁶"]
tags = 0
y_label = "Threads per instruction"
y_log = 0; y_min = 0.0000e+00; y_max = 3.3600e+01; y_ratio = 0; y_band = 0
array y_tic[5] = [0.00000, 8.00000, 16.0000, 24.0000, 32.0000]
array y_tic_label[5] = ["0", "8", "16", "24", "32"]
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
