# Run `gnuplot lead.gp` in this folder to draw the figure again.
set encoding utf8
name = "lead"
height = 14.44 # cm

do for [format in "pdf svg"] {
load "style.gp"
array series_name[1]; array series_kind[1]
array series_colour[1]; array series_variant[1]
s = 1; series_name[s] = "transpiler"; series_kind[s] = "points"; series_colour[s] = 3; series_variant[s] = 0
key_lines = 1; key_characters = 10
footer = "NVIDIA H100 80GB HBM3; Intel(R) Xeon(R) Processor with 16 threads."
footer_lines = 1
array row_name[26]; array row_heads[26]; array row_place[26]
r = 1; row_name[r] = "256 expressions, N = 10⁶, Float64, results to host"; row_heads[r] = 1; row_place[r] = 0.500
r = 2; row_name[r] = "gp"; row_heads[r] = 0; row_place[r] = 1.500
r = 3; row_name[r] = "poly"; row_heads[r] = 0; row_place[r] = 2.500
r = 4; row_name[r] = "256 expressions, N = 10⁶, Float64, results in place"; row_heads[r] = 1; row_place[r] = 3.900
r = 5; row_name[r] = "gp"; row_heads[r] = 0; row_place[r] = 4.900
r = 6; row_name[r] = "poly"; row_heads[r] = 0; row_place[r] = 5.900
r = 7; row_name[r] = "256 expressions, N = 10⁶, Float64, fused loss"; row_heads[r] = 1; row_place[r] = 7.300
r = 8; row_name[r] = "gp"; row_heads[r] = 0; row_place[r] = 8.300
r = 9; row_name[r] = "poly"; row_heads[r] = 0; row_place[r] = 9.300
r = 10; row_name[r] = "256 expressions, N = 10⁶, Float32, results in place"; row_heads[r] = 1; row_place[r] = 10.700
r = 11; row_name[r] = "gp"; row_heads[r] = 0; row_place[r] = 11.700
r = 12; row_name[r] = "poly"; row_heads[r] = 0; row_place[r] = 12.700
r = 13; row_name[r] = "256 expressions, N = 10⁶, Float32, fused loss"; row_heads[r] = 1; row_place[r] = 14.100
r = 14; row_name[r] = "gp"; row_heads[r] = 0; row_place[r] = 15.100
r = 15; row_name[r] = "poly"; row_heads[r] = 0; row_place[r] = 16.100
r = 16; row_name[r] = "2,048 expressions, N = 362, Float64, results in place"; row_heads[r] = 1; row_place[r] = 17.500
r = 17; row_name[r] = "gp"; row_heads[r] = 0; row_place[r] = 18.500
r = 18; row_name[r] = "128 expressions, N = 10⁶, Float64, results in place"; row_heads[r] = 1; row_place[r] = 19.900
r = 19; row_name[r] = "generated"; row_heads[r] = 0; row_place[r] = 20.900
r = 20; row_name[r] = "generated, 7 nodes"; row_heads[r] = 0; row_place[r] = 21.900
r = 21; row_name[r] = "generated, 15 nodes"; row_heads[r] = 0; row_place[r] = 22.900
r = 22; row_name[r] = "generated, 31 nodes"; row_heads[r] = 0; row_place[r] = 23.900
r = 23; row_name[r] = "generated, 63 nodes"; row_heads[r] = 0; row_place[r] = 24.900
r = 24; row_name[r] = "generated, 127 nodes"; row_heads[r] = 0; row_place[r] = 25.900
r = 25; row_name[r] = "generated, arithmetic mix"; row_heads[r] = 0; row_place[r] = 26.900
r = 26; row_name[r] = "generated, trigonometric mix"; row_heads[r] = 0; row_place[r] = 27.900
row_lines = 28.400; row_characters = 28; row_room = 1
columns = 1; title_lines = 1; stacked = 0
load "frame.gp"
x_log = 1; x_min = 1.6232e-01; x_max = 2.5437e+00; x_ratio = 1; x_band = 1
array x_tic[9] = [0.200000, 0.300000, 0.400000, 0.600000, 0.800000, 1.00000, 1.20000, 1.50000, 2.00000]
array x_tic_label[9] = ["0.2", "0.3", "0.4", "0.6", "0.8", "1", "1.2", "1.5", "2"]
x_label = "Transpiler over interpreter (×)"
reach = 0.938
call "bars.gp" 1
unset multiplot
unset output
}
