/* The small kernels before and after an evaluation, compiled for each precision. */
#define WITHOUT_VOTES
#include "gpu/device/lanes.cuh"

#include "kernel/hoist.h"

/* An expression's threads fetch its parameters together, as each read may cross the link. */
extern "C" __global__ void hoist(hoist_arguments job) {
    uint32_t thread = blockIdx.x * blockDim.x + threadIdx.x;
    uint32_t expression = thread / job.spacing, place = thread % job.spacing;
    entry program = {0, 0, 0, 0};
    if (expression < job.expressions)
        program = job.entries[expression];
    copy_parameters(job.words + program.start, program, job.parameters + program.parameters,
                    (int)place, (int)job.spacing);
    load_tables(); /* and waits for the copies */
    if (place == 0)
        compute_steps(job.words + program.start, program);
}

/* A warp or a block for each expression, adding its chunks in a fixed order. */
extern "C" __global__ void total(total_arguments job) {
    __shared__ double warp_sums[WARP_SIZE];
    uint32_t expression = blockIdx.x * (blockDim.x / job.spacing) + threadIdx.x / job.spacing;
    uint32_t place = threadIdx.x % job.spacing;
    if (expression >= job.expressions)
        return;
    double sum = 0;
#pragma unroll 8
    for (uint32_t chunk = place; chunk < job.chunks; chunk += job.spacing)
        sum += job.partial_sums[(size_t)expression * job.chunks + chunk];
    sum = warp_total(sum);
    if (job.spacing > WARP_SIZE) {
        warp_sums[place / WARP_SIZE] = sum;
        __syncthreads();
        sum = warp_total(lane_number() < job.spacing / WARP_SIZE ? warp_sums[lane_number()] : 0);
    }
    if (place == 0)
        job.means[expression] = sum / job.total_weight;
}

/* Nothing but independent fused multiply-adds, SATURATING_INSTRUCTIONS of them for each repeat. */
extern "C" __global__ void saturate(saturate_arguments job) {
    enum { CHAINS = 8 };
    scalar chains[CHAINS], factor = (scalar)job.factor;
    UNROLLED for (int i = 0; i < CHAINS; i++) chains[i] = (scalar)(threadIdx.x + i);
    for (int repeat = 0; repeat < job.repeats; repeat++)
        UNROLLED for (int i = 0; i < SATURATING_INSTRUCTIONS; i++) chains[i % CHAINS] =
            fused(chains[i % CHAINS], factor, (scalar)0.25);
    UNROLLED for (int i = 1; i < CHAINS; i++) chains[0] += chains[i];
    if (chains[0] < 0)
        *job.sink = chains[0];
}
