# Run `gnuplot size.gp` in this folder to draw the figure again.
set encoding utf8
name = "size"
height = 8.46 # cm

do for [format in "pdf svg"] {
load "style.gp"
array series_name[3]; array series_kind[3]
array series_colour[3]; array series_variant[3]
s = 1; series_name[s] = "CPU"; series_kind[s] = "curve"; series_colour[s] = 1; series_variant[s] = 0
s = 2; series_name[s] = "interpreter"; series_kind[s] = "curve"; series_colour[s] = 2; series_variant[s] = 0
s = 3; series_name[s] = "transpiler"; series_kind[s] = "curve"; series_colour[s] = 3; series_variant[s] = 0
key_lines = 1; key_characters = 11
symbol(note) = ""
footer = "generated, 128 expressions, core mix, N = 10⁶, Float64, results in place. NVIDIA H100 80GB HBM3; Intel(R)"."\n"."Xeon(R) Processor with 16 threads."
footer_lines = 2
x_label = "Nodes per expression"
x_log = 1; x_min = 5.7146e+00; x_max = 1.5557e+02; x_guide = 0
array x_tic[5] = [7, 15, 31, 63, 127]
array x_tic_label[5] = ["7", "15", "31", "63", "127"]
y_label = "Throughput (Gnodes/s)"
y_log = 1; y_min = 2.4509e+01; y_max = 5.7975e+03; y_guide = 0
array y_tic[5] = [30, 100, 300, 1000, 3000]
array y_tic_label[5] = ["30", "100", "300", "1000", "3000"]
columns = 1
array panel_title[1]
panel_title[1] = ""
title_lines = 0
load "curves.gp"
unset output
}
