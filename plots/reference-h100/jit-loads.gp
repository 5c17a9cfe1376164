# Run `gnuplot jit-loads.gp` in this folder to draw the figure again.
set encoding utf8
name = "jit-loads"
height = 7.36 # cm

do for [format in "pdf svg"] {
load "style.gp"
array series_name[2]; array series_kind[2]
array series_colour[2]; array series_variant[2]
s = 1; series_name[s] = "transpiler, nvJitLink, cold"; series_kind[s] = "points"; series_colour[s] = 3; series_variant[s] = 0
s = 2; series_name[s] = "transpiler, driver JIT, cold"; series_kind[s] = "points"; series_colour[s] = 3; series_variant[s] = 1
key_lines = 1; key_characters = 28
symbol(note) = ""
footer = "NVIDIA H100 80GB HBM3; Intel(R) Xeon(R) Processor with 16 threads."
footer_lines = 1
x_label = "PTX in the module (kB)"
x_log = 1; x_min = 1.0529e+01; x_max = 1.9770e+02; x_ratio = 0; x_band = 0
array x_tic[3] = [20.0000, 50.0000, 100.000]
array x_tic_label[3] = ["20", "50", "100"]
tags = 0
y_label = "Compile and load of one module"
y_log = 1; y_min = 1.7577e-02; y_max = 9.7659e-01; y_ratio = 0; y_band = 0
array y_tic[5] = [0.0200000, 0.0500000, 0.100000, 0.200000, 0.500000]
array y_tic_label[5] = ["20 ms", "50 ms", "100 ms", "200 ms", "500 ms"]
reach = 0.995
array panel_title[2]
panel_title[1] = "Float64"
panel_title[2] = "Float32"
title_lines = 1
columns = 2
load "curves.gp"
unset multiplot
unset output
}
