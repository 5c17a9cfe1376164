/* What each tool prints, and what it means by it. */
#ifndef LANGUAGE_DIALECTS_H
#define LANGUAGE_DIALECTS_H

#include "language/language.h"

/* Each entry is a definition, or a function's name followed by other names for it. An entry sees
 * the functions as the entries before it left them. The last is NULL. */
typedef const char *const prelude[];

typedef struct dialect {
    we_dialect public;
    const char *const *prelude; /* what it adds to, or changes in, the common prelude */
    bool bare_negatives;        /* -1.5 ^ 2.0 is (-1.5)^2.0; with `**` it never is */
    bool names_result;          /* a text may start with any `name =`, and not only with `y =` */
} dialect;

enum { DIALECT_COUNT = 8 };

extern const dialect dialects[DIALECT_COUNT];
extern prelude common_prelude;

static inline bool is_default(const dialect *spoken) {
    return spoken == &dialects[0];
}

/* NULL names the default. */
const dialect *find_dialect_named(const char *name, we_error *error);

#endif
