#include "inputs/variables.h"

#include "support/numbers.h"

#include <inttypes.h>
#include <string.h>

enum { LISTED_NAMES = 30 };

static int64_t count_matches(const table *data, const char *name,
                             int (*compare)(const char *, const char *), int64_t *found) {
    int64_t matches = 0;
    for (int64_t column = 0; column < data->column_count; column++) {
        if (data->columns[column].name && compare(data->columns[column].name, name) == 0) {
            *found = column;
            matches++;
        }
    }
    return matches;
}

void list_column_names(const table *data, GString *out) {
    int listed = 0;
    for (int64_t column = 0; column < data->column_count && listed <= LISTED_NAMES; column++) {
        const char *name = data->columns[column].name;
        if (name)
            g_string_append_printf(out, "%s%.80s", listed ? ", " : "",
                                   listed < LISTED_NAMES ? name : "...");
        listed += name != NULL;
    }
}

static bool refuse_column(const char *path, const table *data, const char *name, GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);
    list_column_names(data, known);
    return FAIL(error, "%s has no column '%s': choose %s%sa number from 1 to %" PRId64, path, name,
                known->str, known->len ? ", or " : "", data->column_count);
}

static bool find_column(const char *path, const table *data, const char *name, int64_t *column,
                        GError **error) {
    int64_t matches = count_matches(data, name, strcmp, column), number;
    if (matches == 0)
        matches = count_matches(data, name, g_ascii_strcasecmp, column);
    if (matches > 1)
        return FAIL(error, "%s has several columns named '%s': give its number", path, name);
    if (matches == 1)
        return true;
    /* A column with no name also goes by the name of its variable. */
    bool as_variable = *name == 'x';
    if (!parse_count(name + as_variable, &number) || number < 1 || number > data->column_count ||
        (as_variable && data->columns[number - 1].name))
        return refuse_column(path, data, name, error);
    *column = number - 1;
    return true;
}

static bool name_variables(const table *data, variable_map *map) {
    map->names = g_try_new0(const char *, map->count + data->column_count);
    g_autofree bool *chosen = g_try_new0(bool, data->column_count);
    if (!map->names || !chosen)
        return false;
    for (int64_t variable = 0; variable < map->count; variable++) {
        map->names[variable] = data->columns[map->columns[variable]].name;
        chosen[map->columns[variable]] = true;
    }
    for (int64_t column = 0; column < data->column_count; column++)
        if (!chosen[column] && data->columns[column].name)
            map->names[map->count + map->left_out++] = data->columns[column].name;
    return true;
}

bool choose_variables(const problem_request *request, const table *data, variable_map *map,
                      GError **error) {
    map->target = -1;
    if (request->target && !find_column(request->data, data, request->target, &map->target, error))
        return false;
    int64_t listed = request->columns ? g_strv_length((char **)request->columns) : 0;
    map->columns = g_try_new0(int64_t, listed + data->column_count);
    if (!map->columns)
        return OUT_OF_MEMORY(error, request->data);
    for (int64_t i = 0; i < listed; i++)
        if (!find_column(request->data, data, request->columns[i], &map->columns[map->count++],
                         error))
            return false;
    for (int64_t column = 0; listed == 0 && column < data->column_count; column++)
        if (column != map->target && !data->columns[column].ignored)
            map->columns[map->count++] = column;
    return name_variables(data, map) || OUT_OF_MEMORY(error, request->data);
}

void variable_map_clear(variable_map *map) {
    g_free(map->columns);
    g_free(map->names);
}

static bool check_cells(const table *data, const variable_map *map, const bool *used,
                        GError **error) {
    g_autoptr(GString) faults = g_string_new(NULL);
    for (int64_t variable = 0; variable <= map->count; variable++) {
        int64_t column = variable == map->count ? map->target
                         : used[variable]       ? map->columns[variable]
                                                : -1;
        if (column >= 0 && data->columns[column].fault)
            g_string_append_printf(faults, "%s%s", faults->len ? "\n" : "",
                                   data->columns[column].fault);
    }
    return faults->len == 0 || FAIL(error, "%s", faults->str);
}

bool take_values(const char *path, table *data, const variable_map *map, const bool *used,
                 problem *into, GError **error) {
    if (!check_cells(data, map, used, error))
        return false;
    /* Rows shrink in place, unless --columns repeats columns and so widens them. */
    int64_t growth = MAX(map->count - data->column_count, 0) * data->rows;
    g_autofree double *row_copy = g_try_new(double, data->column_count);
    if (map->target >= 0)
        into->target = g_try_new(double, data->rows + 1);
    if (!row_copy || (map->target >= 0 && !into->target) ||
        !buffer_extend(&data->values, growth * sizeof(double)))
        return OUT_OF_MEMORY(error, path);
    double *values = data->values.data;
    for (int64_t step = 0; step < data->rows; step++) {
        int64_t row = growth > 0 ? data->rows - 1 - step : step;
        memcpy(row_copy, values + row * data->column_count, data->column_count * sizeof *values);
        for (int64_t variable = 0; variable < map->count; variable++)
            values[row * map->count + variable] = row_copy[map->columns[variable]];
        if (map->target >= 0)
            into->target[row] = row_copy[map->target];
    }
    into->x.values = g_steal_pointer(&data->values.data);
    into->x.rows = data->rows;
    return true;
}

void describe_variables(const variable_map *map, const we_dialect *dialect, const bool *used,
                        GString *out) {
    int listed = 0;
    for (int64_t variable = 0; variable < map->count; variable++) {
        if (!used[variable])
            continue;
        if (listed++ == 0)
            g_string_append_printf(out,
                                   "dialect %s reads the variables by position:", dialect->name);
        g_string_append_printf(out, "%s %c%" PRId64 " = ", listed > 1 ? "," : "", dialect->variable,
                               variable + dialect->first_index);
        if (map->names[variable])
            g_string_append_printf(out, "'%s'", map->names[variable]);
        else
            g_string_append_printf(out, "column %" PRId64, map->columns[variable] + 1);
    }
    if (listed > 0)
        g_string_append_c(out, '\n');
}
