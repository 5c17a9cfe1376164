# Run `gnuplot jit-distribution.gp` in this folder to draw the figure again.
set encoding utf8
name = "jit-distribution"
height = 13.35 # cm

do for [format in "pdf svg"] {
load "style.gp"
array series_name[2]; array series_kind[2]
array series_colour[2]; array series_variant[2]
s = 1; series_name[s] = "transpiler, nvJitLink, cold"; series_kind[s] = "line"; series_colour[s] = 3; series_variant[s] = 0
s = 2; series_name[s] = "transpiler, driver JIT, cold"; series_kind[s] = "line"; series_colour[s] = 3; series_variant[s] = 1
key_lines = 1; key_characters = 28
symbol(note) = ""
footer = "Throughout: gp, 32 expressions, N = 10⁵, Float64, results in place. NVIDIA H100 80GB HBM3; Intel(R)"."\n"."Xeon(R) Processor with 16 threads."
footer_lines = 2
x_label = "Compile and load"
x_log = 1; x_min = 1.8315e-02; x_max = 2.4280e-01; x_ratio = 0; x_band = 0
array x_tic[4] = [0.0200000, 0.0500000, 0.100000, 0.200000]
array x_tic_label[4] = ["20 ms", "50 ms", "100 ms", "200 ms"]
tags = 0
y_label = "Loads at most this slow (%)"
y_log = 0; y_min = 0.0000e+00; y_max = 1.0500e+02; y_ratio = 0; y_band = 0
array y_tic[5] = [0.00000, 25.0000, 50.0000, 75.0000, 100.000]
array y_tic_label[5] = ["0", "25", "50", "75", "100"]
reach = 0.995
array panel_title[4]
panel_title[1] = "1 expression a module"
panel_title[2] = "4 expressions a module"
panel_title[3] = "16 expressions a module"
panel_title[4] = "32 expressions a module"
title_lines = 1
columns = 2
load "curves.gp"
unset multiplot
unset output
}
