/* exp, log and pow for one `real`. Include a header of lanes first.
 *
 * Logarithms write x as 2^k z and look up a c near 1/z with so few digits that r = z c - 1 is
 * exact; then log x = k log 2 - log c + log(1 + r), the last by a polynomial. A power is
 * 2^(y log2 x), with the logarithm in two words, and exp(y) is the same with log2 e.
 *
 * The `ordinary_` functions have no branches and hold for ordinary arguments only. The `any_`
 * functions hold for all, and wrap the ordinary ones so that both give the same bits.
 */
#ifndef KERNEL_EXPONENTIAL_H
#define KERNEL_EXPONENTIAL_H

#include "kernel/precision.h"

enum {
    DIGITS = BY_PRECISION(DBL_MANT_DIG, FLT_MANT_DIG),
    EXPONENT_SHIFT = BY_PRECISION(20, 23), /* in the high word */
    EXPONENT_BIAS = BY_PRECISION(1023, 127),
    INDEX_SHIFT = EXPONENT_SHIFT - TABLE_BITS,
    RESCALE = DIGITS + 8 /* a power of two that brings any subnormal into range */
};
#define POWER_OF_TWO(n) ((scalar)((uint64_t)1 << (n)))

READ_ONLY scalar log_coefficients[] = LOG_COEFFICIENTS;
READ_ONLY scalar log2_coefficients[] = LOG2_COEFFICIENTS;
#define POLYNOMIAL(r, coefficients, first)                                                         \
    horner(r, coefficients, first, (int)(sizeof(coefficients) / sizeof(scalar)))

INLINE real horner(real r, const scalar *coefficients, int first, int count) {
    real sum = splat(coefficients[count - 1]);
    UNROLLED for (int i = count - 2; i >= first; i--) sum = fused(sum, r, splat(coefficients[i]));
    return sum;
}

typedef struct {
    real high, low;
} two_words;

typedef struct {
    real k, r;
    integer index;
} reduced;

INLINE reduced reduce_ordinary(real x) {
    integer offset = wrapping_add(high_word(x), -LOG_OFFSET);
    integer k = offset >> EXPONENT_SHIFT;
    real z = add_to_high_word(x, shift_left(-k, EXPONENT_SHIFT));
    reduced parts;
    parts.k = to_real(k);
    parts.index = offset >> INDEX_SHIFT;
    parts.r = fused(z, lookup(INVERSE_TABLE, parts.index), splat(-1));
    return parts;
}

/* Also for subnormal x. */
INLINE reduced reduce_positive(real x) {
    condition tiny = x < splat(BY_PRECISION(DBL_MIN, FLT_MIN));
    reduced parts = reduce_ordinary(choose(tiny, x * splat(POWER_OF_TWO(RESCALE)), x));
    parts.k -= choose(tiny, splat(RESCALE), splat(0));
    return parts;
}

INLINE real log_of(reduced x) {
    real whole = fused(x.k, splat(LN2), lookup(LOG_TABLE, x.index));
    return whole + fused(x.r * x.r, POLYNOMIAL(x.r, log_coefficients, 0), x.r);
}

/* The words are not normalised. In Float32 the table's low word is too large to leave out of the
 * high one. */
INLINE two_words log2_of(reduced x) {
    /* log2(1 + r) = r c, with c = log2 e + r p, and the rounding errors of p and c kept. */
    real r = x.r, q = POLYNOMIAL(r, log2_coefficients, 1), first = splat(log2_coefficients[0]);
    real p = fused(r, q, first);
    real c = fused(r, p, splat(LOG2E_HIGH));
    real c_low = fused(r, p, splat(LOG2E_HIGH) - c) +
                 BY_PRECISION(fused(r, fused(r, q, first - p), splat(LOG2E_LOW)), splat(LOG2E_LOW));
    real whole = x.k + lookup(LOG2_HIGH_TABLE, x.index); /* exact */
    real rest = lookup(LOG2_LOW_TABLE, x.index);
    two_words sum;
    sum.high = BY_PRECISION(fused(r, c, whole), whole + fused(r, c, rest));
    sum.low = fused(r, c_low, fused(r, c, whole - sum.high) + rest);
    return sum;
}

/* A GPU's own 2^r is within 2 ulp in Float32, which leaves room in the bound and needs no table. */
#if defined HAS_ESTIMATES && PRECISION == 32
enum { FRACTION_BITS = 0 };

INLINE real scaled_exp2(real r, integer n) {
    return add_to_high_word(estimate_exp2(r), shift_left(n, EXPONENT_SHIFT));
}
#else
enum { FRACTION_BITS = TABLE_BITS };
READ_ONLY scalar exp2_coefficients[] = EXP2_COEFFICIENTS;

/* 2^(r + n / 2^FRACTION_BITS), which must be a normal number. */
INLINE real scaled_exp2(real r, integer n) {
    real scale = add_to_high_word(lookup(EXP2_TABLE, n), shift_left(n, INDEX_SHIFT));
    real q = POLYNOMIAL(r, exp2_coefficients, 0);
    return fused(scale, BY_PRECISION(fused(r, q, lookup(EXP2_TAIL_TABLE, n)), r * q), scale);
}
#endif

/* Adding this rounds to a multiple of 1 / 2^FRACTION_BITS and leaves the multiple in the low word.
 */
#define ROUNDER splat(POWER_OF_TWO(DIGITS - 1 - FRACTION_BITS) * 3 / 2)

INLINE real rounded_exponent(two_words log2, real y) {
    return fused(y, log2.high, ROUNDER) - ROUNDER;
}

/* 2^(y log2) / 2^shift, which must be a normal number. */
INLINE real ordinary_raise(two_words log2, real y, real shift) {
    real sum = fused(y, log2.high, ROUNDER);
    real r = fused(y, log2.low, fused(y, log2.high, -(sum - ROUNDER)));
    return scaled_exp2(r, low_word(sum - shift));
}

INLINE two_words log2_of_e(void) {
    two_words log2 = {splat(LOG2E_HIGH), splat(LOG2E_LOW)};
    return log2;
}

/* Computes nearer to 1 and scales back, so that overflow and underflow round properly. */
INLINE real saturating_raise(two_words log2, real y) {
    real exponent = y * log2.high, limit = splat(EXPONENT_BIAS + DIGITS + 2);
    condition up = exponent > splat(0);
    real result = ordinary_raise(log2, y, choose(up, splat(RESCALE), splat(-RESCALE))) *
                  choose(up, splat(POWER_OF_TWO(RESCALE)), splat(1 / POWER_OF_TWO(RESCALE)));
    real beyond = choose(up, splat(INFINITY), choose(exponent < splat(0), splat(0), exponent));
    return choose(absolute(exponent) <= limit, result, beyond);
}

/* Gives a logarithm its values at zero, infinity and NaN. */
INLINE real with_log_limits(real x, real logarithm) {
    return choose(x == splat(0), splat(-INFINITY), choose(x < splat(INFINITY), logarithm, x));
}

INLINE real any_exp(real y) {
    return saturating_raise(log2_of_e(), y);
}

INLINE real any_log(real x) {
    return choose(x < splat(0), splat(NAN), with_log_limits(x, log_of(reduce_positive(x))));
}

INLINE real magnitude_of_power(two_words log2, real y) {
    condition zeroth = y == splat(0), unit = log2.high == splat(0);
    return choose(zeroth | unit, splat(1), saturating_raise(log2, y));
}

/* C99's pow, of the base whose logarithm is given. A base that may not be a positive normal
 * number comes as itself, in the low word, with a NaN in the high one. */
INLINE real any_raise(real high, real low, real y) {
    condition deferred = high != high; /* NOLINT(misc-redundant-expression): NaN, by lane */
    two_words log2 = {high, low};
    if (!any_true(deferred)) /* only the result is out of range */
        return magnitude_of_power(log2, y);
    real x = choose(deferred, low, splat(1));
    log2 = log2_of(reduce_positive(absolute(x)));
    log2.high = choose(deferred, with_log_limits(absolute(x), log2.high), high);
    log2.low = choose(deferred, log2.low, low);
    real magnitude = magnitude_of_power(log2, y);

    real half = y * splat(0.5F);
    condition whole = round_down(y) == y, halves = round_down(half) != half, odd = whole & halves;
    condition negative = x<splat(0), finite = x> splat(-INFINITY);
    condition undefined = negative & finite & (whole == 0);
    return choose(undefined, splat(NAN), choose(has_sign(x) & odd, -magnitude, magnitude));
}

#endif
