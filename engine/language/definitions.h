/* Functions that are written in the language itself: `aq(a, b) = a / sqrt(1 + b^2)`. */
#ifndef LANGUAGE_DEFINITIONS_H
#define LANGUAGE_DEFINITIONS_H

#include "language/functions.h"

/* `defined` then points into `written` and `body`. Adds to `moved` as a builder does. */
bool parse_definition(const source *input, const char *written, function *defined, tree *body,
                      int64_t *moved, we_error *error);

/* Adds the caller's definitions to the source's functions. */
bool open_definitions(source *input, we_error *error);
void close_definitions(source *input);

#endif
