/* The kernels between a fit's passes, compiled for each precision. */
#define WITHOUT_VOTES
#include "gpu/device/lanes.cuh"

#include "gpu/device/fit_arguments.h"
#include "kernel/hoist.h"

#define FIT_STRIDE WARP_SIZE
#include "fit/outcome.h"

/* A thread for each fit. Before the first pass there is nothing to judge, and `progress` is NULL.
 */
extern "C" __global__ void step_fits(const __grid_constant__ step_arguments job) {
    load_tables();
    uint32_t place = blockIdx.x * blockDim.x + threadIdx.x;
    if (place >= job.count || job.finished[place])
        return;
    uint32_t expression = job.fits[place].expression;
    entry program = job.entries[expression];
    double *trial = job.trials + program.parameters;
    if (!job.progress && job.best) /* spare values come back as they were */
        for (int64_t i = program.parameters; i < job.entries[expression + 1].parameters; i++)
            job.best[i] = job.trials[i];
    if (job.progress) {
        fit one = fit_in(job.workspaces + job.fits[place].workspace, job.shapes[expression]);
        fit_place own = {expression, program.parameters, job.entries[expression + 1].parameters,
                         trial, job.best + program.parameters};
        fit_progress state = job.progress[place];
        take_pass(&one, &state, &job.rule, own, &job.out);
        if (state.finished) {
            job.finished[place] = true;
            return;
        }
        job.progress[place] = state;
        *job.latest_pass = state.passes + 1; /* the same for every fit that is still running */
    }
    copy_parameters(job.words + program.start, program, trial, 0, 1);
    compute_hoisted(job.words + program.start, program);
}

/* A block for each fit. Its lanes share out the sums and its warps the chunks, in a fixed order. */
extern "C" __global__ void add_chunks(const __grid_constant__ step_arguments job) {
    __shared__ double warp_sums[WARP_SIZE][WARP_SIZE];
    if (job.finished[blockIdx.x])
        return;
    const fit_entry *own = job.fits + blockIdx.x;
    uint32_t count = SUM_COUNT(own->parameters);
    uint32_t warp = threadIdx.x / WARP_SIZE, warps = blockDim.x / WARP_SIZE;
    const double *sums = job.chunk_sums + own->sums_before * job.chunks;
    for (uint32_t first = 0; first < count; first += WARP_SIZE) {
        uint32_t index = min(first + lane_number(), count - 1);
        double sum = 0;
#pragma unroll 16
        for (uint32_t chunk = warp; chunk < job.chunks; chunk += warps)
            sum += sums[(size_t)chunk * count + index];
        warp_sums[warp][lane_number()] = sum;
        __syncthreads();
        for (uint32_t other = 1; warp == 0 && other < warps; other++)
            sum += warp_sums[other][lane_number()];
        if (warp == 0 && first + lane_number() < count)
            job.workspaces[own->workspace + (size_t)index * WARP_SIZE] = sum;
        __syncthreads();
    }
}
