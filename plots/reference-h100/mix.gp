# Run `gnuplot mix.gp` in this folder to draw the figure again.
set encoding utf8
name = "mix"
height = 6.66 # cm

do for [format in "pdf svg"] {
load "style.gp"
array series_name[3]; array series_kind[3]
array series_colour[3]; array series_variant[3]
s = 1; series_name[s] = "CPU"; series_kind[s] = "fill"; series_colour[s] = 1; series_variant[s] = 0
s = 2; series_name[s] = "interpreter"; series_kind[s] = "fill"; series_colour[s] = 2; series_variant[s] = 0
s = 3; series_name[s] = "transpiler"; series_kind[s] = "fill"; series_colour[s] = 3; series_variant[s] = 0
key_lines = 1; key_characters = 11
footer = "generated, 128 expressions, N = 10⁶, Float64, results in place. NVIDIA H100 80GB HBM3; Intel(R) Xeon(R)"."\n"."Processor with 16 threads."
footer_lines = 2
note_characters = 4
array panel_max[1]; array panel_limit[1]
p = 1; panel_max[p] = 7.5100e+03; panel_limit[p] = 0
array row_name[9]; array row_heads[9]; array row_place[9]
r = 1; row_name[r] = "core mix, CPU"; row_heads[r] = 0; row_place[r] = 0.500
r = 2; row_name[r] = "arithmetic mix, CPU"; row_heads[r] = 0; row_place[r] = 1.500
r = 3; row_name[r] = "trigonometric mix, CPU"; row_heads[r] = 0; row_place[r] = 2.500
r = 4; row_name[r] = "core mix, interpreter"; row_heads[r] = 0; row_place[r] = 3.500
r = 5; row_name[r] = "arithmetic mix, interpreter"; row_heads[r] = 0; row_place[r] = 4.500
r = 6; row_name[r] = "trigonometric mix, interpreter"; row_heads[r] = 0; row_place[r] = 5.500
r = 7; row_name[r] = "core mix, transpiler"; row_heads[r] = 0; row_place[r] = 6.500
r = 8; row_name[r] = "arithmetic mix, transpiler"; row_heads[r] = 0; row_place[r] = 7.500
r = 9; row_name[r] = "trigonometric mix, transpiler"; row_heads[r] = 0; row_place[r] = 8.500
row_lines = 9.000; row_characters = 30
array panel_title[1]
panel_title[1] = "Throughput (Gnodes/s)"
title_lines = 1
load "bars.gp"
unset output
}
