/* The operators, declared once for the host, the device and the harness's generator.
 *
 * To add one, write its row here and its `rows_IDENTIFIER` in kernel/rows.h. One that libm, SLEEF
 * and libdevice all have needs only the row. The columns are:
 *
 *   identifier, name, arity
 *   work       roughly, Float64 instructions; 1 if the transpiler writes it out
 *   ulps       the bound on its error, in Float64 and in Float32
 *   safe       for the generator: its shape, and the operands on which it stays finite
 *   slopes     its derivative by each operand, as text over the operands `a` and `b` and the result
 *              `v`. In the outermost product, zero times infinity or NaN is zero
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
    X(ADD,      "+",      2,  1, (0, 0), (SUM, ANY, ANY),                                          \
      ("1", "1"),                                        a + b)                                    \
    X(SUBTRACT, "-",      2,  1, (0, 0), (SUM, ANY, ANY),                                          \
      ("1", "-1"),                                       a - b)                                    \
    X(MULTIPLY, "*",      2,  1, (0, 0), (MONOTONIC, ANY, ANY),                                    \
      ("b", "a"),                                        a * b)                                    \
    X(DIVIDE,   "/",      2, 10, (0, 0), (MONOTONIC, ANY, NOT_ZERO),                               \
      ("inv(b)", "-inv(b) * v"),                         a / b)                                    \
    X(NEGATE,   "neg",    1,  1, (0, 0), (SUM, ANY),                                               \
      ("-1"),                                            -a)                                       \
    X(ABS,      "abs",    1,  1, (0, 0), (EVEN, ANY),                                              \
      ("sign(a)"),                                       fabs(a))                                  \
    X(SQRT,     "sqrt",   1, 10, (0, 0), (MONOTONIC, NOT_NEGATIVE),                                \
      ("0.5 * inv(v)"),                                  sqrt(a))                                  \
    X(INV,      "inv",    1,  7, (0, 0), (MONOTONIC, NOT_ZERO),                                    \
      ("-v^2"),                                          1 / a)                                    \
    X(SQUARE,   "square", 1,  1, (0, 0), (EVEN, ANY),                                              \
      ("2 * a"),                                         a * a)                                    \
    X(TIMES_OR_ZERO, "times0", 2, 1, (0, 0), (MONOTONIC, ANY, ANY),                                \
      ("b", "a"),                                        a == 0 || b == 0 ? 0 : a * b)

/* Correctly rounded. `greater` and `cond` are SymbolicRegression.jl's. */
#define PIECEWISE_OPERATORS(X)                                                                     \
    X(MIN,      "min",    2,  3, (0, 0), (SUM, ANY, ANY),                                          \
      ("1 - greater(a, b)", "greater(a, b)"),            LESSER(a, b))                             \
    X(MAX,      "max",    2,  3, (0, 0), (SUM, ANY, ANY),                                          \
      ("1 - greater(b, a)", "greater(b, a)"),            -LESSER(-a, -b))                          \
    X(FLOOR,    "floor",  1,  2, (0, 0), (MONOTONIC, ANY),                                         \
      ("0"),                                             floor(a))                                 \
    X(CEIL,     "ceil",   1,  2, (0, 0), (MONOTONIC, ANY),                                         \
      ("0"),                                             ceil(a))                                  \
    X(ROUND,    "round",  1,  2, (0, 0), (MONOTONIC, ANY),                                         \
      ("0"),                                             roundeven(a))                             \
    X(SIGN,     "sign",   1,  1, (0, 0), (MONOTONIC, ANY),                                         \
      ("0"),                                             a > 0 ? 1 : a < 0 ? -1 : a)               \
    X(GREATER,  "greater",2,  2, (0, 0), (MONOTONIC, ANY, ANY),                                    \
      ("0", "0"),                                        a > b)                                    \
    X(COND,     "cond",   2,  2, (0, 0), (MONOTONIC, ANY, ANY),                                    \
      ("0", "greater(a, 0)"),                            a > 0 ? b : ZERO_LIKE(b))                 \
    X(MOD,      "mod",    2, 40, (0, 0), (REMAINDER, ANY, NOT_ZERO),                               \
      ("1", "-round((a - v) / b)"),                      MODULO(a, b))

/* Computed in kernel/exponential.h, and given their cases by hand. */
#define CORE_OPERATORS(X)                                                                          \
    X(POWER,    "^",      2, 38, (2, 4), (MONOTONIC, POSITIVE, MODERATE),                          \
      ("b * a^(b - 1)", "v * log(a)"),                   pow(a, b))                                \
    X(EXP,      "exp",    1, 12, (2, 4), (MONOTONIC, MODERATE),                                    \
      ("v"),                                             exp(a))                                   \
    X(LOG,      "log",    1, 15, (2, 4), (MONOTONIC, POSITIVE),                                    \
      ("inv(a)"),                                        log(a))

/* Computed by SLEEF and libdevice. */
#define LIBRARY_OPERATORS(X)                                                                       \
    X(SIN,      "sin",    1, 30, (4, 4), (WAVE, ANY),                                              \
      ("cos(a)"),                                        sin, u10)                                 \
    X(COS,      "cos",    1, 30, (4, 4), (WAVE, ANY),                                              \
      ("-sin(a)"),                                       cos, u10)                                 \
    X(TAN,      "tan",    1, 50, (4, 4), (MONOTONIC, UNIT),                                        \
      ("1 + v^2"),                                       tan, u10)                                 \
    X(ASIN,     "asin",   1, 40, (4, 4), (MONOTONIC, UNIT),                                        \
      ("inv(sqrt((1 - a) * (1 + a)))"),                  asin, u10)                                \
    X(ACOS,     "acos",   1, 40, (4, 4), (MONOTONIC, UNIT),                                        \
      ("-inv(sqrt((1 - a) * (1 + a)))"),                 acos, u10)                                \
    X(ATAN,     "atan",   1, 40, (4, 4), (MONOTONIC, ANY),                                         \
      ("inv(1 + a^2)"),                                  atan, u10)                                \
    X(ATAN2,    "atan2",  2, 55, (4, 4), (ANGLE, ANY, ANY),                                        \
      ("b / hypot(a, b) / hypot(a, b)", "-(a / hypot(a, b) / hypot(a, b))"), atan2, u10)           \
    X(SINH,     "sinh",   1, 45, (4, 4), (MONOTONIC, MODERATE),                                    \
      ("cosh(a)"),                                       sinh, u10)                                \
    X(COSH,     "cosh",   1, 30, (4, 4), (EVEN, MODERATE),                                         \
      ("sinh(a)"),                                       cosh, u10)                                \
    X(TANH,     "tanh",   1, 40, (4, 4), (MONOTONIC, ANY),                                         \
      ("4 * inv(exp(a) + exp(-a))^2"),                   tanh, u10)                                \
    X(ASINH,    "asinh",  1, 70, (4, 4), (MONOTONIC, ANY),                                         \
      ("inv(hypot(a, 1))"),                              asinh, u10)                               \
    X(ACOSH,    "acosh",  1, 60, (4, 4), (MONOTONIC, FROM_ONE),                                    \
      ("inv(sqrt(a - 1) * sqrt(a + 1))"),                acosh, u10)                               \
    X(ATANH,    "atanh",  1, 55, (4, 4), (MONOTONIC, UNIT),                                        \
      ("inv((1 - a) * (1 + a))"),                        atanh, u10)                               \
    X(EXPM1,    "expm1",  1, 25, (4, 4), (MONOTONIC, MODERATE),                                    \
      ("exp(a)"),                                        expm1, u10)                               \
    X(LOG10,    "log10",  1, 40, (4, 4), (MONOTONIC, POSITIVE),                                    \
      ("0.4342944819032518 * inv(a)"),                   log10, u10)                               \
    X(LOG2,     "log2",   1, 40, (4, 4), (MONOTONIC, POSITIVE),                                    \
      ("1.4426950408889634 * inv(a)"),                   log2, u10)                                \
    X(LOG1P,    "log1p",  1, 45, (4, 4), (MONOTONIC, NOT_NEGATIVE),                                \
      ("inv(1 + a)"),                                    log1p, u10)                               \
    X(CBRT,     "cbrt",   1, 35, (4, 4), (MONOTONIC, ANY),                                         \
      ("1 / 3 * inv(v)^2"),                              cbrt, u10)                                \
    X(HYPOT,    "hypot",  2, 30, (4, 4), (EVEN, ANY, ANY),                                         \
      ("inv(v) * a", "inv(v) * b"),                      hypot, u05)                               \
    X(ERF,      "erf",    1, 45, (4, 4), (MONOTONIC, ANY),                                         \
      ("1.1283791670955126 * exp(-a^2)"),                erf, u10)                                 \
    X(ERFC,     "erfc",   1, 65, (6, 6), (MONOTONIC, ANY),                                         \
      ("-1.1283791670955126 * exp(-a^2)"),               erfc, u15)                                \
    X(GAMMA,    "gamma",  1, 90, (10, 10), (VALLEY, POSITIVE),                                     \
      ("v * digamma(a)"),                                tgamma, u10)

/* Computed in kernel/ from library functions. For digamma's ulps, see digamma_scale. */
#define DERIVED_OPERATORS(X)                                                                       \
    X(DIGAMMA,  "digamma",1,200, (8, 8), (MONOTONIC, POSITIVE),                                    \
      (TRIGAMMA_TEXT),                                   digamma(a))

/* Two multiplications, each rounded. Lowering writes them out. */
#define COMPOUND_OPERATORS(X)                                                                      \
    X(CUBE,     "cube",   1,  2, (2, 2), (MONOTONIC, ANY),                                         \
      ("3 * a^2"),                                       a * a * a)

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
