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
footer = "Throughout: generated, 128 expressions, N = 10⁶, Float64, results in place. NVIDIA H100 80GB HBM3;"."\n"."Intel(R) Xeon(R) Processor with 16 threads."
footer_lines = 2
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
row_lines = 9.000; row_characters = 30; row_room = 1
columns = 1; title_lines = 1; stacked = 0
load "frame.gp"
x_log = 0; x_min = 0.0000e+00; x_max = 8.4190e+03; x_ratio = 0; x_band = 0
array x_tic[8] = [0.00000, 1000.00, 2000.00, 3000.00, 4000.00, 5000.00, 6000.00, 7000.00]
array x_tic_label[8] = ["0", "1000", "2000", "3000", "4000", "5000", "6000", "7000"]
x_label = "Throughput (Gnodes/s)"
reach = 0.937
call "bars.gp" 1
unset multiplot
unset output
}
