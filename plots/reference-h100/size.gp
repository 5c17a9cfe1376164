# Run `gnuplot size.gp` in this folder to draw the figure again.
set encoding utf8
name = "size"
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
footer = "Throughout: generated, 128 expressions, N = 10⁶, Float64, results in place. NVIDIA H100 80GB HBM3;"."\n"."Intel(R) Xeon(R) Processor with 16 threads."
footer_lines = 2
x_label = "Nodes per expression"
x_log = 1; x_min = 6.0557e+00; x_max = 1.5667e+02; x_ratio = 0; x_band = 0
array x_tic[5] = [7.00000, 15.0000, 31.0000, 63.0000, 127.000]
array x_tic_label[5] = ["7", "15", "31", "63", "127"]
tags = 0
y_label = "Throughput (Gnodes/s)"
y_log = 1; y_min = 2.6976e+01; y_max = 5.2673e+03; y_ratio = 0; y_band = 0
array y_tic[7] = [50.0000, 100.000, 200.000, 500.000, 1000.00, 2000.00, 5000.00]
array y_tic_label[7] = ["50", "100", "200", "500", "1000", "2000", "5000"]
reach = 0.995
array panel_title[1]
panel_title[1] = ""
title_lines = 0
columns = 1
load "curves.gp"
unset multiplot
unset output
}
