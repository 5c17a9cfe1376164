/* The x axis counts the measured commits. A line shows the level between steps, a step is labelled
 * with its commit and size, and a wrong or failed cell is a cross on the axis. */
#include "regression/history_plot.h"

#include "regression/wording.h"
#include "report/escape.h"
#include "report/gnuplot.h"
#include "support/numbers.h"

#include <math.h>

enum { MOST_TICS = 25, LONGEST_NAME = 60 };

char *history_plot_name(const history_series *series) {
    g_autofree char *words =
        g_strdup_printf("%.*s-%s-%s", LONGEST_NAME, series->axes.set,
                        axis_text(&series->axes, AXIS_EVALUATOR), time_name(series->kind));
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, series->key, -1);
    g_strcanon(words, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '-');
    return g_strdup_printf("%s-%.8s", words + strspn(words, "-"), hash);
}

static const char *commit_at(const history *past, const history_point *point) {
    return past->commits->pdata[point->commit];
}

static void append_level(GString *data, const history *past, const history_series *series,
                         size_t start, size_t end) {
    g_autoptr(GArray) pool = pool_rounds(series->rounds, start, end);
    double level = estimate_over_rounds((double *)pool->data, pool->len, DEFAULT_CONFIDENCE).value;
    for (size_t i = start; i < end; i++) {
        const history_point *point = POINT_AT(series->points, i);
        const GArray *rounds = series->rounds->pdata[i];
        estimate time =
            estimate_over_rounds((double *)rounds->data, rounds->len, DEFAULT_CONFIDENCE);
        const double seconds[] = {time.value, time.low, time.high, level};
        g_string_append_printf(data, "%u,%s", point->commit, commit_at(past, point));
        for (size_t column = 0; column < G_N_ELEMENTS(seconds); column++)
            append_number(g_string_append_c(data, ','), seconds[column]);
        g_string_append_c(data, '\n');
    }
}

static GString *plot_data(const history *past, const history_series *series) {
    GString *data = g_string_new("position,commit,seconds,low,high,level\n");
    size_t start = 0;
    for (guint i = 0; i <= series->steps->len; i++) {
        size_t end = i < series->steps->len ? g_array_index(series->steps, step_found, i).point
                                            : series->points->len;
        append_level(data, past, series, start, end);
        start = end;
    }
    return data;
}

/* A fit's time is not drawn without its quality: here that of the first commit and the last. */
static char *word_footing(const history_series *series) {
    fit_quality first = POINT_AT(series->points, 0)->quality;
    if (isnan(first.loss_ratio))
        return g_strdup(series->hardware);
    g_autofree char *qualities =
        word_qualities(first, POINT_AT(series->points, series->points->len - 1)->quality);
    return g_strdup_printf("%s; %s", series->hardware, qualities);
}

static void append_axes(GString *script, const history *past, const history_series *series) {
    const char *label = axes_key(&series->axes), *middle = g_strrstr(label, " evaluator=");
    g_autofree char *start = g_strndup(label, middle - label), *workload = escape_gnuplot(start);
    g_autofree char *footing = word_footing(series);
    g_autofree char *method = escape_gnuplot(middle + 1), *hardware = escape_gnuplot(footing);
    guint count = past->commits->len;
    g_string_append_printf(
        script,
        "set title %s.\"\\n\".%s.\"\\n\".%s font small\n"
        "set xlabel \"Commit, oldest first (bars: %g%% intervals; grey: level)\"\n"
        "set ylabel \"Time, %s (ms)\"\n"
        "set xrange [-0.5:%u - 0.5]\n"
        "set offsets 0, 0, graph 0.1, graph 0.05\n"
        "set xtics rotate by 90 right font small\n",
        workload, method, hardware, 100 * DEFAULT_CONFIDENCE, time_name(series->kind), count);
    for (guint i = 0; i < count; i += (count + MOST_TICS - 1) / MOST_TICS)
        g_string_append_printf(script, "set xtics %s(\"%.7s\" %u)\n", i ? "add " : "",
                               (char *)past->commits->pdata[i], i);
}

static void append_marks(GString *script, const history *past, const history_series *series) {
    for (guint i = 0; i < series->steps->len; i++) {
        const step_found *step = &g_array_index(series->steps, step_found, i);
        const history_point *point = POINT_AT(series->points, step->point);
        bool on_the_right = 2 * point->commit > past->commits->len;
        g_string_append_printf(script,
                               "at = %u - 0.5\n"
                               "set arrow from at, graph 0 to at, graph 1 nohead dashtype \"-\" "
                               "linecolor rgb warning_colour\n"
                               "set label \"%s%.7s: %+.1f%%\" at at, graph %.2f %s textcolor rgb "
                               "warning_colour front\n",
                               point->commit, step->earliest < step->latest ? "about " : "",
                               commit_at(past, point), 100 * (step->ratio.value - 1),
                               0.97 - 0.07 * (i % 3),
                               on_the_right ? "right offset -0.5" : "left offset 0.5");
    }
    for (guint i = 0; i < series->failures->len; i++) {
        const history_point *point = POINT_AT(series->failures, i);
        g_string_append_printf(script,
                               "set label \"%s\" at %u, graph 0.02 rotate by 90 font small point "
                               "pointtype 2 pointsize marker_size linecolor rgb warning_colour "
                               "offset 0, 0.5 textcolor rgb warning_colour\n",
                               cell_status_names[point->status], point->commit);
    }
}

bool history_plot(const char *folder, const history *past, const history_series *series,
                  GError **error) {
    g_autoptr(GString) script = g_string_new(NULL), data = plot_data(past, series);
    append_axes(script, past, series);
    append_marks(script, past, series);
    g_string_append_printf(
        script,
        "c = %d\n"
        "unset key\n"
        "plot data using ($1 - 0.5):(1e3 * $6):(1):(0) with vectors nohead linewidth line_width "
        "linecolor rgb colour[4], \\\n"
        "     data using 1:(1e3 * $3):(1e3 * $4):(1e3 * $5) with yerrorbars pointtype 0 "
        "linecolor rgb colour[c], \\\n"
        "     data using 1:(1e3 * $3) with points pointtype marker(c, 0) pointsize marker_size "
        "linecolor rgb colour[c]\n",
        evaluator_is_built_in(series->axes.evaluator) ? (int)series->axes.evaluator + 1 : 1);
    g_autofree char *name = history_plot_name(series);
    return gnuplot_draw(folder, &(gnuplot_figure){name, 8, script->str, data->str}, error);
}
