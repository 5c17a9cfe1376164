/* Jacobians, gradients and fits on the CPU.
 *
 * With many expressions, each thread takes one through all its iterations. With few over many rows,
 * the threads share each pass. Either way the rows are cut into the same bands, whose sums are
 * added in order, so no result depends on the threads. */
#include "cpu/processor.h"

#include "fit/outcome.h"

#include <string.h>

enum {
    MIN_BAND_ROWS = 4096,
    MAX_BANDS = 256,
    EXPRESSIONS_PER_THREAD = 8, /* with fewer, one long fit could keep the other threads waiting */
    MIN_PARALLEL_WORK = 1 << 14 /* words times blocks of rows times passes */
};

/* One thread's. The workspace and the trial point serve the fit that it has in hand. */
typedef struct {
    void *slots, *scratch;
    double *workspace, *trial;
} thread_memory;

typedef struct {
    const programs *all;
    const we_data *data;
    const cpu_kernels *kernels;
    const fit_request *job;
    const request *jacobian;
    int threads, most_parameters;
    int64_t band_rows, bands;
    char *memory; /* [threads][thread_bytes] */
    int64_t thread_bytes;
    /* While threads share a pass */
    int64_t expression;
    double *band_sums; /* [bands][the expression's sums]; NULL if they never do */
} fitter;

static thread_memory memory_of(const fitter *self, int thread) {
    char *slots = self->memory + thread * self->thread_bytes;
    char *scratch = slots + (int64_t)self->all->slots * MAX_SLOT_BYTES;
    double *workspace = (double *)(scratch + SCRATCH_BYTES(self->most_parameters));
    return (thread_memory){slots, scratch, workspace,
                           workspace + WORKSPACE_DOUBLES(self->most_parameters)};
}

static bool open_fitter(fitter *self, we_batch *batch, const we_data *data, int64_t passes,
                        we_error *error) {
    const we_engine_options *options = &data->engine->options;
    const programs *all = self->all = &batch->slopes;
    self->data = data;
    self->kernels = kernels_for(options->simd, data->precision);
    double work = (double)all->entries[all->count].start * (double)divide_up(data->rows, 32);
    self->threads = work * (double)passes < MIN_PARALLEL_WORK ? 1 : options->threads;
    self->band_rows = round_up(divide_up(data->rows, MAX_BANDS), MIN_BAND_ROWS);
    self->bands = divide_up(data->rows, self->band_rows);
    int most = self->most_parameters = (int)smaller(all->slots - 1, WE_MAX_FIT_PARAMETERS);
    self->thread_bytes = round_up((int64_t)all->slots * MAX_SLOT_BYTES + SCRATCH_BYTES(most) +
                                      (WORKSPACE_DOUBLES(most) + most) * (int64_t)sizeof(double),
                                  64);
    self->memory = aligned_alloc(64, (size_t)(self->threads * self->thread_bytes));
    return (self->memory || OUT_OF_MEMORY(error)) && compute_common_on_cpu(batch, data, error);
}

static cpu_task task_for(const fitter *self, int64_t expression, int64_t band, int thread) {
    const word *words = words_of(self->all, expression);
    thread_memory own = memory_of(self, thread);
    return (cpu_task){.words = words,
                      .instructions = words + FIRST_INSTRUCTION(self->all->entries[expression]),
                      .columns = self->data->values,
                      .stride = self->data->stride,
                      .first_row = band * self->band_rows,
                      .end_row = smaller((band + 1) * self->band_rows, self->data->rows),
                      .slots = own.slots,
                      .target = self->data->target,
                      .weights = self->data->weights,
                      .shape = self->all->shapes[expression],
                      .only_gradient = self->job && self->job->out.gradients,
                      .scratch = own.scratch};
}

static void hoist(const fitter *self, int64_t expression, const double *parameters) {
    self->kernels->hoist(words_of(self->all, expression), &self->all->entries[expression],
                         parameters);
}

static void sum_band(void *context, int64_t band, int thread) {
    const fitter *self = context;
    cpu_task task = task_for(self, self->expression, band, thread);
    int count = SUM_COUNT(task.shape.parameters);
    self->kernels->sum_slopes(&task,
                              memset(self->band_sums + band * count, 0, count * sizeof(double)));
}

/* False if it was interrupted. */
static bool sum_rows(fitter *self, int64_t expression, int thread, double *sums) {
    int count = SUM_COUNT(self->all->shapes[expression].parameters);
    memset(sums, 0, count * sizeof *sums);
    if (self->band_sums) {
        self->expression = expression;
        run_in_parallel(self->bands, self->threads, sum_band, self);
    }
    for (int64_t band = 0; band < self->bands; band++) {
        if (is_interrupted(&self->data->engine->interrupt, thread))
            return false;
        cpu_task task = task_for(self, expression, band, thread);
        if (!self->band_sums)
            self->kernels->sum_slopes(&task, sums);
        for (int i = 0; self->band_sums && i < count; i++)
            sums[i] += self->band_sums[band * count + i];
    }
    return true;
}

static bool fit_expression(void *context, int64_t expression, int thread, we_error *error) {
    (void)error;
    fitter *self = context;
    const fit_request *job = self->job;
    const entry *program = &self->all->entries[expression];
    thread_memory own = memory_of(self, thread);
    fit one = fit_in(own.workspace, self->all->shapes[expression]);
    fit_place place = {expression, program->parameters, program[1].parameters, own.trial,
                       job->fitted ? job->fitted + program->parameters : own.trial};
    memcpy(own.trial, job->starts + program->parameters, one.count * sizeof(double));
    for (fit_progress state = {0}; !state.finished;) {
        hoist(self, expression, own.trial);
        if (!sum_rows(self, expression, thread, one.sums))
            break;
        take_pass(&one, &state, &job->rule, place, &job->out);
    }
    return true;
}

bool fit_on_cpu(we_batch *batch, const we_data *data, const fit_request *job, we_error *error) {
    const observer *watcher = &batch->engine->watcher;
    double began = enter_phase(watcher, WE_PHASE_KERNEL);
    fitter self = {.job = job};
    bool ok = open_fitter(&self, batch, data, smaller(job->rule.iterations + 1, 16), error);
    int64_t count = batch->slopes.count;
    bool shares =
        self.threads > 1 && self.bands > 1 &&
        count < (self.bands >= self.threads ? EXPRESSIONS_PER_THREAD * self.threads : self.bands);
    if (ok && shares) {
        self.band_sums =
            malloc((size_t)self.bands * SUM_COUNT(self.most_parameters) * sizeof(double));
        ok = self.band_sums || OUT_OF_MEMORY(error);
    }
    parallel_loop fits = {count, shares ? 1 : self.threads, &batch->engine->interrupt};
    ok = ok && try_in_parallel(fits, fit_expression, &self, error);
    free(self.band_sums);
    free(self.memory);
    leave_phase(watcher, WE_PHASE_KERNEL, began);
    return ok;
}

static bool store_band(void *context, int64_t item, int thread, we_error *error) {
    (void)error;
    const fitter *self = context;
    int64_t expression = item % self->all->count, rows = self->data->rows;
    const entry *program = &self->all->entries[expression];
    cpu_task task = task_for(self, expression, item / self->all->count, thread);
    int64_t size = (int64_t)size_of(self->data->precision);
    char *columns = (char *)self->jacobian->result + program->parameters * rows * size;
    task.result = columns;
    task.result_stride = rows;
    self->kernels->store_slopes(&task);
    for (int64_t spare = task.shape.parameters; spare < program[1].parameters - program->parameters;
         spare++)
        memset(columns + (spare * rows + task.first_row) * size, 0,
               (size_t)((task.end_row - task.first_row) * size));
    return true;
}

static void hoist_for_jacobian(void *context, int64_t expression, int thread) {
    (void)thread;
    const fitter *self = context;
    hoist(self, expression, self->jacobian->parameters + self->all->entries[expression].parameters);
}

bool jacobian_on_cpu(we_batch *batch, const we_data *data, const request *job, we_error *error) {
    if (job->output == WE_OUTPUT_DEVICE)
        return FAIL(error, WE_ERROR_ARGUMENT, "the CPU evaluator cannot write to device memory");
    const observer *watcher = &batch->engine->watcher;
    double began = enter_phase(watcher, WE_PHASE_KERNEL);
    fitter self = {.jacobian = job};
    bool ok = open_fitter(&self, batch, data, 1, error);
    if (ok)
        run_in_parallel(batch->slopes.count, self.threads, hoist_for_jacobian, &self);
    parallel_loop items = {batch->slopes.count * self.bands, self.threads,
                           &batch->engine->interrupt};
    ok = ok && try_in_parallel(items, store_band, &self, error);
    free(self.memory);
    leave_phase(watcher, WE_PHASE_KERNEL, began);
    return ok;
}
