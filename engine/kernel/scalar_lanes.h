/* What all lanes that are one wide share: the GPU's, and those of a CPU without AVX2. See
 * precision.h. */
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
INLINE real round_to_even(real a) {
    return LIBM(rint)(a);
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

/* The includer defines these, and `lookup`. */
INLINE integer high_word(real a);
INLINE integer low_word(real a);
INLINE real from_words(integer high, integer low);
INLINE bool any_lane(bool test);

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

#define LIBRARY_FUNCTION(function, arity)                                                          \
    OUT_OF_LINE real library_##function(real a IF_BINARY_##arity(, real b)) {                      \
        return LIBM(function)(a IF_BINARY_##arity(, b));                                           \
    }
#define FUNCTION_OF_ROW(identifier, name, arity, work, ulps, safe, slopes, function, ...)          \
    LIBRARY_FUNCTION(function, arity)
LIBRARY_OPERATORS(FUNCTION_OF_ROW)
LIBRARY_FUNCTION(fmod, 2)

#endif
