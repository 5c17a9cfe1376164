# Run `gnuplot block-size.gp` in this folder to draw the figure again.
set encoding utf8
name = "block-size"
height = 8.70 # cm

do for [format in "pdf svg"] {
load "style.gp"
array series_name[5]; array series_kind[5]
array series_colour[5]; array series_variant[5]
s = 1; series_name[s] = "interpreter, 4 rows a thread: the default"; series_kind[s] = "curve"; series_colour[s] = 2; series_variant[s] = 0
s = 2; series_name[s] = "interpreter, 1 row a thread"; series_kind[s] = "curve"; series_colour[s] = 2; series_variant[s] = 1
s = 3; series_name[s] = "interpreter, 2 rows a thread"; series_kind[s] = "curve"; series_colour[s] = 2; series_variant[s] = 2
s = 4; series_name[s] = "interpreter, 4 rows a thread"; series_kind[s] = "curve"; series_colour[s] = 2; series_variant[s] = 3
s = 5; series_name[s] = "interpreter, 8 rows a thread"; series_kind[s] = "curve"; series_colour[s] = 2; series_variant[s] = 4
key_lines = 3; key_characters = 41
symbol(note) = ""
footer = "Throughout: gp, 256 expressions, N = 10⁶, Float64, results in place. NVIDIA H100 80GB HBM3; Intel(R)"."\n"."Xeon(R) Processor with 16 threads."
footer_lines = 2
x_label = "Threads per block"
x_log = 1; x_min = 5.6088e+01; x_max = 1.0848e+03; x_ratio = 0; x_band = 0
array x_tic[5] = [64.0000, 128.000, 256.000, 512.000, 896.000]
array x_tic_label[5] = ["64", "128", "256", "512", "896"]
tags = 0
y_label = "Throughput (Gnodes/s)"
y_log = 0; y_min = 0.0000e+00; y_max = 3.7530e+03; y_ratio = 0; y_band = 0
array y_tic[8] = [0.00000, 500.000, 1000.00, 1500.00, 2000.00, 2500.00, 3000.00, 3500.00]
array y_tic_label[8] = ["0", "500", "1000", "1500", "2000", "2500", "3000", "3500"]
reach = 0.995
array panel_title[1]
panel_title[1] = ""
title_lines = 0
columns = 1
load "curves.gp"
unset multiplot
unset output
}
