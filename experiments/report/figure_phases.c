/* Where the time goes. Times span many decades, so each bar shows shares and states its total. */
#include "report/digits.h"
#include "report/figures.h"
#include "report/wording.h"
#include "support/names.h"

#include <math.h>

static void fill_stack(chart *figure, const study_point *point, int row, const void *context) {
    sample_kind kind = *(const sample_kind *)context;
    double seconds[WE_PHASE_COUNT + 1], sum = 0;
    for (int phase = 0; phase <= WE_PHASE_COUNT; phase++) {
        time_id time = phase < WE_PHASE_COUNT ? TIME_PHASE + phase : TIME_OTHER;
        seconds[phase] = cell_time(point->cell, kind, time).value;
        sum += seconds[phase];
    }
    int other = chart_add_series(figure, "other", WE_PHASE_COUNT, SERIES_FILL);
    if (!(sum > 0)) {
        chart_add_mark(figure,
                       (chart_mark){0, other, row, exactly(NAN), reason_for_no_result(point)});
        return;
    }
    double start = 0;
    for (int phase = 0; phase <= WE_PHASE_COUNT; phase++) {
        double share = 100 * seconds[phase] / sum;
        estimate segment = {share, start, start + share};
        start += share;
        if (phase == WE_PHASE_COUNT) {
            numeral total = spell_seconds(point->time[kind].value);
            chart_add_mark(figure, (chart_mark){0, other, row, segment, total.text});
        } else if (share > 0) {
            int series = chart_add_series(figure, phase_names[phase], phase, SERIES_FILL);
            chart_add_mark(figure, (chart_mark){0, series, row, segment, NULL});
        }
    }
}

/* A bar that is nearly all one phase says nothing, nor does one of an evaluator without phases. */
static bool is_divided(const study_point *point, sample_kind kind, double most) {
    double wall = point->time[kind].value;
    bool divided = cell_time(point->cell, kind, TIME_OTHER).value < 0.999 * wall;
    for (int phase = 0; phase < WE_PHASE_COUNT; phase++)
        divided &= cell_time(point->cell, kind, TIME_PHASE + phase).value <= most * wall;
    return divided;
}

static bool has_first_phases(const study_point *point) {
    return is_divided(point, SAMPLE_FIRST, INFINITY) || (has_problem(point) && was_tried(point));
}

static bool has_steady_phases(const study_point *point) {
    return is_divided(point, SAMPLE_STEADY, 0.9);
}

/* Of a sweep over size, mix or precision, the first value stands for the others. */
static GPtrArray *main_points(const study *from) {
    key_set passed_over = KEY(AXIS_SIZE) | KEY(AXIS_MIX) | KEY(AXIS_PRECISION);
    g_autoptr(GPtrArray) usual = points_where(from->points, is_representative);
    g_autoptr(GPtrArray) groups = group_points(usual, ALL_KEYS & ~passed_over & ~KEY(AXIS_STEPS));
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    for (guint i = 0; i < groups->len; i++)
        g_ptr_array_add(kept, POINT_AT(GROUP_AT(groups, i), 0));
    return points_at_extreme_rows(kept, true);
}

static void add_stacks(const study *from, chart *figure, const char *label, point_test *is_shown,
                       sample_kind kind) {
    g_autoptr(GPtrArray) main = main_points(from);
    g_autoptr(GPtrArray) points = points_where(main, is_shown);
    chart_add_column(figure, (chart_axis){.label = label, .max = 100, .limit = 100});
    key_set varying = state_conditions(from, figure, points, KEY(AXIS_EVALUATOR));
    add_point_rows(figure, points, (row_plan){varying, .in_rows = METHOD_KEYS | KEY(KEY_SOURCE)},
                   fill_stack, &kind);
}

#define METHOD                                                                                     \
    " The total stands beside each bar. Phases that overlap share the time equally; on the CPU "   \
    "the upload is a copy of the data and the kernel is the evaluation."

void add_phase_figures(const study *from, GPtrArray *charts) {
    add_stacks(
        from,
        start_figure(charts, "phases-first", LAYOUT_STACKS,
                     "Where the time of the first call goes, at the smallest and largest N." METHOD,
                     "a timed cell with phases"),
        "Share of the first call (%)", has_first_phases, SAMPLE_FIRST);
    add_stacks(from,
               start_figure(charts, "phases-steady", LAYOUT_STACKS,
                            "Where the time of a steady evaluation goes. Cells that spend over 90% "
                            "of it in one phase are left out." METHOD,
                            "a cell whose steady evaluation has no phase of over 90%"),
               "Share of one evaluation (%)", has_steady_phases, SAMPLE_STEADY);
}
