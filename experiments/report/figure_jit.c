/* The JIT ledger, load by load. */
#include "report/figures.h"
#include "report/metrics.h"
#include "report/wording.h"
#include "statistics/median.h"

#include <math.h>

/* More loads than this would only make the figure's files large. */
enum { LOADS_A_ROUTE = 600, QUANTILES = 50 };

#define NEEDS "a timed cell that loads modules, as the transpiler's do"

static bool has_loads(const study_point *point) {
    return point->fewest_steps && measure("loads", point, NULL).value > 0;
}

static bool is_compared(const study_point *point) {
    return is_listed(point) && !is_fit(point);
}

static int add_route(chart *figure, const study_point *point, int64_t cold, series_kind kind) {
    const char *label =
        chart_text(figure, "%s%s", describe_in_force(point, KEY(AXIS_EVALUATOR) | KEY(AXIS_JIT)),
                   cold == ABSENT ? ""
                   : cold         ? ", cold"
                                  : ", cached");
    return chart_add_series(figure, label, point_colour(point), kind);
}

static const module_record *module_at(const cell_record *cell, guint index) {
    for (guint round = 0;; round++) {
        const GArray *modules = ROUND_AT(cell, round)->modules;
        if (index < modules->len)
            return &g_array_index(modules, module_record, index);
        index -= modules->len;
    }
}

static void add_loads(chart *figure, int panel, const GPtrArray *route) {
    for (guint i = 0; i < route->len; i++) {
        const study_point *point = POINT_AT(route, i);
        g_autoptr(GArray) times = module_times(point);
        guint drawn = MIN(times->len, MAX(LOADS_A_ROUTE / route->len, 1));
        for (guint at = 0; at < drawn; at++) {
            guint index = (guint)((guint64)at * times->len / drawn);
            const module_record *module = module_at(point->cell, index);
            if (module->ptx_bytes <= 0)
                continue;
            int series = add_route(figure, point, module->cold, SERIES_POINTS);
            chart_add_mark(figure,
                           (chart_mark){panel, series, (double)module->ptx_bytes / 1e3,
                                        exactly(g_array_index(times, double, index)), NULL});
        }
    }
}

static void add_scatter(const study *from, const GPtrArray *points, GPtrArray *charts) {
    chart *figure = start_figure(charts, "jit-loads", LAYOUT_CURVES,
                                 "JIT time of single module loads against their size. Every "
                                 "cell contributes its loads, evenly thinned where it has many.",
                                 NEEDS);
    figure->x = (chart_axis){.label = "PTX in the module (kB)", SCALE_LOG};
    figure->y = (chart_axis){.label = "Compile and load of one module", SCALE_SECONDS};
    key_set panel_keys = KEY(AXIS_PRECISION) | KEY(KEY_SOURCE);
    key_set varying = state_conditions(from, figure, points, KEY(AXIS_JIT));
    g_autoptr(GPtrArray) panels = group_points(points, panel_keys);
    for (guint i = 0; i < panels->len; i++) {
        const GPtrArray *members = GROUP_AT(panels, i);
        int panel = chart_add_panel(figure, describe(POINT_AT(members, 0), varying & panel_keys));
        g_autoptr(GPtrArray) routes = group_points(members, KEY(AXIS_EVALUATOR) | KEY(AXIS_JIT));
        for (guint at = 0; at < routes->len; at++)
            add_loads(figure, panel, GROUP_AT(routes, at));
    }
}

/* Steps up at each load; where there are many, at evenly spaced ranks among them. */
static void add_distribution(chart *figure, int panel, const study_point *point) {
    g_autoptr(GArray) times = module_times(point);
    int series = add_route(figure, point, module_at(point->cell, 0)->cold, SERIES_LINE);
    guint steps = MIN(times->len, QUANTILES), below = 0;
    for (guint step = 0; step < steps; step++) {
        guint rank = (guint)((guint64)step * (times->len - 1) / MAX(steps - 1, 1));
        double seconds =
            quantile((double *)times->data, times->len, (double)rank / MAX(times->len - 1, 1));
        guint heights[] = {below, rank + 1};
        for (size_t i = 0; i < G_N_ELEMENTS(heights); i++)
            chart_add_mark(figure, (chart_mark){panel, series, seconds,
                                                exactly(100.0 * heights[i] / times->len), NULL});
        below = rank + 1;
    }
}

static void add_distributions(const study *from, const GPtrArray *loading, GPtrArray *charts) {
    chart *figure = start_figure(charts, "jit-distribution", LAYOUT_CURVES,
                                 "Distribution of JIT time per module load. Each curve holds the "
                                 "loads of one cell in all rounds.",
                                 NEEDS);
    figure->x = (chart_axis){.label = "Compile and load", SCALE_SECONDS};
    figure->y = (chart_axis){.label = "Loads at most this slow (%)", SCALE_LINEAR, .limit = 100};
    key_set series_keys = KEY(AXIS_JIT) | KEY(AXIS_JIT_CACHE) | KEY(AXIS_EVALUATOR);
    g_autoptr(GPtrArray) candidates = points_where(loading, is_compared);
    g_autoptr(GPtrArray) compared = points_swept_along(candidates, series_keys);
    g_autoptr(GPtrArray) points = points_at_extreme_rows(compared->len ? compared : loading, false);
    key_set varying = state_conditions(from, figure, points, series_keys);
    g_autoptr(GPtrArray) panels = group_points(points, ALL_KEYS & ~series_keys & ~KEY(AXIS_STEPS));
    for (guint i = 0; i < panels->len; i++) {
        const GPtrArray *members = GROUP_AT(panels, i);
        const char *title = describe(POINT_AT(members, 0), varying & ~series_keys);
        int panel = chart_add_panel(figure, title);
        for (guint at = 0; at < members->len; at++)
            add_distribution(figure, panel, POINT_AT(members, at));
    }
}

void add_jit_figures(const study *from, GPtrArray *charts) {
    g_autoptr(GPtrArray) points = points_where(from->points, has_loads);
    add_scatter(from, points, charts);
    add_distributions(from, points, charts);
}
