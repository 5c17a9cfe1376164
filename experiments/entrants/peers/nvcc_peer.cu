// The frame around the expressions of nvcc_peer.py, which defines `real`, LOSS, BLOCK_SIZE and
// CASES before it.
//
// A block takes one expression over one tile of rows. Each case has its own loop, so the compiler
// can hoist what depends only on parameters. Blocks that run together read the same rows, and the
// results bypass the cache, so X stays in it.
__device__ inline real square(real a) {
    return a * a;
}

#define PRAGMA(text) _Pragma(#text)
#define X(variable) tile[(variable)*rows + row]
#define EXPRESSION(index, copies, value)                                                           \
    case index:                                                                                    \
        PRAGMA(unroll copies)                                                                      \
        for (int row = threadIdx.x; row < count; row += BLOCK_SIZE) {                              \
            real cell = value;                                                                     \
            if (LOSS)                                                                              \
                sum += square(cell - target[first + row]);                                         \
            else                                                                                   \
                __stcs(column + row, cell);                                                        \
        }                                                                                          \
        break;

extern "C" __global__ void __launch_bounds__(BLOCK_SIZE, 4)
    evaluate(const real *__restrict__ x, const real *__restrict__ target,
             const real *__restrict__ parameters, const long long *__restrict__ starts,
             void *__restrict__ result, long long rows, long long tile_rows,
             long long first_expression) {
    long long expression = first_expression + blockIdx.x, first = blockIdx.y * tile_rows;
    int count = min(tile_rows, rows - first);
    const real *__restrict__ tile = x + first;
    const real *__restrict__ p = parameters + starts[expression];
    real *__restrict__ column = (real *)result + expression * rows + first;
    real sum = 0;
    switch (blockIdx.x) { CASES }
    if (!LOSS)
        return;
    for (int offset = warpSize / 2; offset > 0; offset /= 2)
        sum += __shfl_down_sync(~0u, sum, offset);
    if (threadIdx.x % warpSize == 0)
        atomicAdd((double *)result + expression, (double)sum);
}
