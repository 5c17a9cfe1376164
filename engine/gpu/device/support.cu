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
        compute_hoisted(job.words + program.start, program);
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

INLINE double value_at(strided_array x, int64_t row, int64_t column) {
    int64_t at = row * x.row_stride + column * x.column_stride;
    return x.is_float32 ? ((const float *)x.values)[at] : ((const double *)x.values)[at];
}

/* What pack_columns does on the host, with a thread for each row. */
extern "C" __global__ void gather(gather_arguments job) {
    for (int64_t place = (int64_t)blockIdx.x * blockDim.x + threadIdx.x; place < job.places;
         place += (int64_t)gridDim.x * blockDim.x) {
        int64_t row = job.as_targets ? ROW_OF_TARGET(place) : place;
        row = row < job.from.rows ? row : job.from.rows - 1;
        scalar *to = (scalar *)job.to + place / job.panel_rows * job.panel_rows * job.columns +
                     place % job.panel_rows;
        for (int64_t column = 0; column < job.columns; column++)
            to[column * job.panel_rows] = row < 0 ? 1 : (scalar)value_at(job.from, row, column);
    }
}

extern "C" __global__ void tally(tally_arguments job) {
    uint32_t thread = blockIdx.x * blockDim.x + threadIdx.x;
    weight_tally own = {0, 0, 0, 0};
#pragma unroll 8
    for (int64_t row = thread; row < job.weights.rows; row += WEIGHT_TALLIES)
        tally_weight(&own, row, value_at(job.weights, row, 0));
    job.tallies[thread] = own;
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
