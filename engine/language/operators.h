/* The operators, declared once for host and device.
 *
 * A row gives the identifier, the name, the arity, the work (roughly, Float64 instructions) and
 * the meaning over `a` and `b`, in <tgmath.h> terms. Rows are grouped by accuracy.
 */
#ifndef LANGUAGE_OPERATORS_H
#define LANGUAGE_OPERATORS_H

/* clang-format off */
/* Correctly rounded. Julia's min and max propagate NaN and put -0.0 below 0.0. */
#define EXACT_OPERATORS(X)                                                                         \
    X(ADD,      "+",     2,  1, a + b)                                                             \
    X(SUBTRACT, "-",     2,  1, a - b)                                                             \
    X(MULTIPLY, "*",     2,  1, a * b)                                                             \
    X(DIVIDE,   "/",     2, 10, a / b)                                                             \
    X(MIN,      "min",   2,  3, isnan(a) || isnan(b) ? a + b : signbit(a == b ? a : a - b) ? a : b)\
    X(MAX,      "max",   2,  3, isnan(a) || isnan(b) ? a + b : signbit(a == b ? a : a - b) ? b : a)\
    X(NEGATE,   "neg",   1,  1, -a)                                                                \
    X(ABS,      "abs",   1,  1, fabs(a))                                                           \
    X(SQRT,     "sqrt",  1, 10, sqrt(a))                                                           \
    X(INV,      "inv",   1,  7, 1 / a)                                                             \
    X(SQUARE,   "square",1,  1, a * a)                                                             \
    X(FLOOR,    "floor", 1,  2, floor(a))                                                          \
    X(CEIL,     "ceil",  1,  2, ceil(a))

/* Computed in kernel/: within 2 ulp in Float64 and 4 in Float32. */
#define CORE_OPERATORS(X)                                                                          \
    X(POWER,    "^",     2, 38, pow(a, b))                                                         \
    X(EXP,      "exp",   1, 12, exp(a))                                                            \
    X(LOG,      "log",   1, 15, log(a))

/* Computed by SLEEF and libdevice, under the name of the C function: within 4 ulp. */
#define UNARY_LIBRARY_OPERATORS(X)                                                                 \
    X(SIN,      "sin",   1, 30, sin)                                                               \
    X(COS,      "cos",   1, 30, cos)                                                               \
    X(TAN,      "tan",   1, 50, tan)                                                               \
    X(ASIN,     "asin",  1, 40, asin)                                                              \
    X(ACOS,     "acos",  1, 40, acos)                                                              \
    X(ATAN,     "atan",  1, 40, atan)                                                              \
    X(TANH,     "tanh",  1, 40, tanh)                                                              \
    X(LOG10,    "log10", 1, 40, log10)                                                             \
    X(LOG2,     "log2",  1, 40, log2)                                                              \
    X(LOG1P,    "log1p", 1, 45, log1p)                                                             \
    X(CBRT,     "cbrt",  1, 35, cbrt)
#define BINARY_LIBRARY_OPERATORS(X)                                                                \
    X(HYPOT,    "hypot", 2, 30, hypot)

/* Two multiplications, each rounded. Lowering writes them out. */
#define COMPOUND_OPERATORS(X)                                                                      \
    X(CUBE,     "cube",  1,  2, a * a * a)

#define OPERATORS(X)                                                                               \
    EXACT_OPERATORS(X) CORE_OPERATORS(X) UNARY_LIBRARY_OPERATORS(X) BINARY_LIBRARY_OPERATORS(X)    \
    COMPOUND_OPERATORS(X)

typedef enum {
#define ENUMERATE(identifier, ...) OP_##identifier,
    OPERATORS(ENUMERATE)
#undef ENUMERATE
    /* Leaves of a tree */
    OP_LITERAL, OP_VARIABLE, OP_PARAMETER,
    /* Only in programs: see program/code.h */
    OP_SUBTRACT_FROM, OP_DIVIDE_INTO, OP_POWER_OF, OP_LOG2_HIGH, OP_LOG2_LOW, OP_RAISE,
    OP_LOAD, OP_STORE, OP_FETCH, OP_SPILL, OP_END,
    OPERATION_COUNT
} operation;
/* clang-format on */

enum { OPERATOR_COUNT = OP_LITERAL };
#define FIRST_LIBRARY_OPERATOR OP_SIN

#endif
