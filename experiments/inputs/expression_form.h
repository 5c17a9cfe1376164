/* The three forms of an expression file: a table with a header that names the column of
 * expressions; srtree's table, which has no header; and a plain list. */
#ifndef INPUTS_EXPRESSION_FORM_H
#define INPUTS_EXPRESSION_FORM_H

#include "inputs/text_file.h"

enum { NO_FIELD = -1 };

typedef struct {
    char separator; /* 0 for a plain list */
    int64_t header_line, width, expression_column, parameter_column;
    const char *dialect; /* these two as in expression_file */
    bool any_base;
} expression_form;

/* Tells the form from the first lines. `column` is as expressions_from_text takes it. */
bool find_form(const char *path, const char *text, const char *column, expression_form *form,
               GError **error);

#endif
