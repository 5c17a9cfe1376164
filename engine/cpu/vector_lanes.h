/* Lanes as wide as AVX2 or AVX-512, whichever this compilation targets. See maths/precision.h.
 *
 * An `integer` is 32-bit lanes over the same bytes as a `real`. In Float64 only the upper one of
 * each pair means anything, so taking a high word costs nothing. */
#ifndef CPU_VECTOR_LANES_H
#define CPU_VECTOR_LANES_H

#include "maths/precision.h"

#include <immintrin.h>
#include <sleef.h>

#ifdef __AVX512F__
#define VECTOR_BYTES 64
#define INTRINSIC(name) BY_PRECISION(_mm512_##name##_pd, _mm512_##name##_ps)
#define SLEEF(name, accuracy)                                                                      \
    BY_PRECISION(Sleef_finz_##name##d8_##accuracy##avx512f,                                        \
                 Sleef_finz_##name##f16_##accuracy##avx512f)
#else
#define VECTOR_BYTES 32
#define INTRINSIC(name) BY_PRECISION(_mm256_##name##_pd, _mm256_##name##_ps)
#define SLEEF(name, accuracy)                                                                      \
    BY_PRECISION(Sleef_finz_##name##d4_##accuracy##avx2, Sleef_finz_##name##f8_##accuracy##avx2)
#endif

typedef scalar real __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t integer __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t natural __attribute__((vector_size(VECTOR_BYTES)));
typedef BY_PRECISION(int64_t, int32_t) condition __attribute__((vector_size(VECTOR_BYTES)));
typedef BY_PRECISION(uint64_t, uint32_t) real_bits __attribute__((vector_size(VECTOR_BYTES)));
enum { LANES = VECTOR_BYTES / sizeof(scalar), HIGH_SHIFT = PRECISION - 32 };

_Alignas(64) static const scalar tables[TABLE_COUNT][TABLE_SIZE] = TABLE_VALUES;

INLINE real splat(scalar value) {
    return INTRINSIC(set1)(value);
}
INLINE scalar first_lane(real a) {
    return a[0];
}
INLINE real fused(real a, real b, real c) {
    return INTRINSIC(fmadd)(a, b, c);
}
INLINE real absolute(real a) {
    return INTRINSIC(andnot)(splat(-0.0F), a);
}
INLINE real square_root(real a) {
    return INTRINSIC(sqrt)(a);
}
INLINE real round_down(real a) {
    return INTRINSIC(floor)(a);
}
INLINE real round_up(real a) {
    return INTRINSIC(ceil)(a);
}
INLINE real choose(condition test, real a, real b) {
    return (real)((test & (condition)a) | (~test & (condition)b));
}
INLINE condition has_sign(real a) {
    return (condition)a < 0;
}
INLINE integer high_word(real a) {
    return (integer)a;
}
INLINE integer low_word(real a) {
    return (integer)((real_bits)a << HIGH_SHIFT);
}
INLINE integer wrapping_add(integer a, int32_t b) {
    return (integer)((natural)a + (uint32_t)b);
}
INLINE integer shift_left(integer a, int count) {
    return (integer)((natural)a << count);
}
INLINE real add_to_high_word(real a, integer b) {
    return (real)((real_bits)a + ((real_bits)b & ~(real_bits){0} << HIGH_SHIFT));
}

#ifdef __AVX512F__
INLINE real to_real(integer a) {
    return BY_PRECISION(_mm512_cvtepi64_pd((__m512i)((condition)a >> HIGH_SHIFT)),
                        _mm512_cvtepi32_ps((__m512i)a));
}
INLINE integer unsigned_max(integer a, integer b) {
    return (integer)_mm512_max_epu32((__m512i)a, (__m512i)b);
}
INLINE bool any_at_least(integer a, uint32_t limit) {
    return _mm512_cmpge_epu32_mask((__m512i)a, _mm512_set1_epi32((int)limit)) &
           BY_PRECISION(0xaaaa, 0xffff);
}
INLINE real lookup(table which, integer index) {
    return INTRINSIC(permutex2var)(INTRINSIC(load)(tables[which]),
                                   (__m512i)((real_bits)index >> HIGH_SHIFT),
                                   INTRINSIC(load)(tables[which] + LANES));
}
#else
INLINE real to_real(integer a) {
    return BY_PRECISION(_mm256_cvtepi32_pd(_mm256_castsi256_si128(_mm256_permutevar8x32_epi32(
                            (__m256i)a, _mm256_setr_epi32(1, 3, 5, 7, 1, 3, 5, 7)))),
                        _mm256_cvtepi32_ps((__m256i)a));
}
INLINE integer unsigned_max(integer a, integer b) {
    return (integer)_mm256_max_epu32((__m256i)a, (__m256i)b);
}
INLINE bool any_at_least(integer a, uint32_t limit) {
    return INTRINSIC(movemask)((real)((natural)a >= limit));
}
/* Loads by lane: AVX2's gather is no faster, and on many processors far slower. */
INLINE real lookup(table which, integer index) {
    real_bits at = ((real_bits)index >> HIGH_SHIFT) & (TABLE_SIZE - 1);
    real entries = {0};
    UNROLLED for (int lane = 0; lane < LANES; lane++) entries[lane] = tables[which][at[lane]];
    return entries;
}
#endif

INLINE bool any_true(condition test) {
    return any_at_least((integer)test, 1);
}

/* The `finz` functions give a lane the same bits whatever its neighbours hold. They overflow and
 * underflow a little early, so libm does the infinite and zero lanes again. */
INLINE condition is_extreme(real a) {
    return (absolute(a) == splat(INFINITY)) | (a == splat(0));
}

/* NOLINTBEGIN(bugprone-macro-parentheses): two arguments are lists */
#define LIBRARY_FUNCTION(function, parameters, vector_call, lane_arguments)                        \
    OUT_OF_LINE real library_##function parameters {                                               \
        real result = vector_call;                                                                 \
        condition again = is_extreme(result);                                                      \
        if (any_true(again))                                                                       \
            for (int i = 0; i < LANES; i++)                                                        \
                result[i] = again[i] ? LIBM(function) lane_arguments : result[i];                  \
        return result;                                                                             \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
#define UNARY_FUNCTION(identifier, name, arity, work, function)                                    \
    LIBRARY_FUNCTION(function, (real a), SLEEF(function, u10)(a), (a[i]))
#define BINARY_FUNCTION(identifier, name, arity, work, function)                                   \
    LIBRARY_FUNCTION(function, (real a, real b), SLEEF(function, u05)(a, b), (a[i], b[i]))
UNARY_LIBRARY_OPERATORS(UNARY_FUNCTION)
BINARY_LIBRARY_OPERATORS(BINARY_FUNCTION)

#endif
