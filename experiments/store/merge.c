#include "store/merge.h"

#include "store/successor.h"
#include "store/tables.h"

typedef struct {
    guint index;                       /* in the merged cells */
    const char *timed_in, *counted_in; /* paths, or NULL */
} cell_origin;

typedef struct {
    result_set *merged;
    GHashTable *origins; /* axes_key -> cell_origin */
    GString *conflicts;  /* a line for each */
} merging;

static bool is_for_timing(const cell_record *cell) {
    return cell->sampling.rounds > 0;
}

static void take_counters(cell_record *cell, const cell_record *counted) {
    static const table_id lists[] = {TABLE_METRICS, TABLE_KERNELS, TABLE_TRACED_MODULES};
    memcpy(cell->counters, counted->counters, sizeof cell->counters);
    cell->profile = counted->profile;
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_array_set_size(*table_list(lists[i], cell), 0);
        table_copy_list(lists[i], *table_list(lists[i], cell), *table_list(lists[i], counted));
    }
}

/* Timed cells come first, so a cell that is already there can only gain counters. */
static void add_cell(merging *state, const char *path, const cell_record *cell, guint first_run) {
    result_set *merged = state->merged;
    const char *key = axes_key(&cell->axes);
    cell_origin *origin = g_hash_table_lookup(state->origins, key);
    if (!origin) {
        origin = g_new(cell_origin, 1);
        *origin = (cell_origin){merged->cells->len, is_for_timing(cell) ? path : NULL,
                                is_for_timing(cell) ? NULL : path};
        g_hash_table_insert(state->origins, (void *)key, origin);
        cell_record *copy = results_add_cell(merged, &cell->axes);
        cell_update(copy, cell);
        copy->run += first_run;
        return;
    }
    cell_record *known = CELL_AT(merged, origin->index);
    const char *twin = is_for_timing(cell) ? origin->timed_in : origin->counted_in;
    if (twin) {
        g_string_append_printf(state->conflicts, "\ndoubled: %s: in %s and in %s", key, twin, path);
    } else if (known->workload.hash != cell->workload.hash ||
               RUN_AT(merged, known->run)->gpu_name !=
                   RUN_AT(merged, cell->run + first_run)->gpu_name) {
        g_string_append_printf(state->conflicts,
                               "\nmismatched: %s: %s counted another workload or GPU than %s timed",
                               key, path, origin->timed_in);
    } else if (cell->status == CELL_WRONG) {
        known->status = cell->status;
        known->reason = cell->reason;
    } else if (cell_has_counters(cell) || !known->profile) {
        take_counters(known, cell);
    }
    if (!is_for_timing(cell))
        origin->counted_in = path;
}

/* Two builds of one commit may differ in their bytes, if they were made on different machines. */
static const char *find_difference(const run_record *first, const run_record *run) {
    if (run->config_text != first->config_text)
        return "different configs";
    if (run->commit != first->commit || run->version != first->version)
        return "different commits";
    if (run->build_hash == first->build_hash)
        return NULL;
    if (run->dirty != 0 || first->dirty != 0)
        return "different builds, whose code is not all committed";
    return run->build_flags != first->build_flags ? "builds with different flags" : NULL;
}

static bool check_same_suite(const GPtrArray *parts, const char *const *paths, GError **error) {
    const run_record *first = RUN_AT((const result_set *)parts->pdata[0], 0);
    for (guint i = 1; i < parts->len; i++) {
        const result_set *part = parts->pdata[i];
        for (guint run = 0; run < part->runs->len; run++) {
            const char *difference = find_difference(first, RUN_AT(part, run));
            if (difference)
                return FAIL(error, "%s and %s come from %s", paths[0], paths[i], difference);
        }
    }
    return true;
}

static bool check_same_entrants(const GPtrArray *parts, const char *const *paths, GError **error) {
    struct {
        const cell_record *cell;
        const char *path;
    } first[MAX_EVALUATORS] = {0};
    for (guint i = 0; i < parts->len; i++) {
        const result_set *part = parts->pdata[i];
        for (guint index = 0; index < part->cells->len; index++) {
            const cell_record *cell = CELL_AT(part, index);
            int64_t evaluator = cell->axes.evaluator;
            if (cell->status == CELL_SKIPPED || !cell->entrant_hash)
                continue;
            if (!first[evaluator].cell) {
                first[evaluator].cell = cell;
                first[evaluator].path = paths[i];
            }
            if (cell->entrant_hash != first[evaluator].cell->entrant_hash ||
                cell->entrant_version != first[evaluator].cell->entrant_version)
                return FAIL(error, "%s and %s come from different code of the entrant %s",
                            first[evaluator].path, paths[i],
                            axis_text(&cell->axes, AXIS_EVALUATOR));
        }
    }
    return true;
}

static void add_parts(merging *state, const GPtrArray *parts, const char *const *paths) {
    result_set *merged = state->merged;
    for (guint i = 0; i < parts->len; i++)
        table_copy_list(TABLE_RUNS, merged->runs, ((const result_set *)parts->pdata[i])->runs);
    for (int timed = 1; timed >= 0; timed--)
        for (guint i = 0, first_run = 0; i < parts->len; i++) {
            const result_set *part = parts->pdata[i];
            for (guint cell = 0; cell < part->cells->len; cell++)
                if (is_for_timing(CELL_AT(part, cell)) == timed)
                    add_cell(state, paths[i], CELL_AT(part, cell), first_run);
            first_run += part->runs->len;
        }
}

/* A cell that a timed shard left to others is still missing if it has only been counted. */
static void list_missing(merging *state, const GPtrArray *parts) {
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < parts->len; i++) {
        const result_set *part = parts->pdata[i];
        bool times = part->cells->len > 0 && is_for_timing(CELL_AT(part, 0));
        for (guint cell = 0; cell < part->elsewhere->len; cell++) {
            const cell_axes *axes = &g_array_index(part->elsewhere, cell_axes, cell);
            const cell_origin *origin = g_hash_table_lookup(state->origins, axes_key(axes));
            if ((!origin || (times && !origin->timed_in)) &&
                g_hash_table_add(listed, (void *)axes_key(axes)))
                g_array_append_vals(state->merged->elsewhere, axes, 1);
        }
    }
}

static int compare_positions(const void *left, const void *right) {
    int64_t a = ((const cell_record *)left)->position, b = ((const cell_record *)right)->position;
    return (a > b) - (a < b);
}

result_set *results_merge(const char *const *paths, int count, GError **error) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func((GDestroyNotify)results_free);
    for (int i = 0; i < count; i++) {
        result_set *part = results_read(paths[i], error);
        if (!part)
            return NULL;
        g_ptr_array_add(parts, part);
    }
    if (!check_same_suite(parts, paths, error) || !check_same_entrants(parts, paths, error))
        return NULL;
    g_autoptr(result_set) merged = results_new();
    g_autoptr(GHashTable) origins = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GString) conflicts = g_string_new(NULL);
    merging state = {merged, origins, conflicts};
    add_parts(&state, parts, paths);
    list_missing(&state, parts);
    if (conflicts->len > 0) {
        set_failure(error, "these parts cannot be merged:%s", conflicts->str);
        return NULL;
    }
    g_array_sort(merged->cells, compare_positions);
    return g_steal_pointer(&merged);
}
