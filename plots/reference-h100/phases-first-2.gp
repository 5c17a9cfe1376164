# Run `gnuplot phases-first-2.gp` in this folder to draw the figure again.
set encoding utf8
name = "phases-first-2"
height = 11.95 # cm

do for [format in "pdf svg"] {
load "style.gp"
array series_name[9]; array series_kind[9]
array series_colour[9]; array series_variant[9]
s = 1; series_name[s] = "parse"; series_kind[s] = "fill"; series_colour[s] = 1; series_variant[s] = 0
s = 2; series_name[s] = "lower"; series_kind[s] = "fill"; series_colour[s] = 2; series_variant[s] = 0
s = 3; series_name[s] = "generate"; series_kind[s] = "fill"; series_colour[s] = 3; series_variant[s] = 0
s = 4; series_name[s] = "compile"; series_kind[s] = "fill"; series_colour[s] = 4; series_variant[s] = 0
s = 5; series_name[s] = "load"; series_kind[s] = "fill"; series_colour[s] = 5; series_variant[s] = 0
s = 6; series_name[s] = "upload"; series_kind[s] = "fill"; series_colour[s] = 6; series_variant[s] = 0
s = 7; series_name[s] = "kernel"; series_kind[s] = "fill"; series_colour[s] = 7; series_variant[s] = 0
s = 8; series_name[s] = "download"; series_kind[s] = "fill"; series_colour[s] = 8; series_variant[s] = 0
s = 9; series_name[s] = "other"; series_kind[s] = "fill"; series_colour[s] = 9; series_variant[s] = 0
key_lines = 2; key_characters = 8
footer = "Throughout: Float64. NVIDIA H100 80GB HBM3; Intel(R) Xeon(R) Processor with 16 threads."
footer_lines = 1
array row_name[20]; array row_heads[20]; array row_place[20]
r = 1; row_name[r] = "poly, 256 expressions, N = 10³, results in place"; row_heads[r] = 1; row_place[r] = 0.500
r = 2; row_name[r] = "CPU"; row_heads[r] = 0; row_place[r] = 1.500
r = 3; row_name[r] = "interpreter"; row_heads[r] = 0; row_place[r] = 2.500
r = 4; row_name[r] = "transpiler"; row_heads[r] = 0; row_place[r] = 3.500
r = 5; row_name[r] = "poly, 256 expressions, N = 10⁶, results in place"; row_heads[r] = 1; row_place[r] = 4.900
r = 6; row_name[r] = "CPU"; row_heads[r] = 0; row_place[r] = 5.900
r = 7; row_name[r] = "interpreter"; row_heads[r] = 0; row_place[r] = 6.900
r = 8; row_name[r] = "transpiler"; row_heads[r] = 0; row_place[r] = 7.900
r = 9; row_name[r] = "poly, 256 expressions, N = 10³, fused loss"; row_heads[r] = 1; row_place[r] = 9.300
r = 10; row_name[r] = "CPU"; row_heads[r] = 0; row_place[r] = 10.300
r = 11; row_name[r] = "interpreter"; row_heads[r] = 0; row_place[r] = 11.300
r = 12; row_name[r] = "transpiler"; row_heads[r] = 0; row_place[r] = 12.300
r = 13; row_name[r] = "poly, 256 expressions, N = 10⁶, fused loss"; row_heads[r] = 1; row_place[r] = 13.700
r = 14; row_name[r] = "CPU"; row_heads[r] = 0; row_place[r] = 14.700
r = 15; row_name[r] = "interpreter"; row_heads[r] = 0; row_place[r] = 15.700
r = 16; row_name[r] = "transpiler"; row_heads[r] = 0; row_place[r] = 16.700
r = 17; row_name[r] = "generated, 128 expressions, N = 10⁶, results in place"; row_heads[r] = 1; row_place[r] = 18.100
r = 18; row_name[r] = "CPU"; row_heads[r] = 0; row_place[r] = 19.100
r = 19; row_name[r] = "interpreter"; row_heads[r] = 0; row_place[r] = 20.100
r = 20; row_name[r] = "transpiler"; row_heads[r] = 0; row_place[r] = 21.100
row_lines = 21.600; row_characters = 11; row_room = 1
columns = 1; title_lines = 1; stacked = 1
load "frame.gp"
x_log = 0; x_min = 0.0000e+00; x_max = 1.0878e+02; x_ratio = 0; x_band = 0
array x_tic[5] = [0.00000, 25.0000, 50.0000, 75.0000, 100.000]
array x_tic_label[5] = ["0", "25", "50", "75", "100"]
x_label = "Share of the first call (%)"
reach = 0.919
call "stacks.gp" 1
unset multiplot
unset output
}
