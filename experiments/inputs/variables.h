/* Which of a table's columns are the variables, and which is the target. */
#ifndef INPUTS_VARIABLES_H
#define INPUTS_VARIABLES_H

#include "inputs/problem.h"
#include "inputs/table.h"

typedef struct {
    int64_t count;
    int64_t *columns; /* [count] */
    int64_t target;   /* -1 if none */
    /* [count + left_out]: the variables' names, NULL where a column has none; then the
     * names of the other columns. The table owns the texts. */
    const char **names;
    int64_t left_out;
} variable_map;

bool choose_variables(const problem_request *request, const table *data, variable_map *map,
                      GError **error);
void variable_map_clear(variable_map *map);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(variable_map, variable_map_clear)

/* Moves the values into the problem, or fails on the bad cells of the target and of the variables
 * that are `used`. */
bool take_values(const char *path, table *data, const variable_map *map, const bool *used,
                 problem *into, GError **error);

/* Appends "a, b, c", cut short if there are many. */
void list_column_names(const table *data, GString *out);

/* Appends a line such as "x0 = speed, x1 = mass" for the variables that are `used`. */
void describe_variables(const variable_map *map, const we_dialect *dialect, const bool *used,
                        GString *out);

#endif
