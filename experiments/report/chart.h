/* A figure as data: marks, each in a panel and a series. chart_page.h turns it into gnuplot. */
#ifndef REPORT_CHART_H
#define REPORT_CHART_H

#include "statistics/estimate.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Each is drawn by the script of its name in plots/scripts. */
typedef enum {
    LAYOUT_CURVES, /* a grid of panels that share their axes */
    LAYOUT_MAP,    /* the same, with a tile for each mark */
    LAYOUT_BARS,   /* named rows of bars or dots, at the marks' x; each panel is a column */
    LAYOUT_STACKS  /* the same, with each mark a segment from y.low to y.high */
} chart_layout;

typedef enum {
    SCALE_LINEAR, /* from zero */
    SCALE_LOG,
    SCALE_RATIO,  /* logarithmic, with a rule at 1 */
    SCALE_COUNT,  /* logarithmic, labelled 10³ */
    SCALE_SECONDS /* logarithmic, labelled 10 ms */
} chart_scale;

typedef struct {
    const char *label;
    chart_scale scale;
    double limit;  /* the most that the quantity can be, such as 100 percent; 0 if there is none */
    bool has_band; /* of 20% on either side of a ratio of 1 */
    double min, max; /* the range, if max > min; otherwise it is fitted to the values */
} chart_axis;

typedef enum {
    SERIES_CURVE,  /* markers, joined by a line */
    SERIES_POINTS, /* markers alone */
    SERIES_LINE,
    SERIES_LIMIT, /* a ceiling, which is all that dashes ever mean */
    SERIES_FILL,
    SERIES_TINT
} series_kind;

/* style.gp's colours are those of the built-in evaluators, that of guides, and then others. */
enum { COLOUR_GUIDE = 3, COLOUR_FIRST_OTHER, OTHER_COLOURS = 8 };

typedef struct {
    const char *label;
    int colour; /* in stacks, the phase */
    series_kind kind;
} chart_series;

typedef struct {
    const char *label;
    bool heading;
} chart_row;

typedef struct {
    int panel, series;
    double x;
    estimate y;       /* NaN where there is no result; the note then says why */
    const char *note; /* the program's own words, without commas; or NULL */
} chart_mark;

typedef struct {
    const char *name;
    chart_layout layout;
    chart_axis x, y;
    int columns;            /* of panels; 0 leaves it to the page */
    bool cuts_intervals;    /* its axes do; chart_script finds that out */
    GString *caption;       /* what the figure shows and how it was computed */
    const char *conditions; /* what all marks share */
    const char *needs;      /* what a results file must hold for it to be drawn */
    /* A panel is a chart_axis. In a column of rows it is the axis of the values; in a grid only its
     * label counts, as the title. */
    GArray *panels;
    GArray *series, *rows, *marks;
    GStringChunk *strings;
} chart;

#define PANEL_AT(self, index) (&g_array_index((self)->panels, chart_axis, index))
#define SERIES_AT(self, index) (&g_array_index((self)->series, chart_series, index))
#define ROW_AT(self, index) (&g_array_index((self)->rows, chart_row, index))
#define MARK_AT(self, index) (&g_array_index((self)->marks, chart_mark, index))

chart *chart_new(const char *name, chart_layout layout);
void chart_free(chart *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(chart, chart_free)

/* A text that lasts as long as the chart. The functions below copy theirs. */
const char *chart_text(chart *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Each returns an index. A series that the chart already has is not added again. */
int chart_add_panel(chart *self, const char *title);
int chart_add_column(chart *self, chart_axis axis);
int chart_add_series(chart *self, const char *label, int colour, series_kind kind);
int chart_add_row(chart *self, const char *label, bool heading);

/* A curve joins its marks in the order in which they are added. */
void chart_add_mark(chart *self, chart_mark mark);

bool chart_has_rows(const chart *self);

/* The lines of text that a row takes: more than one if many series stand in it. */
double chart_row_lines(const chart *self);

/* Whether any mark is a result. */
bool chart_has_results(const chart *self);

/* From an evaluator's number. Series that share a colour differ in shade and marker. */
int evaluator_colour(int64_t evaluator);

/* A value without an interval. */
estimate exactly(double value);

#endif
