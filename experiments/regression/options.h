/* The options that compare, regress and history share. A command lists the groups that it takes as
 * its argp children, and gives each the same shared_options as input. */
#ifndef REGRESSION_OPTIONS_H
#define REGRESSION_OPTIONS_H

#include "measurement/runner.h"
#include "regression/presentation.h"

#include <argp.h>

typedef struct {
    thresholds smallest;
    comparison_format format;
    const char *config;
    char *only;             /* as in run_options */
    GPtrArray *definitions; /* for CMake */
} shared_options;

/* The thresholds; --format; and --config, --only and --define. */
extern const struct argp threshold_parser, format_parser, suite_parser;

/* For ARGP_KEY_INIT: sets the defaults, and hands the options to every child. */
void shared_options_start(shared_options *options, int children, struct argp_state *state);

void shared_options_clear(shared_options *options);

/* Opens the chosen suite, quietly. `run` gives the program and where the results go. */
suite_runner *open_suite(const shared_options *options, run_options run, GError **error);

/* Lets this program read the config, so that a mistake in it shows before anything is built. */
bool check_suite(const shared_options *options, GError **error);

/* The most rounds that the config asks for any cell. */
int64_t planned_rounds(const result_set *results);

#endif
