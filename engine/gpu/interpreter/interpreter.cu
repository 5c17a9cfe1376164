/* The interpreter: the accumulator machine inside the traversal. Compiled for each precision and
 * number of rows a thread. A warp's near slots are in shared memory, any others in global. */
#include "gpu/device/packs.cuh"

enum { SLOT_BYTES = WARP_SIZE * sizeof(rows) };

typedef struct {
    const word *words;
    const char *columns;
    uint32_t near_slots; /* the shared address of this lane's part of the first */
    char *far_memory;
    uint32_t far_slots;
} memory;

#include "gpu/interpreter/operands.cuh"

INLINE pack *near_slot(const memory *at, uint32_t index) {
    return (pack *)__cvta_shared_to_generic(at->near_slots + index * SLOT_BYTES);
}
INLINE pack *far_slot(const memory *at, uint32_t index) {
    uint32_t thread = opaque_number(blockIdx.x * blockDim.x + threadIdx.x);
    size_t slot = (size_t)(thread / WARP_SIZE) * at->far_slots + index;
    return (pack *)(at->far_memory + slot * SLOT_BYTES) + thread % WARP_SIZE;
}
INLINE rows load_slot(const memory *at, uint32_t index) {
    return load_packs(near_slot(at, index));
}
INLINE void store_slot(const memory *at, uint32_t index, rows values) {
    store_packs(near_slot(at, index), values);
}
INLINE rows load_far_slot(const memory *at, uint32_t index) {
    return load_packs(far_slot(at, index));
}
INLINE void store_far_slot(const memory *at, uint32_t index, rows values) {
    store_packs(far_slot(at, index), values);
}

#include "kernel/machine.h"

INLINE program find_program(const traversal_arguments *job, uint32_t expression) {
    entry found = job->entries[expression];
    const word *words = job->words + found.start;
#ifndef WITHOUT_VOTES
    prefetch_words(words, (uint32_t)(job->entries[expression + 1].start - found.start));
#endif
    program code = {words, words + FIRST_INSTRUCTION(found)};
    return code;
}

INLINE rows evaluate_rows(const traversal_arguments *job, program code, const char *columns) {
    extern __shared__ pack shared_slots[];
    uint32_t near = (uint32_t)__cvta_generic_to_shared(shared_slots + lane_number()) +
                    threadIdx.x / WARP_SIZE * job->near_slots * SLOT_BYTES;
    memory at = {(const word *)opaque_address(code.words), opaque_address(columns),
                 opaque_number(near), job->far_memory, job->far_slots};
    return run_instructions(&at, code.instructions);
}

#include "gpu/device/traversal.cuh"

#define KERNEL extern "C" __global__ void __launch_bounds__(BLOCK_SIZE, 1)

#ifndef WITHOUT_VOTES
KERNEL
interpret(const __grid_constant__ traversal_arguments job) {
    load_tables();
    traverse(&job);
}
#else
/* The design to compare with: neighbouring threads run different expressions, and so diverge. */
KERNEL
interpret(const __grid_constant__ traversal_arguments job) {
    load_tables();
    for (uint32_t number = blockIdx.x * blockDim.x + threadIdx.x;
         number < job.expressions.value * job.chunks; number += gridDim.x * blockDim.x) {
        uint32_t chunk = number / job.expressions.value,
                 expression = number % job.expressions.value;
        program code = find_program(&job, expression);
        cursor at = start_item(&job, expression, chunk, 0);
        double sum = 0;
        for (int row = 0; row < at.left; row++) {
            rows value = evaluate_rows(&job, code, at.columns + row * sizeof(scalar));
            if (job.sums_per_expression)
                sum = add_squared_errors(sum, target_at(&job, at.row_values + row * sizeof(double)),
                                         job.weight_distance, value, 1);
            else
                ((scalar *)at.row_values)[row] = value.row[0];
        }
        if (job.sums_per_expression)
            job.sums[at.sum] = sum;
    }
}
#endif
