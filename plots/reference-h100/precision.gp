# Run `gnuplot precision.gp` in this folder to draw the figure again.
set encoding utf8
name = "precision"
height = 14.77 # cm

do for [format in "pdf svg"] {
load "style.gp"
array series_name[3]; array series_kind[3]
array series_colour[3]; array series_variant[3]
s = 1; series_name[s] = "CPU"; series_kind[s] = "fill"; series_colour[s] = 1; series_variant[s] = 0
s = 2; series_name[s] = "interpreter"; series_kind[s] = "fill"; series_colour[s] = 2; series_variant[s] = 0
s = 3; series_name[s] = "transpiler"; series_kind[s] = "fill"; series_colour[s] = 3; series_variant[s] = 0
key_lines = 1; key_characters = 11
footer = "Throughout: 256 expressions, N = 10⁶. NVIDIA H100 80GB HBM3; Intel(R) Xeon(R) Processor with 16 threads."
footer_lines = 1
array row_name[28]; array row_heads[28]; array row_place[28]
r = 1; row_name[r] = "gp, results in place"; row_heads[r] = 1; row_place[r] = 0.500
r = 2; row_name[r] = "CPU, Float64"; row_heads[r] = 0; row_place[r] = 1.500
r = 3; row_name[r] = "CPU, Float32"; row_heads[r] = 0; row_place[r] = 2.500
r = 4; row_name[r] = "interpreter, Float64"; row_heads[r] = 0; row_place[r] = 3.500
r = 5; row_name[r] = "interpreter, Float32"; row_heads[r] = 0; row_place[r] = 4.500
r = 6; row_name[r] = "transpiler, Float64"; row_heads[r] = 0; row_place[r] = 5.500
r = 7; row_name[r] = "transpiler, Float32"; row_heads[r] = 0; row_place[r] = 6.500
r = 8; row_name[r] = "gp, fused loss"; row_heads[r] = 1; row_place[r] = 7.900
r = 9; row_name[r] = "CPU, Float64"; row_heads[r] = 0; row_place[r] = 8.900
r = 10; row_name[r] = "CPU, Float32"; row_heads[r] = 0; row_place[r] = 9.900
r = 11; row_name[r] = "interpreter, Float64"; row_heads[r] = 0; row_place[r] = 10.900
r = 12; row_name[r] = "interpreter, Float32"; row_heads[r] = 0; row_place[r] = 11.900
r = 13; row_name[r] = "transpiler, Float64"; row_heads[r] = 0; row_place[r] = 12.900
r = 14; row_name[r] = "transpiler, Float32"; row_heads[r] = 0; row_place[r] = 13.900
r = 15; row_name[r] = "poly, results in place"; row_heads[r] = 1; row_place[r] = 15.300
r = 16; row_name[r] = "CPU, Float64"; row_heads[r] = 0; row_place[r] = 16.300
r = 17; row_name[r] = "CPU, Float32"; row_heads[r] = 0; row_place[r] = 17.300
r = 18; row_name[r] = "interpreter, Float64"; row_heads[r] = 0; row_place[r] = 18.300
r = 19; row_name[r] = "interpreter, Float32"; row_heads[r] = 0; row_place[r] = 19.300
r = 20; row_name[r] = "transpiler, Float64"; row_heads[r] = 0; row_place[r] = 20.300
r = 21; row_name[r] = "transpiler, Float32"; row_heads[r] = 0; row_place[r] = 21.300
r = 22; row_name[r] = "poly, fused loss"; row_heads[r] = 1; row_place[r] = 22.700
r = 23; row_name[r] = "CPU, Float64"; row_heads[r] = 0; row_place[r] = 23.700
r = 24; row_name[r] = "CPU, Float32"; row_heads[r] = 0; row_place[r] = 24.700
r = 25; row_name[r] = "interpreter, Float64"; row_heads[r] = 0; row_place[r] = 25.700
r = 26; row_name[r] = "interpreter, Float32"; row_heads[r] = 0; row_place[r] = 26.700
r = 27; row_name[r] = "transpiler, Float64"; row_heads[r] = 0; row_place[r] = 27.700
r = 28; row_name[r] = "transpiler, Float32"; row_heads[r] = 0; row_place[r] = 28.700
row_lines = 29.200; row_characters = 20; row_room = 1
columns = 1; title_lines = 1; stacked = 0
load "frame.gp"
x_log = 0; x_min = 0.0000e+00; x_max = 2.1032e+04; x_ratio = 0; x_band = 0
array x_tic[4] = [0.00000, 5000.00, 10000.0, 15000.0]
array x_tic_label[4] = ["0", "5000", "10000", "15000"]
x_label = "Throughput (Gnodes/s)"
reach = 0.933
call "bars.gp" 1
unset multiplot
unset output
}
