/* What is asked of a results file beyond HDF5's own checksums. A column that has gone would
 * otherwise read as "not measured". */
#ifndef STORE_DAMAGE_H
#define STORE_DAMAGE_H

#include "store/columns.h"

/* "table/column" for each, between spaces. A file keeps this list of its own columns. */
char *list_columns(const GArray *columns);

/* Whether the columns that were read include all in `listed` that this version knows. Without a
 * list, they must be as many as format 1 began with. */
bool check_columns(const GArray *columns, const char *listed, GError **error);

/* Whether the records hold what every reader takes for granted. */
bool check_contents(const result_set *results, GError **error);

#endif
