/* Correctly rounded division, reciprocal and square root for the GPU, which has only estimates in
 * hardware. The compiler expands each with a branch of its own, which keeps rows from overlapping;
 * here Newton's steps and Markstein's final correction run on all rows, with one branch after them.
 *
 * Part of rows.h. Lanes that define HAS_ESTIMATES supply estimate_reciprocal,
 * estimate_reciprocal_root and any_lane. */
#ifndef KERNEL_DIVISION_H
#define KERNEL_DIVISION_H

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

INLINE real corrected_quotient(real a, real b, real reciprocal) {
    real quotient = a * reciprocal;
    return fused(reciprocal, fused(-b, quotient, a), quotient);
}

INLINE bool is_finite_and_not_zero(real a) {
    return absolute(a) > 0 && absolute(a) < INFINITY;
}

/* Divides the significands. Scaling to a subnormal rounds again, and on a tie the remainder says
 * which way. */
INLINE real scaled_quotient(real a, real b) {
    const scalar least = BY_PRECISION(0x1p-1074, 0x1p-149F);
    int above, below;
    real x = LIBM(frexp)(a, &above), z = LIBM(frexp)(b, &below);
    real quotient = corrected_quotient(x, z, ordinary_reciprocal(z));
    real result = LIBM(ldexp)(quotient, above - below);
    real lost = quotient - LIBM(ldexp)(result, below - above);
    bool tied = absolute(lost) == LIBM(ldexp)(least, below - above - 1);
    bool too_far = tied && lost * z * fused(-z, quotient, x) > 0;
    return too_far ? result + LIBM(copysign)(least, lost) : result;
}

/* A large quotient in Float64 reads as NaN, and a large divisor in Float32 gives a zero one: either
 * fails as small. */
INLINE bool is_unsafe(real a, __attribute__((unused)) real b, real reciprocal) {
    real quotient = a * reciprocal;
    return is_small(a) | is_small(quotient) | is_large(BY_PRECISION(b, quotient));
}

/* The compiler's own division has a call in it, for which its callers would save registers. */
INLINE real any_divide(real a, real b) {
    real y = ordinary_reciprocal(b);
    if (!is_unsafe(a, b, y))
        return corrected_quotient(a, b, y);
    if (!is_finite_and_not_zero(b))
        return a * (isnan(b) ? b : LIBM(copysign)(b == 0 ? INFINITY : 0, b));
    return is_finite_and_not_zero(a) ? scaled_quotient(a, b) : a * b;
}

BINARY_IN_TURN(any_divide_rows, any_divide(a, b))
UNARY_BY_ROW(ordinary_reciprocal_rows, ordinary_reciprocal(a))

INLINE rows rows_INV(rows b) {
    bool unsafe = false;
    EACH_ROW (i)
        unsafe |= is_small(b.row[i]) | is_large(b.row[i]);
    return USUALLY(!any_lane(unsafe)) ? ordinary_reciprocal_rows(b)
                                      : any_divide_rows(on_every_row(1), b);
}

INLINE rows rows_DIVIDE(rows a, rows b) {
    rows y = ordinary_reciprocal_rows(b);
    bool unsafe = false;
    EACH_ROW (i)
        unsafe |= is_unsafe(a.row[i], b.row[i], y.row[i]);
    if (!USUALLY(!any_lane(unsafe)))
        return any_divide_rows(a, b);
    EACH_ROW (i)
        a.row[i] = corrected_quotient(a.row[i], b.row[i], y.row[i]);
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

INLINE real any_sqrt(real a) {
    const scalar scale = POWER_OF_TWO(RESCALE);
    bool tiny = a < 1;
    real root = ordinary_sqrt(tiny ? a * (scale * scale) : a) * (tiny ? 1 / scale : 1);
    return a < 0 ? NAN : is_finite_and_not_zero(a) ? root : a;
}

UNARY_IN_TURN(any_sqrt_rows, any_sqrt(a))
UNARY_BY_ROW(ordinary_sqrt_rows, ordinary_sqrt(a))

INLINE rows rows_SQRT(rows a) {
    return USUALLY(all_positive_from(a, BY_PRECISION(64, 27))) ? ordinary_sqrt_rows(a)
                                                               : any_sqrt_rows(a);
}

#endif
