#include "language/language.h"

#include <tgmath.h>

#define DESCRIBE(identifier, name, arity, work, meaning) {{name, arity}, work},
const operator_info operator_table[OPERATOR_COUNT] = {OPERATORS(DESCRIBE)};

const we_operator *we_operator_at(int index) {
    return index >= 0 && index < OPERATOR_COUNT ? &operator_table[index].public : NULL;
}

#define FORMULA(identifier, name, arity, work, meaning)                                            \
    case OP_##identifier:                                                                          \
        return (meaning);
#define UNARY_CALL(identifier, name, arity, work, function)                                        \
    case OP_##identifier:                                                                          \
        return function(a);
#define BINARY_CALL(identifier, name, arity, work, function)                                       \
    case OP_##identifier:                                                                          \
        return function(a, b);

#define DEFINE_MEANING(function, type)                                                             \
    type function(operation op, type a, type b) {                                                  \
        switch (op) {                                                                              \
            EXACT_OPERATORS(FORMULA)                                                               \
            CORE_OPERATORS(FORMULA)                                                                \
            COMPOUND_OPERATORS(FORMULA)                                                            \
            UNARY_LIBRARY_OPERATORS(UNARY_CALL)                                                    \
            BINARY_LIBRARY_OPERATORS(BINARY_CALL)                                                  \
        default: return NAN;                                                                       \
        }                                                                                          \
    }

DEFINE_MEANING(meaning_of, double)
DEFINE_MEANING(extended_meaning_of, long double)
