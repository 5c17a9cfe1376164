/* The supervisor of a run. It never measures: each round is a fresh worker process, which gets
 * the cells one by one in shuffled order. The worker may be another build of warpeval, and the
 * cells, the workloads' hashes and the build's description all come from it. */
#ifndef MEASUREMENT_RUNNER_H
#define MEASUREMENT_RUNNER_H

#include "store/results.h"

typedef enum { MODE_FULL, MODE_NO_CUPTI, MODE_COUNTERS_ONLY } run_mode;

typedef struct {
    const char *config;
    const char *config_text; /* interned; NULL, or what the workers get in place of the file's */
    const char *program;     /* the warpeval whose workers measure; NULL means this one */
    const char *out;         /* NULL keeps the results in memory alone */
    bool resume, overwrite;
    const char *advice; /* ends the refusal if `out` has results, and neither of those is set */
    const char *only;   /* KEY=VALUE filters, one a line, or NULL */
    const char *shard;  /* "I/N", or NULL */
    run_mode mode;
    bool no_ceilings;
    bool quiet; /* no progress; cells that are wrong or fail are still named */
} run_options;

typedef struct suite_runner suite_runner;

/* Checks the config, plans the cells, and locks the output. Until runner_free, SIGINT, SIGTERM
 * and SIGHUP make the functions below return false, with what was finished kept. */
suite_runner *runner_open(const run_options *options, GError **error);

/* Gives one more round, whatever the config's count, to each cell that can be measured and is
 * wanted[cell]; NULL wants all. A cell that is wrong or fails gets that status: it is no error. */
bool runner_round(suite_runner *runner, const bool *wanted, GError **error);

/* Measures all that the config still asks for: the rounds, then the CUPTI pass. */
bool runner_complete(suite_runner *runner, GError **error);

const result_set *runner_results(const suite_runner *runner);

/* Writes the results file, if there is one, as journal_finish_run does. Nothing is measured
 * afterwards. */
bool runner_save(suite_runner *runner, GError **error);

/* Whether the file holds older results, which only a complete run should replace. */
bool runner_is_replacing(const suite_runner *runner);

void runner_free(suite_runner *runner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(suite_runner, runner_free)

#endif
