/* How warps share out the items of a launch. The includer first defines run_item.
 *
 * Items are ordered by band, then by expression, then by chunk. Blocks take runs of them in turn,
 * and a block's warps take its items one by one. So all lanes of a warp run one expression and
 * warps never wait for each other, while a block stays on one band of X and on few expressions at
 * a time, which is what its caches hold.
 */
#ifndef GPU_DEVICE_ITEMS_CUH
#define GPU_DEVICE_ITEMS_CUH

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
