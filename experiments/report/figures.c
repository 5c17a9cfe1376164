#include "report/figures.h"

#include "report/wording.h"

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

GPtrArray *main_points(const study *from) {
    key_set own_figures = KEY(AXIS_SIZE) | KEY(AXIS_MIX) | KEY(AXIS_PRECISION);
    g_autoptr(GPtrArray) usual = points_where(from->points, is_representative);

    g_autoptr(GPtrArray) groups = group_points(usual, ALL_KEYS & ~own_figures & ~KEY(AXIS_STEPS));
    GPtrArray *kept = g_ptr_array_new();
    for (guint i = 0; i < groups->len; i++)
        g_ptr_array_add(kept, POINT_AT(GROUP_AT(groups, i), 0));

    return kept;
}

void add_point_rows(const study *from, chart *figure, const GPtrArray *points, key_set along,
                    row_filler *fill, const void *context) {
    key_set varying =
        state_conditions(from, figure, points, KEY(AXIS_EVALUATOR) | (along & ~TUNING_KEYS));
    key_set in_rows = (along & TUNING_KEYS ? TUNING_KEYS : METHOD_KEYS | along) | KEY(KEY_SOURCE);
    key_set in_headings = ALL_KEYS & ~KEY(AXIS_STEPS) & ~in_rows;
    g_autoptr(GPtrArray) groups = group_points(points, in_headings | KEY(AXIS_EVALUATOR));
    for (guint i = 0; i < groups->len; i++) {
        const GPtrArray *group = GROUP_AT(groups, i);
        const study_point *first = POINT_AT(group, 0);
        bool opens =
            i == 0 || differing_keys(first, POINT_AT(GROUP_AT(groups, i - 1), 0)) & in_headings;
        if (opens && varying & in_headings)
            chart_add_row(figure, describe(first, varying & in_headings), true);
        for (guint at = 0; at < group->len; at++) {
            const study_point *point = POINT_AT(group, at);
            const char *label = describe(point, varying & in_rows);
            fill(figure, point, chart_add_row(figure, *label ? label : "defaults", false), context);
        }
    }
}
