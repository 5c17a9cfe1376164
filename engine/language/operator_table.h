/* The operators, declared once for the host, the device and the harness's generator.
 *
 * To add one, write its row here and its `rows_IDENTIFIER` in kernel/rows.h. One that libm, SLEEF
 * and libdevice all have needs only the row. The columns are:
 *
 *   identifier, name, arity
 *   work       roughly, Float64 instructions; 1 if the transpiler writes it out
 *   ulps       the bound on its error, in Float64 and in Float32
 *   safe       for the generator: its shape, and the operands on which it stays finite
 *   meaning    over `a` and `b`, in <tgmath.h> terms and those of language/meanings.h;
 *              of a library operator, the C function and SLEEF's name for its accuracy
 *
 * `safe` is in the words of experiments/suite/ranges.c.
 */
#ifndef LANGUAGE_OPERATOR_TABLE_H
#define LANGUAGE_OPERATOR_TABLE_H

/* clang-format off */
/* Correctly rounded, and given their cases by hand in kernel/machine.h. */
#define BASIC_OPERATORS(X)                                                                         \
    X(ADD,      "+",      2,  1, (0, 0), (SUM, ANY, ANY),            a + b)                        \
    X(SUBTRACT, "-",      2,  1, (0, 0), (SUM, ANY, ANY),            a - b)                        \
    X(MULTIPLY, "*",      2,  1, (0, 0), (MONOTONIC, ANY, ANY),      a * b)                        \
    X(DIVIDE,   "/",      2, 10, (0, 0), (MONOTONIC, ANY, NOT_ZERO), a / b)                        \
    X(NEGATE,   "neg",    1,  1, (0, 0), (SUM, ANY),                 -a)                           \
    X(ABS,      "abs",    1,  1, (0, 0), (EVEN, ANY),                fabs(a))                      \
    X(SQRT,     "sqrt",   1, 10, (0, 0), (MONOTONIC, NOT_NEGATIVE),  sqrt(a))                      \
    X(INV,      "inv",    1,  7, (0, 0), (MONOTONIC, NOT_ZERO),      1 / a)                        \
    X(SQUARE,   "square", 1,  1, (0, 0), (EVEN, ANY),                a * a)                        \
    X(TIMES_OR_ZERO, "times0", 2, 1, (0, 0), (MONOTONIC, ANY, ANY),  a == 0 || b == 0 ? 0 : a * b)

/* Correctly rounded. `greater` and `cond` are SymbolicRegression.jl's. */
#define PIECEWISE_OPERATORS(X)                                                                     \
    X(MIN,      "min",    2,  3, (0, 0), (SUM, ANY, ANY),            LESSER(a, b))                 \
    X(MAX,      "max",    2,  3, (0, 0), (SUM, ANY, ANY),            -LESSER(-a, -b))              \
    X(FLOOR,    "floor",  1,  2, (0, 0), (MONOTONIC, ANY),           floor(a))                     \
    X(CEIL,     "ceil",   1,  2, (0, 0), (MONOTONIC, ANY),           ceil(a))                      \
    X(ROUND,    "round",  1,  2, (0, 0), (MONOTONIC, ANY),           roundeven(a))                 \
    X(SIGN,     "sign",   1,  2, (0, 0), (MONOTONIC, ANY),           a > 0 ? 1 : a < 0 ? -1 : a)   \
    X(GREATER,  "greater",2,  2, (0, 0), (MONOTONIC, ANY, ANY),      a > b)                        \
    X(COND,     "cond",   2,  2, (0, 0), (MONOTONIC, ANY, ANY),      a > 0 ? b : ZERO_LIKE(b))     \
    X(MOD,      "mod",    2, 40, (0, 0), (REMAINDER, ANY, NOT_ZERO), MODULO(a, b))

/* Computed in kernel/exponential.h, and given their cases by hand. */
#define CORE_OPERATORS(X)                                                                          \
    X(POWER,    "^",      2, 38, (2, 4), (MONOTONIC, POSITIVE, MODERATE), pow(a, b))               \
    X(EXP,      "exp",    1, 12, (2, 4), (MONOTONIC, MODERATE),      exp(a))                       \
    X(LOG,      "log",    1, 15, (2, 4), (MONOTONIC, POSITIVE),      log(a))

/* Computed by SLEEF and libdevice. */
#define LIBRARY_OPERATORS(X)                                                                       \
    X(SIN,      "sin",    1, 30, (4, 4), (WAVE, ANY),                sin, u10)                     \
    X(COS,      "cos",    1, 30, (4, 4), (WAVE, ANY),                cos, u10)                     \
    X(TAN,      "tan",    1, 50, (4, 4), (MONOTONIC, UNIT),          tan, u10)                     \
    X(ASIN,     "asin",   1, 40, (4, 4), (MONOTONIC, UNIT),          asin, u10)                    \
    X(ACOS,     "acos",   1, 40, (4, 4), (MONOTONIC, UNIT),          acos, u10)                    \
    X(ATAN,     "atan",   1, 40, (4, 4), (MONOTONIC, ANY),           atan, u10)                    \
    X(ATAN2,    "atan2",  2, 55, (4, 4), (ANGLE, ANY, ANY),          atan2, u10)                   \
    X(SINH,     "sinh",   1, 45, (4, 4), (MONOTONIC, MODERATE),      sinh, u10)                    \
    X(COSH,     "cosh",   1, 30, (4, 4), (EVEN, MODERATE),           cosh, u10)                    \
    X(TANH,     "tanh",   1, 40, (4, 4), (MONOTONIC, ANY),           tanh, u10)                    \
    X(ASINH,    "asinh",  1, 70, (4, 4), (MONOTONIC, ANY),           asinh, u10)                   \
    X(ACOSH,    "acosh",  1, 60, (4, 4), (MONOTONIC, FROM_ONE),      acosh, u10)                   \
    X(ATANH,    "atanh",  1, 55, (4, 4), (MONOTONIC, UNIT),          atanh, u10)                   \
    X(EXPM1,    "expm1",  1, 25, (4, 4), (MONOTONIC, MODERATE),      expm1, u10)                   \
    X(LOG10,    "log10",  1, 40, (4, 4), (MONOTONIC, POSITIVE),      log10, u10)                   \
    X(LOG2,     "log2",   1, 40, (4, 4), (MONOTONIC, POSITIVE),      log2, u10)                    \
    X(LOG1P,    "log1p",  1, 45, (4, 4), (MONOTONIC, NOT_NEGATIVE),  log1p, u10)                   \
    X(CBRT,     "cbrt",   1, 35, (4, 4), (MONOTONIC, ANY),           cbrt, u10)                    \
    X(HYPOT,    "hypot",  2, 30, (4, 4), (EVEN, ANY, ANY),           hypot, u05)                   \
    X(ERF,      "erf",    1, 45, (4, 4), (MONOTONIC, ANY),           erf, u10)                     \
    X(ERFC,     "erfc",   1, 65, (6, 6), (MONOTONIC, ANY),           erfc, u15)                    \
    X(GAMMA,    "gamma",  1, 90, (10, 10), (VALLEY, POSITIVE),       tgamma, u10)

/* Computed in kernel/ from library functions. For digamma's ulps, see digamma_scale. */
#define DERIVED_OPERATORS(X)                                                                       \
    X(DIGAMMA,  "digamma",1,200, (8, 8), (MONOTONIC, POSITIVE),      digamma(a))

/* Two multiplications, each rounded. Lowering writes them out. */
#define COMPOUND_OPERATORS(X)                                                                      \
    X(CUBE,     "cube",   1,  2, (2, 2), (MONOTONIC, ANY),           a * a * a)

#define OPERATORS(X)                                                                               \
    BASIC_OPERATORS(X) PIECEWISE_OPERATORS(X) CORE_OPERATORS(X) LIBRARY_OPERATORS(X)               \
    DERIVED_OPERATORS(X) COMPOUND_OPERATORS(X)

/* Those that the machine runs outside its loop, by code that is made from their rows. */
#define UNUSUAL_OPERATORS(X) PIECEWISE_OPERATORS(X) LIBRARY_OPERATORS(X) DERIVED_OPERATORS(X)

/* For an X: IF_BINARY_##arity(text) is the text or nothing, and UNBRACKET opens a column's list. */
#define IF_BINARY_1(...)
#define IF_BINARY_2(...) __VA_ARGS__
#define UNBRACKET(...) __VA_ARGS__
/* clang-format on */

#endif
