/* The derivative of log(gamma(a)), which no library here has. Include a header of lanes first.
 *
 *     digamma(a) = digamma(1 - a) - pi / tan(pi a)      takes a negative operand to a positive one,
 *     digamma(x) = digamma(x + 1) - 1 / x               and that to 10 or more,
 *
 * where seven terms of the asymptotic series reach Float64's precision. */
#ifndef KERNEL_DIGAMMA_H
#define KERNEL_DIGAMMA_H

#include "kernel/exponential.h"

INLINE real digamma_series(real x) {
    real inverse = splat(1) / x, z = inverse * inverse, sum = splat((scalar)(1.0 / 12));
    sum = fused(sum, z, splat((scalar)(-691.0 / 32760)));
    sum = fused(sum, z, splat((scalar)(1.0 / 132)));
    sum = fused(sum, z, splat((scalar)(-1.0 / 240)));
    sum = fused(sum, z, splat((scalar)(1.0 / 252)));
    sum = fused(sum, z, splat((scalar)(-1.0 / 120)));
    sum = fused(sum, z, splat((scalar)(1.0 / 12)));
    return any_log(x) - fused(sum, z, splat(0.5F) * inverse);
}

OUT_OF_LINE real digamma_of(real a) {
    enum { SHIFT = 10 };
    condition negative = a < splat(0);
    real x = choose(negative, splat(1) - a, a), reciprocals = splat(0);
    ROLLED for (int i = SHIFT - 1; i > 0; i--) reciprocals += splat(1) / (x + splat((scalar)i));
    real result = digamma_series(x + splat(SHIFT)) - reciprocals - splat(1) / x;
    real fraction = a - round_to_even(a), pi = splat((scalar)M_PI);
    real reflected = result - pi / library_tan(pi * fraction);
    return choose(negative, choose(fraction == splat(0), splat(NAN), reflected), result);
}

#endif
