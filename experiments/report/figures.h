/* The report's figures. Each function adds its charts to a list that frees them with chart_free,
 * empty ones too: a chart without results says in `needs` what the suite would have to measure. */
#ifndef REPORT_FIGURES_H
#define REPORT_FIGURES_H

#include "report/chart.h"
#include "report/digits.h"
#include "report/selection.h"

void add_described_figure(const study *from, const view *described, GPtrArray *charts);

/* The figures that no description gives. */
typedef void figure_maker(const study *from, GPtrArray *charts);
figure_maker add_phase_figures, add_jit_figures, add_winner_figure, add_roofline_figure;

/* ---- Shared by the makers ------------------------------------------------------------------- */

/* One for each view_drawing. The selection has points, and a chart of rows has its columns. */
typedef void drawer(chart *figure, const selection *chosen);
drawer draw_curves, draw_bars, draw_dots, draw_ablations;

chart *start_figure(GPtrArray *charts, const char *name, chart_layout layout, const char *caption,
                    const char *needs);

/* Notes what `points` share in the figure's footer, and returns the keys on which they vary.
 * `shown` are keys that the figure spells out even if they do not. */
key_set state_conditions(const study *from, chart *figure, const GPtrArray *points, key_set shown);

chart_axis quantity_axis(const selection *chosen, const quantity *shown);

/* A value as it stands beside its mark. */
numeral quantity_label(const quantity *shown, double value);

int point_colour(const study_point *point);

/* The series of a point, by its evaluator's colour if that is among `keys`, or else by the next. */
int add_point_series(chart *figure, const char *label, const study_point *point, key_set keys,
                     series_kind kind);

/* Which keys label the rows, and which tell apart the points that share a row. The rest of those
 * that vary make headings. Rows that differ only on `compared` stand together. */
typedef struct {
    key_set varying, in_rows, in_series, compared;
} row_plan;

/* Adds the rows, and calls `fill` for each point. */
typedef void row_filler(chart *figure, const study_point *point, int row, const void *context);
void add_point_rows(chart *figure, const GPtrArray *points, row_plan plan, row_filler *fill,
                    const void *context);

/* Its context is the selection. */
row_filler fill_bars;

#endif
