# Run `gnuplot winner.gp` in this folder to draw the figure again.
set encoding utf8
name = "winner"
height = 11.64 # cm

do for [format in "pdf svg"] {
load "style.gp"
array series_name[6]; array series_kind[6]
array series_colour[6]; array series_variant[6]
s = 1; series_name[s] = "CPU, measured"; series_kind[s] = "fill"; series_colour[s] = 1; series_variant[s] = 0
s = 2; series_name[s] = "CPU, extrapolated"; series_kind[s] = "tint"; series_colour[s] = 1; series_variant[s] = 0
s = 3; series_name[s] = "interpreter, measured"; series_kind[s] = "fill"; series_colour[s] = 2; series_variant[s] = 0
s = 4; series_name[s] = "interpreter, extrapolated"; series_kind[s] = "tint"; series_colour[s] = 2; series_variant[s] = 0
s = 5; series_name[s] = "transpiler, extrapolated"; series_kind[s] = "tint"; series_colour[s] = 3; series_variant[s] = 0
s = 6; series_name[s] = "no winner"; series_kind[s] = "tint"; series_colour[s] = 4; series_variant[s] = 0
key_lines = 2; key_characters = 25
footer = "C: CPU. I: interpreter. T: transpiler. ≈: level. Throughout: 256 expressions, Float64. NVIDIA H100 80GB"."\n"."HBM3; Intel(R) Xeon(R) Processor with 16 threads."
footer_lines = 2
x_label = "Rows N"
x_log = 0; x_min = 5.0000e-01; x_max = 4.5000e+00; x_ratio = 0; x_band = 0
array x_tic[4] = [1.00000, 2.00000, 3.00000, 4.00000]
array x_tic_label[4] = ["10³", "10⁴", "10⁵", "10⁶"]
y_label = "Evaluations of the batch (steps)"
y_log = 0; y_min = 5.0000e-01; y_max = 7.5000e+00; y_ratio = 0; y_band = 0
array y_tic[7] = [1.00000, 2.00000, 3.00000, 4.00000, 5.00000, 6.00000, 7.00000]
array y_tic_label[7] = ["1", "10", "100", "10³", "10⁴", "10⁵", "10⁶"]
array panel_title[6]
panel_title[1] = "gp, results to host"
panel_title[2] = "gp, results in place"
panel_title[3] = "gp, fused loss"
panel_title[4] = "poly, results to host"
panel_title[5] = "poly, results in place"
panel_title[6] = "poly, fused loss"
title_lines = 1
columns = 3
load "map.gp"
unset multiplot
unset output
}
