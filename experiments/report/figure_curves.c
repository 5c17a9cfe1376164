/* Quantities against one axis of the sweep. Unless the description says otherwise, each workload
 * has a panel, and in it each evaluator and tuning has a curve. */
#include "report/figures.h"
#include "report/wording.h"

#include <math.h>

/* With more evaluators and tunings than this, each tuning gets panels of its own. */
enum { MOST_METHODS = 8 };

typedef struct {
    chart *figure;
    const selection *chosen;
    int x;
    key_set in_series;
    int quantity_count;      /* of those that are drawn */
    const quantity *quality; /* of fits, which labels or places their points; or NULL */
} curve_plan;

/* An option that was left to the engine stands at the value in force. */
static double place_of(const study_point *point, int x) {
    return (double)(point->key[x] ? point->key[x] : axis_number(&point->cell->settings, x));
}

static int compare_places(const void *a, const void *b, void *x) {
    double left = place_of(*(study_point *const *)a, GPOINTER_TO_INT(x));
    double right = place_of(*(study_point *const *)b, GPOINTER_TO_INT(x));
    return (left > right) - (left < right);
}

/* In a figure about tuning, an option at its default is named by its value too. */
static const char *series_label(const curve_plan *plan, const GPtrArray *curve,
                                const quantity *shown) {
    const study_point *first = POINT_AT(curve, 0);
    key_set keys = plan->chosen->varying & plan->in_series;
    bool is_tuned = KEY(plan->x) & TUNING_KEYS;
    const char *label = is_tuned ? describe_in_force(first, keys) : describe(first, keys);
    if (is_tuned && curve->len == 1 && first->key[plan->x] == 0)
        label = interned("%s%sthe default", label, *label ? ": " : "");
    else if (is_tuned && keys & TUNING_KEYS & ~KEY(AXIS_JIT) && label != describe(first, keys) &&
             first->usual)
        label = interned("%s (default)", label);
    if (plan->quantity_count > 1)
        label = interned("%s%s%s", label, *label ? ", " : "",
                         selection_title(plan->chosen, shown, NULL));
    return label;
}

static int add_series(const curve_plan *plan, const GPtrArray *curve, const quantity *shown) {
    const study_point *first = POINT_AT(curve, 0);
    const char *label = series_label(plan, curve, shown);
    series_kind kind = shown->metric.is_ceiling ? SERIES_LIMIT : SERIES_CURVE;
    /* One evaluator against several rivals takes their colours. */
    const study_point *rival = rival_of(first, shown->baseline ? shown->baseline : first->baseline);
    if (rival && plan->quantity_count > 1 &&
        plan->chosen->quantities[0].baseline != plan->chosen->quantities[1].baseline)
        first = rival;
    return add_point_series(plan->figure, label, first, plan->in_series, kind);
}

static void show_quality(const curve_plan *plan, const study_point *point, chart_mark *mark) {
    const metric *quality = &plan->quality->metric;
    double value = selection_value(plan->chosen, plan->quality, point).value;
    if (plan->chosen->view->by_quality) {
        mark->note = interned("%.0f", mark->x);
        mark->x = value;
    } else if (!mark->note && !isnan(value)) {
        mark->note = interned("%s%s", quantity_label(plan->quality, value).text,
                              quality->unit ? quality->unit : "");
    }
}

static void add_curve(const curve_plan *plan, int panel, GPtrArray *curve, const quantity *shown) {
    if (!selection_has(plan->chosen, shown, curve) && !any_point(curve, has_problem) &&
        (!shown->metric.against || plan->quantity_count > 1))
        return;
    int series = add_series(plan, curve, shown);
    g_ptr_array_sort_with_data(curve, compare_places, GINT_TO_POINTER(plan->x));
    for (guint i = 0; i < curve->len; i++) {
        const study_point *point = POINT_AT(curve, i);
        estimate y = selection_value(plan->chosen, shown, point);
        chart_mark mark = {panel, series, place_of(point, plan->x), y,
                           isnan(y.value)   ? reason_for_no_result(point)
                           : isinf(y.value) ? "never"
                                            : NULL};
        if (plan->quality)
            show_quality(plan, point, &mark);
        if (!isnan(mark.x))
            chart_add_mark(plan->figure, mark);
    }
}

static key_set series_keys(const selection *chosen) {
    const view *described = chosen->view;
    key_set others = ALL_KEYS & ~described->x & ~KEY(KEY_BASELINE);
    if (described->has_series || described->has_panels)
        return others & (described->has_series ? described->series : ~described->panels);
    g_autoptr(GPtrArray) methods = group_points(chosen->points, others & METHOD_KEYS);
    return others & (methods->len > MOST_METHODS ? KEY(AXIS_EVALUATOR) : METHOD_KEYS);
}

/* The last quality is the one that every fit has. */
static void plan_axes(curve_plan *plan) {
    const selection *chosen = plan->chosen;
    const quantity *first = &chosen->quantities[0];
    chart *figure = plan->figure;
    while (!first->metric.quality && first[plan->quantity_count - 1].metric.quality) {
        plan->quality = &first[chosen->quantity_count - 1];
        plan->quantity_count--;
    }
    figure->x = (chart_axis){key_title(plan->x), .scale = SCALE_COUNT};
    figure->y = quantity_axis(chosen, first);
    if (plan->quantity_count > 1)
        figure->y.label = chosen->view->label ? chosen->view->label
                          : first->metric.unit && first->metric.scale != SCALE_SECONDS
                              ? first->metric.unit
                              : "";
    if (!plan->quality)
        return;
    chart_axis labels = quantity_axis(chosen, plan->quality);
    if (chosen->view->by_quality) {
        labels = figure->x;
        figure->x = quantity_axis(chosen, plan->quality);
    }
    g_string_append_printf(figure->caption, " Labels: %s.", labels.label);
}

void draw_curves(chart *figure, const selection *chosen) {
    const view *described = chosen->view;
    curve_plan plan = {figure, chosen, g_bit_nth_lsf(described->x, -1), series_keys(chosen),
                       .quantity_count = chosen->quantity_count};
    plan_axes(&plan);
    key_set in_panels = ALL_KEYS & ~described->x & ~plan.in_series;
    if (chosen->from->sources == 2 && in_panels & KEY(KEY_SOURCE))
        figure->columns = 2;
    g_autoptr(GPtrArray) panels = group_points(chosen->points, in_panels);
    for (guint i = 0; i < panels->len; i++) {
        const GPtrArray *members = GROUP_AT(panels, i);
        int panel =
            chart_add_panel(figure, describe(POINT_AT(members, 0), chosen->varying & in_panels));
        g_autoptr(GPtrArray) curves = group_points(members, plan.in_series);
        for (guint at = 0; at < curves->len; at++)
            for (int shown = 0; shown < plan.quantity_count; shown++)
                add_curve(&plan, panel, GROUP_AT(curves, at), &chosen->quantities[shown]);
    }
}
