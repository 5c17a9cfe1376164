/* Each ablation of the config as rows of bars, in the order of its steps. A row is named by what
 * it changes. An ablation that also lists several values of an axis is drawn once for each. */
#include "report/digits.h"
#include "report/figures.h"
#include "report/wording.h"

#include <math.h>

static int compare_steps(const void *a, const void *b, void *name) {
    return (int)(ablation_step(*(study_point *const *)a, name) -
                 ablation_step(*(study_point *const *)b, name));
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

static void add_steps(chart *figure, const GPtrArray *steps, const selection *chosen) {
    key_set in_rows = varying_keys(steps) | TUNING_KEYS;
    chart_add_row(figure, describe(POINT_AT(steps, 0), chosen->varying & ~in_rows), true);
    for (guint i = 0; i < steps->len; i++) {
        const study_point *point = POINT_AT(steps, i), *before = POINT_AT(steps, MAX(i, 1) - 1);
        const char *label = describe(point, in_rows);
        if (i > 0)
            label =
                chart_text(figure, "+ %s", describe_in_force(point, differing_keys(point, before)));
        guint first_bar = figure->marks->len;
        fill_bars(figure, point, chart_add_row(figure, *label ? label : "defaults", false), chosen);
        double gain = selection_value(chosen, chosen->quantities, point).value /
                      selection_value(chosen, chosen->quantities, before).value;
        if (i > 0 && isfinite(gain)) {
            chart_mark *bar = MARK_AT(figure, first_bar);
            bar->note =
                chart_text(figure, "%s (×%s)", bar->note, fixed(gain, gain < 10 ? 2 : 0).text);
        }
    }
}

static void add_ablation(chart *figure, const selection *chosen, const char *name) {
    const GPtrArray *points = chosen->points;
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    for (guint i = 0; i < points->len; i++)
        if (ablation_step(POINT_AT(points, i), name) != ABSENT)
            g_ptr_array_add(members, POINT_AT(points, i));
    g_ptr_array_sort_with_data(members, compare_steps, (void *)name);
    key_set listed = 0;
    for (guint i = 1; i < members->len; i++)
        if (ablation_step(POINT_AT(members, i), name) ==
            ablation_step(POINT_AT(members, i - 1), name))
            listed |= differing_keys(POINT_AT(members, i), POINT_AT(members, i - 1));
    g_autoptr(GPtrArray) chains = group_points(members, listed | KEY(KEY_SOURCE));
    for (guint i = 0; i < chains->len; i++) {
        g_ptr_array_sort_with_data(GROUP_AT(chains, i), compare_steps, (void *)name);
        add_steps(figure, GROUP_AT(chains, i), chosen);
    }
}

void draw_ablations(chart *figure, const selection *chosen) {
    g_autoptr(GPtrArray) names = ablation_names(chosen->from);
    for (guint i = 0; i < names->len; i++)
        add_ablation(figure, chosen, g_ptr_array_index(names, i));
}
