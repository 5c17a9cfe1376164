/* `warpeval eval`: one batch, run over blocks of rows so that the result need not fit in memory. */
#include "commands/commands.h"
#include "commands/eval_output.h"
#include "inputs/table.h"
#include "support/names.h"

#include <argp.h>
#include <sys/stat.h>

enum { BLOCK_BYTES = 64 << 20, AUTOMATIC = -1 };

typedef struct {
    problem_request request;
    GStrv columns;
    int evaluator, precision;
    const char *out;
    GError *error;
} eval_options;

enum { PARAMS = 256, TARGET, COLUMNS, DIALECT, SKIP_INVALID, EVALUATOR, PRECISION, OUT };

static const struct argp_option option_table[] = {
    {"params", PARAMS, "FILE|random:SEED", 0,
     "line i holds the i-th expression's parameters, split by commas; or draw them from 0.5 to 2.5",
     0},
    {"target", TARGET, "COLUMN", 0, "give each expression's mean squared error from this column",
     0},
    {"columns", COLUMNS, "A,B,...", 0, "the variables, in order (default: all but the target)", 0},
    {"dialect", DIALECT, "NAME", 0, DIALECT_HELP, 0},
    {"skip-invalid", SKIP_INVALID, NULL, 0, "name the bad lines and go on without them", 0},
    {"evaluator", EVALUATOR, "NAME", 0, "auto (default), cpu, interpreter or transpiler", 0},
    {"precision", PRECISION, "NAME", 0, "f64 (default) or f32", 0},
    {"out", OUT, "FILE", 0, "write CSV to FILE, or HDF5 if it ends in .h5", 0},
    {0}};

static void parse_evaluator(const char *name, eval_options *options) {
    const char *const choices[] = {"auto", evaluator_names[WE_CPU], evaluator_names[WE_INTERPRETER],
                                   evaluator_names[WE_TRANSPILER], NULL};
    int choice;
    if (parse_name(choices, "evaluator", name, &choice, &options->error))
        options->evaluator = choice == 0 ? AUTOMATIC : find_name(evaluator_names, name);
}

static error_t parse_option(int key, char *argument, struct argp_state *state) {
    eval_options *options = state->input;
    problem_request *request = &options->request;
    switch (key) {
    case PARAMS: request->parameters = argument; break;
    case TARGET: request->target = argument; break;
    case COLUMNS: split_names(argument, &options->columns); break;
    case DIALECT: request->dialect = argument; break;
    case SKIP_INVALID: request->skip_invalid = true; break;
    case EVALUATOR: parse_evaluator(argument, options); break;
    case PRECISION:
        parse_name(precision_names, "precision", argument, &options->precision, &options->error);
        break;
    case OUT: options->out = argument; break;
    case ARGP_KEY_ARG:
        if (state->arg_num >= 2)
            return ARGP_ERR_UNKNOWN;
        *(state->arg_num == 0 ? &request->expressions : &request->data) = argument;
        break;
    case ARGP_KEY_END:
        if (state->arg_num < 2)
            argp_error(state, "give a file of expressions and a data file");
        break;
    default: return ARGP_ERR_UNKNOWN;
    }
    if (options->error)
        argp_error(state, "%s", options->error->message);
    return 0;
}

static const struct argp parser = {
    .options = option_table,
    .parser = parse_option,
    .args_doc = "EXPRS DATA",
    .doc = "Evaluate each expression in EXPRS on each row of DATA, and print CSV with a column for "
           "each expression.\v"
           "EXPRS is a plain list, CSV with a column named Expression, Equation or expr, or "
           "srtree's output. DATA is CSV or the like, FILE.h5, or FILE.h5:/DATASET.\n\n"
           "Examples:\n"
           "  warpeval eval models.txt data.csv --params models.params --out values.h5\n"
           "  warpeval eval hall_of_fame.csv data.csv --dialect pysr --target y"};

typedef struct {
    const problem *input;
    we_precision precision;
    we_engine *engine;
    we_data *data;
    we_batch *batch;
    void *result;
    eval_output output;
} evaluation;

static void evaluation_clear(evaluation *self) {
    we_batch_destroy(self->batch);
    we_data_destroy(self->data);
    we_engine_destroy(self->engine);
    g_free(self->result);
    output_close(&self->output.file);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(evaluation, evaluation_clear)

static we_evaluator choose_evaluator(const problem *input, we_precision precision) {
    we_job job = {.expressions = input->expressions.count,
                  .rows = input->x.rows,
                  .variables = input->x.variables,
                  .steps = 1,
                  .precision = precision,
                  .output = input->target ? WE_OUTPUT_LOSS : WE_OUTPUT_HOST};
    for (int64_t index = 0; index < job.expressions; index++) {
        job.nodes += input->infos[index].nodes;
        job.work += input->infos[index].work;
    }
    return we_choose_evaluator(&job, NULL);
}

/* The first block also prepares the batch. */
static bool evaluate_rows(evaluation *self, int64_t first, int64_t rows, GError **error) {
    const problem *input = self->input;
    we_matrix x = input->x;
    x.values = (const double *)x.values + first * x.variables;
    x.rows = rows;
    we_data_destroy(g_steal_pointer(&self->data));
    we_error failure;
    we_status status =
        we_data_create(self->engine, &x, input->target, self->precision, &self->data, &failure);
    if (status == WE_OK && !self->batch)
        status = we_batch_create(self->data, &input->expressions, NULL, &self->batch, &failure);
    if (status == WE_OK)
        status =
            we_evaluate(self->batch, self->data, input->parameters,
                        input->target ? WE_OUTPUT_LOSS : WE_OUTPUT_HOST, self->result, &failure);
    return status == WE_OK || FAIL(error, "%s", failure.message);
}

static bool allocate_result(evaluation *self, int64_t rows, GError **error) {
    self->result = g_try_malloc_n(self->input->expressions.count, rows * sizeof(double));
    return self->result || FAIL(error, "not enough memory for the results");
}

static bool stream_matrix(evaluation *self, GError **error) {
    const problem *input = self->input;
    int64_t row_bytes = (input->expressions.count + input->x.variables) * (int64_t)sizeof(double);
    int64_t block_rows = MAX(MIN(BLOCK_BYTES / row_bytes, input->x.rows), 1);
    if (!allocate_result(self, block_rows, error))
        return false;
    int64_t first = 0;
    do {
        int64_t rows = MIN(block_rows, input->x.rows - first);
        if (!evaluate_rows(self, first, rows, error) ||
            (first == 0 && !begin_matrix(&self->output, error)) ||
            !write_block(&self->output, self->result, rows, error))
            return false;
        first += rows;
    } while (first < input->x.rows);
    return true;
}

static bool evaluate(const eval_options *options, const problem *input, GError **error) {
    g_auto(evaluation) self = {.input = input,
                               .precision = options->precision,
                               .output = {.input = input, .precision = options->precision}};
    if (!open_results(&self.output, options->out, error))
        return false;
    we_engine_options engine = {.evaluator = options->evaluator == AUTOMATIC
                                                 ? choose_evaluator(input, self.precision)
                                                 : (we_evaluator)options->evaluator};
    if (options->evaluator == AUTOMATIC && engine.evaluator != WE_CPU)
        fprintf(stderr, "evaluating on the GPU, with the %s\n", evaluator_names[engine.evaluator]);
    we_error failure;
    if (we_engine_create(&engine, &self.engine, &failure) != WE_OK)
        return FAIL(error, "cannot start the %s evaluator: %s", evaluator_names[engine.evaluator],
                    failure.message);
    bool written = input->target ? allocate_result(&self, 1, error) &&
                                       evaluate_rows(&self, 0, input->x.rows, error) &&
                                       write_losses(&self.output, self.result, error)
                                 : stream_matrix(&self, error);
    return written && output_commit(&self.output.file, error);
}

static bool same_file(const char *left, const char *right) {
    struct stat a, b;
    return left && right && stat(left, &a) == 0 && stat(right, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static bool spares_inputs(const eval_options *options, GError **error) {
    const problem_request *request = &options->request;
    g_autofree char *data = table_file(request->data);
    return !(same_file(options->out, request->expressions) || same_file(options->out, data) ||
             same_file(options->out, request->parameters)) ||
           FAIL(error, "--out %s would replace an input", options->out);
}

int command_eval(int argc, char **argv) {
    eval_options options = {.evaluator = AUTOMATIC};
    error_t parsed = argp_parse(&parser, argc, argv, 0, NULL, &options);
    g_auto(GStrv) columns G_GNUC_UNUSED = options.columns;
    options.request.columns = (const char *const *)options.columns;
    if (parsed != 0 || !options.request.data)
        return EXIT_BAD_INPUT;
    g_autoptr(GError) error = NULL;
    if (!spares_inputs(&options, &error))
        return report_failure(error);
    g_autoptr(problem) input = problem_read(&options.request, &error);
    if (!input)
        return report_failure(error);
    fputs(input->notes->str, stderr);
    return evaluate(&options, input, &error) ? EXIT_FINE : report_failure(error);
}
