/* The maths is written once and compiled many times. Each compilation sets PRECISION (32 or 64)
 * and ROWS, and includes a header of lanes that defines:
 *
 *   real, integer, condition    one lane on the GPU, a vector of them on the CPU
 *   splat, first_lane, fused, absolute, square_root, choose, has_sign
 *   round_down, round_up, round_to_even
 *   high_word, low_word         the 32 bits with the exponent and those with the last digit
 *   add_to_high_word, to_real, unsigned_max, wrapping_add, shift_left
 *   any_true, any_at_least      of the lanes of the warp or vector; compared unsigned
 *   lookup                      a table's entry, by the low bits of an index
 *   library functions           library_sin and so on, and library_fmod
 */
#ifndef KERNEL_PRECISION_H
#define KERNEL_PRECISION_H

#include "kernel/tables.h"
#include "language/operators.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#if PRECISION == 64
typedef double scalar;
#define BY_PRECISION(float64, float32) float64
#else
typedef float scalar;
#define BY_PRECISION(float64, float32) float32
#endif

#define JOIN(a, b) JOIN_EXPANDED(a, b)
#define JOIN_EXPANDED(a, b) a##b
#define LIBM(function) BY_PRECISION(function, function##f)

#ifdef __CUDACC__
#define INLINE static __device__ __forceinline__
#define OUT_OF_LINE static __device__ __noinline__ __attribute__((unused))
#define UNROLLED _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")
#define READ_ONLY __constant__ /* if const, each use would take two instructions, not one */
#else
#pragma GCC diagnostic error "-Wswitch" /* see unusual_instruction in kernel/machine.h */
#define INLINE static inline __attribute__((always_inline))
#define OUT_OF_LINE static __attribute__((noinline, unused))
#define UNROLLED _Pragma("GCC unroll 16")
#define ROLLED _Pragma("GCC unroll 1")
#define READ_ONLY static const
#endif
/* What seldom runs stays out of the way of the instruction cache. The transpiler has it inline,
 * since in relocatable code a function that may call another pays for it every time. */
#ifdef RARE_PATHS_INLINE
#define RARE INLINE
#else
#define RARE OUT_OF_LINE
#endif
#define USUALLY(test) __builtin_expect(test, 1)

/* A table is 128 bytes: one row of shared-memory banks, so lookups never conflict, and two
 * AVX-512 registers, so a lookup is one permutation. AVX2 reads them in pairs, in this order. */
enum { TABLE_SIZE = 1 << TABLE_BITS };
typedef enum {
    INVERSE_TABLE,
    LOG_TABLE,
    LOG2_HIGH_TABLE,
    LOG2_LOW_TABLE,
    EXP2_TABLE,
    EXP2_TAIL_TABLE,
    TABLE_COUNT
} table;

#endif
