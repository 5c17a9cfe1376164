#include "commands/commands.h"
#include "measurement/plan.h"
#include "measurement/profile.h"
#include "measurement/summary.h"
#include "store/successor.h"
#include "support/output_file.h"

#include <argp.h>

enum { OUT = 256, RESUME, OVERWRITE, DRY_RUN, ONLY, SHARD, NO_CUPTI, COUNTERS_ONLY, ONCE };

static const struct argp_option options[] = {
    {"out", OUT, "FILE.h5", 0, "The results file (default: results/NAME.h5)", 0},
    {"resume", RESUME, NULL, 0, "Measure only what the file still lacks", 0},
    {"overwrite", OVERWRITE, NULL, 0, "Replace the file's results, once the new ones are finished",
     0},
    {"dry-run", DRY_RUN, NULL, 0, "List the cells and the memory that each needs", 0},
    {"only", ONLY, "KEY=VALUE", 0,
     "Keep the cells with this value of an axis, or of `sweep`; may be repeated", 0},
    {"shard", SHARD, "I/N", 0, "Measure the I-th of N parts, from 1; `merge` joins them", 0},
    {"no-cupti", NO_CUPTI, NULL, 0, "Time the cells, without counters", 0},
    {"counters-only", COUNTERS_ONLY, NULL, 0,
     "Collect counters, without times; `merge` joins the two", 0},
    {"once", ONCE, NULL, 0,
     "For ncu and nsys: run one cell in this process, without CUPTI and without a file", 0},
    {0}};

typedef struct {
    run_options run;
    GString *only;
    bool dry_run, once;
} run_arguments;

static error_t parse_option(int key, char *argument, struct argp_state *state) {
    run_arguments *arguments = state->input;
    run_options *run = &arguments->run;
    switch (key) {
    case OUT: run->out = argument; break;
    case RESUME: run->resume = true; break;
    case OVERWRITE: run->overwrite = true; break;
    case DRY_RUN: arguments->dry_run = true; break;
    case SHARD: run->shard = argument; break;
    case ONCE: arguments->once = true; break;
    case ONLY:
        g_string_append_printf(arguments->only, "%s%s", run->only ? "\n" : "", argument);
        run->only = arguments->only->str;
        break;
    case NO_CUPTI:
    case COUNTERS_ONLY:
        if (run->mode != MODE_FULL)
            argp_error(state, "give at most one of --no-cupti and --counters-only");
        run->mode = key == NO_CUPTI ? MODE_NO_CUPTI : MODE_COUNTERS_ONLY;
        break;
    case ARGP_KEY_ARG:
        if (run->config)
            return ARGP_ERR_UNKNOWN;
        run->config = argument;
        break;
    case ARGP_KEY_END:
        if (!run->config)
            argp_error(state, "a config is needed");
        if (run->resume && run->overwrite)
            argp_error(state, "give at most one of --resume and --overwrite");
        break;
    default: return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static int run_once(const result_set *plan, GError **error) {
    if (plan->cells->len != 1) {
        set_failure(
            error,
            "--once runs one cell, and %u are left: choose with --only; --dry-run lists them",
            plan->cells->len);
        return EXIT_BAD_INPUT;
    }
    cell_record *cell = CELL_AT(plan, 0);
    g_autoptr(workbench) bench = workbench_new(RUN_AT(plan, 0), error);
    if (bench && cell->status == CELL_PENDING && run_cell_once(bench, cell))
        return EXIT_FINE;
    if (bench)
        set_failure(error, "%s: %s", cell_status_names[cell->status], cell->reason);
    return cell->status == CELL_WRONG ? EXIT_REGRESSION_OR_WRONG : EXIT_BAD_INPUT;
}

/* The two ways of running that need no worker and write no file. */
static int run_here(const run_arguments *arguments, const run_record *request, GError **error) {
    g_setenv("CUDA_CACHE_DISABLE", "1", false);
    g_autoptr(result_set) plan = plan_suite(request, false, error);
    if (!plan)
        return EXIT_BAD_INPUT;
    if (!arguments->dry_run)
        return run_once(plan, error);
    print_plan(plan);
    fflush(stdout);
    print_outcome(plan);
    return EXIT_FINE;
}

static char *default_path(const run_options *run, const char *name) {
    GString *path = g_string_new("results/");
    g_string_append(path, name);
    if (run->shard) {
        g_auto(GStrv) parts = g_strsplit(run->shard, "/", 0);
        g_autofree char *shard = g_strjoinv("-of-", parts);
        g_string_append_printf(path, ".shard-%s", shard);
    }
    g_string_append(path, run->mode == MODE_COUNTERS_ONLY ? ".counters.h5" : ".h5");
    return g_string_free(path, false);
}

static bool has_cell_to_count(const result_set *results) {
    for (guint i = 0; i < results->cells->len; i++)
        if (CELL_AT(results, i)->status != CELL_SKIPPED)
            return true;
    return false;
}

static int run_suite(run_options run, const char *name, GError **error) {
    g_autofree char *path = run.out ? g_strdup(run.out) : default_path(&run, name);
    g_autofree char *folder = g_path_get_dirname(path);
    run.out = path;
    run.advice = "--resume continues them, --overwrite replaces them";
    g_autoptr(suite_runner) runner = make_folder(folder, error) ? runner_open(&run, error) : NULL;
    if (!runner)
        return EXIT_BAD_INPUT;
    const result_set *results = runner_results(runner);
    bool replacing = runner_is_replacing(runner), complete = runner_complete(runner, error);
    bool saved = (complete || !replacing) && runner_save(runner, complete ? error : NULL);
    if (complete && run.mode != MODE_COUNTERS_ONLY)
        print_times(results);
    print_outcome(results);
    if (complete && !saved && replacing)
        return outcome_exit_code(results) == EXIT_REGRESSION_OR_WRONG ? EXIT_REGRESSION_OR_WRONG
                                                                      : EXIT_BAD_INPUT;
    if (!complete || !saved) {
        if (!replacing)
            fprintf(stderr, "%s keeps what was measured; --resume does the rest\n", path);
        else
            fprintf(stderr, "%s keeps its older results%s\n", path,
                    holds_measurements(results) ? "; --resume finishes the new ones" : "");
        return EXIT_BAD_INPUT;
    }
    fprintf(stderr, "wrote %s\n", path);
    if (run.mode == MODE_COUNTERS_ONLY && !run.shard && !has_cell_to_count(results)) {
        set_failure(error, "--counters-only found no GPU cell that could run");
        return EXIT_BAD_INPUT;
    }
    return outcome_exit_code(results);
}

int command_run(int argc, char **argv) {
    static const struct argp parser = {
        .options = options,
        .parser = parse_option,
        .args_doc = "CONFIG",
        .doc = "Measure every cell of a config's sweep, checking each against the reference, and "
               "store the samples in an HDF5 file.\v"
               "Example:\n  warpeval run configs/quick.yaml --only evaluator=cpu --out cpu.h5"};
    g_autoptr(GString) only = g_string_new(NULL);
    run_arguments arguments = {.only = only};
    if (argp_parse(&parser, argc, argv, 0, NULL, &arguments) != 0)
        return EXIT_BAD_INPUT;
    if (arguments.once)
        arguments.run.mode = MODE_NO_CUPTI;
    g_autoptr(GError) error = NULL;
    g_autoptr(result_set) request = plan_request(&arguments.run, &error);
    if (!request)
        return report_failure(error);
    int code = arguments.dry_run || arguments.once
                   ? run_here(&arguments, RUN_AT(request, 0), &error)
                   : run_suite(arguments.run, RUN_AT(request, 0)->name, &error);
    if (error)
        report_failure(error);
    return code;
}
