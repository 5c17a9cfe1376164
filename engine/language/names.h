/* What a name in an expression means. */
#ifndef LANGUAGE_NAMES_H
#define LANGUAGE_NAMES_H

#include "language/lexer.h"

enum { NO_SUBSCRIPT = -1, NO_FUNCTION = -1 };

/* The operator that a function name or alias stands for, or NO_FUNCTION. */
int find_function(const token *name);

/* Makes the leaf for `name`, or for `name[subscript]`. A parameter's index is not yet checked. */
bool resolve_name(const source *input, const lexer *scanner, const token *name, int64_t subscript,
                  node *leaf);

#endif
