# Run `gnuplot jit-expression.gp` in this folder to draw the figure again.
set encoding utf8
name = "jit-expression"
height = 7.96 # cm

do for [format in "pdf svg"] {
load "style.gp"
array series_name[2]; array series_kind[2]
array series_colour[2]; array series_variant[2]
s = 1; series_name[s] = "transpiler, nvJitLink"; series_kind[s] = "curve"; series_colour[s] = 3; series_variant[s] = 0
s = 2; series_name[s] = "transpiler, driver JIT"; series_kind[s] = "curve"; series_colour[s] = 3; series_variant[s] = 1
key_lines = 1; key_characters = 22
symbol(note) = ""
footer = "Throughout: gp, 32 expressions, N = 10⁵, Float64, results in place. NVIDIA H100 80GB HBM3; Intel(R)"."\n"."Xeon(R) Processor with 16 threads."
footer_lines = 2
x_label = "Expressions per module"
x_log = 1; x_min = 8.4090e-01; x_max = 4.1134e+01; x_ratio = 0; x_band = 0
array x_tic[4] = [1.00000, 4.00000, 16.0000, 32.0000]
array x_tic_label[4] = ["1", "4", "16", "32"]
tags = 0
y_label = "JIT wall time per expression"
y_log = 1; y_min = 1.2514e-03; y_max = 4.0528e-02; y_ratio = 0; y_band = 0
array y_tic[4] = [0.00200000, 0.00500000, 0.0100000, 0.0200000]
array y_tic_label[4] = ["2 ms", "5 ms", "10 ms", "20 ms"]
reach = 0.995
array panel_title[1]
panel_title[1] = ""
title_lines = 0
columns = 1
load "curves.gp"
unset multiplot
unset output
}
