/* Seeded expressions of chosen shapes, added to a job with random parameters. */
#ifndef TESTS_ENGINE_TREES_H
#define TESTS_ENGINE_TREES_H

#include "job.h"

/* Each family includes those before it. */
typedef enum {
    POLYNOMIAL, /* + - * and unary minus */
    ARITHMETIC, /* whatever is rounded correctly, or is made of such steps */
    CORE,       /* exp, log and ^ */
    EVERY_OPERATOR,
    FAMILY_COUNT
} operator_family;

/* Trees of 1 to about `nodes` nodes, in which subtrees recur, within a tree and between them. */
void add_random_trees(test_job *job, int count, int nodes, operator_family family);

/* Enough different expressions around `subtree` that, on MANY_ROWS, the engine computes it, and
 * its logarithm as the base of a power, only once. */
void add_sharing_expressions(test_job *job, const char *subtree);

/* A sum of short random terms, with at least `nodes` nodes, that stays finite. */
void add_long_sum(test_job *job, int nodes);

/* A full tree with 2^depth leaves and no repeats: it needs about `depth` values at once. */
void add_balanced_tree(test_job *job, int depth);

/* Two trees over the same 2^depth subtrees: once those are shared, all are needed at once. */
void add_tree_of_repeats(test_job *job, int depth);

#endif
