/* warpeval history: a figure for each cell along git order, and the steps in it. */
#include "regression/history.h"
#include "commands/commands.h"
#include "regression/fill.h"
#include "regression/git.h"
#include "regression/history_plot.h"
#include "regression/wording.h"
#include "report/escape.h"
#include "report/gnuplot.h"

enum { FILL = 1000, OUT };

typedef struct {
    const char *folder, *range, *out;
    shared_options shared;
} history_request;

static const struct argp_option options[] = {
    {"fill", FILL, "RANGE", 0, "first measure the commits in RANGE that DIR has no file for", 0},
    {"out", OUT, "FOLDER", 0, "where the figures go (default: DIR/plots)", 0},
    {0}};

static const struct argp_child children[] = {
    {.argp = &threshold_parser}, {.argp = &suite_parser}, {0}};

static error_t parse_option(int key, char *argument, struct argp_state *state) {
    history_request *request = state->input;
    if (key == ARGP_KEY_INIT)
        shared_options_start(&request->shared, G_N_ELEMENTS(children) - 1, state);
    else if (key == FILL)
        request->range = argument;
    else if (key == OUT)
        request->out = argument;
    else if (key == ARGP_KEY_ARG && state->arg_num == 0)
        request->folder = argument;
    else if (key == ARGP_KEY_NO_ARGS)
        argp_error(state, "a folder of results files is needed");
    else if (key == ARGP_KEY_END && !request->range &&
             (request->shared.config || request->shared.only || request->shared.definitions->len))
        argp_error(state, "--config, --only and --define go with --fill");
    else
        return ARGP_ERR_UNKNOWN;
    return 0;
}

static const struct argp parser = {
    .options = options,
    .parser = parse_option,
    .children = children,
    .args_doc = "DIR",
    .doc = "Plot a folder of results files, one a commit, along the history of the git repository "
           "around the current folder, and name the commits where a time changed.\v"
           "Example:\n  warpeval history results/history --fill HEAD~20..HEAD"};

static const char *commit_of(const history *past, const history_series *series, size_t point) {
    return past->commits->pdata[POINT_AT(series->points, point)->commit];
}

/* The suspects are all commits since the last one surely at the old level, measured or not. */
static char *word_suspects(const history *past, const history_series *series, size_t earliest,
                           size_t latest) {
    const char *last = commit_of(past, series, latest);
    g_autofree char *range = g_strdup_printf(
        "%.*s..%.*s", SHORT_COMMIT, commit_of(past, series, earliest - 1), SHORT_COMMIT, last);
    g_autofree char *count = GIT(NULL, "rev-list", "--first-parent", "--count", range, "--");
    if (g_strcmp0(count, "1") != 0)
        return g_strdup_printf("in %s (%s commits)", range, count ? count : "several");
    g_autofree char *subject = GIT(NULL, "log", "-1", "--format=%s", last, "--");
    g_autofree char *plain = escape_plain(subject ? subject : "");
    return g_strdup_printf("at %.*s %s", SHORT_COMMIT, last, plain);
}

/* Each is against the last level that was printed, so that many small changes add up to one. */
static void print_quality_changes(const history *past, const history_series *series,
                                  double threshold) {
    for (guint i = 1, level = 0; i < series->points->len; i++) {
        fit_quality before = POINT_AT(series->points, level)->quality;
        fit_quality after = POINT_AT(series->points, i)->quality;
        bool fell = quality_fell(before, after, threshold);
        if (!fell && !quality_fell(after, before, threshold))
            continue;
        g_autofree char *qualities = word_qualities(before, after);
        g_autofree char *suspects = word_suspects(past, series, i, i);
        printf("    fits %s (%s) %s\n", fell ? "worse" : "better", qualities, suspects);
        level = i;
    }
}

static void print_series(const history *past, const history_series *series, const cell_namer *namer,
                         const char *plots) {
    g_autofree char *name = namer_name(namer, &series->axes), *plain = escape_plain(name);
    g_autofree char *figure = history_plot_name(series);
    printf("%s, %s: %u commits", plain, time_name(series->kind), series->points->len);
    if (series->points->len)
        printf("%s, %s/%s.svg", series->steps->len ? "" : ", no step", plots, figure);
    putchar('\n');
    for (guint i = 0; i < series->steps->len; i++) {
        const step_found *step = &g_array_index(series->steps, step_found, i);
        g_autofree char *ratio = word_ratio(step->ratio);
        g_autofree char *suspects = word_suspects(past, series, step->earliest, step->latest);
        printf("    %s %s %s\n", step->ratio.value > 1 ? "slower" : "faster", ratio, suspects);
    }
    for (guint i = 0; i < series->failures->len; i++) {
        const history_point *point = POINT_AT(series->failures, i);
        printf("    %s at %.*s\n", cell_status_names[point->status], SHORT_COMMIT,
               (char *)past->commits->pdata[point->commit]);
    }
}

static bool draw(const history *past, const char *plots, GError **error) {
    bool fine = gnuplot_prepare(plots, NULL, error);
    for (guint i = 0; fine && i < past->series->len; i++) {
        const history_series *series = past->series->pdata[i];
        fine = series->points->len == 0 || history_plot(plots, past, series, error);
    }
    return fine;
}

static int show_history(const history_request *request) {
    g_autoptr(GError) error = NULL;
    if (request->range && !fill_history(request->folder, request->range, &request->shared, &error))
        return report_failure(error);
    g_autoptr(history) past = history_read(request->folder, request->shared.smallest, &error);
    if (!past)
        return report_failure(error);
    g_autofree char *plots =
        request->out ? g_strdup(request->out) : g_build_filename(request->folder, "plots", NULL);
    cell_namer namer = {0};
    for (guint i = 0; i < past->series->len; i++)
        namer_add(&namer, &((history_series *)past->series->pdata[i])->axes);
    for (guint i = 0; i < past->series->len; i++) {
        print_series(past, past->series->pdata[i], &namer, plots);
        print_quality_changes(past, past->series->pdata[i], request->shared.smallest.steady);
    }
    return draw(past, plots, &error) ? EXIT_FINE : report_failure(error);
}

int command_history(int argc, char **argv) {
    history_request request = {0};
    int code = argp_parse(&parser, argc, argv, 0, NULL, &request) ? EXIT_BAD_INPUT
                                                                  : show_history(&request);
    shared_options_clear(&request.shared);
    return code;
}
