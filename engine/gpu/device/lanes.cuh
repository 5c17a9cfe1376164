/* The GPU's lanes: its part of kernel/scalar_lanes.h. */
#ifndef GPU_DEVICE_LANES_CUH
#define GPU_DEVICE_LANES_CUH

#include "gpu/device/arguments.h"
#include "kernel/scalar_lanes.h"

#define ALL_LANES 0xffffffffU

INLINE uint32_t lane_number(void) {
    return threadIdx.x % WARP_SIZE;
}

INLINE double warp_total(double sum) {
    UNROLLED for (int distance = WARP_SIZE / 2; distance > 0; distance /= 2) sum +=
        __shfl_xor_sync(ALL_LANES, sum, distance);
    return sum;
}

INLINE integer high_word(real a) {
    return BY_PRECISION(__double2hiint, __float_as_int)(a);
}
INLINE integer low_word(real a) {
    return BY_PRECISION(__double2loint, __float_as_int)(a);
}
INLINE real from_words(integer high, __attribute__((unused)) integer low) {
    return BY_PRECISION(__hiloint2double(high, low), __int_as_float(high));
}
INLINE float word_as_float(integer a) {
    return __int_as_float(a);
}

/* A vote keeps the warp on one path. Both paths give the same bits, so code whose lanes have
 * diverged, or that the compiler cannot prove together, does without it. */
INLINE bool any_lane(bool test) {
#ifdef WITHOUT_VOTES
    return test;
#else
    return __any_sync(ALL_LANES, test);
#endif
}

#define ESTIMATE(function, instruction)                                                            \
    INLINE real function(real a) {                                                                 \
        real estimate;                                                                             \
        asm(instruction ".approx.ftz." BY_PRECISION("f64", "f32") " %0, %1;"                       \
            : BY_PRECISION("=d", "=f")(estimate)                                                   \
            : BY_PRECISION("d", "f")(a));                                                          \
        return estimate;                                                                           \
    }
ESTIMATE(estimate_reciprocal, "rcp")
ESTIMATE(estimate_reciprocal_root, "rsqrt")
#if PRECISION == 32
ESTIMATE(estimate_exp2, "ex2")
#endif
#define HAS_ESTIMATES

static __device__ const scalar table_values[TABLE_COUNT][TABLE_SIZE] = TABLE_VALUES;
static __shared__ __align__(128) scalar tables[TABLE_COUNT][TABLE_SIZE];

INLINE real lookup(table which, integer index) {
    return tables[which][index & (TABLE_SIZE - 1)];
}

/* Every kernel that computes starts with this. */
INLINE void load_tables(void) {
#pragma unroll 1
    for (unsigned i = threadIdx.x; i < TABLE_COUNT * TABLE_SIZE; i += blockDim.x)
        (&tables[0][0])[i] = (&table_values[0][0])[i];
    __syncthreads();
}

#endif
