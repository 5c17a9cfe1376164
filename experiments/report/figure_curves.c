/* A quantity against one axis of the sweep: a panel for each workload, and in it a curve for each
 * evaluator and tuning that was measured at two or more values of that axis. */
#include "report/figures.h"
#include "report/metrics.h"
#include "report/wording.h"

#include <math.h>

/* With more evaluators and tunings than this, each tuning gets panels of its own. */
enum { MOST_METHODS = 8 };

typedef struct {
    point_metric *metric;
    const char *name; /* to tell it from the figure's other quantity, or NULL */
    int colour;       /* a rival's evaluator, plus one; 0 for the point's own */
} quantity;

typedef struct {
    axis_id along;
    int rivals; /* as in describe_rivals */
    const char *name;
    point_test *applies;
    quantity quantities[2];
    chart_axis y;
    const char *caption, *needs;
} curve_figure;

static const chart_axis x_axes[AXIS_COUNT] = {
    [AXIS_ROWS] = {.label = "Rows N", SCALE_COUNT},
    [AXIS_SIZE] = {.label = "Nodes per expression", SCALE_LOG},
    [AXIS_BLOCK_SIZE] = {.label = "Threads per block", SCALE_LOG},
    [AXIS_EXPRESSIONS_PER_MODULE] = {.label = "Expressions per module", SCALE_LOG},
};

#define INTERVALS " Bars are 95% confidence intervals over rounds."
#define NEEDS_ROWS "two or more values of `rows`"
#define NEEDS_MODULES "the transpiler at two or more values of `expressions_per_module`"

/* clang-format off */
static const curve_figure figures[] = {
    {AXIS_ROWS, .name = "time", has_fewest_steps, {{.metric = steady_time}},
     {.label = "Time per evaluation", SCALE_SECONDS},
     "Steady-state time against N. One evaluation of a prepared batch with new parameters."
     INTERVALS, NEEDS_ROWS},
    {AXIS_ROWS, .name = "first-call", has_fewest_steps, {{.metric = first_time}},
     {.label = "Time from text to first result", SCALE_SECONDS},
     "First-call time against N. It covers uploading the data, parsing, compiling and one "
     "evaluation, but not starting CUDA." INTERVALS, NEEDS_ROWS},
    {AXIS_ROWS, .name = "throughput", has_fewest_steps, {{.metric = throughput}},
     {.label = "Throughput (Gnodes/s)", SCALE_LOG},
     "Steady-state throughput against N. Nodes are counted as written, before any optimisation."
     INTERVALS, NEEDS_ROWS},
    {AXIS_ROWS, .name = "speedup", is_on_gpu,
     {{steady_speedup, "steady state", 0}, {first_speedup, "first call", 0}},
     {.label = "Speed-up over the CPU (×)", SCALE_LOG, .guide = 1},
     "Speed-up over the CPU evaluator against N. Below the grey line the CPU is faster." INTERVALS,
     "the CPU and a GPU evaluator at " NEEDS_ROWS, .rivals = 1},
    {AXIS_ROWS, .name = "break-even", is_transpiled,
     {{break_even_with_interpreter, "overtakes the interpreter", WE_INTERPRETER + 1},
      {break_even_with_cpu, "overtakes the CPU", WE_CPU + 1}},
     {.label = "Evaluations of the batch", SCALE_COUNT},
     "Evaluations that pay for the transpiler's compile, against N. They are computed from the "
     "first-call and steady-state times. Bars combine the 95% intervals of those four times; one "
     "that ends in an arrow has no upper bound.",
     "the transpiler and another evaluator at " NEEDS_ROWS, .rivals = 2},
    {AXIS_EXPRESSIONS_PER_MODULE, .name = "jit-module", is_transpiled, {{.metric = module_time}},
     {.label = "Compile and load of one module", SCALE_SECONDS},
     "JIT time of the median module against its size." INTERVALS, NEEDS_MODULES},
    {AXIS_EXPRESSIONS_PER_MODULE, .name = "jit-expression", is_transpiled,
     {{.metric = jit_time_per_expression}}, {.label = "JIT wall time per expression", SCALE_SECONDS},
     "JIT cost per expression against module size. It is the batch's wall time for generating, "
     "compiling and loading, so it includes any gain from threads." INTERVALS, NEEDS_MODULES},
    {AXIS_ROWS, .name = "occupancy", is_on_gpu,
     {{achieved_occupancy, "achieved", 0}, {theoretical_occupancy, "theoretical", 0}},
     {.label = "Occupancy (%)", SCALE_LINEAR, .limit = 100},
     "Occupancy against N. Active warps as a share of the most that a multiprocessor holds. "
     "Counters come from one profiled evaluation, so they have no intervals.",
     "a GPU evaluator at " NEEDS_ROWS},
    {AXIS_ROWS, .name = "divergence", is_on_gpu, {{.metric = threads_per_instruction}},
     {.label = "Active threads per instruction", SCALE_LINEAR, .limit = 32},
     "Warp divergence against N. At 32 threads per instruction no warp diverges. Counters come "
     "from one profiled evaluation, so they have no intervals.", "GPU counters at " NEEDS_ROWS},
    {AXIS_BLOCK_SIZE, .name = "block-size", is_on_gpu, {{.metric = throughput}},
     {.label = "Throughput (Gnodes/s)", SCALE_LINEAR},
     "Steady-state throughput against launch shape." INTERVALS,
     "a GPU evaluator at two or more values of `block_size`"},
    {AXIS_SIZE, .name = "size", has_fewest_steps, {{.metric = throughput}},
     {.label = "Throughput (Gnodes/s)", SCALE_LOG},
     "Steady-state throughput against expression size." INTERVALS,
     "a generated set at two or more values of `size`"},
};
/* clang-format on */

static bool has_problems(const GPtrArray *points) {
    for (guint i = 0; i < points->len; i++)
        if (POINT_AT(points, i)->cell->status >= CELL_WRONG)
            return true;
    return false;
}

/* The points of the panels that have something to show. Where some have the first quantity, the
 * second alone does not earn a panel. */
static GPtrArray *select_points(const study *from, const curve_figure *spec, key_set panel_keys) {
    g_autoptr(GPtrArray) applying = points_where(from->points, spec->applies);
    g_autoptr(GPtrArray) placed = g_ptr_array_new();
    for (guint i = 0; i < applying->len; i++)
        if (POINT_AT(applying, i)->key[spec->along] != AUTOMATIC &&
            is_compared(POINT_AT(applying, i)))
            g_ptr_array_add(placed, POINT_AT(applying, i));
    g_autoptr(GPtrArray) swept = points_swept_along(placed, KEY(spec->along));
    const quantity *leading = spec->quantities;
    if (!has_values(swept, leading->metric) && leading[1].metric)
        leading++;
    g_autoptr(GPtrArray) panels = group_points(swept, panel_keys);
    GPtrArray *kept = g_ptr_array_new();
    for (guint i = 0; i < panels->len; i++)
        if (has_values(GROUP_AT(panels, i), leading->metric) || has_problems(GROUP_AT(panels, i)))
            g_ptr_array_extend(kept, GROUP_AT(panels, i), NULL, NULL);
    return kept;
}

static void add_curve(chart *figure, int panel, const GPtrArray *curve, axis_id along,
                      const quantity *shown, key_set label_keys) {
    const study_point *first = POINT_AT(curve, 0);
    if (!has_values(curve, shown->metric) && cell_has_times(first->cell) && !has_problems(curve))
        return;
    /* Where the routes are compared, the default one is named as well. */
    const char *label = describe(first, label_keys);
    if (label_keys & KEY(AXIS_JIT) && first->cell->axes.jit == WE_JIT_NVJITLINK)
        label = chart_text(figure, "%s, %s", label, route_title(WE_JIT_NVJITLINK));
    if (shown->name)
        label = chart_text(figure, "%s%s %s", label, shown->colour ? "" : ",", shown->name);
    int colour = shown->colour ? shown->colour - 1 : (int)first->key[AXIS_EVALUATOR];
    if (label_keys & KEY(AXIS_JIT) && first->key[AXIS_JIT] == WE_JIT_DRIVER && !shown->colour)
        colour = COLOUR_GUIDE;
    int series = chart_add_series(figure, label, colour, SERIES_CURVE);
    for (guint i = 0; i < curve->len; i++) {
        const study_point *point = POINT_AT(curve, i);
        estimate y = shown->metric(point);
        const char *note = isnan(y.value)   ? reason_for_no_result(point)
                           : isinf(y.value) ? "never"
                                            : NULL;
        chart_add_mark(figure, (chart_mark){panel, series, (double)point->key[along], y, note});
    }
}

static void add_figure(const study *from, const curve_figure *spec, GPtrArray *charts) {
    chart *figure = start_figure(charts, spec->name, LAYOUT_CURVES, spec->caption, spec->needs);
    figure->x = x_axes[spec->along];
    figure->y = spec->y;
    key_set others = ALL_KEYS & ~KEY(spec->along) & ~KEY(AXIS_STEPS);
    key_set panel_keys = others & ~METHOD_KEYS;
    g_autoptr(GPtrArray) points = select_points(from, spec, panel_keys);
    key_set varying = state_conditions(from, figure, points, KEY(AXIS_EVALUATOR));

    figure->conditions =
        chart_text(figure, "%s%s", figure->conditions, describe_rivals(points, spec->rivals));

    g_autoptr(GPtrArray) methods = group_points(points, others & METHOD_KEYS);
    const quantity *first = &spec->quantities[0], *second = &spec->quantities[1];
    if (methods->len > MOST_METHODS)
        panel_keys = others & ~KEY(AXIS_EVALUATOR);
    /* Two quantities of every method would hide each other in one panel. Either each method gets
     * its own panel or, where they are set against rivals, only the usual ones get the second. */
    if (second->metric && !spec->rivals)
        panel_keys = others;
    key_set label_keys = (varying & others & ~panel_keys) | KEY(AXIS_EVALUATOR);
    g_autoptr(GPtrArray) panels = group_points(points, panel_keys);
    for (guint i = 0; i < panels->len; i++) {
        const GPtrArray *members = GROUP_AT(panels, i);
        int panel =
            chart_add_panel(figure, describe(POINT_AT(members, 0), varying & panel_keys), 0);
        g_autoptr(GPtrArray) curves = group_points(members, others);
        for (guint at = 0; at < curves->len; at++) {
            const GPtrArray *curve = GROUP_AT(curves, at);
            add_curve(figure, panel, curve, spec->along, first, label_keys);
            if (second->metric &&
                (!spec->rivals || POINT_AT(curve, 0)->usual || !has_values(curve, first->metric)))
                add_curve(figure, panel, curve, spec->along, second, label_keys);
        }
    }
}

void add_curve_figures(const study *from, GPtrArray *charts) {
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        add_figure(from, &figures[i], charts);
}
