/* Each ablation of the config as rows of bars, in the order of its steps. A row is named by what
 * it changes. An ablation that also lists several values of an axis is drawn once for each. */
#include "report/digits.h"
#include "report/figure_bars.h"
#include "report/wording.h"

#include <math.h>

/* The step that the point is in the sweep's ablation, or in any if `name` is NULL; or ABSENT. */
static int64_t step_in(const study_point *point, const char *name) {
    for (guint i = 0; i < point->cell->sweeps->len; i++) {
        const sweep_record *sweep = &g_array_index(point->cell->sweeps, sweep_record, i);
        if (name ? sweep->name == name : sweep->step != ABSENT)
            return sweep->step;
    }
    return ABSENT;
}

static bool is_a_step(const study_point *point) {
    return step_in(point, NULL) != ABSENT;
}

static int compare_steps(const void *a, const void *b, void *name) {
    return (int)(step_in(*(study_point *const *)a, name) - step_in(*(study_point *const *)b, name));
}

/* In the order of the configs. */
static GPtrArray *ablation_names(const study *from) {
    GPtrArray *names = g_ptr_array_new();
    for (guint file = 0; file < from->files->len; file++) {
        const result_set *results = g_ptr_array_index(from->files, file);
        for (guint i = 0; i < results->cells->len; i++) {
            const GArray *sweeps = CELL_AT(results, i)->sweeps;
            for (guint at = 0; at < sweeps->len; at++) {
                const sweep_record *sweep = &g_array_index(sweeps, sweep_record, at);
                if (sweep->step != ABSENT && !g_ptr_array_find(names, sweep->name, NULL))
                    g_ptr_array_add(names, (void *)sweep->name);
            }
        }
    }
    return names;
}

static void add_steps(chart *figure, const GPtrArray *steps, key_set varying,
                      const bar_column *columns) {
    key_set in_rows = varying_keys(steps) | TUNING_KEYS;
    chart_add_row(figure, describe(POINT_AT(steps, 0), varying & ~in_rows), true);
    for (guint i = 0; i < steps->len; i++) {
        const study_point *point = POINT_AT(steps, i), *before = POINT_AT(steps, MAX(i, 1) - 1);
        const char *label = describe(point, in_rows);
        if (i > 0)
            label =
                chart_text(figure, "+ %s", describe_in_force(point, differing_keys(point, before)));
        guint first_bar = figure->marks->len;
        fill_bars(figure, point, chart_add_row(figure, *label ? label : "defaults", false),
                  columns);
        double gain = throughput(point).value / throughput(before).value;
        if (i > 0 && !isnan(gain)) {
            chart_mark *bar = MARK_AT(figure, first_bar);
            bar->note =
                chart_text(figure, "%s (×%s)", bar->note, fixed(gain, gain < 10 ? 2 : 0).text);
        }
    }
}

static void add_ablation(chart *figure, const GPtrArray *points, const char *name, key_set varying,
                         const bar_column *columns) {
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    for (guint i = 0; i < points->len; i++)
        if (step_in(POINT_AT(points, i), name) != ABSENT)
            g_ptr_array_add(members, POINT_AT(points, i));
    g_ptr_array_sort_with_data(members, compare_steps, (void *)name);
    key_set listed = 0;
    for (guint i = 1; i < members->len; i++)
        if (step_in(POINT_AT(members, i), name) == step_in(POINT_AT(members, i - 1), name))
            listed |= differing_keys(POINT_AT(members, i), POINT_AT(members, i - 1));
    g_autoptr(GPtrArray) chains = group_points(members, listed | KEY(KEY_SOURCE));
    for (guint i = 0; i < chains->len; i++) {
        g_ptr_array_sort_with_data(GROUP_AT(chains, i), compare_steps, (void *)name);
        add_steps(figure, GROUP_AT(chains, i), varying, columns);
    }
}

void add_ablation_figure(const study *from, GPtrArray *charts) {
    chart *figure = start_figure(
        charts, "ablation", LAYOUT_BARS,
        "Ablation, a step at a time. Each row keeps the changes of the rows above it. Throughput "
        "is that of the steady state, with the gain over the row before in brackets." WHISKERS,
        "a sweep with an `ablation`");
    g_autoptr(GPtrArray) points = points_where(from->points, is_a_step);
    key_set varying = state_conditions(from, figure, points, METHOD_KEYS);
    bar_column columns[MOST_COLUMNS + 1] = {0};
    add_columns(figure, points, (bar_column[]){THROUGHPUT_COLUMN, FIRST_CALL_COLUMN, {0}}, columns);
    g_autoptr(GPtrArray) names = ablation_names(from);
    for (guint i = 0; i < names->len; i++)
        add_ablation(figure, points, g_ptr_array_index(names, i), varying, columns);
}
