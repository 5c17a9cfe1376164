/* The `slopes` column of operator_table.h, as trees. */
#ifndef LANGUAGE_SLOPES_H
#define LANGUAGE_SLOPES_H

#include "language/language.h"

/* The variables of a rule: the operator's two operands, and its result. */
enum { RULE_A, RULE_B, RULE_VALUE, RULE_ARGUMENTS };

typedef struct {
    const node *roots[OPERATOR_COUNT][2]; /* the derivative by the first operand, and the second */
    node *nodes;                          /* of all the rules; the caller frees them */
} slope_rules;

bool read_slope_rules(slope_rules *rules, we_error *error);

#endif
