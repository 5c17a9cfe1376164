/* Hoisted operations take one vector where the rows take eight, and so are compiled apart. */
#define ROWS 1
#include "cpu/lanes.h"

#include "cpu/kernels.h"
#include "kernel/hoist.h"

void JOIN(hoist_, VARIANT)(word *words, const entry *program, const double *parameters) {
    copy_parameters(words, *program, parameters, 0, 1);
    compute_hoisted(words, *program);
}
