#include "language/language.h"

#include "language/meanings.h"

#define DESCRIBE(identifier, name, arity, work, ...) {{name, arity}, work},
const operator_info operator_table[OPERATOR_COUNT] = {OPERATORS(DESCRIBE)};

const we_operator *we_operator_at(int index) {
    return index >= 0 && index < OPERATOR_COUNT ? &operator_table[index].public : NULL;
}

#define MEANING(identifier, expression)                                                            \
    case OP_##identifier:                                                                          \
        return (expression);
#define DEFINE_MEANING(function, type)                                                             \
    type function(operation op, type a, type b) {                                                  \
        switch (op) {                                                                              \
            EVERY_MEANING                                                                          \
        default: return NAN; /* not an operator */                                                 \
        }                                                                                          \
    }

DEFINE_MEANING(meaning_of, double)
DEFINE_MEANING(extended_meaning_of, long double)
