# Run `gnuplot roofline.gp` in this folder to draw the figure again.
set encoding utf8
name = "roofline"
height = 13.52 # cm

do for [format in "pdf svg"] {
load "style.gp"
array series_name[4]; array series_kind[4]
array series_colour[4]; array series_variant[4]
s = 1; series_name[s] = "CPU"; series_kind[s] = "points"; series_colour[s] = 1; series_variant[s] = 0
s = 2; series_name[s] = "interpreter"; series_kind[s] = "points"; series_colour[s] = 2; series_variant[s] = 0
s = 3; series_name[s] = "transpiler"; series_kind[s] = "points"; series_colour[s] = 3; series_variant[s] = 0
s = 4; series_name[s] = "measured ceilings"; series_kind[s] = "line"; series_colour[s] = 4; series_variant[s] = 0
key_lines = 1; key_characters = 17
symbol(note) = ""
footer = "NVIDIA H100 80GB HBM3; Intel(R) Xeon(R) Processor with 16 threads."
footer_lines = 1
x_label = "Instructions per result byte"
x_log = 1; x_min = 5.6614e-01; x_max = 1.2245e+02; x_guide = 0
array x_tic[5] = [1, 3, 10, 30, 100]
array x_tic_label[5] = ["1", "3", "10", "30", "100"]
y_label = "Estimated instructions (10⁹/s)"
y_log = 1; y_min = 2.7282e+01; y_max = 5.2494e+04; y_guide = 0
array y_tic[3] = [100, 1000, 10000]
array y_tic_label[3] = ["100", "1000", "10000"]
columns = 3
array panel_title[5]
panel_title[1] = "GPU, Float64, results to"."\n"."host"
panel_title[2] = "GPU, Float64, results in"."\n"."place"
panel_title[3] = "GPU, Float32, results in"."\n"."place"
panel_title[4] = "CPU, Float64"
panel_title[5] = "CPU, Float32"
title_lines = 2
load "curves.gp"
unset output
}
