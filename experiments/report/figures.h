/* The report's figures. Each function adds its charts to a list that frees them with chart_free,
 * empty ones too: a chart without results says in `needs` what the suite would have to measure. */
#ifndef REPORT_FIGURES_H
#define REPORT_FIGURES_H

#include "report/chart.h"
#include "report/study.h"

typedef void figure_maker(const study *from, GPtrArray *charts);

figure_maker add_curve_figures, add_bar_figures, add_ablation_figure, add_phase_figures,
    add_jit_figures, add_winner_figure, add_roofline_figure;

/* ---- Shared by the makers ------------------------------------------------------------------- */

chart *start_figure(GPtrArray *charts, const char *name, chart_layout layout, const char *caption,
                    const char *needs);

/* Notes what `points` share, in the figure's footer and caption, and returns the keys on which
 * they vary. `shown` are keys that the figure spells out even if they do not. */
key_set state_conditions(const study *from, chart *figure, const GPtrArray *points, key_set shown);

/* The usual cells, with only the first of each sweep over size, mix or precision, since those have
 * figures of their own. */
GPtrArray *main_points(const study *from);

/* Adds a row for each point, under a heading for each workload and N. `along` are keys that go
 * into the rows' labels rather than the headings. Calls `fill` for each row. */
typedef void row_filler(chart *figure, const study_point *point, int row, const void *context);
void add_point_rows(const study *from, chart *figure, const GPtrArray *points, key_set along,
                    row_filler *fill, const void *context);

#endif
