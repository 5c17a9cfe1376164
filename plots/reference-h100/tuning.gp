# Run `gnuplot tuning.gp` in this folder to draw the figure again.
set encoding utf8
name = "tuning"
height = 15.35 # cm

do for [format in "pdf svg"] {
load "style.gp"
array series_name[2]; array series_kind[2]
array series_colour[2]; array series_variant[2]
s = 1; series_name[s] = "interpreter"; series_kind[s] = "fill"; series_colour[s] = 2; series_variant[s] = 0
s = 2; series_name[s] = "transpiler"; series_kind[s] = "fill"; series_colour[s] = 3; series_variant[s] = 0
key_lines = 1; key_characters = 11
footer = "Throughout: 256 expressions, N = 10⁶, Float64, results in place. NVIDIA H100 80GB HBM3; Intel(R) Xeon(R)"."\n"."Processor with 16 threads."
footer_lines = 2
array row_name[28]; array row_heads[28]; array row_place[28]
r = 1; row_name[r] = "gp, interpreter"; row_heads[r] = 1; row_place[r] = 0.500
r = 2; row_name[r] = "defaults"; row_heads[r] = 0; row_place[r] = 1.500
r = 3; row_name[r] = "thread per expression"; row_heads[r] = 0; row_place[r] = 2.500
r = 4; row_name[r] = "1 row a thread, 64 threads a block"; row_heads[r] = 0; row_place[r] = 3.500
r = 5; row_name[r] = "1 row a thread, 128 threads a block"; row_heads[r] = 0; row_place[r] = 4.500
r = 6; row_name[r] = "1 row a thread, 256 threads a block"; row_heads[r] = 0; row_place[r] = 5.500
r = 7; row_name[r] = "1 row a thread, 512 threads a block"; row_heads[r] = 0; row_place[r] = 6.500
r = 8; row_name[r] = "2 rows a thread, 64 threads a block"; row_heads[r] = 0; row_place[r] = 7.500
r = 9; row_name[r] = "2 rows a thread, 128 threads a block"; row_heads[r] = 0; row_place[r] = 8.500
r = 10; row_name[r] = "2 rows a thread, 256 threads a block"; row_heads[r] = 0; row_place[r] = 9.500
r = 11; row_name[r] = "2 rows a thread, 512 threads a block"; row_heads[r] = 0; row_place[r] = 10.500
r = 12; row_name[r] = "4 rows a thread, 64 threads a block"; row_heads[r] = 0; row_place[r] = 11.500
r = 13; row_name[r] = "4 rows a thread, 128 threads a block"; row_heads[r] = 0; row_place[r] = 12.500
r = 14; row_name[r] = "4 rows a thread, 256 threads a block"; row_heads[r] = 0; row_place[r] = 13.500
r = 15; row_name[r] = "4 rows a thread, 512 threads a block"; row_heads[r] = 0; row_place[r] = 14.500
r = 16; row_name[r] = "8 rows a thread, 64 threads a block"; row_heads[r] = 0; row_place[r] = 15.500
r = 17; row_name[r] = "8 rows a thread, 128 threads a block"; row_heads[r] = 0; row_place[r] = 16.500
r = 18; row_name[r] = "8 rows a thread, 256 threads a block"; row_heads[r] = 0; row_place[r] = 17.500
r = 19; row_name[r] = "8 rows a thread, 512 threads a block"; row_heads[r] = 0; row_place[r] = 18.500
r = 20; row_name[r] = "gp, transpiler"; row_heads[r] = 1; row_place[r] = 19.900
r = 21; row_name[r] = "defaults"; row_heads[r] = 0; row_place[r] = 20.900
r = 22; row_name[r] = "1 row a thread"; row_heads[r] = 0; row_place[r] = 21.900
r = 23; row_name[r] = "2 rows a thread"; row_heads[r] = 0; row_place[r] = 22.900
r = 24; row_name[r] = "4 rows a thread"; row_heads[r] = 0; row_place[r] = 23.900
r = 25; row_name[r] = "8 rows a thread"; row_heads[r] = 0; row_place[r] = 24.900
r = 26; row_name[r] = "poly, interpreter"; row_heads[r] = 1; row_place[r] = 26.300
r = 27; row_name[r] = "defaults"; row_heads[r] = 0; row_place[r] = 27.300
r = 28; row_name[r] = "thread per expression"; row_heads[r] = 0; row_place[r] = 28.300
row_lines = 28.800; row_characters = 36; row_room = 1
columns = 3; title_lines = 2; stacked = 0
load "frame.gp"
x_log = 0; x_min = 0.0000e+00; x_max = 8.1258e+03; x_ratio = 0; x_band = 0
array x_tic[2] = [0.00000, 5000.00]
array x_tic_label[2] = ["0", "5000"]
x_label = "Throughput"."\n"."(Gnodes/s)"
reach = 0.771
call "bars.gp" 1
x_log = 0; x_min = 0.0000e+00; x_max = 1.2099e+02; x_ratio = 0; x_band = 0
array x_tic[5] = [0.00000, 25.0000, 50.0000, 75.0000, 100.000]
array x_tic_label[5] = ["0", "25", "50", "75", "100"]
x_label = "Achieved occupancy"."\n"."(%)"
reach = 0.868
call "bars.gp" 2
x_log = 0; x_min = 0.0000e+00; x_max = 4.0993e+01; x_ratio = 0; x_band = 0
array x_tic[5] = [0.00000, 8.00000, 16.0000, 24.0000, 32.0000]
array x_tic_label[5] = ["0", "8", "16", "24", "32"]
x_label = "Threads per"."\n"."instruction"
reach = 0.820
call "bars.gp" 3
unset multiplot
unset output
}
