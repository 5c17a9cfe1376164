/* Ranges are worked out in drawing space, which on a logarithmic axis is the logarithm. */
#include "report/chart_axis.h"

#include "report/digits.h"
#include "report/escape.h"

#include <math.h>

enum { MOST_TICS = 7 };

#define VALUE_AT(values, index) g_array_index(values, double, index)

static double to_drawing(const chart_axis *axis, double value) {
    return axis->scale == SCALE_LINEAR ? value : log10(value);
}

static double from_drawing(const chart_axis *axis, double place) {
    return axis->scale == SCALE_LINEAR ? place : pow(10, place);
}

static int compare_doubles(const void *a, const void *b) {
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static void keep_distinct(const chart_axis *axis, GArray *values) {
    guint kept = 0;
    for (guint i = 0; i < values->len; i++)
        if (isfinite(to_drawing(axis, VALUE_AT(values, i))))
            VALUE_AT(values, kept++) = VALUE_AT(values, i);
    g_array_set_size(values, kept);
    g_array_sort(values, compare_doubles);
    kept = 0;
    for (guint i = 0; i < values->len; i++)
        if (i == 0 || VALUE_AT(values, i) != VALUE_AT(values, kept - 1))
            VALUE_AT(values, kept++) = VALUE_AT(values, i);
    g_array_set_size(values, kept);
}

static numeral tic_label(const chart_axis *axis, double value) {
    if (axis->scale == SCALE_SECONDS)
        return spell_seconds(value);
    if (axis->scale == SCALE_COUNT || value >= 1e6)
        return spell_count(value);
    numeral label;
    g_snprintf(label.text, sizeof label.text, "%g", value);
    return label;
}

/* `character` is its width in drawing space. */
static bool labels_fit(const chart_axis *axis, const GArray *values, double character) {
    for (guint i = 1; i < values->len; i++) {
        double before = VALUE_AT(values, i - 1), after = VALUE_AT(values, i);
        glong characters = g_utf8_strlen(tic_label(axis, before).text, -1) +
                           g_utf8_strlen(tic_label(axis, after).text, -1);
        if (to_drawing(axis, after) - to_drawing(axis, before) <
            character * ((double)characters / 2 + 1))
            return false;
    }
    return true;
}

static void add_linear_tics(GArray *tics, double limit, double top) {
    static const double factors[] = {1, 2, 5, 10};
    double step = limit / 4;
    for (size_t i = 0; i < G_N_ELEMENTS(factors) && step * MOST_TICS <= top; i++)
        step = factors[i] * pow(10, floor(log10(top / MOST_TICS)));
    for (int i = 0; i * step <= top; i++)
        g_array_append_vals(tics, &(double){i * step}, 1);
}

/* From the finest pattern that the range calls for to the first whose labels fit. */
static void add_logarithmic_tics(GArray *tics, const chart_axis *axis, double bottom, double top,
                                 double character) {
    static const double patterns[][3] = {{1, 2, 5}, {1, 3}, {1}};
    double decades = top - bottom;
    int level = decades < 1.8 ? 0 : decades < 3 ? 1 : 1 + (int)ceil(decades / MOST_TICS);
    do {
        g_array_set_size(tics, 0);
        for (int decade = (int)floor(bottom); decade <= top; decade++) {
            for (int i = 0; i < 3 - MIN(level, 2); i++) {
                double value = patterns[MIN(level, 2)][i] * pow(10, decade);
                if (decade % MAX(level - 1, 1) == 0 && log10(value) >= bottom &&
                    log10(value) <= top)
                    g_array_append_val(tics, value);
            }
        }
        level++;
    } while (!labels_fit(axis, tics, character));
}

static void append_variables(GString *script, char name, const chart_axis *axis, bool ordinal,
                             double min, double max, const GArray *tics) {
    g_autofree char *label = escape_gnuplot(axis->label);
    g_string_append_printf(script, "%c_label = %s\n", name, label);
    g_string_append_printf(script, "%c_log = %d; %c_min = %.4e; %c_max = %.4e; %c_guide = %g\n",
                           name, !ordinal && axis->scale != SCALE_LINEAR, name, min, name, max,
                           name, axis->guide);
    g_string_append_printf(script, "array %c_tic[%u] = [", name, tics->len);
    for (guint i = 0; i < tics->len; i++)
        g_string_append_printf(script, "%s%g", i ? ", " : "", ordinal ? i + 1 : VALUE_AT(tics, i));
    g_string_append_printf(script, "]\narray %c_tic_label[%u] = [", name, tics->len);
    for (guint i = 0; i < tics->len; i++)
        g_string_append_printf(script, "%s\"%s\"", i ? ", " : "",
                               tic_label(axis, VALUE_AT(tics, i)).text);
    g_string_append(script, "]\n");
}

void append_axis(GString *script, char name, const chart_axis *axis, GArray *values, axis_fit fit) {
    if (axis->guide > 0)
        g_array_append_val(values, axis->guide);
    keep_distinct(axis, values);
    if (values->len == 0)
        g_array_append_vals(values, &(double){1}, 1);
    double bottom = to_drawing(axis, VALUE_AT(values, 0));
    double top = to_drawing(axis, VALUE_AT(values, values->len - 1));
    if (axis->scale == SCALE_LINEAR) {
        bottom = 0;
        top = MAX(MAX(top, axis->limit), 1e-9);
    } else if (!fit.tics_at_values || top == bottom) {
        /* A range under a decade would make small differences look large. */
        double lacking = MAX(1 - (top - bottom), 0);
        bottom -= lacking / 2;
        top += lacking / 2;
    }
    double span = top - bottom;
    double min = bottom - span * (fit.below + (axis->scale == SCALE_LINEAR ? 0 : 0.07));
    double max = top + span * (fit.above + 0.07);

    g_autoptr(GArray) tics = g_array_new(FALSE, FALSE, sizeof(double));
    if (fit.tics_at_values && labels_fit(axis, values, fit.character * (max - min)))
        g_array_append_vals(tics, values->data, values->len);
    else if (axis->scale == SCALE_LINEAR)
        add_linear_tics(tics, axis->limit, top * 1.07);
    else
        add_logarithmic_tics(tics, axis, bottom - span * 0.07, top + span * 0.07,
                             fit.character * (max - min));
    append_variables(script, name, axis, false, from_drawing(axis, min), from_drawing(axis, max),
                     tics);
}

void append_ordinal_axis(GString *script, char name, const chart_axis *axis, GArray *values) {
    keep_distinct(axis, values);
    append_variables(script, name, axis, true, 0.5, values->len + 0.5, values);
}
