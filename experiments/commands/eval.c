/* `warpeval eval`: one batch, run over blocks of rows so that the result need not fit in memory. */
#include "commands/commands.h"
#include "commands/eval_output.h"

enum { BLOCK_BYTES = 64 << 20 };

static const struct argp_child children[] = {{.argp = &task_parser}, {0}};

/* Having no function of its own, it hands its input to its child. */
static const struct argp parser = {
    .children = children,
    .doc = "Evaluate each expression in EXPRS on each row of DATA, and print CSV with a column for "
           "each expression, or with --target a row for each.\v"
           "EXPRS is a plain list, a table with a column of expressions, or srtree's output. DATA "
           "is CSV or the like, FILE.npy, FILE.h5, or FILE.h5:/DATASET. Text and .npy files may be "
           "gzipped.\n\n"
           "Examples:\n"
           "  warpeval eval models.txt data.csv --params models.params --out values.h5\n"
           "  warpeval eval hall_of_fame.csv data.csv --dialect pysr --target y"};

/* The first block also prepares the batch. */
static bool evaluate_rows(task *self, int64_t first, int64_t rows, void *result, GError **error) {
    const problem *input = self->input;
    if (!task_load_rows(self, first, rows, error))
        return false;
    we_error failure;
    we_status status = WE_OK;
    if (!self->batch)
        status = we_batch_create(self->data, &input->expressions, NULL, &self->batch, &failure);
    if (status == WE_OK)
        status = we_evaluate(self->batch, self->data, input->parameters,
                             input->target ? WE_OUTPUT_LOSS : WE_OUTPUT_HOST, result, &failure);
    return status == WE_OK || FAIL(error, "%s", failure.message);
}

static double *allocate_result(const task *self, int64_t rows, GError **error) {
    double *result = g_try_malloc_n(self->input->expressions.count, rows * sizeof(double));
    if (!result)
        set_failure(error, "not enough memory for the results");
    return result;
}

static bool stream_matrix(task *self, GError **error) {
    const problem *input = self->input;
    int64_t row_bytes = (input->expressions.count + input->x.variables) * (int64_t)sizeof(double);
    int64_t block_rows = MAX(MIN(BLOCK_BYTES / row_bytes, input->x.rows), 1);
    g_autofree void *block = allocate_result(self, block_rows, error);
    if (!block)
        return false;
    int64_t first = 0;
    do {
        int64_t rows = MIN(block_rows, input->x.rows - first);
        if (!evaluate_rows(self, first, rows, block, error) ||
            (first == 0 && !begin_matrix(self, error)) || !write_block(self, block, rows, error))
            return false;
        first += rows;
    } while (first < input->x.rows);
    return true;
}

static bool give_losses(task *self, GError **error) {
    g_autofree double *losses = allocate_result(self, 1, error);
    return losses && evaluate_rows(self, 0, self->input->x.rows, losses, error) &&
           write_losses(self, losses, error);
}

static bool evaluate(const task_options *options, GError **error) {
    g_auto(task) self = {0};
    if (!task_open(&self, options, error))
        return false;
    we_job size = task_size(&self);
    return task_start_engine(&self, options, &size, error) &&
           (self.input->target ? give_losses(&self, error) : stream_matrix(&self, error)) &&
           output_commit(&self.file, error);
}

int command_eval(int argc, char **argv) {
    g_auto(task_options) options = {0};
    if (argp_parse(&parser, argc, argv, 0, NULL, &options) != 0)
        return EXIT_BAD_INPUT;
    g_autoptr(GError) error = NULL;
    return evaluate(&options, &error) ? EXIT_FINE : report_failure(error);
}
