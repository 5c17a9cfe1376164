/* Ranges are worked out in drawing space, which on a logarithmic axis is the logarithm. */
#include "report/chart_axis.h"

#include "report/digits.h"
#include "report/escape.h"

#include <math.h>

enum { MOST_TICS = 7, MOST_RATIO_TICS = 10 };

/* How far intervals may extend an axis beyond its values, as a share of those values' span. */
static const double INTERVAL_ROOM = 0.15;
static const double MARGIN = 0.05;

#define ESTIMATE_AT(values, index) g_array_index(values, estimate, index)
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

static GArray *distinct_values(const chart_axis *axis, const GArray *estimates) {
    GArray *values = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < estimates->len; i++)
        if (isfinite(to_drawing(axis, ESTIMATE_AT(estimates, i).value)))
            g_array_append_val(values, ESTIMATE_AT(estimates, i).value);
    g_array_sort(values, compare_doubles);
    guint kept = 0;
    for (guint i = 0; i < values->len; i++)
        if (i == 0 || VALUE_AT(values, i) != VALUE_AT(values, kept - 1))
            VALUE_AT(values, kept++) = VALUE_AT(values, i);
    return g_array_set_size(values, kept);
}

/* ---- Tics ----------------------------------------------------------------------------------- */

static numeral tic_label(const chart_axis *axis, double value) {
    if (axis->scale == SCALE_SECONDS)
        return spell_seconds(value);
    if (axis->scale == SCALE_COUNT || value >= 1e6)
        return spell_count(value);
    return spell_small(value);
}

/* The lengths of `fit` are in drawing space. */
static bool labels_fit(const chart_axis *axis, const GArray *values, axis_fit fit) {
    for (guint i = 1; i < values->len; i++) {
        double before = VALUE_AT(values, i - 1), after = VALUE_AT(values, i);
        glong characters = g_utf8_strlen(tic_label(axis, before).text, -1) +
                           g_utf8_strlen(tic_label(axis, after).text, -1);
        if (to_drawing(axis, after) - to_drawing(axis, before) <
            fit.line + fit.character * (0.55 * (double)characters + 1))
            return false;
    }
    return true;
}

/* Each level is coarser than the one before. */
static void add_linear_tics(GArray *tics, const chart_axis *axis, const double ends[2], int level) {
    static const double factors[] = {1, 2, 5};
    double step = factors[level % 3] *
                  pow(10, floor(log10((ends[1] - ends[0]) / MOST_TICS)) + floor(level / 3.0));
    if (axis->limit > 0 && ends[1] - ends[0] >= axis->limit / 2)
        step = axis->limit / 4 * pow(2, level);
    for (int64_t i = (int64_t)ceil(ends[0] / step); (double)i * step <= ends[1] * (1 + 1e-9); i++)
        g_array_append_vals(tics, &(double){(double)i * step}, 1);
}

static void add_logarithmic_tics(GArray *tics, const chart_axis *axis, const double ends[2],
                                 int level) {
    static const double patterns[][13] = {{1, 1.1, 1.2, 1.4, 1.6, 1.8, 2, 3, 5, 7, 8, 9},
                                          {1, 1.2, 1.5, 2, 3, 4, 6, 8},
                                          {1, 1.5, 2, 3, 5, 7},
                                          {1, 2, 5},
                                          {1, 3},
                                          {1}};
    enum { FIRST_PLAIN = 3, LAST = G_N_ELEMENTS(patterns) - 1 };
    level += axis->scale == SCALE_RATIO || ends[1] - ends[0] < 0.6 ? 0 : FIRST_PLAIN;
    for (int decade = (int)floor(ends[0]); decade <= ends[1]; decade++) {
        for (const double *factor = patterns[MIN(level, LAST)]; *factor; factor++) {
            double value = *factor * pow(10, decade);
            if (decade % MAX(level - LAST + 1, 1) == 0 && log10(value) >= ends[0] - 1e-9 &&
                log10(value) <= ends[1] + 1e-9)
                g_array_append_val(tics, value);
        }
    }
}

/* A label may stick out of the axis by a character and a half, which the gap between panels has. */
static void drop_protruding(GArray *tics, const chart_axis *axis, const double ends[2],
                            axis_fit fit) {
    for (guint i = tics->len; i-- > 0 && tics->len > 2;) {
        double place = to_drawing(axis, VALUE_AT(tics, i));
        double half = (double)g_utf8_strlen(tic_label(axis, VALUE_AT(tics, i)).text, -1) / 2;
        double reach = fit.character * (half - 1.5);
        if (reach > 0 &&
            (place - reach < ends[0] - fit.below || place + reach > ends[1] + fit.above))
            g_array_remove_index(tics, i);
    }
}

/* The finest that are few enough and whose labels fit. */
static void add_tics(GArray *tics, const chart_axis *axis, const double ends[2], axis_fit fit) {
    guint most = axis->scale == SCALE_RATIO ? MOST_RATIO_TICS : MOST_TICS + 1;
    int level = 0;
    do {
        g_array_set_size(tics, 0);
        (axis->scale == SCALE_LINEAR ? add_linear_tics : add_logarithmic_tics)(tics, axis, ends,
                                                                               level++);
    } while (tics->len > most || !labels_fit(axis, tics, fit));
    drop_protruding(tics, axis, ends, fit);
    if (tics->len == 0)
        g_array_append_vals(tics, &(double){from_drawing(axis, ends[0])}, 1);
}

/* ---- Ranges --------------------------------------------------------------------------------- */

static void fit_values(const chart_axis *axis, const GArray *values, bool exact, double ends[2]) {
    ends[0] = values->len ? to_drawing(axis, VALUE_AT(values, 0)) : 0;
    ends[1] = values->len ? to_drawing(axis, VALUE_AT(values, values->len - 1)) : 0;
    if (axis->scale == SCALE_LINEAR) {
        ends[0] = MIN(ends[0], 0);
        ends[1] = MAX(ends[1], axis->limit);
        ends[1] += ends[1] == ends[0];
    } else if (axis->scale == SCALE_RATIO) {
        ends[0] = MIN(ends[0], log10(0.8));
        ends[1] = MAX(ends[1], log10(1.25));
    } else if (!exact || ends[0] == ends[1]) {
        /* A range under a decade would make small differences look large. */
        double lacking = MAX(1 - (ends[1] - ends[0]), 0);
        ends[0] -= lacking / 2;
        ends[1] += lacking / 2;
    }
}

/* A bound beyond the room is left out, and its whisker ends in an arrow. */
static void fit_intervals(const chart_axis *axis, const GArray *estimates, double ends[2]) {
    double room = INTERVAL_ROOM * (ends[1] - ends[0]);
    double lowest = axis->scale == SCALE_LINEAR ? ends[0] : ends[0] - room;
    double highest = ends[1] + room;
    for (guint i = 0; i < estimates->len; i++) {
        double low = to_drawing(axis, ESTIMATE_AT(estimates, i).low);
        double high = to_drawing(axis, ESTIMATE_AT(estimates, i).high);
        if (low >= lowest)
            ends[0] = MIN(ends[0], low);
        if (high <= highest)
            ends[1] = MAX(ends[1], high);
    }
}

static void append_variables(GString *script, char name, const chart_axis *axis, bool ordinal,
                             double min, double max, const GArray *tics) {
    g_autofree char *label = axis->label ? escape_gnuplot(axis->label) : NULL;
    if (label)
        g_string_append_printf(script, "%c_label = %s\n", name, label);
    g_string_append_printf(
        script, "%c_log = %d; %c_min = %.4e; %c_max = %.4e; %c_ratio = %d; %c_band = %d\n", name,
        !ordinal && axis->scale != SCALE_LINEAR, name, min, name, max, name,
        axis->scale == SCALE_RATIO, name, axis->has_band);
    g_string_append_printf(script, "array %c_tic[%u] = [", name, tics->len);
    for (guint i = 0; i < tics->len; i++)
        g_string_append_printf(script, "%s%#g", i ? ", " : "", ordinal ? i + 1 : VALUE_AT(tics, i));
    g_string_append_printf(script, "]\narray %c_tic_label[%u] = [", name, tics->len);
    for (guint i = 0; i < tics->len; i++)
        g_string_append_printf(script, "%s\"%s\"", i ? ", " : "",
                               tic_label(axis, VALUE_AT(tics, i)).text);
    g_string_append(script, "]\n");
}

axis_range append_axis(GString *script, char name, const chart_axis *axis, const GArray *values,
                       axis_fit fit) {
    g_autoptr(GArray) distinct = distinct_values(axis, values);
    double ends[2] = {to_drawing(axis, axis->min), to_drawing(axis, axis->max)};
    if (axis->max <= axis->min) {
        fit_values(axis, distinct, fit.tics_at_values, ends);
        fit_intervals(axis, values, ends);
        double margin = MARGIN * (ends[1] - ends[0]);
        ends[0] -= axis->scale == SCALE_LINEAR ? 0 : margin;
        ends[1] += margin;
    }
    double length = (ends[1] - ends[0]) / (1 - fit.below - fit.above);
    double min = from_drawing(axis, ends[0] - length * fit.below);
    double max = from_drawing(axis, ends[1] + length * fit.above);
    fit.character *= length;
    fit.line *= length;
    fit.below *= length;
    fit.above *= length;

    g_autoptr(GArray) tics = g_array_new(FALSE, FALSE, sizeof(double));
    if (fit.tics_at_values && distinct->len && labels_fit(axis, distinct, fit))
        g_array_append_vals(tics, distinct->data, distinct->len);
    else
        add_tics(tics, axis, ends, fit);
    append_variables(script, name, axis, false, min, max, tics);
    axis_range range = {min, max, false};
    for (guint i = 0; i < values->len; i++) {
        estimate one = ESTIMATE_AT(values, i);
        range.cuts |=
            isfinite(one.value) && (one.low < min || to_drawing(axis, one.high) > ends[1]);
    }
    return range;
}

GArray *append_ordinal_axis(GString *script, char name, const chart_axis *axis,
                            const GArray *values) {
    GArray *distinct = distinct_values(axis, values);
    append_variables(script, name, axis, true, 0.5, distinct->len + 0.5, distinct);
    return distinct;
}
