/* Cells that differ in a choice rather than a number: named rows, and a column for each quantity.
 * With bars each cell has a row. With dots, the series of one job share it. */
#include "report/figures.h"
#include "report/wording.h"

#include <math.h>

static void add_marks(chart *figure, const selection *chosen, const study_point *point, int row,
                      int series, bool labelled) {
    for (int panel = 0; panel < chosen->quantity_count; panel++) {
        const quantity *shown = &chosen->quantities[panel];
        estimate y = selection_value(chosen, shown, point);
        numeral label = quantity_label(shown, y.value);
        const char *note = has_problem(point) ? reason_for_no_result(point)
                           : isinf(y.value)   ? "never"
                           : labelled         ? label.text
                                              : NULL;
        chart_add_mark(figure, (chart_mark){panel, series, row, y, note});
    }
}

void fill_bars(chart *figure, const study_point *point, int row, const void *context) {
    int series = chart_add_series(figure, describe(point, KEY(AXIS_EVALUATOR)), point_colour(point),
                                  SERIES_FILL);
    add_marks(figure, context, point, row, series, true);
}

void draw_bars(chart *figure, const selection *chosen) {
    const view *described = chosen->view;
    /* Tunings are compared within an evaluator, and anything else across evaluators. */
    key_set in_rows = described->x | TUNING_KEYS | KEY(KEY_SOURCE) |
                      (described->x & TUNING_KEYS ? 0 : KEY(AXIS_EVALUATOR));
    if (described->has_panels)
        in_rows = ALL_KEYS & ~described->panels;
    add_point_rows(figure, chosen->points,
                   (row_plan){chosen->varying, in_rows, .compared = described->x}, fill_bars,
                   chosen);
}

typedef struct {
    const selection *chosen;
    key_set in_series;
    bool is_alone; /* there is one series, so its values have room */
} dot_context;

static void fill_dots(chart *figure, const study_point *point, int row, const void *context) {
    const dot_context *dots = context;
    const char *label = describe(point, dots->chosen->varying & dots->in_series);
    int series = add_point_series(figure, label, point, dots->in_series, SERIES_POINTS);
    add_marks(figure, dots->chosen, point, row, series, dots->is_alone);
}

void draw_dots(chart *figure, const selection *chosen) {
    const view *described = chosen->view;
    key_set in_series = described->has_series
                            ? described->series
                            : (METHOD_KEYS | KEY(KEY_SOURCE)) & ~described->x & ~described->panels;
    key_set in_rows = described->x            ? described->x
                      : described->has_panels ? ALL_KEYS & ~described->panels
                                              : SET_KEYS;
    dot_context context = {chosen, in_series, !(varying_keys(chosen->points) & in_series)};
    key_set varying = chosen->varying;
    if (!(varying & in_rows & ~in_series)) { /* a row needs a name */
        in_rows = ALL_KEYS & ~described->panels;
        varying |= KEY(AXIS_SET);
    }
    add_point_rows(figure, chosen->points,
                   (row_plan){varying, in_rows & ~in_series, .in_series = in_series}, fill_dots,
                   &context);
}
