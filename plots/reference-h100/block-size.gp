# Run `gnuplot block-size.gp` in this folder to draw the figure again.
set encoding utf8
name = "block-size"
height = 8.83 # cm

do for [format in "pdf svg"] {
load "style.gp"
array series_name[4]; array series_kind[4]
array series_colour[4]; array series_variant[4]
s = 1; series_name[s] = "interpreter, 1 row a thread"; series_kind[s] = "curve"; series_colour[s] = 2; series_variant[s] = 0
s = 2; series_name[s] = "interpreter, 2 rows a thread"; series_kind[s] = "curve"; series_colour[s] = 2; series_variant[s] = 1
s = 3; series_name[s] = "interpreter, 4 rows a thread"; series_kind[s] = "curve"; series_colour[s] = 2; series_variant[s] = 2
s = 4; series_name[s] = "interpreter, 8 rows a thread"; series_kind[s] = "curve"; series_colour[s] = 2; series_variant[s] = 3
key_lines = 2; key_characters = 28
symbol(note) = ""
footer = "gp, 256 expressions, N = 10⁶, Float64, results in place. NVIDIA H100 80GB HBM3; Intel(R) Xeon(R) Processor"."\n"."with 16 threads."
footer_lines = 2
x_label = "Threads per block"
x_log = 1; x_min = 5.5330e+01; x_max = 5.9222e+02; x_guide = 0
array x_tic[4] = [64, 128, 256, 512]
array x_tic_label[4] = ["64", "128", "256", "512"]
y_label = "Throughput (Gnodes/s)"
y_log = 0; y_min = 0.0000e+00; y_max = 3.2864e+03; y_guide = 0
array y_tic[7] = [0, 500, 1000, 1500, 2000, 2500, 3000]
array y_tic_label[7] = ["0", "500", "1000", "1500", "2000", "2500", "3000"]
columns = 1
array panel_title[1]
panel_title[1] = ""
title_lines = 0
load "curves.gp"
unset output
}
