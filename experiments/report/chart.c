#include "report/chart.h"

#include <math.h>

chart *chart_new(const char *name, chart_layout layout) {
    chart *self = g_new(chart, 1);
    *self = (chart){.name = name,
                    .layout = layout,
                    .caption = g_string_new(NULL),
                    .conditions = "",
                    .panels = g_array_new(FALSE, FALSE, sizeof(chart_axis)),
                    .series = g_array_new(FALSE, FALSE, sizeof(chart_series)),
                    .rows = g_array_new(FALSE, FALSE, sizeof(chart_row)),
                    .marks = g_array_new(FALSE, FALSE, sizeof(chart_mark)),
                    .strings = g_string_chunk_new(1024)};
    return self;
}

void chart_free(chart *self) {
    g_string_free(self->caption, TRUE);
    g_array_unref(self->panels);
    g_array_unref(self->series);
    g_array_unref(self->rows);
    g_array_unref(self->marks);
    g_string_chunk_free(self->strings);
    g_free(self);
}

/* Equal texts get the same address. */
static const char *keep(chart *self, const char *text) {
    return text ? g_string_chunk_insert_const(self->strings, text) : NULL;
}

const char *chart_text(chart *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return keep(self, text);
}

int chart_add_column(chart *self, chart_axis axis) {
    axis.label = keep(self, axis.label);
    return (int)g_array_append_val(self->panels, axis)->len - 1;
}

int chart_add_panel(chart *self, const char *title) {
    return chart_add_column(self, (chart_axis){.label = title});
}

int chart_add_series(chart *self, const char *label, int colour, series_kind kind) {
    chart_series series = {keep(self, label), colour, kind};
    for (guint i = 0; i < self->series->len; i++)
        if (SERIES_AT(self, i)->label == series.label)
            return (int)i;
    return (int)g_array_append_val(self->series, series)->len - 1;
}

int chart_add_row(chart *self, const char *label, bool heading) {
    chart_row row = {keep(self, label), heading};
    return (int)g_array_append_val(self->rows, row)->len - 1;
}

void chart_add_mark(chart *self, chart_mark mark) {
    mark.note = keep(self, mark.note);
    g_array_append_val(self->marks, mark);
}

bool chart_has_rows(const chart *self) {
    return self->layout == LAYOUT_BARS || self->layout == LAYOUT_STACKS;
}

double chart_row_lines(const chart *self) {
    int dots = 0;
    for (guint i = 0; i < self->series->len; i++)
        dots += SERIES_AT(self, i)->kind == SERIES_POINTS;
    return dots > 1 ? 0.6 + 0.25 * dots : 1;
}

int evaluator_colour(int64_t evaluator) {
    return evaluator < COLOUR_GUIDE
               ? (int)evaluator
               : COLOUR_FIRST_OTHER + (int)(evaluator - COLOUR_GUIDE) % OTHER_COLOURS;
}

bool chart_has_results(const chart *self) {
    for (guint i = 0; i < self->marks->len; i++)
        if (!isnan(MARK_AT(self, i)->y.value))
            return true;
    return false;
}

estimate exactly(double value) {
    return (estimate){value, NAN, NAN};
}
