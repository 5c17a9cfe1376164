#include "regression/options.h"

#include "regression/older_builds.h"
#include "support/installation.h"
#include "support/names.h"
#include "support/numbers.h"

#include <math.h>

enum { THRESHOLD = 1000, FIRST_CALL_THRESHOLD, FORMAT, CONFIG, ONLY, DEFINE = 'D' };

static double parse_threshold(const char *argument, struct argp_state *state) {
    g_autofree char *number =
        g_strndup(argument, strlen(argument) - g_str_has_suffix(argument, "%"));
    double percent = 0;
    if (!parse_double(number, &percent) || !(percent >= 0 && percent <= 1e6))
        argp_error(state, "a threshold is a percentage such as 5, not '%s'", argument);
    return percent / 100;
}

static comparison_format parse_format(const char *argument, struct argp_state *state) {
    static const char *const names[] = {"text", "markdown", "json", NULL};
    g_autoptr(GError) error = NULL;
    int format = 0;
    if (!parse_name(names, "format", argument, &format, &error))
        argp_error(state, "%s", error->message);
    return format;
}

static error_t parse_option(int key, char *argument, struct argp_state *state) {
    shared_options *options = state->input;
    switch (key) {
    case THRESHOLD: options->smallest.steady = parse_threshold(argument, state); return 0;
    case FIRST_CALL_THRESHOLD:
        options->smallest.first_call = parse_threshold(argument, state);
        return 0;
    case ARGP_KEY_END:
        if (isnan(options->smallest.first_call))
            options->smallest.first_call = options->smallest.steady;
        return 0;
    case FORMAT: options->format = parse_format(argument, state); return 0;
    case CONFIG: options->config = argument; return 0;
    case ONLY: {
        g_autofree char *earlier = options->only;
        options->only = earlier ? g_strjoin("\n", earlier, argument, NULL) : g_strdup(argument);
        return 0;
    }
    case DEFINE:
        if (!strchr(argument, '='))
            argp_error(state, "--define takes NAME=VALUE, not '%s'", argument);
        g_ptr_array_add(options->definitions, argument);
        return 0;
    default: return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp_option threshold_options[] = {
    {"threshold", THRESHOLD, "PERCENT", 0, "the smallest effect that counts (default: 5)", 0},
    {"first-call-threshold", FIRST_CALL_THRESHOLD, "PERCENT", 0, "another for first calls and jobs",
     0},
    {0}};
static const struct argp_option format_options[] = {
    {"format", FORMAT, "FORMAT", 0, "text (default), markdown or json", 0}, {0}};
static const struct argp_option suite_options[] = {
    {"config", CONFIG, "FILE", 0, "the suite to measure (default: configs/regression.yaml)", 0},
    {"only", ONLY, "KEY=VALUE", 0, "measure only the cells that match; may be repeated", 0},
    {"define", DEFINE, "NAME=VALUE", 0, "a CMake setting for the builds; may be repeated", 0},
    {0}};

const struct argp threshold_parser = {.options = threshold_options, .parser = parse_option};
const struct argp format_parser = {.options = format_options, .parser = parse_option};
const struct argp suite_parser = {.options = suite_options, .parser = parse_option};

void shared_options_start(shared_options *options, int children, struct argp_state *state) {
    *options = (shared_options){.smallest = {0.05, NAN}, .definitions = g_ptr_array_new()};
    for (int i = 0; i < children; i++)
        state->child_inputs[i] = options;
}

void shared_options_clear(shared_options *options) {
    g_free(options->only);
    g_clear_pointer(&options->definitions, g_ptr_array_unref);
}

suite_runner *open_suite(const shared_options *options, run_options run, GError **error) {
    g_autofree char *config = options->config ? g_strdup(options->config)
                                              : installed_file("configs/regression.yaml", error);
    run.config = g_intern_string(config);
    run.only = options->only;
    run.no_ceilings = run.quiet = true;
    if (!config)
        return NULL;
    return run.program ? open_readable_sweeps(run, error) : runner_open(&run, error);
}

bool check_suite(const shared_options *options, GError **error) {
    g_autoptr(suite_runner) runner = open_suite(options, (run_options){0}, error);
    return runner != NULL;
}

int64_t planned_rounds(const result_set *results) {
    int64_t rounds = 0;
    for (guint i = 0; i < results->cells->len; i++)
        rounds = MAX(rounds, CELL_AT(results, i)->sampling.rounds);
    return rounds;
}
