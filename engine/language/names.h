/* What a name in an expression means. */
#ifndef LANGUAGE_NAMES_H
#define LANGUAGE_NAMES_H

#include "language/lexer.h"

enum { NO_SUBSCRIPT = -1, NO_FUNCTION = -1 };

/* The bucket that holds the function with this key, or the empty one where it would go. */
static inline uint32_t function_bucket(const source *input, uint64_t key) {
    uint32_t bucket = hash_of(key, FUNCTION_BUCKET_BITS);
    while (RARELY(input->functions[bucket].key != key) && input->functions[bucket].key)
        bucket = (bucket + 1) % FUNCTION_BUCKETS;
    return bucket;
}

/* The operator that a function name or alias stands for, or NO_FUNCTION. */
static inline int find_function(const source *input, identifier name) {
    const function_name *found = &input->functions[function_bucket(input, name.key)];
    return found->key ? found->op : NO_FUNCTION;
}

/* The number in `x12` or `x[12]`, or NO_SUBSCRIPT if the name has neither form. */
static inline int64_t index_in(identifier name, int64_t subscript) {
    if (name.length == 1)
        return subscript;
    if (subscript != NO_SUBSCRIPT || !is_digit(name.start[1]))
        return NO_SUBSCRIPT;
    int64_t index = name.start[1] - '0';
    for (int i = 2; i < name.length; i++) {
        if (index == 0 || !is_digit(name.start[i]))
            return NO_SUBSCRIPT;
        index = smaller(10 * index + (name.start[i] - '0'), INT32_MAX);
    }
    return index;
}

/* Whether the dialect reads this letter and index as a variable or a parameter. */
static inline bool indexes(const we_dialect *dialect, char letter, int64_t index) {
    return (index >= dialect->first_index) &
           ((letter == dialect->variable) | (letter == dialect->parameter));
}

static inline node indexed_leaf(const we_dialect *dialect, char letter, int64_t index) {
    return (node){.op = letter == dialect->variable ? OP_VARIABLE : OP_PARAMETER,
                  .index = (int32_t)(index - dialect->first_index)};
}

static inline bool is_missing(const source *input, node leaf) {
    return (leaf.op == OP_VARIABLE) & (leaf.index >= input->variables);
}

bool search_name(const source *input, const lexer *scanner, identifier name, int64_t subscript,
                 node *leaf);

/* Makes the leaf for `name`, or for `name[subscript]`. A parameter's index is not yet checked.
 * Nearly every name is indexed, and then there is no search unless columns have names. */
static inline bool resolve_name(const source *input, const lexer *scanner, identifier name,
                                int64_t subscript, node *leaf) {
    int64_t index = index_in(name, subscript);
    node indexed = indexed_leaf(input->dialect, *name.start, index);
    if (RARELY(input->name_count > 0 || !indexes(input->dialect, *name.start, index) ||
               is_missing(input, indexed)))
        return search_name(input, scanner, name, subscript, leaf);
    *leaf = indexed;
    return true;
}

#endif
