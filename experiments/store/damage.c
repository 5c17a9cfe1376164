#include "store/damage.h"

#include <math.h>

/* Of the files that keep no list of their columns. */
static const struct {
    const char *table;
    guint columns;
} first_layout[] = {{"runs", 41},     {"elsewhere", 21}, {"cells", 78},  {"sweeps", 3},
                    {"launches", 10}, {"metrics", 3},    {"kernels", 6}, {"traced_modules", 14},
                    {"rounds", 12},   {"samples", 21},   {"modules", 15}};

char *list_columns(const GArray *columns) {
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < columns->len; i++) {
        const stored_column *column = &g_array_index(columns, stored_column, i);
        g_string_append_printf(list, "%s%s/%s", i ? " " : "", column->table, column->name);
    }
    return g_string_free(list, false);
}

/* A NULL name counts all of the table's. */
static guint count_columns(const GArray *columns, const char *table, const char *name) {
    guint count = 0;
    for (guint i = 0; i < columns->len; i++) {
        const stored_column *column = &g_array_index(columns, stored_column, i);
        count += strcmp(column->table, table) == 0 && (!name || strcmp(column->name, name) == 0);
    }
    return count;
}

bool check_columns(const GArray *columns, const char *listed, GError **error) {
    g_auto(GStrv) paths = g_strsplit(listed ? listed : "", " ", 0);
    for (char **path = paths; *path; path++) {
        g_auto(GStrv) names = g_strsplit(*path, "/", 2);
        if (names[0] && names[1] && column_is_known(names[0], names[1]) &&
            count_columns(columns, names[0], names[1]) == 0)
            return FAIL(error, "%s is missing", *path);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(first_layout); i++) {
        guint count = count_columns(columns, first_layout[i].table, NULL);
        if (!listed && count < first_layout[i].columns)
            return FAIL(error, "the table %s has %u of its %u columns", first_layout[i].table,
                        count, first_layout[i].columns);
    }
    return true;
}

static bool has_samples(const cell_record *cell) {
    for (guint round = 0; round < cell->rounds->len; round++) {
        const GArray *samples = ROUND_AT(cell, round)->samples;
        for (guint i = 0; i < samples->len; i++) {
            const sample_record *sample = &g_array_index(samples, sample_record, i);
            if (sample->kind == ABSENT || !isfinite(sample->wall) || sample->wall < 0)
                return false;
        }
        if (samples->len == 0)
            return false;
    }
    return cell->rounds->len > 0;
}

bool check_contents(const result_set *results, GError **error) {
    if (results->runs->len == 0)
        return FAIL(error, "it describes no run");
    for (guint i = 0; i < results->runs->len; i++)
        if (!RUN_AT(results, i)->name)
            return FAIL(error, "run %u has no name", i);
    for (guint i = 0; i < results->cells->len; i++) {
        const cell_record *cell = CELL_AT(results, i);
        bool whole = cell->status != ABSENT && cell->run >= 0 && cell->run < results->runs->len;
        for (axis_id axis = 0; axis < AXIS_FIRST_TUNING; axis++)
            whole &= axis == AXIS_SIZE || axis == AXIS_MIX ||
                     !field_is_absent(&axis_fields[axis], &cell->axes);
        if (!whole)
            return FAIL(error, "cell %u lacks an axis, a status or a run", i);
        if (cell_has_times(cell) && !has_samples(cell))
            return FAIL(error, "cell %u was timed, but has lost samples", i);
    }
    return true;
}
