/* `warpeval fit`: the expressions are fitted a batch at a time, which bounds the engine's memory
 * and lets progress show. Batches are cut by size and never by time, so that a run repeats. */
#include "commands/commands.h"
#include "commands/fit_output.h"
#include "measurement/progress.h"
#include "support/numbers.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { DEFAULT_ITERATIONS = 100, MAX_COUNT = 1000000000 };

/* A batch ends at the first bound that it meets. Its cost is nodes x rows x starts, and the bounds
 * on that are some tenths of a second of fitting. */
enum { MIN_BATCH_EXPRESSIONS = 256, MAX_BATCH_EXPRESSIONS = 1 << 18, MAX_BATCH_NODES = 1 << 22 };
#define CPU_BATCH_COST 0x1p28
#define GPU_BATCH_COST 0x1p35

typedef struct {
    task_options task;
    we_fit_options fit;
    int64_t top; /* 0 prints all, in the file's order */
    bool standard_errors;
} fit_options;

enum { ITERATIONS = 256, TOLERANCE, STARTS, SEED, TOP, STANDARD_ERRORS };

static const struct argp_option option_table[] = {
    {"iterations", ITERATIONS, "N", 0, "most trial steps from each start (default 100)", 1},
    {"tolerance", TOLERANCE, "T", 0, "relative, for stopping (default 1e-10; in f32, 1e-6)", 0},
    {"starts", STARTS, "K", 0, "fit from K starting points and keep the best (default 1)", 0},
    {"seed", SEED, "S", 0, "of the starting points that are drawn (default 0)", 0},
    {"top", TOP, "K", 0, "print only the K lowest losses, best first", 0},
    {"standard-errors", STANDARD_ERRORS, NULL, 0, "add each parameter's standard error", 0},
    {0}};

static int parse_positive(const char *name, const char *text, struct argp_state *state) {
    int64_t count = 0;
    if (!parse_count(text, &count) || count < 1 || count > MAX_COUNT)
        argp_error(state, "%s takes a whole number from 1 to %d, not '%s'", name, MAX_COUNT, text);
    return (int)count;
}

static error_t parse_option(int key, char *argument, struct argp_state *state) {
    fit_options *options = state->input;
    we_fit_options *fit = &options->fit;
    int64_t seed = 0;
    switch (key) {
    case ARGP_KEY_INIT: state->child_inputs[0] = &options->task; break;
    case ITERATIONS: fit->iterations = parse_positive("--iterations", argument, state); break;
    case STARTS: fit->starts = parse_positive("--starts", argument, state); break;
    case TOP: options->top = parse_positive("--top", argument, state); break;
    case TOLERANCE:
        if (!parse_double(argument, &fit->tolerance) || !(fit->tolerance > 0 && fit->tolerance < 1))
            argp_error(state, "--tolerance takes a number above 0 and below 1, not '%s'", argument);
        break;
    case SEED:
        if (!parse_count(argument, &seed))
            argp_error(state, "--seed takes a whole number below 2^53, not '%s'", argument);
        fit->seed = seed;
        break;
    case STANDARD_ERRORS: options->standard_errors = true; break;
    case ARGP_KEY_END:
        if (!options->task.request.target)
            argp_error(state, "give --target, the column to fit to");
        break;
    default: return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static const struct argp_child children[] = {{.argp = &task_parser}, {0}};

static const struct argp parser = {
    .options = option_table,
    .parser = parse_option,
    .children = children,
    .doc = "Fit the parameters of each expression in EXPRS to the --target column of DATA by least "
           "squares, and print line,mse,status,iterations,parameters,expression.\v"
           "The files are read as 'warpeval eval' reads them. A fit starts from --params or the "
           "values in EXPRS, and otherwise from values drawn from the seed.\n\n"
           "Examples:\n"
           "  warpeval fit laws.txt data.csv --target y --starts 8 --top 20\n"
           "  warpeval fit front.csv data.csv --target y --dialect operon --constants free"};

static void fit_output_clear(fit_output *output) {
    hdf5_close(output->hdf5_file);
    g_free(output->found.losses);
    g_free(output->found.statuses);
    g_free(output->found.iterations);
    g_free(output->found.standard_errors);
    g_free(output->offsets);
    g_free(output->order);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fit_output, fit_output_clear)

/* The fitted values replace the starts. */
static bool allocate_results(fit_output *output, const fit_options *options) {
    const problem *input = output->task->input;
    int64_t count = input->expressions.count;
    output->rows = options->top ? MIN(options->top, count) : count;
    output->offsets = g_try_new0(int64_t, count + 1);
    output->order = g_try_new(int64_t, count);
    if (!output->offsets || !output->order)
        return false;
    for (int64_t index = 0; index < count; index++) {
        output->order[index] = index;
        output->offsets[index + 1] =
            output->offsets[index] + input->expressions.parameter_counts[index];
    }
    we_fit_result *found = &output->found;
    *found = (we_fit_result){.parameters = input->parameters,
                             .losses = g_try_new(double, count),
                             .statuses = g_try_new(we_fit_status, count),
                             .iterations = g_try_new(int32_t, count)};
    if (options->standard_errors)
        found->standard_errors = g_try_new(double, output->offsets[count] + 1);
    return found->losses && found->statuses && found->iterations &&
           (found->standard_errors || !options->standard_errors);
}

static int64_t end_of_batch(const task *self, int starts, int64_t first) {
    const problem *input = self->input;
    double cost = self->evaluator == WE_CPU ? CPU_BATCH_COST : GPU_BATCH_COST;
    double enough_nodes = cost / (double)input->x.rows / starts;
    int64_t end = first, last = MIN(input->expressions.count, first + MAX_BATCH_EXPRESSIONS);
    for (int64_t nodes = 0; end < last && nodes < MAX_BATCH_NODES; end++) {
        if ((double)nodes >= enough_nodes && end - first >= MIN_BATCH_EXPRESSIONS)
            break;
        nodes += input->infos[end].nodes;
    }
    return end;
}

static bool fit_batch(fit_output *output, we_fit_options options, int64_t first, int64_t end,
                      GError **error) {
    task *self = output->task;
    we_expressions expressions = self->input->expressions;
    expressions.count = end - first;
    expressions.texts += first;
    expressions.parameter_counts += first;
    options.first_expression = first;
    const we_fit_result *all = &output->found;
    int64_t offset = output->offsets[first];
    const we_fit_result result = {.parameters = all->parameters + offset,
                                  .losses = all->losses + first,
                                  .statuses = all->statuses + first,
                                  .iterations = all->iterations + first,
                                  .standard_errors =
                                      all->standard_errors ? all->standard_errors + offset : NULL};
    we_error failure;
    we_batch_destroy(g_steal_pointer(&self->batch));
    if (we_batch_create(self->data, &expressions, &(we_batch_options){.derivatives = true},
                        &self->batch, &failure) == WE_OK &&
        we_fit(self->batch, self->data, result.parameters, &options, &result, &failure) == WE_OK)
        return true;
    if (failure.expression < 0)
        return FAIL(error, "%s", failure.message);
    return FAIL(error, "the expression on line %" PRId64 ": %s",
                self->input->lines[first + failure.expression], failure.message);
}

/* NaN comes last, and equal losses keep the file's order. */
static int compare_losses(const void *left, const void *right, void *context) {
    const double *losses = context;
    int64_t i = *(const int64_t *)left, j = *(const int64_t *)right;
    if (losses[i] < losses[j] || (isnan(losses[j]) && !isnan(losses[i])))
        return -1;
    if (losses[j] < losses[i] || (isnan(losses[i]) && !isnan(losses[j])))
        return 1;
    return (i > j) - (i < j);
}

static bool fit_batches(fit_output *output, const fit_options *options, progress_line *progress,
                        GError **error) {
    int64_t count = output->task->input->expressions.count;
    for (int64_t first = 0, end; first < count; first = end) {
        end = end_of_batch(output->task, options->fit.starts, first);
        if (!fit_batch(output, options->fit, first, end, error))
            return false;
        if (!options->top && !options->task.out)
            progress_erase(progress);
        if (!options->top && !write_fits(output, end, error))
            return false;
        if (end < count)
            progress_add(progress, end - first, "fitting");
    }
    return true;
}

static void count_statuses(const fit_output *output) {
    int64_t counts[WE_FIT_NO_PARAMETERS + 1] = {0};
    for (int64_t index = 0; index < output->task->input->expressions.count; index++)
        counts[output->found.statuses[index]]++;
    const char *before = "fits by status:";
    for (we_fit_status status = 0; status < G_N_ELEMENTS(counts); status++) {
        if (counts[status] > 0) {
            fprintf(stderr, "%s %" PRId64 " %s", before, counts[status],
                    we_fit_status_name(status));
            before = ",";
        }
    }
    fputs(output->offsets[output->task->input->expressions.count] == 0
              ? "; --constants free fits the numbers in an expression\n"
              : "\n",
          stderr);
}

static bool fit(const fit_options *options, GError **error) {
    g_auto(task) self = {0};
    g_auto(fit_output) output = {.task = &self, .hdf5_file = H5I_INVALID_HID};
    if (!task_open(&self, &options->task, error))
        return false;
    if (self.input->x.rows == 0)
        return FAIL(error, "%s has no rows to fit", options->task.request.data);
    if (!allocate_results(&output, options))
        return FAIL(error, "not enough memory for the results");
    we_job size = task_size(&self);
    size.parameters = output.offsets[size.expressions];
    size.iterations = (int64_t)options->fit.iterations * options->fit.starts;
    if (!task_start_engine(&self, &options->task, &size, error) ||
        !task_load_rows(&self, 0, size.rows, error))
        return false;
    progress_line progress;
    progress_start(&progress, size.expressions);
    progress.unit = "expressions";
    bool fitted = fit_batches(&output, options, &progress, error);
    progress_erase(&progress);
    if (!fitted)
        return false;
    count_statuses(&output);
    if (!options->top)
        return true;
    qsort_r(output.order, size.expressions, sizeof *output.order, compare_losses,
            output.found.losses);
    return write_fits(&output, output.rows, error);
}

int command_fit(int argc, char **argv) {
    fit_options options = {.task.request = {.fitting = true},
                           .fit = {.iterations = DEFAULT_ITERATIONS, .starts = 1}};
    g_autoptr(GError) error = NULL;
    bool done = argp_parse(&parser, argc, argv, 0, NULL, &options) == 0 && fit(&options, &error);
    task_options_clear(&options.task);
    return done ? EXIT_FINE : error ? report_failure(error) : EXIT_BAD_INPUT;
}
