/* The interpreter: the accumulator machine inside the sweep. Compiled for each precision and
 * number of rows a thread. A warp's near slots are in shared memory, any others in global. */
#include "cuda/sweep.cuh"

enum { SLOT_BYTES = WARP_SIZE * sizeof(rows) };

typedef struct {
    const word *words;
    const char *columns;
    uint32_t near_slots; /* the shared address of this lane's part of the first */
    uint32_t column_lines;
    char *far_memory;
    uint32_t far_slots;
} memory;

/* These hide where a value came from. Otherwise the compiler makes each base address anew. */
INLINE uint32_t opaque_number(uint32_t value) {
    asm volatile("" : "+r"(value));
    return value;
}
INLINE const char *opaque_address(const void *address) {
    asm volatile("" : "+l"(address));
    __builtin_assume(__isGlobal(address));
    return (const char *)address;
}
INLINE instruction opaque(instruction code) {
    instruction same = {opaque_number(code.head), opaque_number(code.index)};
    return same;
}

INLINE instruction load_instruction(const word *address) {
    uint2 loaded = __ldg((const uint2 *)address);
    instruction code = {loaded.x, loaded.y};
    return code;
}
INLINE real load_constant(const memory *at, uint32_t index) {
    return __ldg(&at->words[index].BY_PRECISION(float64, float32));
}
INLINE rows load_column(const memory *at, uint32_t index) {
    return load_packs(
        (const pack *)(at->columns + (size_t)(index * LINE_BYTES) * at->column_lines));
}
INLINE void store_packs(pack *first, rows values) {
    UNROLLED for (int i = 0; i < PACKS; i++) first[i * WARP_SIZE] = pack_of(values, i);
}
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

#include "machine/machine.h"

INLINE rows evaluate_rows(const sweep_arguments *job, uint32_t, const word *words,
                          const word *instructions, const char *columns) {
    extern __shared__ pack shared_slots[];
    uint32_t near = (uint32_t)__cvta_generic_to_shared(shared_slots + lane_number()) +
                    threadIdx.x / WARP_SIZE * job->near_slots * SLOT_BYTES;
    memory at = {(const word *)opaque_address(words),
                 opaque_address(columns),
                 opaque_number(near),
                 job->column_lines,
                 job->far_memory,
                 job->far_slots};
    return run_instructions(&at, instructions);
}

#define KERNEL extern "C" __global__ void __launch_bounds__(INTERPRETER_BLOCK(PRECISION, ROWS), 1)

#ifndef WITHOUT_VOTES
KERNEL
interpret(const __grid_constant__ sweep_arguments job) {
    sweep(&job);
}
#else
/* The design to compare with: neighbouring threads run different expressions, and so diverge. */
KERNEL
interpret(const __grid_constant__ sweep_arguments job) {
    load_tables();
    for (uint32_t number = blockIdx.x * blockDim.x + threadIdx.x;
         number < job.expressions * job.chunks; number += gridDim.x * blockDim.x) {
        uint32_t chunk = number / job.expressions, expression = number % job.expressions;
        entry program = job.entries[expression];
        const word *words = job.words + program.start;
        char *result = job.result + expression * job.result_bytes;
        double sum = 0;
        for (uint32_t row = chunk * job.chunk_rows;
             row < min((chunk + 1) * job.chunk_rows, job.rows); row++) {
            rows value = evaluate_rows(&job, expression, words, words + FIRST_INSTRUCTION(program),
                                       job.columns + (size_t)row * sizeof(scalar));
            if (job.target)
                sum = add_squared_errors(sum, job.target + row, value, 1);
            else
                ((scalar *)result)[row] = value.row[0];
        }
        if (job.target)
            ((double *)result)[chunk] = sum;
    }
}
#endif
