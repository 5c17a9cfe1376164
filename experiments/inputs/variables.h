/* Which of a table's columns are the variables, and which is the target. */
#ifndef INPUTS_VARIABLES_H
#define INPUTS_VARIABLES_H

#include "inputs/problem.h"
#include "inputs/table.h"

enum { NO_COLUMN = -1 };

typedef struct {
    int64_t count;
    int64_t *columns;        /* [count] */
    int64_t target, weights; /* NO_COLUMN if none. `weights` may hold errors instead. */
} variable_map;

bool choose_variables(const problem_request *request, const table *data, variable_map *map,
                      GError **error);
void variable_map_clear(variable_map *map);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(variable_map, variable_map_clear)

/* Gives the problem's expressions the names of the variables and of the other columns. */
bool take_names(const table *data, const variable_map *map, problem *into);

/* Moves the values into the problem, or fails on the bad cells of the target, the weights and the
 * variables that are `used`. */
bool take_values(const problem_request *request, table *data, const variable_map *map,
                 const bool *used, problem *into, GError **error);

/* Appends "a, b, c", cut short if there are many. */
void list_column_names(const table *data, GString *out);

/* If variables that are `used` go by position although their columns have other names, appends a
 * line such as "x0 = 'speed', x1 = 'mass'". */
void describe_positions(const we_expressions *expressions, char letter, const variable_map *map,
                        const bool *used, GString *out);

#endif
