/* A list of expressions in the two forms that entrants read: plain Julia text, whatever the set's
 * dialect, definitions and names, and postfix nodes. */
#ifndef ENTRANTS_POSTFIX_H
#define ENTRANTS_POSTFIX_H

#include "support/failure.h"

#include <warpeval.h>

typedef struct {
    int64_t distinct; /* the later texts repeat the first so many, which own the memory */
    char **texts;
    we_node *nodes;
    int64_t *node_starts;
} postfix_list;

/* Codes index `operators`. If one is lacking, or memory is, the error's code is ENTRANT_SKIPS. */
postfix_list *postfix_new(const we_expressions *expressions, int64_t variables,
                          const char *const *operators, GError **error);
void postfix_free(postfix_list *list);

/* NULL if the language has no such operator. */
const we_operator *find_operator(const char *name);

#endif
