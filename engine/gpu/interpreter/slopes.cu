/* The interpreter of programs of slopes: the accumulator machine inside a fit's pass. All its slots
 * are in the warp's region. Compiled for regions in shared memory, and for regions anywhere. */
#include "gpu/device/products.cuh"

typedef struct {
    const word *words;
    const char *columns;
    region slots; /* at this lane's part of the first */
} memory;

#include "gpu/interpreter/operands.cuh"

INLINE rows load_slot(const memory *at, uint32_t index) {
    return load_packs(slot_in(at->slots, index));
}
INLINE void store_slot(const memory *at, uint32_t index, rows values) {
    store_packs(slot_in(at->slots, index), values);
}
#define load_far_slot load_slot
#define store_far_slot store_slot

#define RUNS_SLOPES
#include "kernel/machine.h"

INLINE program find_slopes(const pass_arguments *job, uint32_t place) {
    const fit_entry *own = job->fits + place;
    const word *words = job->items.words + own->start;
    for (uint32_t first = 0; first < min(own->words, 512U); first += 4 * WARP_SIZE)
        prefetch_words(words + first, own->words - first);
    program code = {words, words + own->first_instruction};
    return code;
}

INLINE void run_slopes(const pass_arguments *, program code, const char *columns, region at) {
    memory own = {(const word *)opaque_address(code.words), opaque_address(columns),
                  at + lane_number() * (uint32_t)sizeof(pack)};
#ifdef SHARED_REGIONS
    own.slots = opaque_number(own.slots);
#endif
    run_instructions(&own, code.instructions);
}

#include "gpu/device/pass.cuh"

extern "C" __global__ void __launch_bounds__(BLOCK_SIZE, 1)
    interpret_slopes(const __grid_constant__ pass_arguments job) {
    load_tables();
    traverse(&job.items);
}
