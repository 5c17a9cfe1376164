#include "commands/task.h"

#include "inputs/table.h"
#include "support/names.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

static char unfinished_file[PATH_MAX];

static void remove_unfinished_file(int signal_number) {
    unlink(unfinished_file);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static bool open_output(task *self, const char *path, GError **error) {
    if (!output_open(&self->file, path, error))
        return false;
    self->hdf5 = path && has_hdf5_suffix(path);
    if (!self->file.temporary)
        return !self->hdf5 || FAIL(error, "%s: HDF5 needs an ordinary file", path);
    g_strlcpy(unfinished_file, self->file.temporary, sizeof unfinished_file);
    const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        if (signal(endings[i], remove_unfinished_file) == SIG_IGN)
            signal(endings[i], SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* a write past `ulimit -f` then fails like any other */
    return true;
}

static bool same_file(const char *left, const char *right) {
    struct stat a, b;
    return left && right && stat(left, &a) == 0 && stat(right, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static bool spares_inputs(const task_options *options, GError **error) {
    const problem_request *request = &options->request;
    g_autofree char *data = table_file(request->data);
    return !(same_file(options->out, request->expressions) || same_file(options->out, data) ||
             same_file(options->out, request->parameters)) ||
           FAIL(error, "--out %s would replace an input", options->out);
}

bool task_open(task *self, const task_options *options, GError **error) {
    *self = (task){.precision = options->precision};
    if (!spares_inputs(options, error))
        return false;
    self->input = problem_read(&options->request, error);
    if (!self->input)
        return false;
    fputs(self->input->notes->str, stderr);
    if (self->input->x.rows == 0 && options->out &&
        g_file_test(options->out, G_FILE_TEST_IS_REGULAR))
        return FAIL(error, "%s has no rows, so %s is kept as it is", options->request.data,
                    options->out);
    return open_output(self, options->out, error);
}

we_job task_size(const task *self) {
    const problem *input = self->input;
    we_job size = {.expressions = input->expressions.count,
                   .rows = input->x.rows,
                   .variables = input->x.variables,
                   .steps = 1,
                   .precision = self->precision,
                   .output = input->target ? WE_OUTPUT_LOSS : WE_OUTPUT_HOST};
    for (int64_t index = 0; index < size.expressions; index++) {
        size.nodes += input->infos[index].nodes;
        size.work += input->infos[index].work;
    }
    return size;
}

bool task_start_engine(task *self, const task_options *options, const we_job *size,
                       GError **error) {
    self->evaluator =
        options->evaluator_stated ? options->evaluator : we_choose_evaluator(size, NULL);
    const char *name = evaluator_names[self->evaluator];
    if (!options->evaluator_stated && self->evaluator != WE_CPU)
        fprintf(stderr, "evaluating on the GPU, with the %s\n", name);
    we_error failure;
    return we_engine_create(&(we_engine_options){.evaluator = self->evaluator}, &self->engine,
                            &failure) == WE_OK ||
           FAIL(error, "cannot start the %s evaluator: %s", name, failure.message);
}

bool task_load_rows(task *self, int64_t first, int64_t rows, GError **error) {
    const problem *input = self->input;
    we_matrix x = input->x;
    x.values = (const double *)x.values + first * x.variables;
    x.rows = rows;
    we_data_destroy(g_steal_pointer(&self->data));
    we_error failure;
    we_status status =
        we_data_create(self->engine, &x, input->target ? input->target + first : NULL,
                       self->precision, &self->data, &failure);
    if (status == WE_OK && input->weights)
        status = we_data_set_weights(self->data, input->weights + first, &failure);
    return status == WE_OK || FAIL(error, "%s", failure.message);
}

void task_clear(task *self) {
    we_batch_destroy(self->batch);
    we_data_destroy(self->data);
    we_engine_destroy(self->engine);
    output_close(&self->file);
    problem_free(self->input);
}
