# Run `gnuplot roofline.gp` in this folder to draw the figure again.
set encoding utf8
name = "roofline"
height = 19.62 # cm

do for [format in "pdf svg"] {
load "style.gp"
array series_name[4]; array series_kind[4]
array series_colour[4]; array series_variant[4]
s = 1; series_name[s] = "CPU"; series_kind[s] = "points"; series_colour[s] = 1; series_variant[s] = 0
s = 2; series_name[s] = "interpreter"; series_kind[s] = "points"; series_colour[s] = 2; series_variant[s] = 0
s = 3; series_name[s] = "transpiler"; series_kind[s] = "points"; series_colour[s] = 3; series_variant[s] = 0
s = 4; series_name[s] = "measured ceilings"; series_kind[s] = "limit"; series_colour[s] = 4; series_variant[s] = 0
key_lines = 1; key_characters = 17
symbol(note) = ""
footer = "(a) gp, 256 expressions, N = 10⁶. (b) gp, 2,048 expressions, N = 362. (c) gp, 250,000 expressions,"."\n"."N = 362. (d) poly, 256 expressions, N = 10⁶. (e) generated, 128 expressions, N = 10⁶. (f) generated, 128"."\n"."expressions, 7 nodes, N = 10⁶. (g) generated, 128 expressions, 15 nodes, N = 10⁶. (h) generated, 128"."\n"."expressions, 31 nodes, N = 10⁶. (i) generated, 128 expressions, 63 nodes, N = 10⁶. (j) generated, 128"."\n"."expressions, 127 nodes, N = 10⁶. (k) generated, 128 expressions, arithmetic mix, N = 10⁶. (l) generated,"."\n"."128 expressions, trigonometric mix, N = 10⁶. NVIDIA H100 80GB HBM3; Intel(R) Xeon(R) Processor with 16"."\n"."threads."
footer_lines = 7
x_label = "Instructions per result byte"
x_log = 1; x_min = 8.5374e-01; x_max = 8.9109e+01; x_ratio = 0; x_band = 0
array x_tic[6] = [1.00000, 2.00000, 5.00000, 10.0000, 20.0000, 50.0000]
array x_tic_label[6] = ["1", "2", "5", "10", "20", "50"]
tags = 30
array tag[30]
tag[1] = "1 1.5752 68.6877 0.132 d"
tag[2] = "1 10.2837 424.312 0.535 a"
tag[3] = "2 1.5752 3292.32 0.123 d"
tag[4] = "2 1.69629 3426.03 0.157 k"
tag[5] = "2 2.57422 6234.99 0.237 f"
tag[6] = "2 5.64453 8003.5 0.406 g"
tag[7] = "2 10.2837 9485.98 0.477 a"
tag[8] = "2 10.6438 5363.06 0.511 c"
tag[9] = "2 10.7503 1098.57 0.545 b"
tag[10] = "2 10.7617 9314.15 0.579 e"
tag[11] = "2 11.2715 9510.94 0.612 h"
tag[12] = "2 20.2715 10110.2 0.676 l"
tag[13] = "2 22.5869 10757.7 0.710 i"
tag[14] = "2 44.0088 11416.4 0.848 j"
tag[15] = "3 3.15039 6802.64 0.281 d"
tag[16] = "3 20.5674 17313.1 0.685 a"
tag[17] = "4 1.5752 131.053 0.123 d"
tag[18] = "4 1.69629 110.412 0.157 k"
tag[19] = "4 2.57422 147.389 0.237 f"
tag[20] = "4 5.64453 206.618 0.406 g"
tag[21] = "4 10.2837 187.48 0.477 a"
tag[22] = "4 10.6438 165.307 0.511 c"
tag[23] = "4 10.7503 158.552 0.545 b"
tag[24] = "4 10.7617 193.177 0.579 e"
tag[25] = "4 11.2715 237.741 0.612 h"
tag[26] = "4 20.2715 137.975 0.676 l"
tag[27] = "4 22.5869 267.608 0.710 i"
tag[28] = "4 44.0088 270.382 0.848 j"
tag[29] = "5 3.15039 207.945 0.281 d"
tag[30] = "5 20.5674 547.024 0.685 a"
y_label = "Estimated instructions (10⁹/s)"
y_log = 1; y_min = 1.3904e+01; y_max = 4.5613e+04; y_ratio = 0; y_band = 0
array y_tic[6] = [100.000, 300.000, 1000.00, 3000.00, 10000.0, 30000.0]
array y_tic_label[6] = ["100", "300", "1000", "3000", "10000", "30000"]
reach = 0.995
array panel_title[5]
panel_title[1] = "GPU, Float64, results to host"
panel_title[2] = "GPU, Float64, results in place"
panel_title[3] = "GPU, Float32, results in place"
panel_title[4] = "CPU, Float64"
panel_title[5] = "CPU, Float32"
title_lines = 1
columns = 2
load "curves.gp"
unset multiplot
unset output
}
