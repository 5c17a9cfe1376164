# Run `gnuplot ablation.gp` in this folder to draw the figure again.
set encoding utf8
name = "ablation"
height = 13.88 # cm

do for [format in "pdf svg"] {
load "style.gp"
array series_name[2]; array series_kind[2]
array series_colour[2]; array series_variant[2]
s = 1; series_name[s] = "interpreter"; series_kind[s] = "fill"; series_colour[s] = 2; series_variant[s] = 0
s = 2; series_name[s] = "transpiler"; series_kind[s] = "fill"; series_colour[s] = 3; series_variant[s] = 0
key_lines = 1; key_characters = 11
footer = "Throughout: gp, Float64, results in place. NVIDIA H100 80GB HBM3; Intel(R) Xeon(R) Processor with 16"."\n"."threads."
footer_lines = 2
array row_name[22]; array row_heads[22]; array row_place[22]
r = 1; row_name[r] = "256 expressions, N = 10³, interpreter"; row_heads[r] = 1; row_place[r] = 0.500
r = 2; row_name[r] = "no optimisation, 1 row a thread,"."\n"."launch per expression"; row_heads[r] = 0; row_place[r] = 1.925
r = 3; row_name[r] = "+ one launch"; row_heads[r] = 0; row_place[r] = 3.350
r = 4; row_name[r] = "+ 4 rows a thread"; row_heads[r] = 0; row_place[r] = 4.350
r = 5; row_name[r] = "+ hoisting and sharing in an expression"; row_heads[r] = 0; row_place[r] = 5.350
r = 6; row_name[r] = "+ superinstructions"; row_heads[r] = 0; row_place[r] = 6.350
r = 7; row_name[r] = "+ sharing across the batch"; row_heads[r] = 0; row_place[r] = 7.350
r = 8; row_name[r] = "256 expressions, N = 10⁶, interpreter"; row_heads[r] = 1; row_place[r] = 8.750
r = 9; row_name[r] = "no optimisation, 1 row a thread,"."\n"."launch per expression"; row_heads[r] = 0; row_place[r] = 10.175
r = 10; row_name[r] = "+ one launch"; row_heads[r] = 0; row_place[r] = 11.600
r = 11; row_name[r] = "+ 4 rows a thread"; row_heads[r] = 0; row_place[r] = 12.600
r = 12; row_name[r] = "+ hoisting and sharing in an expression"; row_heads[r] = 0; row_place[r] = 13.600
r = 13; row_name[r] = "+ superinstructions"; row_heads[r] = 0; row_place[r] = 14.600
r = 14; row_name[r] = "+ sharing across the batch"; row_heads[r] = 0; row_place[r] = 15.600
r = 15; row_name[r] = "32 expressions, N = 10⁶, transpiler"; row_heads[r] = 1; row_place[r] = 17.000
r = 16; row_name[r] = "no optimisation, 1 row a thread,"."\n"."launch per expression,"."\n"."1 expression a module, driver JIT"; row_heads[r] = 0; row_place[r] = 18.850
r = 17; row_name[r] = "+ 32 expressions a module"; row_heads[r] = 0; row_place[r] = 20.700
r = 18; row_name[r] = "+ nvJitLink"; row_heads[r] = 0; row_place[r] = 21.700
r = 19; row_name[r] = "+ launch per module"; row_heads[r] = 0; row_place[r] = 22.700
r = 20; row_name[r] = "+ 2 rows a thread"; row_heads[r] = 0; row_place[r] = 23.700
r = 21; row_name[r] = "+ hoisting and sharing in an expression"; row_heads[r] = 0; row_place[r] = 24.700
r = 22; row_name[r] = "+ sharing across the batch"; row_heads[r] = 0; row_place[r] = 25.700
row_lines = 26.200; row_characters = 41; row_room = 1
columns = 2; title_lines = 1; stacked = 0
load "frame.gp"
x_log = 0; x_min = 0.0000e+00; x_max = 6.5535e+03; x_ratio = 0; x_band = 0
array x_tic[2] = [0.00000, 2000.00]
array x_tic_label[2] = ["0", "2000"]
x_label = "Throughput (Gnodes/s)"
reach = 0.573
call "bars.gp" 1
x_log = 1; x_min = 2.3586e-04; x_max = 4.3626e+01; x_ratio = 0; x_band = 0
array x_tic[2] = [0.0100000, 1.00000]
array x_tic_label[2] = ["10 ms", "1 s"]
x_label = "First call"
reach = 0.740
call "bars.gp" 2
unset multiplot
unset output
}
