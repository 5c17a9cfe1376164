/* Lanes one wide: the GPU's, and those of a CPU without AVX2. See precision.h. */
#ifndef KERNEL_SCALAR_LANES_H
#define KERNEL_SCALAR_LANES_H

#include "kernel/precision.h"

typedef scalar real;
typedef int32_t integer;
typedef int condition;
enum { LANES = 1 };

INLINE real splat(scalar value) {
    return value;
}
INLINE scalar first_lane(real a) {
    return a;
}
INLINE real fused(real a, real b, real c) {
    return LIBM(fma)(a, b, c);
}
INLINE real absolute(real a) {
    return LIBM(fabs)(a);
}
INLINE real square_root(real a) {
    return LIBM(sqrt)(a);
}
INLINE real round_down(real a) {
    return LIBM(floor)(a);
}
INLINE real round_up(real a) {
    return LIBM(ceil)(a);
}
INLINE real choose(condition test, real a, real b) {
    return test ? a : b;
}
INLINE real to_real(integer a) {
    return (real)a;
}
INLINE integer unsigned_max(integer a, integer b) {
    return (uint32_t)a > (uint32_t)b ? a : b;
}

#ifdef __CUDACC__
#include "gpu/device/lanes.cuh"
#else
typedef union {
    real value;
    BY_PRECISION(uint64_t, uint32_t) bits;
} real_bits;

INLINE integer high_word(real a) {
    return (integer)((real_bits){a}.bits >> (PRECISION - 32));
}
INLINE integer low_word(real a) {
    return (integer)(real_bits){a}.bits;
}
INLINE real from_words(integer high, integer low) {
    return (real_bits){.bits = (uint64_t)(uint32_t)high << (PRECISION - 32) |
                               (PRECISION == 64 ? (uint32_t)low : 0)}
        .value;
}
INLINE bool any_lane(bool test) {
    return test;
}

static const scalar tables[TABLE_COUNT][TABLE_SIZE] = TABLE_VALUES;
#endif

INLINE bool any_at_least(integer a, uint32_t limit) {
    return any_lane((uint32_t)a >= limit);
}
INLINE bool any_true(condition test) {
    return any_lane(test);
}
INLINE condition has_sign(real a) {
    return high_word(a) < 0;
}
INLINE integer wrapping_add(integer a, int32_t b) {
    return (integer)((uint32_t)a + (uint32_t)b);
}
INLINE integer shift_left(integer a, int count) {
    return (integer)((uint32_t)a << count);
}
INLINE real add_to_high_word(real a, integer b) {
    return from_words(wrapping_add(high_word(a), b), low_word(a));
}
INLINE real lookup(table which, integer index) {
    return tables[which][index & (TABLE_SIZE - 1)];
}

#define UNARY_FUNCTION(identifier, name, arity, work, function)                                    \
    OUT_OF_LINE real library_##function(real a) {                                                  \
        return LIBM(function)(a);                                                                  \
    }
#define BINARY_FUNCTION(identifier, name, arity, work, function)                                   \
    OUT_OF_LINE real library_##function(real a, real b) {                                          \
        return LIBM(function)(a, b);                                                               \
    }
UNARY_LIBRARY_OPERATORS(UNARY_FUNCTION)
BINARY_LIBRARY_OPERATORS(BINARY_FUNCTION)

#endif
