# Run `gnuplot steps.gp` in this folder to draw the figure again.
set encoding utf8
name = "steps"
height = 13.35 # cm

do for [format in "pdf svg"] {
load "style.gp"
array series_name[3]; array series_kind[3]
array series_colour[3]; array series_variant[3]
s = 1; series_name[s] = "CPU"; series_kind[s] = "curve"; series_colour[s] = 1; series_variant[s] = 0
s = 2; series_name[s] = "interpreter"; series_kind[s] = "curve"; series_colour[s] = 2; series_variant[s] = 0
s = 3; series_name[s] = "transpiler"; series_kind[s] = "curve"; series_colour[s] = 3; series_variant[s] = 0
key_lines = 1; key_characters = 11
symbol(note) = ""
footer = "Throughout: gp, 256 expressions, Float64, fused loss. NVIDIA H100 80GB HBM3; Intel(R) Xeon(R) Processor"."\n"."with 16 threads."
footer_lines = 2
x_label = "Evaluations of the batch (steps)"
x_log = 1; x_min = 7.0795e-01; x_max = 1.6495e+03; x_ratio = 0; x_band = 0
array x_tic[4] = [1.00000, 10.0000, 100.000, 1000.00]
array x_tic_label[4] = ["1", "10", "100", "10³"]
tags = 0
y_label = "Time from text to the last result"
y_log = 1; y_min = 2.3492e-04; y_max = 8.7809e-01; y_ratio = 0; y_band = 0
array y_tic[7] = [0.000300000, 0.00100000, 0.00300000, 0.0100000, 0.0300000, 0.100000, 0.300000]
array y_tic_label[7] = ["300 µs", "1 ms", "3 ms", "10 ms", "30 ms", "100 ms", "300 ms"]
reach = 0.995
array panel_title[4]
panel_title[1] = "N = 10³"
panel_title[2] = "N = 10⁴"
panel_title[3] = "N = 10⁵"
panel_title[4] = "N = 10⁶"
title_lines = 1
columns = 2
load "curves.gp"
unset multiplot
unset output
}
