/* The small kernels before and after an evaluation, compiled for each precision. */
#define LANES_DIVERGE
#include "maths/scalar_lanes.h"

#include "machine/hoist.h"

extern "C" __global__ void hoist(hoist_arguments job) {
    uint32_t each = blockDim.x / job.spacing, first = blockIdx.x * each;
    if (job.pinned_parameters) /* all at once: each read crosses the link */
        for (int64_t i = job.entries[first].parameters + threadIdx.x;
             i < job.entries[min(first + each, job.expressions)].parameters; i += blockDim.x)
            job.parameters[i] = job.pinned_parameters[i];
    load_tables();
    uint32_t expression = first + threadIdx.x / job.spacing;
    if (expression < job.expressions && threadIdx.x % job.spacing == 0) {
        entry program = job.entries[expression];
        run_steps(job.words + program.start, program, job.parameters + program.parameters);
    }
}

/* A warp for each expression, adding its chunks in a fixed order. */
extern "C" __global__ void total(total_arguments job) {
    uint32_t expression = blockIdx.x * (blockDim.x / WARP_SIZE) + threadIdx.x / WARP_SIZE;
    if (expression >= job.expressions)
        return;
    double sum = 0;
#pragma unroll 8
    for (uint32_t chunk = lane_number(); chunk < job.chunks; chunk += WARP_SIZE)
        sum += job.partial_sums[(size_t)expression * job.chunks + chunk];
    sum = warp_total(sum);
    if (lane_number() == 0)
        job.totals[expression] = sum;
}

/* Nothing but independent fused multiply-adds, SATURATING_STEPS of them for each repeat. */
extern "C" __global__ void saturate(saturate_arguments job) {
    enum { CHAINS = 8 };
    scalar chains[CHAINS], factor = (scalar)job.factor;
    UNROLLED for (int i = 0; i < CHAINS; i++) chains[i] = (scalar)(threadIdx.x + i);
    for (int repeat = 0; repeat < job.repeats; repeat++)
        UNROLLED for (int i = 0; i < SATURATING_STEPS; i++) chains[i % CHAINS] =
            fused(chains[i % CHAINS], factor, (scalar)0.25);
    UNROLLED for (int i = 1; i < CHAINS; i++) chains[0] += chains[i];
    if (chains[0] < 0)
        *job.sink = chains[0];
}
