/* The functions that an expression can call: operators, their aliases, and definitions. */
#ifndef LANGUAGE_FUNCTIONS_H
#define LANGUAGE_FUNCTIONS_H

#include "language/dialects.h"
#include "language/lexer.h"

enum { DEFINED = -1 };

typedef struct {
    identifier name;
    int op; /* or DEFINED */
    int arity;
    bool is_pending;  /* its body has not been parsed yet */
    int32_t size;     /* of the body */
    const node *body; /* already expanded; parameter k stands for argument k */
} function;

/* A hash table, whose names hide those of its parent. */
typedef struct vocabulary {
    const function **buckets;
    int bits;
    const struct vocabulary *parent;
    const function *power; /* what `^` means */
} vocabulary;

/* Each operator under its own name. Filled before any source is open. */
extern function primitives[OPERATOR_COUNT];

/* The bucket that holds the name, or the empty one where it would go. */
static inline const function **function_bucket(const vocabulary *words, const identifier *name) {
    uint64_t at = hash_of(name->key, words->bits);
    while (words->buckets[at] && RARELY(!same_name(&words->buckets[at]->name, name)))
        at = (at + 1) & ((1U << words->bits) - 1);
    return &words->buckets[at];
}

/* NULL if there is none. While a definition is parsed, its name keeps its former meaning. */
static inline const function *find_function(const vocabulary *words, const identifier *name) {
    for (; words; words = words->parent) {
        const function *found = *function_bucket(words, name);
        if (found && !found->is_pending)
            return found;
    }
    return NULL;
}

/* The operators and the preludes. Built once for the process, and never freed. */
const vocabulary *vocabulary_of(const dialect *spoken);

#endif
