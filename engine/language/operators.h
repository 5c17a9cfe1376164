/* The numbers of the operators in operator_table.h, and of the other operations of trees and
 * programs. */
#ifndef LANGUAGE_OPERATORS_H
#define LANGUAGE_OPERATORS_H

#include "language/operator_table.h"

/* clang-format off */
#define ENUMERATE(identifier, ...) OP_##identifier,
#define ENUMERATE_REVERSED(identifier, name, arity, ...)                                           \
    IF_BINARY_##arity(OP_REVERSED_##identifier,)
typedef enum {
    OPERATORS(ENUMERATE)
    /* Leaves of a tree */
    OP_LITERAL, OP_VARIABLE, OP_PARAMETER,
    /* Only in programs: see program/code.h */
    OP_SUBTRACT_FROM, OP_DIVIDE_INTO, OP_POWER_OF, OP_LOG2_HIGH, OP_LOG2_LOW, OP_RAISE,
    OP_LOAD, OP_STORE, OP_FETCH, OP_SPILL, OP_END,
    UNUSUAL_OPERATORS(ENUMERATE_REVERSED)
    OPERATION_COUNT
} operation;
#undef ENUMERATE
#undef ENUMERATE_REVERSED
/* clang-format on */

enum { OPERATOR_COUNT = OP_LITERAL };
#define FIRST_LIBRARY_OPERATOR OP_SIN

#endif
