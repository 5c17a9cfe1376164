/* Where a warp keeps its slots and sums during a pass: see gpu/device/fit_arguments.h. With
 * SHARED_REGIONS they are all in shared memory, and an address takes one register. */
#ifndef GPU_DEVICE_REGION_CUH
#define GPU_DEVICE_REGION_CUH

#include "gpu/device/cursor.cuh"
#include "gpu/device/fit_arguments.h"

enum { SLOT_STRIDE = PASS_ROWS * sizeof(scalar) + SLOT_PADDING };

#ifdef SHARED_REGIONS
typedef uint32_t region;
#define ADDRESS_OF(at) ((char *)__cvta_shared_to_generic(at))
#else
typedef char *region;
#define ADDRESS_OF(at) (at)
#endif

INLINE region region_of_warp(const pass_arguments *job) {
    extern __shared__ pack shared_regions[];
    uint32_t warp = threadIdx.x / WARP_SIZE;
#ifdef SHARED_REGIONS
    return (uint32_t)__cvta_generic_to_shared(shared_regions) + warp * job->region_bytes;
#else
    size_t among_all = blockIdx.x * (blockDim.x / WARP_SIZE) + warp;
    return job->far_regions ? job->far_regions + among_all * job->region_bytes
                            : (char *)shared_regions + warp * job->region_bytes;
#endif
}

INLINE pack *slot_in(region at, uint32_t index) {
    return (pack *)ADDRESS_OF(at + index * SLOT_STRIDE);
}

INLINE double *tile_in(region tiles, uint32_t down, uint32_t across) {
    return (double *)ADDRESS_OF(tiles + (TRIANGLE(down) + across) * TILE_BYTES);
}

/* Those of gpu/device/products.cuh. */
#ifdef LINKED_PASS_FUNCTIONS
#define PASS_FUNCTION extern "C" __device__
#define RARE_PASS_FUNCTION PASS_FUNCTION
#else
#define PASS_FUNCTION INLINE
#define RARE_PASS_FUNCTION OUT_OF_LINE
#endif
RARE_PASS_FUNCTION void weigh_columns(region at, uint32_t parameters, const double *weights,
                                      int left);
PASS_FUNCTION void add_products(region at, region tiles, uint32_t parameters, bool only_gradient,
                                int count, bool fresh);
PASS_FUNCTION void write_sums(region tiles, uint32_t parameters, bool only_gradient, double squares,
                              double *out, uint32_t stride);
RARE_PASS_FUNCTION void store_slopes(region at, const slope_shape *shape, uint32_t columns,
                                     scalar *to, int64_t rows_in_all, int count);

#endif
