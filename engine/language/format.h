/* Tree to text. The calling thread's locale must be "C". */
#ifndef LANGUAGE_FORMAT_H
#define LANGUAGE_FORMAT_H

#include "language/language.h"

/* With the fewest digits that read back in that precision. */
void format_number(text *out, double number, we_precision precision);

typedef struct {
    const source *input;
    bool named;       /* a variable goes by its name if the source's expressions do */
    bool subscripted; /* x2 might be taken for a column's name, which x[2] never is */
} variable_style;

variable_style choose_style(const source *input, bool named);

/* Bracketed text of the default dialect. `parameters` is the expression's own vector, or NULL. */
void format_tree(text *out, const tree *expression, const variable_style *style,
                 const double *parameters);

#endif
