/* Small subtrees, such as log(x1), that many expressions of a batch have in common. Each is
 * computed once an evaluation, into a column after the variables. */
#ifndef PROGRAM_COMMON_H
#define PROGRAM_COMMON_H

#include "language/language.h"

#include <string.h>

enum { MAX_COMMON_NODES = 7, MAX_COMMON_COLUMNS = 24, COMMON_TABLE_BITS = 10, NOT_COMMON = -1 };

typedef struct {
    int32_t count;
    /* It is the base of a power, and takes two columns: the words of its logarithm. */
    int32_t is_base;
    node nodes[MAX_COMMON_NODES];
} subtree;

typedef struct {
    subtree subtrees[MAX_COMMON_COLUMNS];
    int count, columns;
    uint8_t table[1 << COMMON_TABLE_BITS]; /* by hash: 1 + an index into `subtrees`, or 0 */
    uint8_t first_columns[MAX_COMMON_COLUMNS];
} common_subtrees;

/* Picks them from a sample of the expressions. */
bool choose_common(const source *input, int max_columns, common_subtrees *common, we_error *error);

/* Hashes the root and the first leaf, which tell most small subtrees apart. */
static inline uint32_t common_bucket(const node *root, bool is_base) {
    const node *leaf = root + 1 - subtree_size(root);
    uint64_t root_key, leaf_key;
    memcpy(&root_key, root, sizeof root_key);
    memcpy(&leaf_key, leaf, sizeof leaf_key);
    return hash_of((root_key << 12) + leaf_key + 32 * is_base, COMMON_TABLE_BITS);
}

int search_common(const common_subtrees *common, const node *root, bool is_base);

/* The first of the subtree's columns, counted from the end of the variables, or NOT_COMMON.
 * `common` may be NULL. */
static inline int find_common(const common_subtrees *common, const node *root, bool is_base) {
    bool may_be = common && common->count > 0 && common->table[common_bucket(root, is_base)];
    return RARELY(may_be) ? search_common(common, root, is_base) : NOT_COMMON;
}

#endif
