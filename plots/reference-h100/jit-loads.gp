# Run `gnuplot jit-loads.gp` in this folder to draw the figure again.
set encoding utf8
name = "jit-loads"
height = 7.26 # cm

do for [format in "pdf svg"] {
load "style.gp"
array series_name[2]; array series_kind[2]
array series_colour[2]; array series_variant[2]
s = 1; series_name[s] = "nvJitLink, cold"; series_kind[s] = "points"; series_colour[s] = 3; series_variant[s] = 0
s = 2; series_name[s] = "driver JIT, cold"; series_kind[s] = "points"; series_colour[s] = 4; series_variant[s] = 0
key_lines = 1; key_characters = 16
symbol(note) = ""
footer = "NVIDIA H100 80GB HBM3; Intel(R) Xeon(R) Processor with 16 threads."
footer_lines = 1
x_label = "PTX in the module (kB)"
x_log = 1; x_min = 9.9926e+00; x_max = 1.9644e+02; x_guide = 0
array x_tic[4] = [10, 20, 50, 100]
array x_tic_label[4] = ["10", "20", "50", "100"]
y_label = "Compile and load of one module"
y_log = 1; y_min = 1.6339e-02; y_max = 1.0506e+00; y_guide = 0
array y_tic[4] = [0.03, 0.1, 0.3, 1]
array y_tic_label[4] = ["30 ms", "100 ms", "300 ms", "1 s"]
columns = 2
array panel_title[2]
panel_title[1] = "Float64"
panel_title[2] = "Float32"
title_lines = 1
load "curves.gp"
unset output
}
