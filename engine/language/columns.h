/* Finding a column of the data by its name. */
#ifndef LANGUAGE_COLUMNS_H
#define LANGUAGE_COLUMNS_H

#include "language/lexer.h"

enum { NO_COLUMN = -1, SEVERAL_COLUMNS = -2, OTHER_COLUMN = -3 };

/* Fills the source's `names`. */
bool sort_columns(source *input, we_error *error);

/* The variable of exactly this name, or failing that and if `any_case`, of it in another case.
 * OTHER_COLUMN if only a column that is no variable has the name. */
int32_t find_column(const source *input, const identifier *name, bool any_case);

static inline const char *name_of_variable(const source *input, int64_t variable) {
    return input->has_names ? input->expressions.variable_names[variable] : NULL;
}

#endif
