/* Going through a source's trees without keeping them. */
#ifndef LANGUAGE_VISIT_H
#define LANGUAGE_VISIT_H

#include "language/language.h"

/* `parsed` is NULL for an invalid expression, and `status` then says why. False if memory ran
 * out. */
typedef bool visitor(void *context, int64_t index, const tree *parsed, we_status status);

/* Parses every expression, on many threads. `visit` may be NULL. */
bool visit_all(const source *input, visitor *visit, void *context, we_error *error);

#endif
