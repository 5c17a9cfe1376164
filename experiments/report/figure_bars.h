/* What the figures of bars share. */
#ifndef REPORT_FIGURE_BARS_H
#define REPORT_FIGURE_BARS_H

#include "report/figures.h"
#include "report/metrics.h"

typedef struct {
    point_metric *metric; /* NULL ends a list */
    const char *title;
    double limit;
} bar_column;

enum { MOST_COLUMNS = 3 };

extern const bar_column THROUGHPUT_COLUMN, FIRST_CALL_COLUMN;

#define WHISKERS " Whiskers are 95% confidence intervals over rounds."

/* Adds the columns that have values, and copies them to `kept`. */
void add_columns(chart *figure, const GPtrArray *points, const bar_column *wanted,
                 bar_column kept[static MOST_COLUMNS + 1]);

/* Its context is the list of columns. */
row_filler fill_bars;

#endif
