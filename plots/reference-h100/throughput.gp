# Run `gnuplot throughput.gp` in this folder to draw the figure again.
set encoding utf8
name = "throughput"
height = 13.72 # cm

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
footer = "A whisker with an arrow goes on beyond the axis. Throughout: 256 expressions, Float64. NVIDIA H100 80GB"."\n"."HBM3; Intel(R) Xeon(R) Processor with 16 threads."
footer_lines = 2
x_label = "Rows N"
x_log = 1; x_min = 7.0795e+02; x_max = 1.6495e+06; x_ratio = 0; x_band = 0
array x_tic[4] = [1000.00, 10000.0, 100000., 1.00000e+06]
array x_tic_label[4] = ["10³", "10⁴", "10⁵", "10⁶"]
tags = 0
y_label = "Throughput (Gnodes/s)"
y_log = 1; y_min = 9.4235e+00; y_max = 1.3587e+04; y_ratio = 0; y_band = 0
array y_tic[7] = [10.0000, 30.0000, 100.000, 300.000, 1000.00, 3000.00, 10000.0]
array y_tic_label[7] = ["10", "30", "100", "300", "1000", "3000", "10000"]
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
