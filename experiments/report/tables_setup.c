/* What was measured, and on what. */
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
    static const table_column columns[] = {
        {"item", "Item", COLUMN_TEXT}, {"value", "Value", COLUMN_LONG_TEXT}, {0}};
    table *setup = table_new("setup", columns);
    table_set_caption(setup, "Experimental set-up. The ceilings were measured in the same run.");
    g_autoptr(GPtrArray) sources = group_points(from->points, KEY(KEY_SOURCE));
    for (guint i = 0; i < sources->len; i++) {
        const study_point *first = POINT_AT(GROUP_AT(sources, i), 0);
        table_set_heading(setup, sources->len > 1 ? first->source : "");
        add_machine(setup, first->run);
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
    static const table_column columns[] = {{"set", "Set and origin", COLUMN_LONG_TEXT},
                                           {"expressions", "Expressions", COLUMN_NUMBER},
                                           {"mean_nodes", "Mean\nnodes", COLUMN_NUMBER},
                                           {"mean_parameters", "Mean\nparameters", COLUMN_NUMBER},
                                           {"variables", "Variables", COLUMN_NUMBER},
                                           {"nonfinite_percent", "Not\nfinite\n(%)", COLUMN_NUMBER},
                                           {0}};
    table *workloads = table_new("workloads", columns);
    table_set_caption(workloads, "Workloads. Nodes are counted as written. The last column is the "
                                 "largest share of NaN or infinite results in any cell's check.");
    g_autoptr(GPtrArray) groups = group_points(from->points, EXPRESSION_KEYS | KEY(KEY_SOURCE));
    key_set name_keys = EXPRESSION_KEYS & ~KEY(AXIS_EXPRESSIONS);
    for (guint i = 0; i < groups->len; i++)
        add_workload(workloads, GROUP_AT(groups, i),
                     name_keys | (from->sources > 1 ? KEY(KEY_SOURCE) : 0));
    return workloads;
}
