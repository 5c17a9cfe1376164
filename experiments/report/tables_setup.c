/* What was measured and on what, and what could not be. */
#include "report/tables.h"
#include "report/wording.h"
#include "support/names.h"

#include <inttypes.h>
#include <math.h>

G_GNUC_PRINTF(3, 4)
static void add_item(table *setup, const char *item, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    table_add_text(setup, item);
    table_add_text(setup, value);
}

static const char *known(const char *text) {
    return text ? text : "unknown";
}

static numeral gibibytes(int64_t bytes) {
    return significant((double)bytes / (1 << 30), 3);
}

static void add_ceilings(table *setup, const char *item, const we_ceilings *ceilings) {
    if (isnan(ceilings->write_bytes_per_second))
        return;
    g_autofree char *link = g_strdup_printf(
        "link %s GB/s, ", significant(ceilings->link_bytes_per_second / 1e9, 3).text);
    add_item(setup, item, "writing %s GB/s, %sFP64 %s and FP32 %s × 10⁹ instructions/s",
             significant(ceilings->write_bytes_per_second / 1e9, 3).text,
             isnan(ceilings->link_bytes_per_second) ? "" : link,
             significant(ceilings->fp64_per_second / 1e9, 3).text,
             significant(ceilings->fp32_per_second / 1e9, 3).text);
}

static void add_machine(table *setup, const run_record *run) {
    if (run->gpu_name) {
        add_item(setup, "GPU", "%s, %" PRId64 " multiprocessors, %s GiB, compute capability %s",
                 run->gpu_name, run->gpu_multiprocessors, gibibytes(run->gpu_memory_bytes).text,
                 known(run->gpu_capability));
        add_ceilings(setup, "GPU ceilings", &run->gpu_ceilings);
        add_item(setup, "CUDA", "toolkit %" PRId64 ".%" PRId64 ", driver %s",
                 run->toolkit_version / 1000, run->toolkit_version % 1000 / 10, known(run->driver));
    } else {
        add_item(setup, "GPU", "none");
    }
    add_item(setup, "CPU", "%s, %" PRId64 " threads, SIMD %s, %s GiB", known(run->cpu_name),
             run->cpu_threads, known(run->cpu_simd >= 0 ? simd_names[run->cpu_simd] : NULL),
             gibibytes(run->cpu_memory_bytes).text);
    add_ceilings(setup, "CPU ceilings", &run->cpu_ceilings);
    add_item(setup, "System", "%s", known(run->system));
    add_item(setup, "Build", "warpeval %s, commit %.12s%s, %s", known(run->version),
             known(run->commit), run->dirty == 1 ? " with changes" : "", known(run->compiler));
    add_item(setup, "Suite", "%s, seed %" PRId64 ", started %s", known(run->name), run->seed,
             known(run->started));
}

static void add_entrants(table *setup, const GPtrArray *points) {
    g_autoptr(GPtrArray) tried = points_where(points, was_tried);
    g_autoptr(GPtrArray) evaluators = group_points(tried, KEY(AXIS_EVALUATOR));
    for (guint i = 0; i < evaluators->len; i++) {
        const study_point *point = POINT_AT(GROUP_AT(evaluators, i), 0);
        const char *version = point->cell->entrant_version;
        if (!evaluator_is_built_in(point->key[AXIS_EVALUATOR]))
            add_item(setup, "Entrant", "%s, on the %s%s%s", describe(point, KEY(AXIS_EVALUATOR)),
                     is_on_gpu(point) ? "GPU" : "CPU", version ? ": " : "", version ? version : "");
    }
}

static void add_cell_counts(table *setup, const GPtrArray *points) {
    g_autoptr(GHashTable) cells = g_hash_table_new(NULL, NULL);
    int by_status[CELL_FAILED + 1] = {0};
    guint fewest = G_MAXUINT, most = 0, rounds = 0, throttled = 0;
    for (guint i = 0; i < points->len; i++) {
        const cell_record *cell = POINT_AT(points, i)->cell;
        if (!g_hash_table_add(cells, (void *)cell))
            continue;
        by_status[cell->status]++;
        if (!cell_has_times(cell))
            continue;
        fewest = MIN(fewest, cell->rounds->len);
        most = MAX(most, cell->rounds->len);
        for (guint at = 0; at < cell->rounds->len; at++) {
            const char *throttle = ROUND_AT(cell, at)->throttle;
            rounds += throttle != NULL;
            throttled += throttle && !g_str_equal(throttle, "none");
        }
    }
    g_autoptr(GString) counts = g_string_new(NULL);
    for (int status = 0; status <= CELL_FAILED; status++)
        if (by_status[status])
            g_string_append_printf(counts, "%s%d %s", counts->len ? ", " : "", by_status[status],
                                   cell_status_names[status]);
    add_item(setup, "Cells", "%s", counts->str);
    if (most > fewest)
        add_item(setup, "Rounds", "%u to %u, each in a fresh process", fewest, most);
    else if (most)
        add_item(setup, "Rounds", "%u, each in a fresh process", most);
    if (throttled)
        add_item(setup, "GPU clocks", "held back in %u of %u measurements", throttled, rounds);
}

table *make_setup_table(const study *from) {
    table *setup = table_new("setup");
    table_add_column(setup, (table_column){"item", "Item", .kind = COLUMN_TEXT});
    table_add_column(setup, (table_column){"value", "Value", .kind = COLUMN_LONG_TEXT});
    table_set_caption(setup, "Experimental set-up. The ceilings were measured in the same run.");
    g_autoptr(GPtrArray) sources = group_points(from->points, KEY(KEY_SOURCE));
    for (guint i = 0; i < sources->len; i++) {
        const study_point *first = POINT_AT(GROUP_AT(sources, i), 0);
        table_set_heading(setup, sources->len > 1 ? first->source : "");
        add_machine(setup, first->run);
        add_entrants(setup, GROUP_AT(sources, i));
        add_cell_counts(setup, GROUP_AT(sources, i));
    }
    return setup;
}

static void append_origin(GString *name, const char *what, int64_t in_file, int64_t most_used) {
    if (in_file != ABSENT && in_file != most_used)
        g_string_append_printf(name, ", %s from %s%s", most_used > in_file ? "cycled" : "cut",
                               spell_count((double)in_file).text, what);
}

static void add_workload(table *workloads, const GPtrArray *points, key_set name_keys) {
    const study_point *first = NULL;
    double nonfinite = NAN;
    int64_t most_rows = 0;
    for (guint i = 0; i < points->len; i++) {
        const study_point *point = POINT_AT(points, i);
        if (point->cell->workload.nodes <= 0)
            continue;
        first = first ? first : point;
        most_rows = MAX(most_rows, point->key[AXIS_ROWS]);
        nonfinite = fmax(nonfinite, cell_has_times(point->cell) ? point->cell->nonfinite : NAN);
    }
    if (!first)
        return;
    const workload_record *workload = &first->cell->workload;
    double count = (double)first->key[AXIS_EXPRESSIONS];
    g_autoptr(GString) name = g_string_new(describe(first, name_keys));
    if (workload->expression_seed != ABSENT)
        g_string_append_printf(name, ", seed %" PRId64, workload->expression_seed);
    append_origin(name, " expressions", workload->source_expressions, first->key[AXIS_EXPRESSIONS]);
    append_origin(name, " rows of data", workload->source_rows, most_rows);
    table_add_text(workloads, name->str);
    table_add_number(workloads, fixed(count, 0));
    table_add_number(workloads, fixed((double)workload->nodes / count, 1));
    table_add_number(workloads, fixed((double)workload->parameters / count, 1));
    table_add_number(workloads, fixed((double)workload->variables, 0));
    table_add_number(workloads, fixed(100 * nonfinite, 1));
}

table *make_workload_table(const study *from) {
    static const char *const numbers[][2] = {{"expressions", "Expressions"},
                                             {"mean_nodes", "Mean nodes"},
                                             {"mean_parameters", "Mean parameters"},
                                             {"variables", "Variables"},
                                             {"nonfinite_percent", "Not finite (%)"}};
    table *workloads = table_new("workloads");
    table_add_column(workloads, (table_column){"set", "Set and origin", .kind = COLUMN_LONG_TEXT});
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        table_add_column(workloads,
                         (table_column){numbers[i][0], numbers[i][1], .kind = COLUMN_NUMBER});
    table_set_caption(workloads, "Workloads. Nodes are counted as written. The last column is the "
                                 "largest share of NaN or infinite results in any cell's check.");
    g_autoptr(GPtrArray) groups = group_points(from->points, EXPRESSION_KEYS | KEY(KEY_SOURCE));
    key_set name_keys = EXPRESSION_KEYS & ~KEY(AXIS_EXPRESSIONS);
    for (guint i = 0; i < groups->len; i++)
        add_workload(workloads, GROUP_AT(groups, i),
                     name_keys | (from->sources > 1 ? KEY(KEY_SOURCE) : 0));
    return workloads;
}

/* A row names the cells' evaluators, and what else they have in common among `keys`. */
static void add_problem(table *problems, const GPtrArray *cells, key_set keys) {
    const study_point *first = POINT_AT(cells, 0);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) evaluators = group_points(cells, KEY(AXIS_EVALUATOR));
    for (guint i = 0; i < evaluators->len; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "",
                               describe(POINT_AT(GROUP_AT(evaluators, i), 0), KEY(AXIS_EVALUATOR)));
    const char *job = describe(first, keys & ~varying_keys(cells) & ~KEY(AXIS_EVALUATOR));
    g_string_append_printf(text, "%s%s: %s", *job ? "; " : "", job, known(first->cell->reason));
    table_add_text(problems, reason_for_no_result(first));
    table_add_number(problems, fixed(cells->len, 0));
    table_add_text(problems, text->str);
}

/* Cells that were skipped for one reason share a row; any other has its own. */
static GPtrArray *group_problems(const study *from) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_cause = g_hash_table_new(NULL, NULL);
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < from->points->len; i++) {
        study_point *point = POINT_AT(from->points, i);
        if (!has_problem(point) || !g_hash_table_add(seen, (void *)point->cell))
            continue;
        void *cause = was_tried(point) ? (void *)point->cell : (void *)point->cell->reason;
        GPtrArray *group = g_hash_table_lookup(by_cause, cause);
        if (!group) {
            group = g_ptr_array_new();
            g_ptr_array_add(groups, group);
            g_hash_table_insert(by_cause, cause, group);
        }
        g_ptr_array_add(group, point);
    }
    return groups;
}

table *make_problem_table(const study *from) {
    table *problems = table_new("problems");
    table_add_column(problems, (table_column){"status", "Status", .kind = COLUMN_TEXT});
    table_add_column(problems, (table_column){"cells", "Cells", .kind = COLUMN_NUMBER});
    table_add_column(problems,
                     (table_column){"reason", "Job and reason", .kind = COLUMN_LONG_TEXT});
    table_set_caption(problems, "Cells without a result.");
    key_set keys = varying_keys(from->points) | KEY(AXIS_SET);
    g_autoptr(GPtrArray) groups = group_problems(from);
    for (guint i = 0; i < groups->len; i++)
        add_problem(problems, GROUP_AT(groups, i), keys);
    return problems;
}
