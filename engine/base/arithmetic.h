/* The caller's thread may round in another direction, flush subnormals to zero, or trap on NaN.
 * Loading any library that was built with -ffast-math is enough for the second. */
#ifndef BASE_ARITHMETIC_H
#define BASE_ARITHMETIC_H

#include <fenv.h>

/* Returns the mode that it replaced. */
static inline femode_t enter_default_arithmetic(void) {
    femode_t former;
    fegetmode(&former);
    fesetmode(FE_DFL_MODE);
    return former;
}

static inline void restore_arithmetic(const femode_t *former) {
    fesetmode(former);
}

/* Opens each public function that parses, converts or computes numbers. The caller's mode comes
 * back when the function returns. */
#define USE_DEFAULT_ARITHMETIC                                                                     \
    __attribute__((cleanup(restore_arithmetic), unused)) const femode_t callers_arithmetic =       \
        enter_default_arithmetic()

#endif
