/* The kernel of every generated module. It is compiled to PTX when the library is built, and ptx.c
 * writes the expressions in at the mark. The two meet in named registers: %case, %constants and
 * %columns in, %a<ROWS> out.
 */
#define RARE_PATHS_INLINE
#include "gpu/device/packs.cuh"

typedef uint32_t program; /* its place in the module */

#define REAL_TYPE BY_PRECISION(".f64", ".f32")

INLINE program find_program(const traversal_arguments *job, uint32_t expression) {
    return opaque_number(job->first_case + expression);
}

INLINE rows evaluate_rows(const traversal_arguments *job, program code, const char *columns) {
    asm volatile(".reg .u32 %%case; .reg .u64 %%constants, %%columns;\n"
                 ".reg " REAL_TYPE " %%a<%0>;\n"
                 "mov.u32 %%case, %1; mov.u64 %%constants, %2; mov.u64 %%columns, %3;\n"
                 "EXPRESSIONS_GO_HERE;\n" ::"n"(ROWS),
                 "r"(code), "l"(__cvta_generic_to_global(job->words)),
                 "l"(__cvta_generic_to_global(columns)));
    rows values;
#define TAKE(i)                                                                                    \
    if ((i) < ROWS)                                                                                \
    asm volatile("mov" REAL_TYPE " %0, %%a" #i ";"                                                 \
                 : BY_PRECISION("=d", "=f")(values.row[(i) % ROWS]))
    /* clang-format off */
    TAKE(0); TAKE(1); TAKE(2); TAKE(3); TAKE(4); TAKE(5); TAKE(6); TAKE(7);
    TAKE(8); TAKE(9); TAKE(10); TAKE(11); TAKE(12); TAKE(13); TAKE(14); TAKE(15);
    /* clang-format on */
    return values;
}

#include "gpu/device/traversal.cuh"

extern "C" __device__ void prepare_operators(void);

extern "C" __global__ void __launch_bounds__(BLOCK_SIZE, 1)
    transpiled(const __grid_constant__ traversal_arguments job) {
    prepare_operators();
    traverse(&job);
}
