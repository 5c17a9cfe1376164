/* A figure or a table as a description gives it: which cells, which quantities, and how they are
 * arranged. The built-in ones and the users' are read from the same format (docs/reports.md). */
#ifndef REPORT_VIEW_H
#define REPORT_VIEW_H

#include "report/metrics.h"

typedef enum { DRAW_CURVES, DRAW_BARS, DRAW_DOTS, DRAW_ABLATION } view_drawing;
typedef enum { TUNINGS_LISTED, TUNINGS_USUAL, TUNINGS_OTHER, TUNINGS_ALL } view_tunings;
typedef enum { ROWS_ALL, ROWS_LARGEST, ROWS_EXTREME } view_rows;

enum { MOST_QUANTITIES = 8, MOST_BAR_COLUMNS = 4 };

typedef struct {
    metric metric;
    const char *baseline; /* of a ratio; NULL for that of the report */
    const char *label;    /* NULL for the metric's title */
} quantity;

/* Texts are interned. */
typedef struct {
    const char *name, *caption;
    const char *needs; /* what a results file must hold for it */
    const char *label; /* of the y axis of curves, or NULL */
    bool is_table;
    int64_t draw;
    int64_t by_quality; /* curves of fits run along their quality, and `x` labels their points */
    quantity quantities[MOST_QUANTITIES];
    int quantity_count;

    /* The cells */
    GArray *filters;  /* as filters_parse makes them */
    GPtrArray *files; /* sources; empty for all */
    int64_t tunings;
    int64_t at;    /* view_rows, or ABSENT for all that a page holds */
    int64_t swept; /* only those that differ from another along `x` alone */
    int64_t mean;  /* over sets */
    bool with_fits;
    metric having; /* only evaluators that have it somewhere; without a name, all */

    /* The arrangement. A table's series are its columns, and its panels are its headings. */
    key_set x, series, panels;
    bool has_series, has_panels; /* given, rather than left to the defaults */
    double range[2];             /* of the values' axis; NaN to fit them */
} view;

#define VIEW_AT(views, index) ((const view *)g_ptr_array_index(views, index))

/* A list that frees its views. */
GPtrArray *views_new(void);

/* Adds the figures and tables of a YAML file. Each replaces one of its name from an earlier file.
 * In a user's file, an evaluator or a file that the study lacks is an error. */
bool views_read(GPtrArray *views, const char *path, bool is_users, const study *from,
                GError **error);

#endif
