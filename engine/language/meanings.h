/* What the operators mean, by libm: the `meaning` column of operator_table.h as host code. The
 * reference and the harness's generator stand on it. */
#ifndef LANGUAGE_MEANINGS_H
#define LANGUAGE_MEANINGS_H

#include "language/operator_table.h"

#include <tgmath.h>

/* Julia's min: NaN wins, and -0.0 is below 0.0. */
#define LESSER(a, b)                                                                               \
    (isnan(a) || isnan(b) ? (a) + (b) : signbit((a) == (b) ? (a) : (a) - (b)) ? (a) : (b))

/* Julia's `false * a`, but that the sign of a NaN does not count. */
#define ZERO_LIKE(a) (isnan(a) ? 0 : copysign(0, a))

/* Julia's mod: the remainder with the sign of the divisor. */
#define MODULO(a, b)                                                                               \
    (fmod(a, b) == 0 ? copysign(0, b) : fmod(a, b) + ((fmod(a, b) > 0) == ((b) > 0) ? 0 : (b)))

/* By reflection to a positive operand, recurrence to a large one, and the asymptotic series. */
static inline long double digamma(long double a) {
    if (a < 0) {
        long double fraction = a - roundl(a);
        return fraction == 0 ? NAN : digamma(1 - a) - M_PIl / tanl(M_PIl * fraction);
    }
    enum { SHIFT = 64 };
    long double sum = 1 / a, x = a + SHIFT, z = 1 / (x * x);
    for (int i = 1; i < SHIFT; i++)
        sum += 1 / (a + i);
    return logl(x) - 0.5L / x - z * (1 / 12.0L - z * (1 / 120.0L - z * (1 / 252.0L - z / 240))) -
           sum;
}

/* Near its zeros digamma is a difference of terms of about this size, so its error is counted in
 * ulps of the greater of this and its value. */
static inline double digamma_scale(double a) {
    return log(16 + fabs(a));
}

/* EVERY_MEANING is the includer's MEANING(identifier, expression over `a` and `b`) for each row. */
#define FORMULA_MEANING(identifier, name, arity, work, ulps, safe, slopes, formula)                \
    MEANING(identifier, formula)
#define LIBRARY_MEANING(identifier, name, arity, work, ulps, safe, slopes, function, ...)          \
    MEANING(identifier, CALL_##arity(function))
#define CALL_1(function) function(a)
#define CALL_2(function) function(a, b)
#define EVERY_MEANING                                                                              \
    BASIC_OPERATORS(FORMULA_MEANING)                                                               \
    PIECEWISE_OPERATORS(FORMULA_MEANING)                                                           \
    CORE_OPERATORS(FORMULA_MEANING)                                                                \
    LIBRARY_OPERATORS(LIBRARY_MEANING)                                                             \
    DERIVED_OPERATORS(FORMULA_MEANING)                                                             \
    COMPOUND_OPERATORS(FORMULA_MEANING)

#endif
