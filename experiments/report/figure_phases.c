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

#define METHOD                                                                                     \
    " The total stands beside each bar. Phases that overlap share the time equally; on the CPU "   \
    "the upload is a copy of the data and the kernel is the evaluation."

void add_phase_figures(const study *from, GPtrArray *charts) {
    g_autoptr(GPtrArray) main = main_points(from);
    g_autoptr(GPtrArray) points = points_at_extreme_rows(main, true);
    chart *first = start_figure(charts, "phases-first", LAYOUT_STACKS,
                                "Where the time of the first call goes." METHOD, "a timed cell");
    chart_add_panel(first, "Share of the first call (%)", 100);
    add_point_rows(from, first, points, 0, fill_stack, &(sample_kind){SAMPLE_FIRST});

    chart *steady = start_figure(charts, "phases-steady", LAYOUT_STACKS,
                                 "Where the time of a steady evaluation goes." METHOD,
                                 "a timed cell with `phases` on");
    chart_add_panel(steady, "Share of one evaluation (%)", 100);
    add_point_rows(from, steady, points, 0, fill_stack, &(sample_kind){SAMPLE_STEADY});
}
