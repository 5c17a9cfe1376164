# Run `gnuplot expressions.gp` in this folder to draw the figure again.
set encoding utf8
name = "expressions"
height = 7.96 # cm

do for [format in "pdf svg"] {
load "style.gp"
array series_name[3]; array series_kind[3]
array series_colour[3]; array series_variant[3]
s = 1; series_name[s] = "CPU"; series_kind[s] = "curve"; series_colour[s] = 1; series_variant[s] = 0
s = 2; series_name[s] = "interpreter"; series_kind[s] = "curve"; series_colour[s] = 2; series_variant[s] = 0
s = 3; series_name[s] = "transpiler"; series_kind[s] = "curve"; series_colour[s] = 3; series_variant[s] = 0
key_lines = 1; key_characters = 11
symbol(note) = ""
footer = "Throughout: gp, N = 362, Float64, results in place. NVIDIA H100 80GB HBM3; Intel(R) Xeon(R) Processor"."\n"."with 16 threads."
footer_lines = 2
x_label = "Expressions in the batch"
x_log = 1; x_min = 1.6106e+03; x_max = 3.5409e+05; x_ratio = 0; x_band = 0
array x_tic[2] = [2048.00, 250000.]
array x_tic_label[2] = ["2,048", "250,000"]
tags = 0
y_label = "Time per evaluation"
y_log = 1; y_min = 3.8579e-05; y_max = 9.9832e-02; y_ratio = 0; y_band = 0
array y_tic[6] = [0.000100000, 0.000300000, 0.00100000, 0.00300000, 0.0100000, 0.0300000]
array y_tic_label[6] = ["100 µs", "300 µs", "1 ms", "3 ms", "10 ms", "30 ms"]
reach = 0.995
array panel_title[1]
panel_title[1] = ""
title_lines = 0
columns = 1
load "curves.gp"
unset multiplot
unset output
}
