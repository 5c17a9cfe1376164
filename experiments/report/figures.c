#include "report/figures.h"

#include "report/wording.h"

#include <math.h>

chart *start_figure(GPtrArray *charts, const char *name, chart_layout layout, const char *caption,
                    const char *needs) {
    chart *figure = chart_new(name, layout);
    g_string_assign(figure->caption, caption);
    figure->needs = needs;
    g_ptr_array_add(charts, figure);
    return figure;
}

key_set state_conditions(const study *from, chart *figure, const GPtrArray *points, key_set shown) {
    key_set varying = varying_keys(points) | shown | (from->sources > 1 ? KEY(KEY_SOURCE) : 0);
    if (points->len == 0)
        return varying;
    figure->conditions = describe_conditions(POINT_AT(points, 0), varying);
    if (from->sources == 2)
        figure->columns = 2;
    return varying & ~KEY(AXIS_STEPS);
}

chart_axis quantity_axis(const selection *chosen, const quantity *shown) {
    const metric *drawn = &shown->metric;
    /* Tics of time carry their own units. */
    const char *unit = drawn->scale == SCALE_SECONDS ? NULL : drawn->unit;
    chart_axis axis = {selection_title(chosen, shown, unit), drawn->scale, .limit = drawn->limit};
    if (!isnan(chosen->view->range[0]) && drawn->name == chosen->view->quantities[0].metric.name) {
        axis.min = chosen->view->range[0];
        axis.max = chosen->view->range[1];
    }
    return axis;
}

numeral quantity_label(const quantity *shown, double value) {
    const metric *drawn = &shown->metric;
    if (drawn->scale == SCALE_SECONDS && isfinite(value))
        return spell_seconds(value);
    if (drawn->is_count || drawn->limit > 10)
        return fixed(value, !drawn->is_count && value < 10 && value > 0);
    return drawn->scale == SCALE_RATIO && value > 0.1 && value < 1 ? fixed(value, 2)
                                                                   : significant(value, 3);
}

int point_colour(const study_point *point) {
    return evaluator_colour(point->key[AXIS_EVALUATOR]);
}

int add_point_series(chart *figure, const char *label, const study_point *point, key_set keys,
                     series_kind kind) {
    int next = COLOUR_FIRST_OTHER + (int)figure->series->len % OTHER_COLOURS;
    return chart_add_series(figure, label, keys & KEY(AXIS_EVALUATOR) ? point_colour(point) : next,
                            kind);
}

/* The default mix is named only where mixes are what is compared. */
static const char *row_label(const study_point *point, row_plan plan) {
    const char *label = describe(point, plan.varying & plan.in_rows);
    if (plan.compared & KEY(AXIS_MIX) && point->key[AXIS_MIX] == 0 && point->cell->axes.mix)
        return interned("%s%s%s", describe_in_force(point, KEY(AXIS_MIX)), *label ? ", " : "",
                        label);
    return *label ? label : "defaults";
}

void add_point_rows(chart *figure, const GPtrArray *points, row_plan plan, row_filler *fill,
                    const void *context) {
    key_set in_headings = plan.varying & ~plan.in_rows & ~plan.in_series;
    g_autoptr(GPtrArray) groups = group_points_as_met(points, in_headings);
    for (guint i = 0; i < groups->len; i++) {
        const char *heading = describe(POINT_AT(GROUP_AT(groups, i), 0), in_headings);
        if (*heading)
            chart_add_row(figure, heading, true);
        g_autoptr(GPtrArray) ordered =
            sorted_points(GROUP_AT(groups, i), ALL_KEYS & ~plan.in_series & ~plan.compared);
        int row = 0;
        for (guint at = 0; at < ordered->len; at++) {
            const study_point *point = POINT_AT(ordered, at);
            if (at == 0 || differing_keys(point, POINT_AT(ordered, at - 1)) & ~plan.in_series)
                row = chart_add_row(figure, row_label(point, plan), false);
            fill(figure, point, row, context);
        }
    }
}

/* On a wider axis of ratios, the band would be a hairline. */
static void add_band(chart *figure) {
    chart_axis *axis = chart_has_rows(figure) ? PANEL_AT(figure, 0) : &figure->y;
    double least = 1, most = 1;
    for (guint i = 0; i < figure->marks->len; i++) {
        if (!chart_has_rows(figure) || MARK_AT(figure, i)->panel == 0) {
            least = fmin(least, MARK_AT(figure, i)->y.value);
            most = fmax(most, MARK_AT(figure, i)->y.value);
        }
    }
    axis->has_band = axis->scale == SCALE_RATIO && most / least < 50;
    if (axis->has_band)
        g_string_append(figure->caption, " Inside the grey band, neither is 20% faster.");
}

void add_described_figure(const study *from, const view *described, GPtrArray *charts) {
    static drawer *const drawers[] = {[DRAW_CURVES] = draw_curves,
                                      [DRAW_BARS] = draw_bars,
                                      [DRAW_DOTS] = draw_dots,
                                      [DRAW_ABLATION] = draw_ablations};
    bool has_rows = described->draw != DRAW_CURVES;
    chart *figure = start_figure(charts, described->name, has_rows ? LAYOUT_BARS : LAYOUT_CURVES,
                                 "", described->needs);
    g_autoptr(selection) chosen = selection_new(from, described, MAX(described->at, ROWS_ALL));
    if (chosen->quantity_count == 0)
        return;
    g_string_assign(figure->caption, selection_caption(chosen, "Whiskers"));
    figure->conditions = selection_conditions(chosen);
    for (int i = 0; has_rows && i < chosen->quantity_count; i++)
        chart_add_column(figure, quantity_axis(chosen, &chosen->quantities[i]));
    drawers[described->draw](figure, chosen);
    add_band(figure);
}
