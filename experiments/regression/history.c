/* Files are read twice, for their commit and then in order, so that only one is in memory at once.
 */
#include "regression/history.h"

#include "regression/git.h"

#include <stdio.h>

static int by_name(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static GPtrArray *list_results(const char *folder, GError **error) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, error);
    if (!entries)
        return NULL;
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(entries));)
        if (g_str_has_suffix(name, ".h5"))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, by_name);
    return paths;
}

static const char *why_left_out(const run_record *run, GHashTable *files) {
    if (!run->commit)
        return "its build names no commit";
    if (run->dirty == 1)
        return "its build had uncommitted changes";
    return g_hash_table_contains(files, run->commit) ? "another file has the same commit" : NULL;
}

GHashTable *history_files(const char *folder, bool quiet, GError **error) {
    g_autoptr(GPtrArray) paths = list_results(folder, error);
    if (!paths)
        return NULL;
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(result_set) results = results_read(paths->pdata[i], error);
        if (!results)
            return NULL;
        const char *reason = why_left_out(RUN_AT(results, 0), files);
        if (!reason)
            g_hash_table_insert(files, (char *)RUN_AT(results, 0)->commit,
                                g_strdup(paths->pdata[i]));
        else if (!quiet)
            fprintf(stderr, "%s is left out: %s\n", (char *)paths->pdata[i], reason);
    }
    return g_steal_pointer(&files);
}

static void free_series(void *pointer) {
    history_series *series = pointer;
    g_ptr_array_unref(series->rounds);
    g_array_unref(series->points);
    g_array_unref(series->failures);
    g_clear_pointer(&series->steps, g_array_unref);
    g_free(series->key);
    g_free(series);
}

void history_free(history *past) {
    if (!past)
        return;
    g_ptr_array_unref(past->commits);
    g_ptr_array_unref(past->series);
    g_free(past);
}

static history_series *series_of(history *past, GHashTable *by_key, const result_set *results,
                                 const cell_record *cell, sample_kind kind) {
    const char *hardware = cell_hardware(results, cell);
    g_autofree char *label = axes_label(&cell->axes);
    g_autofree char *key =
        g_strjoin("\n", label, time_name(kind), hardware, cell->workload.hash, NULL);
    history_series *series = g_hash_table_lookup(by_key, key);
    if (series)
        return series;
    series = g_new(history_series, 1);
    *series =
        (history_series){.axes = cell->axes,
                         .kind = kind,
                         .hardware = hardware,
                         .key = g_steal_pointer(&key),
                         .points = g_array_new(FALSE, FALSE, sizeof(history_point)),
                         .rounds = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
                         .failures = g_array_new(FALSE, FALSE, sizeof(history_point))};
    g_hash_table_insert(by_key, series->key, series);
    g_ptr_array_add(past->series, series);
    return series;
}

static void add_cell(history *past, GHashTable *by_key, const result_set *results,
                     const cell_record *cell) {
    bool timed = cell_has_times(cell);
    if (!timed && cell->status != CELL_WRONG && cell->status != CELL_FAILED)
        return;
    sample_kind kinds[2];
    for (int i = 0, count = judged_kinds(cell, kinds); i < count; i++) {
        if (timed && !(cell_time(cell, kinds[i], TIME_WALL).value > 0))
            continue;
        history_series *series = series_of(past, by_key, results, cell, kinds[i]);
        history_point point = {past->commits->len - 1, cell->status, quality_of(cell)};
        if (timed) {
            g_autofree double *medians = cell_round_medians(cell, kinds[i], TIME_WALL);
            GArray *rounds = g_array_new(FALSE, FALSE, sizeof(double));
            g_ptr_array_add(series->rounds,
                            g_array_append_vals(rounds, medians, cell->rounds->len));
        }
        g_array_append_val(timed ? series->points : series->failures, point);
    }
}

/* Takes from `files` each that it reads. */
static bool read_in_order(history *past, GHashTable *files, GError **error) {
    g_autoptr(GPtrArray) measured = g_ptr_array_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, files);
    for (void *commit; g_hash_table_iter_next(&each, &commit, NULL);)
        g_ptr_array_add(measured, commit);
    g_ptr_array_sort(measured, by_name);
    g_auto(GStrv) ancestry = git_ancestry(measured, error);
    if (!ancestry)
        return false;
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **commit = ancestry; *commit; commit++) {
        const char *path = g_hash_table_lookup(files, *commit);
        if (!path)
            continue;
        g_autoptr(result_set) results = results_read(path, error);
        if (!results)
            return false;
        g_ptr_array_add(past->commits, (char *)g_intern_string(*commit));
        for (guint i = 0; i < results->cells->len; i++)
            add_cell(past, by_key, results, CELL_AT(results, i));
        g_hash_table_remove(files, *commit);
    }
    return true;
}

static void name_stranger(G_GNUC_UNUSED void *commit, void *path, G_GNUC_UNUSED void *context) {
    fprintf(stderr, "%s is left out: its commit is not in this repository\n", (char *)path);
}

history *history_read(const char *folder, thresholds smallest, GError **error) {
    g_autoptr(history) past = g_new(history, 1);
    *past = (history){g_ptr_array_new(), g_ptr_array_new_with_free_func(free_series)};
    g_autoptr(GHashTable) files = history_files(folder, false, error);
    if (!files || (g_hash_table_size(files) && !read_in_order(past, files, error)))
        return NULL;
    g_hash_table_foreach(files, name_stranger, NULL);
    if (past->series->len == 0) {
        set_failure(error, "%s holds no times for any commit of this repository", folder);
        return NULL;
    }
    for (guint i = 0; i < past->series->len; i++) {
        history_series *series = past->series->pdata[i];
        series->steps = find_steps(series->rounds, threshold_for(smallest, series->kind),
                                   NOMINAL_ERROR / past->series->len);
    }
    return g_steal_pointer(&past);
}
