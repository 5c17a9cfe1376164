/* Interval arithmetic for the generator: which operands an operator can take and stay finite in
 * both precisions, and what it may then give. The bounds are safe, not tight. */
#ifndef SUITE_RANGES_H
#define SUITE_RANGES_H

#include "language/operator_table.h"

#include <stdbool.h>

typedef struct {
    double low, high;
} value_range;

#define COUNT_OPERATOR(...) +1 /* NOLINT(bugprone-macro-parentheses) */
enum { OPERATOR_COUNT = OPERATORS(COUNT_OPERATOR) };

/* These keep their places whatever operators are added, and so do the sets made of them. */
enum { LEADING_OPERATORS = 29 };

/* As we_operator_at spells them; ends with NULL. Operators are indices into it. */
const char *const *operator_names(void);

int operator_arity(int operation);

/* False if some operands in these ranges, [arity], could give a result that is not finite. */
bool operator_range(int operation, const value_range *operands, value_range *result);

/* Moves each end outwards by a share of its magnitude. */
value_range range_widened(value_range range, double share);

#endif
