# Run `gnuplot winner.gp` in this folder to draw the figure again.
set encoding utf8
name = "winner"
height = 12.01 # cm

do for [format in "pdf svg"] {
load "style.gp"
array series_name[5]; array series_kind[5]
array series_colour[5]; array series_variant[5]
s = 1; series_name[s] = "CPU, measured"; series_kind[s] = "fill"; series_colour[s] = 1; series_variant[s] = 0
s = 2; series_name[s] = "CPU, extrapolated"; series_kind[s] = "tint"; series_colour[s] = 1; series_variant[s] = 1
s = 3; series_name[s] = "interpreter, measured"; series_kind[s] = "fill"; series_colour[s] = 2; series_variant[s] = 0
s = 4; series_name[s] = "interpreter, extrapolated"; series_kind[s] = "tint"; series_colour[s] = 2; series_variant[s] = 1
s = 5; series_name[s] = "transpiler, extrapolated"; series_kind[s] = "tint"; series_colour[s] = 3; series_variant[s] = 0
key_lines = 2; key_characters = 25
footer = "A tile gives the winner and how many times as long the next takes; ≈ means that their 95% intervals overlap,"."\n"."and * that an evaluator has no valid result. 256 expressions, Float64. NVIDIA H100 80GB HBM3; Intel(R)"."\n"."Xeon(R) Processor with 16 threads."
footer_lines = 3
x_label = "Rows N"
x_log = 0; x_min = 5.0000e-01; x_max = 4.5000e+00; x_guide = 0
array x_tic[4] = [1, 2, 3, 4]
array x_tic_label[4] = ["10³", "10⁴", "10⁵", "10⁶"]
y_label = "Evaluations of the batch (steps)"
y_log = 0; y_min = 5.0000e-01; y_max = 7.5000e+00; y_guide = 0
array y_tic[7] = [1, 2, 3, 4, 5, 6, 7]
array y_tic_label[7] = ["1", "10", "100", "10³", "10⁴", "10⁵", "10⁶"]
columns = 3
array panel_title[6]
panel_title[1] = "gp, results to host"
panel_title[2] = "gp, results in place"
panel_title[3] = "gp, fused loss"
panel_title[4] = "poly, results to host"
panel_title[5] = "poly, results in place"
panel_title[6] = "poly, fused loss"
title_lines = 1
load "map.gp"
unset output
}
