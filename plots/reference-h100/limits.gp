# Run `gnuplot limits.gp` in this folder to draw the figure again.
set encoding utf8
name = "limits"
height = 18.76 # cm

do for [format in "pdf svg"] {
load "style.gp"
array series_name[3]; array series_kind[3]
array series_colour[3]; array series_variant[3]
s = 1; series_name[s] = "CPU"; series_kind[s] = "points"; series_colour[s] = 1; series_variant[s] = 0
s = 2; series_name[s] = "interpreter"; series_kind[s] = "points"; series_colour[s] = 2; series_variant[s] = 0
s = 3; series_name[s] = "transpiler"; series_kind[s] = "points"; series_colour[s] = 3; series_variant[s] = 0
key_lines = 1; key_characters = 11
symbol(note) = ""
footer = "A whisker with an arrow goes on beyond the axis. NVIDIA H100 80GB HBM3; Intel(R) Xeon(R) Processor with"."\n"."16 threads."
footer_lines = 2
array row_name[28]; array row_heads[28]; array row_place[28]
r = 1; row_name[r] = "256 expressions, N = 10⁶, Float64, results to host"; row_heads[r] = 1; row_place[r] = 0.500
r = 2; row_name[r] = "gp"; row_heads[r] = 0; row_place[r] = 1.675
r = 3; row_name[r] = "poly"; row_heads[r] = 0; row_place[r] = 3.025
r = 4; row_name[r] = "256 expressions, N = 10⁶, Float64, results in place"; row_heads[r] = 1; row_place[r] = 4.600
r = 5; row_name[r] = "gp"; row_heads[r] = 0; row_place[r] = 5.775
r = 6; row_name[r] = "poly"; row_heads[r] = 0; row_place[r] = 7.125
r = 7; row_name[r] = "256 expressions, N = 10⁶, Float64, fused loss"; row_heads[r] = 1; row_place[r] = 8.700
r = 8; row_name[r] = "gp"; row_heads[r] = 0; row_place[r] = 9.875
r = 9; row_name[r] = "poly"; row_heads[r] = 0; row_place[r] = 11.225
r = 10; row_name[r] = "256 expressions, N = 10⁶, Float32, results in place"; row_heads[r] = 1; row_place[r] = 12.800
r = 11; row_name[r] = "gp"; row_heads[r] = 0; row_place[r] = 13.975
r = 12; row_name[r] = "poly"; row_heads[r] = 0; row_place[r] = 15.325
r = 13; row_name[r] = "256 expressions, N = 10⁶, Float32, fused loss"; row_heads[r] = 1; row_place[r] = 16.900
r = 14; row_name[r] = "gp"; row_heads[r] = 0; row_place[r] = 18.075
r = 15; row_name[r] = "poly"; row_heads[r] = 0; row_place[r] = 19.425
r = 16; row_name[r] = "2,048 expressions, N = 362, Float64, results in place"; row_heads[r] = 1; row_place[r] = 21.000
r = 17; row_name[r] = "gp"; row_heads[r] = 0; row_place[r] = 22.175
r = 18; row_name[r] = "250,000 expressions, N = 362, Float64, results in place"; row_heads[r] = 1; row_place[r] = 23.750
r = 19; row_name[r] = "gp"; row_heads[r] = 0; row_place[r] = 24.925
r = 20; row_name[r] = "128 expressions, N = 10⁶, Float64, results in place"; row_heads[r] = 1; row_place[r] = 26.500
r = 21; row_name[r] = "generated"; row_heads[r] = 0; row_place[r] = 27.675
r = 22; row_name[r] = "generated, 7 nodes"; row_heads[r] = 0; row_place[r] = 29.025
r = 23; row_name[r] = "generated, 15 nodes"; row_heads[r] = 0; row_place[r] = 30.375
r = 24; row_name[r] = "generated, 31 nodes"; row_heads[r] = 0; row_place[r] = 31.725
r = 25; row_name[r] = "generated, 63 nodes"; row_heads[r] = 0; row_place[r] = 33.075
r = 26; row_name[r] = "generated, 127 nodes"; row_heads[r] = 0; row_place[r] = 34.425
r = 27; row_name[r] = "generated, arithmetic mix"; row_heads[r] = 0; row_place[r] = 35.775
r = 28; row_name[r] = "generated, trigonometric mix"; row_heads[r] = 0; row_place[r] = 37.125
row_lines = 37.800; row_characters = 28; row_room = 1.35
columns = 2; title_lines = 1; stacked = 0
load "frame.gp"
x_log = 0; x_min = 0.0000e+00; x_max = 1.3106e+02; x_ratio = 0; x_band = 0
array x_tic[5] = [0.00000, 25.0000, 50.0000, 75.0000, 100.000]
array x_tic_label[5] = ["0", "25", "50", "75", "100"]
x_label = "Arithmetic (% of ceiling)"
reach = 0.926
call "bars.gp" 1
x_log = 0; x_min = 0.0000e+00; x_max = 1.1339e+02; x_ratio = 0; x_band = 0
array x_tic[5] = [0.00000, 25.0000, 50.0000, 75.0000, 100.000]
array x_tic_label[5] = ["0", "25", "50", "75", "100"]
x_label = "Bandwidth (% of ceiling)"
reach = 0.926
call "bars.gp" 2
unset multiplot
unset output
}
