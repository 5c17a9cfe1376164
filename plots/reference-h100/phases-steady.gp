# Run `gnuplot phases-steady.gp` in this folder to draw the figure again.
set encoding utf8
name = "phases-steady"
height = 10.24 # cm

do for [format in "pdf svg"] {
load "style.gp"
array series_name[4]; array series_kind[4]
array series_colour[4]; array series_variant[4]
s = 1; series_name[s] = "upload"; series_kind[s] = "fill"; series_colour[s] = 6; series_variant[s] = 0
s = 2; series_name[s] = "kernel"; series_kind[s] = "fill"; series_colour[s] = 7; series_variant[s] = 0
s = 3; series_name[s] = "download"; series_kind[s] = "fill"; series_colour[s] = 8; series_variant[s] = 0
s = 4; series_name[s] = "other"; series_kind[s] = "fill"; series_colour[s] = 9; series_variant[s] = 0
key_lines = 1; key_characters = 8
footer = "Throughout: Float64. NVIDIA H100 80GB HBM3; Intel(R) Xeon(R) Processor with 16 threads."
footer_lines = 1
array row_name[16]; array row_heads[16]; array row_place[16]
r = 1; row_name[r] = "gp, 256 expressions, N = 10³, results to host"; row_heads[r] = 1; row_place[r] = 0.500
r = 2; row_name[r] = "interpreter"; row_heads[r] = 0; row_place[r] = 1.500
r = 3; row_name[r] = "transpiler"; row_heads[r] = 0; row_place[r] = 2.500
r = 4; row_name[r] = "gp, 256 expressions, N = 10³, fused loss"; row_heads[r] = 1; row_place[r] = 3.900
r = 5; row_name[r] = "interpreter"; row_heads[r] = 0; row_place[r] = 4.900
r = 6; row_name[r] = "gp, 2,048 expressions, N = 362, results in place"; row_heads[r] = 1; row_place[r] = 6.300
r = 7; row_name[r] = "interpreter"; row_heads[r] = 0; row_place[r] = 7.300
r = 8; row_name[r] = "gp, 250,000 expressions, N = 362, results in place"; row_heads[r] = 1; row_place[r] = 8.700
r = 9; row_name[r] = "interpreter"; row_heads[r] = 0; row_place[r] = 9.700
r = 10; row_name[r] = "poly, 256 expressions, N = 10³, results to host"; row_heads[r] = 1; row_place[r] = 11.100
r = 11; row_name[r] = "interpreter"; row_heads[r] = 0; row_place[r] = 12.100
r = 12; row_name[r] = "transpiler"; row_heads[r] = 0; row_place[r] = 13.100
r = 13; row_name[r] = "poly, 256 expressions, N = 10³, results in place"; row_heads[r] = 1; row_place[r] = 14.500
r = 14; row_name[r] = "interpreter"; row_heads[r] = 0; row_place[r] = 15.500
r = 15; row_name[r] = "poly, 256 expressions, N = 10³, fused loss"; row_heads[r] = 1; row_place[r] = 16.900
r = 16; row_name[r] = "interpreter"; row_heads[r] = 0; row_place[r] = 17.900
row_lines = 18.400; row_characters = 11; row_room = 1
columns = 1; title_lines = 1; stacked = 1
load "frame.gp"
x_log = 0; x_min = 0.0000e+00; x_max = 1.0878e+02; x_ratio = 0; x_band = 0
array x_tic[5] = [0.00000, 25.0000, 50.0000, 75.0000, 100.000]
array x_tic_label[5] = ["0", "25", "50", "75", "100"]
x_label = "Share of one evaluation (%)"
reach = 0.919
call "stacks.gp" 1
unset multiplot
unset output
}
