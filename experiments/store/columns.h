/* A result_set as flat, named columns: the form that both HDF5 and messages carry. The rows of a
 * nested list are laid end to end, with a column of row numbers for each table above them. */
#ifndef STORE_COLUMNS_H
#define STORE_COLUMNS_H

#include "store/results.h"

typedef struct {
    const char *table, *name; /* interned */
    const char *unit;
    field_type type; /* choices travel as FIELD_TEXT */
    size_t width;    /* bytes a value; a text is padded with NULs, and an absent one is empty */
    GBytes *values;
} stored_column;

/* An empty list of stored_column, which owns their values. */
GArray *columns_new(void);

/* A table without rows has no columns, unless `with_empty`. */
GArray *results_to_columns(const result_set *results, bool with_empty);

/* Whether this version writes it. Others come from later versions, or from users. */
bool column_is_known(const char *table, const char *name);

/* A field without a column is absent. The error does not name the source. */
result_set *results_from_columns(const GArray *columns, GError **error);

#endif
