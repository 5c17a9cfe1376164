/* Small subtrees, such as log(x1), that many expressions of a batch have in common. Each is
 * computed once an evaluation, into a column after the variables. */
#ifndef PROGRAM_COMMON_H
#define PROGRAM_COMMON_H

#include "language/language.h"

enum { MAX_COMMON_NODES = 7, MAX_COMMON_COLUMNS = 24, NOT_COMMON = -1 };

typedef struct {
    int32_t count;
    /* It is the base of a power, and takes two columns: the words of its logarithm. */
    int32_t is_base;
    node nodes[MAX_COMMON_NODES];
} subtree;

typedef struct {
    subtree subtrees[MAX_COMMON_COLUMNS];
    int count, columns;
    uint64_t root_operations; /* a bit for each at the root of one that is not a base */
} common_subtrees;

/* Picks them from a sample of the expressions. */
bool choose_common(const source *input, int max_columns, common_subtrees *common, we_error *error);

/* The first of the subtree's columns, counted from the end of the variables, or NOT_COMMON. */
int find_common(const common_subtrees *common, const node *root, bool is_base);

#endif
