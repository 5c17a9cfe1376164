# Run `gnuplot overview.gp` in this folder to draw the figure again.
set encoding utf8
name = "overview"
height = 18.55 # cm

do for [format in "pdf svg"] {
load "style.gp"
array series_name[3]; array series_kind[3]
array series_colour[3]; array series_variant[3]
s = 1; series_name[s] = "CPU"; series_kind[s] = "fill"; series_colour[s] = 1; series_variant[s] = 0
s = 2; series_name[s] = "interpreter"; series_kind[s] = "fill"; series_colour[s] = 2; series_variant[s] = 0
s = 3; series_name[s] = "transpiler"; series_kind[s] = "fill"; series_colour[s] = 3; series_variant[s] = 0
key_lines = 1; key_characters = 11
footer = "Float64. NVIDIA H100 80GB HBM3; Intel(R) Xeon(R) Processor with 16 threads."
footer_lines = 1
note_characters = 5
array panel_max[2]; array panel_limit[2]
p = 1; panel_max[p] = 9.7622e+03; panel_limit[p] = 0
p = 2; panel_max[p] = 1.8211e+03; panel_limit[p] = 0
array row_name[35]; array row_heads[35]; array row_place[35]
r = 1; row_name[r] = "gp, 256 expressions, N = 10⁶, results to host"; row_heads[r] = 1; row_place[r] = 0.500
r = 2; row_name[r] = "CPU"; row_heads[r] = 0; row_place[r] = 1.500
r = 3; row_name[r] = "interpreter"; row_heads[r] = 0; row_place[r] = 2.500
r = 4; row_name[r] = "transpiler"; row_heads[r] = 0; row_place[r] = 3.500
r = 5; row_name[r] = "gp, 256 expressions, N = 10⁶, results in place"; row_heads[r] = 1; row_place[r] = 4.900
r = 6; row_name[r] = "CPU"; row_heads[r] = 0; row_place[r] = 5.900
r = 7; row_name[r] = "interpreter"; row_heads[r] = 0; row_place[r] = 6.900
r = 8; row_name[r] = "transpiler"; row_heads[r] = 0; row_place[r] = 7.900
r = 9; row_name[r] = "gp, 256 expressions, N = 10⁶, fused loss"; row_heads[r] = 1; row_place[r] = 9.300
r = 10; row_name[r] = "CPU"; row_heads[r] = 0; row_place[r] = 10.300
r = 11; row_name[r] = "interpreter"; row_heads[r] = 0; row_place[r] = 11.300
r = 12; row_name[r] = "transpiler"; row_heads[r] = 0; row_place[r] = 12.300
r = 13; row_name[r] = "gp, 2,048 expressions, N = 362, results in place"; row_heads[r] = 1; row_place[r] = 13.700
r = 14; row_name[r] = "CPU"; row_heads[r] = 0; row_place[r] = 14.700
r = 15; row_name[r] = "interpreter"; row_heads[r] = 0; row_place[r] = 15.700
r = 16; row_name[r] = "transpiler"; row_heads[r] = 0; row_place[r] = 16.700
r = 17; row_name[r] = "gp, 250,000 expressions, N = 362, results in place"; row_heads[r] = 1; row_place[r] = 18.100
r = 18; row_name[r] = "CPU"; row_heads[r] = 0; row_place[r] = 19.100
r = 19; row_name[r] = "interpreter"; row_heads[r] = 0; row_place[r] = 20.100
r = 20; row_name[r] = "poly, 256 expressions, N = 10⁶, results to host"; row_heads[r] = 1; row_place[r] = 21.500
r = 21; row_name[r] = "CPU"; row_heads[r] = 0; row_place[r] = 22.500
r = 22; row_name[r] = "interpreter"; row_heads[r] = 0; row_place[r] = 23.500
r = 23; row_name[r] = "transpiler"; row_heads[r] = 0; row_place[r] = 24.500
r = 24; row_name[r] = "poly, 256 expressions, N = 10⁶, results in place"; row_heads[r] = 1; row_place[r] = 25.900
r = 25; row_name[r] = "CPU"; row_heads[r] = 0; row_place[r] = 26.900
r = 26; row_name[r] = "interpreter"; row_heads[r] = 0; row_place[r] = 27.900
r = 27; row_name[r] = "transpiler"; row_heads[r] = 0; row_place[r] = 28.900
r = 28; row_name[r] = "poly, 256 expressions, N = 10⁶, fused loss"; row_heads[r] = 1; row_place[r] = 30.300
r = 29; row_name[r] = "CPU"; row_heads[r] = 0; row_place[r] = 31.300
r = 30; row_name[r] = "interpreter"; row_heads[r] = 0; row_place[r] = 32.300
r = 31; row_name[r] = "transpiler"; row_heads[r] = 0; row_place[r] = 33.300
r = 32; row_name[r] = "generated, 128 expressions, core mix, N = 10⁶, results in place"; row_heads[r] = 1; row_place[r] = 34.700
r = 33; row_name[r] = "CPU"; row_heads[r] = 0; row_place[r] = 35.700
r = 34; row_name[r] = "interpreter"; row_heads[r] = 0; row_place[r] = 36.700
r = 35; row_name[r] = "transpiler"; row_heads[r] = 0; row_place[r] = 37.700
row_lines = 38.200; row_characters = 11
array panel_title[2]
panel_title[1] = "Throughput (Gnodes/s)"
panel_title[2] = "First call (ms)"
title_lines = 1
load "bars.gp"
unset output
}
