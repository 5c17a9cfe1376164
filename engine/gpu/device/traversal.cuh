/* The loop around an expression, the same for the interpreter and for generated code.
 *
 * Items are ordered by band, then by expression, then by chunk. Blocks take runs of them in turn,
 * and a block's warps take its items one by one. So all lanes of a warp run one expression and
 * warps never wait for each other, while a block stays on one band of X and on few expressions at
 * a time, which is what its caches hold.
 *
 * The includer first defines a `program`, find_program and evaluate_rows.
 */
#ifndef GPU_DEVICE_TRAVERSAL_CUH
#define GPU_DEVICE_TRAVERSAL_CUH

#include "gpu/device/cursor.cuh"

INLINE void run_item(const traversal_arguments *job, uint32_t expression, uint32_t chunk) {
    program code = find_program(job, expression);
    cursor at = start_item(job, expression, chunk, first_row_of_lane());
    double sum = 0;
#pragma unroll 1
    do {
        rows values = evaluate_rows(job, code, at.columns);
        if (job->sums_per_expression)
            sum = add_to_loss(target_at(job, at.row_values), job->weight_distance, at.left, values,
                              sum);
        else
            store_results(at, values);
        at = after_pass(job, at);
    } while (at.left > 0);
    if (job->sums_per_expression)
        job->sums[at.sum] = warp_total(sum); /* the same in every lane */
}

INLINE uint32_t quotient(uint32_t a, divisor b) {
    return (uint32_t)((uint64_t)a * b.inverse >> b.shift);
}

INLINE void traverse(const traversal_arguments *job) {
    __shared__ uint32_t next;
    if (threadIdx.x == 0)
        next = 0;
    __syncthreads();
#pragma unroll 1
    for (;;) {
        uint32_t item = 0;
        if (lane_number() == 0)
            item = atomicInc(&next, UINT32_MAX - 1); /* a limit of all ones makes longer code */
        item = __shfl_sync(ALL_LANES, item, 0);
        uint32_t turn = quotient(item, job->run_items);
        item += (turn * (gridDim.x - 1) + blockIdx.x) * job->run_items.value;
        if (item >= job->items)
            return;
        uint32_t line = quotient(item, job->band_chunks), band = quotient(line, job->expressions);
        uint32_t chunk = item - (line - band) * job->band_chunks.value;
        if (chunk < job->chunks) /* the last band overhangs */
            run_item(job, line - band * job->expressions.value, chunk);
    }
}

#endif
