/* Lanes as wide as AVX2 or AVX-512, whichever this compilation targets. See kernel/precision.h.
 *
 * An `integer` is 32-bit lanes over the same bytes as a `real`. In Float64 only the upper one of
 * each pair means anything, so taking a high word costs nothing. */
#ifndef CPU_VECTOR_LANES_H
#define CPU_VECTOR_LANES_H

#include "kernel/precision.h"

#include <immintrin.h>
#include <sleef.h>

#ifdef __AVX512F__
#define VECTOR_BYTES 64
#define ROUND INTRINSIC(roundscale)
#define INTRINSIC(name) BY_PRECISION(_mm512_##name##_pd, _mm512_##name##_ps)
#define SLEEF(name, accuracy)                                                                      \
    BY_PRECISION(Sleef_finz_##name##d8_##accuracy##avx512f,                                        \
                 Sleef_finz_##name##f16_##accuracy##avx512f)
#else
#define VECTOR_BYTES 32
#define ROUND INTRINSIC(round)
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
INLINE real round_to_even(real a) {
    return ROUND(a, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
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
_Alignas(64) static const scalar tables[TABLE_COUNT][TABLE_SIZE] = TABLE_VALUES;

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

/* AVX2's gather is no faster than a load for each lane, and on many processors far slower. Tables
 * are interleaved in pairs, so that the compiler can serve lookups in both from the same loads. */
#define HAS_SLOW_LOOKUPS
_Alignas(64) static const scalar table_pairs[TABLE_COUNT / 2][2 * TABLE_SIZE] = PAIRED_TABLE_VALUES;

INLINE const scalar *pair_at(table which, uint64_t index) {
    return table_pairs[which / 2] + 2 * (index % TABLE_SIZE);
}

/* Indices leave the vector two at a time, in 64 bits. */
#if PRECISION == 64
INLINE real lookup(table which, integer index) {
    __m128i at = (__m128i)_mm_shuffle_ps(_mm256_castps256_ps128((__m256)index),
                                         _mm256_extractf128_ps((__m256)index, 1), 0xdd);
    real even = _mm256_loadu2_m128d(pair_at(which, at[1]), pair_at(which, at[0]));
    real odd = _mm256_loadu2_m128d(pair_at(which, at[1] >> 32), pair_at(which, at[0] >> 32));
    return which % 2 ? _mm256_unpackhi_pd(even, odd) : _mm256_unpacklo_pd(even, odd);
}
#else
INLINE __m128 load_two_pairs(table which, uint64_t at) {
    __m128 first = (__m128)_mm_loadu_si64(pair_at(which, at));
    return _mm_loadh_pi(first, (const __m64 *)pair_at(which, at >> 32));
}
INLINE real lookup(table which, integer index) {
    __m256i at = (__m256i)index;
    real even = _mm256_set_m128(load_two_pairs(which, at[2]), load_two_pairs(which, at[0]));
    real odd = _mm256_set_m128(load_two_pairs(which, at[3]), load_two_pairs(which, at[1]));
    return which % 2 ? _mm256_shuffle_ps(even, odd, 0xdd) : _mm256_shuffle_ps(even, odd, 0x88);
}
#endif
#endif

INLINE bool any_true(condition test) {
    return any_at_least((integer)test, 1);
}

/* The `finz` functions give a lane the same bits whatever its neighbours hold. They overflow and
 * underflow early, and gamma loses digits well before it does, so libm does the infinite and tiny
 * lanes again. */
INLINE condition is_extreme(real a) {
    return (absolute(a) == splat(INFINITY)) | (absolute(a) < splat(BY_PRECISION(1e-280, 1e-30F)));
}

#define LIBRARY_FUNCTION(identifier, name, arity, work, ulps, safe, slopes, function, accuracy)    \
    OUT_OF_LINE real library_##function(real a IF_BINARY_##arity(, real b)) {                      \
        real result = SLEEF(function, accuracy)(a IF_BINARY_##arity(, b));                         \
        condition again = is_extreme(result);                                                      \
        if (any_true(again))                                                                       \
            for (int i = 0; i < LANES; i++)                                                        \
                if (again[i])                                                                      \
                    result[i] = LIBM(function)(a[i] IF_BINARY_##arity(, b[i]));                    \
        return result;                                                                             \
    }
LIBRARY_OPERATORS(LIBRARY_FUNCTION)

/* SLEEF's is undefined for a large quotient. */
OUT_OF_LINE real library_fmod(real a, real b) {
    for (int i = 0; i < LANES; i++)
        a[i] = LIBM(fmod)(a[i], b[i]);
    return a;
}

#endif
