/* Compiled for each precision, with and without the FMA instructions that come with AVX2. */
#define ROWS 1
#include "maths/scalar_lanes.h"

#include "cpu/kernels.h"
#include "machine/hoist.h"

void JOIN(hoist_, VARIANT)(word *words, const entry *program, const double *parameters) {
    run_steps(words, *program, parameters);
}
