/* The kernel of every generated module of slopes: see frame.cu. The expressions also get %slots,
 * and store their results there. */
#define RARE_PATHS_INLINE
#define LINKED_PASS_FUNCTIONS
#include "gpu/device/region.cuh"

typedef uint32_t program; /* its place in the module */

INLINE program find_slopes(const pass_arguments *job, uint32_t place) {
    return opaque_number(job->items.first_case + place);
}

INLINE void run_slopes(const pass_arguments *job, program code, const char *columns, region at) {
    asm volatile(".reg .u32 %%case; .reg .u64 %%constants, %%columns, %%slots;\n"
                 "mov.u32 %%case, %0; mov.u64 %%constants, %1; mov.u64 %%columns, %2;\n"
                 "mov.u64 %%slots, %3;\n"
                 "EXPRESSIONS_GO_HERE;\n" ::"r"(code),
                 "l"(__cvta_generic_to_global(job->items.words)),
                 "l"(__cvta_generic_to_global(columns)), "l"(slot_in(at, 0) + lane_number())
                 : "memory");
}

#include "gpu/device/pass.cuh"

extern "C" __device__ void prepare_operators(void);

extern "C" __global__ void __launch_bounds__(BLOCK_SIZE, 1)
    transpiled(const __grid_constant__ pass_arguments job) {
    prepare_operators();
    traverse(&job.items);
}
