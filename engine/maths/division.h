/* Correctly rounded division, reciprocal and square root for the GPU, which has only estimates in
 * hardware. The compiler expands each with a branch of its own, which keeps rows from overlapping;
 * here Newton's steps and Markstein's final correction run on all rows, with one branch after them.
 *
 * Part of rows.h. The lanes supply estimate_reciprocal, estimate_reciprocal_root and any_lane. */
#ifndef MATHS_DIVISION_H
#define MATHS_DIVISION_H

/* Inline, it would make its callers save registers even when they do not get to it. */
OUT_OF_LINE real any_divide(real a, real b) {
    return a / b;
}

/* NaNs are the commonest reason to be here, and would take the compiler's own slow paths too. */
INLINE real any_sqrt(real a) {
    return choose(a >= 0, square_root(choose(a >= 0, a, 1)), NAN);
}
BINARY_IN_TURN(any_divide_rows, isnan(a) || isnan(b) ? NAN : any_divide(a, b))
UNARY_IN_TURN(any_sqrt_rows, any_sqrt(a))

/* Compares high words as Float32s: one instruction that drops the sign and is false for NaN. */
INLINE float magnitude_of(real a) {
    return fabsf(word_as_float(high_word(a)));
}

/* From here up, a remainder cannot underflow. As a high word of a Float64 it is about 2^-807. */
#define SMALLEST_SAFE 0x1p-100F

/* A Float64 above 2^1017, whose reciprocal may be subnormal, reads as a Float32 NaN. */
INLINE condition is_large(real a) {
    return !(magnitude_of(a) < BY_PRECISION(INFINITY, 0x1p125F));
}
INLINE condition is_small(real a) {
    return !(magnitude_of(a) >= SMALLEST_SAFE);
}

INLINE real ordinary_reciprocal(real b) {
    real y = estimate_reciprocal(b);
#if PRECISION == 64
    /* The last bit set puts y above 1/b where b's digits are all ones, which needs that. */
    y = from_words(high_word(y), 1);
    real error = fused(-b, y, 1);
    y = fused(y, fused(error, error, error), y);
#endif
    return fused(y, fused(-b, y, 1), y);
}

UNARY_BY_ROW(ordinary_reciprocal_rows, ordinary_reciprocal(a))

INLINE rows rows_INV(rows b) {
    bool unsafe = false;
    EACH_ROW (i)
        unsafe |= is_small(b.row[i]) | is_large(b.row[i]);
    return USUALLY(!any_lane(unsafe)) ? ordinary_reciprocal_rows(b)
                                      : any_divide_rows(on_every_row(1), b);
}

INLINE rows rows_DIVIDE(rows a, rows b) {
    rows y = ordinary_reciprocal_rows(b), quotient = rows_MULTIPLY(a, y);
    /* A large quotient in Float64 reads as NaN, and a large divisor in Float32 gives a zero one:
     * either fails as small. */
    bool unsafe = false;
    EACH_ROW (i)
        unsafe |= is_small(a.row[i]) | is_small(quotient.row[i]) |
                  is_large(BY_PRECISION(b, quotient).row[i]);
    if (!USUALLY(!any_lane(unsafe)))
        return any_divide_rows(a, b);
    EACH_ROW (i)
        a.row[i] = fused(y.row[i], fused(-b.row[i], quotient.row[i], a.row[i]), quotient.row[i]);
    return a;
}

INLINE real ordinary_sqrt(real a) {
    real y = estimate_reciprocal_root(a);
#if PRECISION == 64
    real error = fused(a, -(y * y), 1);
    y = fused(fused(error, 0.375, 0.5), y * error, y);
#endif
    real root = a * y, half_y = add_to_high_word(y, -(1 << EXPONENT_SHIFT));
    return fused(fused(-root, root, a), half_y, root);
}
UNARY_BY_ROW(ordinary_sqrt_rows, ordinary_sqrt(a))

INLINE rows rows_SQRT(rows a) {
    return USUALLY(all_positive_from(a, BY_PRECISION(64, 27))) ? ordinary_sqrt_rows(a)
                                                               : any_sqrt_rows(a);
}

#endif
