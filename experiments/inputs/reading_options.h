/* What a user may state about input files, as typed. NULL leaves it to the file. Each member is an
 * option of `eval` and `fit`, and a key of a config's set. */
#ifndef INPUTS_READING_OPTIONS_H
#define INPUTS_READING_OPTIONS_H

#include <stdint.h>

typedef struct {
    /* The expressions and their parameters */
    const char *dialect;
    const char *naming;            /* as we_naming_name spells it */
    const char *constants;         /* fixed or free */
    int64_t skip_invalid;          /* 1 goes on without the lines that are bad */
    const char *expression_column; /* a name, or a number from 1 */
    const char *expression_encoding;
    const char *params_decimal; /* point or comma */
    /* The data */
    const char *encoding;
    const char *separator; /* one character, tab or space */
    const char *decimal;   /* point or comma */
    const char *header;    /* yes, no, or the header's line */
    const char *footer;    /* how many lines at the end are not data */
    int64_t skip_empty;    /* 1 drops each row that has an empty cell in a column that is read */
} reading_options;

#endif
