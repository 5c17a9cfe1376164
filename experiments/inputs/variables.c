#include "inputs/variables.h"

#include "support/numbers.h"

#include <inttypes.h>
#include <math.h>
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

/* NO_COLUMN unless the text is a column's number. One with no name also goes by x and its number.
 */
static int64_t numbered_column(const table *data, const char *text) {
    bool as_variable = *text == 'x';
    int64_t number;
    if (!parse_count(text + as_variable, &number) || number < 1 || number > data->column_count ||
        (as_variable && data->columns[number - 1].name))
        return NO_COLUMN;
    return number - 1;
}

static bool find_column(const char *path, const table *data, const char *text, int64_t *column,
                        GError **error) {
    bool only_name = g_str_has_prefix(text, "name:"),
         only_number = g_str_has_prefix(text, "number:");
    const char *name = only_name || only_number ? strchr(text, ':') + 1 : text;
    int64_t numbered = only_name ? NO_COLUMN : numbered_column(data, name);
    int64_t matches = only_number ? 0 : count_matches(data, name, strcmp, column);
    if (matches == 0 && !only_number)
        matches = count_matches(data, name, g_ascii_strcasecmp, column);
    if (matches > 1)
        return FAIL(error, "%s has several columns named '%s': give its number", path, name);
    if (matches == 0)
        *column = numbered;
    else if (numbered != NO_COLUMN && numbered != *column && g_ascii_isdigit(*name))
        return FAIL(error,
                    "%s: '%s' is the name of column %" PRId64 " and the number of another: write "
                    "name:%s or number:%s",
                    path, name, *column + 1, name, name);
    return *column != NO_COLUMN || refuse_column(path, data, name, error);
}

bool choose_variables(const problem_request *request, const table *data, variable_map *map,
                      GError **error) {
    const char *path = request->data;
    const char *weights = request->weights ? request->weights : request->errors;
    map->target = map->weights = NO_COLUMN;
    if ((request->target && !find_column(path, data, request->target, &map->target, error)) ||
        (weights && !find_column(path, data, weights, &map->weights, error)))
        return false;
    int64_t listed = request->columns ? g_strv_length((char **)request->columns) : 0;
    map->columns = g_try_new0(int64_t, listed + data->column_count);
    if (!map->columns)
        return OUT_OF_MEMORY(error, path);
    for (int64_t i = 0; i < listed; i++)
        if (!find_column(path, data, request->columns[i], &map->columns[map->count++], error))
            return false;
    for (int64_t column = 0; listed == 0 && column < data->column_count; column++)
        if (column != map->target && column != map->weights && !data->columns[column].ignored)
            map->columns[map->count++] = column;
    return true;
}

void variable_map_clear(variable_map *map) {
    g_free(map->columns);
}

bool take_names(const table *data, const variable_map *map, problem *into) {
    const char **names = g_try_new0(const char *, map->count + 1);
    const char **others = g_try_new0(const char *, data->column_count + 1);
    g_autofree bool *chosen = g_try_new0(bool, data->column_count);
    into->expressions.variable_names = names;
    into->expressions.other_names = others;
    if (!names || !others || !chosen)
        return false;
    for (int64_t variable = 0; variable < map->count; variable++) {
        const char *name = data->columns[map->columns[variable]].name;
        names[variable] = name ? g_string_chunk_insert(into->words, name) : NULL;
        chosen[map->columns[variable]] = true;
    }
    for (int64_t column = 0; column < data->column_count; column++)
        if (!chosen[column] && data->columns[column].name)
            *others++ = g_string_chunk_insert(into->words, data->columns[column].name);
    return true;
}

/* Gives the columns whose values matter, each once and in order, or NULL if out of memory. */
static int64_t *list_read_columns(const table *data, const variable_map *map, const bool *used,
                                  int64_t *count) {
    int64_t *columns = g_try_new0(int64_t, data->column_count);
    for (int64_t variable = 0; columns && variable < map->count; variable++)
        columns[map->columns[variable]] |= used[variable];
    *count = 0;
    for (int64_t column = 0; columns && column < data->column_count; column++)
        if (columns[column] || column == map->target || column == map->weights)
            columns[(*count)++] = column;
    return columns;
}

static bool check_cells(const table *data, const int64_t *columns, int64_t count, bool skip_empty,
                        GError **error) {
    g_autoptr(GString) faults = g_string_new(NULL);
    int64_t bad = 0;
    for (int64_t i = 0; i < count; i++) {
        const table_column *column = &data->columns[columns[i]];
        const char *fault = column->fault || skip_empty ? column->fault : column->gap;
        if (fault && bad++ < LISTED_FAULTS)
            g_string_append_printf(faults, "%s%s", faults->len ? "\n" : "", fault);
    }
    if (bad > LISTED_FAULTS)
        g_string_append_printf(faults, "\nand %" PRId64 " more columns", bad - LISTED_FAULTS);
    return bad == 0 || FAIL(error, "%s", faults->str);
}

static double weight_of_error(double error) {
    return 1 / (error * error);
}

/* Comes before any row is dropped, so that rows are numbered as in the file. */
static bool check_weights(const problem_request *request, const table *data, int64_t column,
                          GError **error) {
    for (int64_t row = 0; row < data->rows; row++) {
        const double *cell = (double *)data->values.data + row * data->column_count + column;
        if (is_empty(cell))
            continue;
        double weight = request->errors ? weight_of_error(*cell) : *cell;
        if (!(*cell >= 0) || !isfinite(weight))
            return FAIL(error, "%s: row %" PRId64 ", column %" PRId64 ": %g is not %s",
                        request->data, row + 1, column + 1, *cell,
                        request->errors
                            ? "an error: 1 / error^2 must be finite, and errors positive"
                            : "a weight: it must be finite, and 0 or more");
    }
    return true;
}

static bool drop_rows_with_gaps(const char *path, table *data, const int64_t *columns,
                                int64_t count, GString *notes, GError **error) {
    double *values = data->values.data;
    int64_t kept = 0, width = data->column_count, rows = data->rows;
    for (int64_t row = 0; row < rows; row++) {
        bool whole = true;
        for (int64_t i = 0; i < count; i++)
            whole &= !is_empty(&values[row * width + columns[i]]);
        if (whole)
            memmove(values + kept++ * width, values + row * width, width * sizeof *values);
    }
    data->rows = kept;
    if (kept < rows)
        g_string_append_printf(notes,
                               "%s: dropped %" PRId64 " of %" PRId64 " rows for empty cells\n",
                               path, rows - kept, rows);
    return kept > 0 || rows == 0 || FAIL(error, "%s: every row has an empty cell", path);
}

static bool copy_column(const table *data, int64_t column, bool errors, double **copy) {
    if (column == NO_COLUMN)
        return true;
    *copy = g_try_new(double, data->rows + 1);
    for (int64_t row = 0; *copy && row < data->rows; row++) {
        double value = ((const double *)data->values.data)[row * data->column_count + column];
        (*copy)[row] = errors ? weight_of_error(value) : value;
    }
    return *copy;
}

/* Rows shrink in place, unless --columns repeats columns and so widens them. */
static bool keep_variables(table *data, const variable_map *map) {
    int64_t growth = MAX(map->count - data->column_count, 0) * data->rows;
    g_autofree double *row_copy = g_try_new(double, data->column_count);
    if (!row_copy || !buffer_extend(&data->values, growth * sizeof(double)))
        return false;
    double *values = data->values.data;
    for (int64_t step = 0; step < data->rows; step++) {
        int64_t row = growth > 0 ? data->rows - 1 - step : step;
        memcpy(row_copy, values + row * data->column_count, data->column_count * sizeof *values);
        for (int64_t variable = 0; variable < map->count; variable++) {
            const double *cell = &row_copy[map->columns[variable]];
            values[row * map->count + variable] = is_empty(cell) ? NAN : *cell;
        }
    }
    return true;
}

bool take_values(const problem_request *request, table *data, const variable_map *map,
                 const bool *used, problem *into, GError **error) {
    const char *path = request->data;
    int64_t count;
    g_autofree int64_t *read = list_read_columns(data, map, used, &count);
    if (!read)
        return OUT_OF_MEMORY(error, path);
    bool skip_empty = request->options.skip_empty;
    if (!check_cells(data, read, count, skip_empty, error) ||
        (map->weights != NO_COLUMN && !check_weights(request, data, map->weights, error)) ||
        (skip_empty && !drop_rows_with_gaps(path, data, read, count, into->notes, error)))
        return false;
    if (!copy_column(data, map->target, false, &into->target) ||
        !copy_column(data, map->weights, request->errors, &into->weights) ||
        !keep_variables(data, map))
        return OUT_OF_MEMORY(error, path);
    into->x.values = g_steal_pointer(&data->values.data);
    into->x.rows = data->rows;
    return true;
}

void describe_positions(const we_expressions *expressions, char letter, const variable_map *map,
                        const bool *used, GString *out) {
    g_autoptr(GString) line = g_string_new("variables by position:");
    bool renamed = false;
    int64_t listed = 0;
    for (int64_t variable = 0; variable < map->count; variable++) {
        if (!used[variable])
            continue;
        char written[NUMBER_BYTES];
        g_snprintf(written, sizeof written, "%c%" PRId64, letter,
                   variable + (expressions->naming == WE_NAMING_FROM_1));
        const char *name = expressions->variable_names[variable], *comma = listed ? "," : "";
        renamed |= name && strcmp(name, written) != 0;
        if (listed++ >= LISTED_NAMES)
            continue;
        if (name)
            g_string_append_printf(line, "%s %s = '%.80s'", comma, written, name);
        else
            g_string_append_printf(line, "%s %s = column %" PRId64, comma, written,
                                   map->columns[variable] + 1);
    }
    if (renamed && expressions->naming != WE_NAMING_NAMES)
        g_string_append_printf(out, "%s%s\n", line->str, listed > LISTED_NAMES ? ", ..." : "");
}
