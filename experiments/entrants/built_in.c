/* The engine's three evaluators as entrants. */
#include "entrants/entrant.h"

typedef struct {
    we_data *data;
    we_batch *batch;
    bool is_noted; /* in the cell's settings */
} prepared_batch;

static bool conclude(we_entrant_job *job, we_status status, const we_error *failure) {
    if (status == WE_ERROR_MEMORY || status == WE_ERROR_DEVICE_MEMORY)
        return we_entrant_skip(job, failure->message);
    return status == WE_OK || we_entrant_fail(job, failure->message);
}

static bool open_job(we_entrant_job *job) {
    job->state = g_new0(prepared_batch, 1);
    return true;
}

static bool prepare(we_entrant_job *job) {
    const job_context *context = job->harness;
    prepared_batch *prepared = job->state;
    we_matrix x = {job->x, job->rows, job->variables, WE_ROW_MAJOR, job->precision};
    we_batch_options options = axes_batch_options(context->axes);
    we_error failure;
    we_engine_observe(context->engine, job->observer, job->observer_context);
    we_status status = we_data_create(context->engine, &x, job->losses ? job->target : NULL,
                                      job->precision, &prepared->data, &failure);
    if (status == WE_OK)
        status =
            we_batch_create(prepared->data, context->source, &options, &prepared->batch, &failure);
    we_engine_observe(context->engine, NULL, NULL);
    return conclude(job, status, &failure);
}

static we_status compute(const we_entrant_job *job, we_error *failure) {
    const prepared_batch *prepared = job->state;
    if (job->output == WE_ENTRANT_GRADIENT)
        return we_gradient(prepared->batch, prepared->data, job->parameters, job->losses,
                           job->vectors, failure);
    we_fit_result fitted = {job->vectors, job->losses, .iterations = job->taken};
    if (job->output == WE_ENTRANT_FIT)
        return we_fit(prepared->batch, prepared->data, job->parameters,
                      &(we_fit_options){.iterations = job->iterations}, &fitted, failure);
    return we_evaluate(prepared->batch, prepared->data, job->parameters, (we_output)job->output,
                       job->losses ? job->losses : job->matrix, failure);
}

static bool evaluate(we_entrant_job *job) {
    const job_context *context = job->harness;
    we_error failure;
    we_engine_observe(context->engine, job->observer, job->observer_context);
    we_status status = compute(job, &failure);
    we_engine_observe(context->engine, NULL, NULL);
    return conclude(job, status, &failure);
}

static void note_settings(const we_batch *batch, cell_axes *settings) {
    we_batch_options used = we_batch_settings(batch);
    we_cpu_info cpu;
    we_describe_cpu(&cpu);
    settings->simd = settings->simd == WE_SIMD_BEST ? cpu.simd : settings->simd;
    settings->optimise = used.optimise;
    settings->block_size = used.block_size;
    settings->expressions_per_module = used.expressions_per_module;
    settings->jit_threads = used.jit_threads;
    axes_drop_unused(settings);
    if (settings->rows_per_thread != ABSENT)
        settings->rows_per_thread = used.rows_per_thread;
}

static void release(we_entrant_job *job) {
    const job_context *context = job->harness;
    prepared_batch *prepared = job->state;
    if (prepared->batch && !prepared->is_noted) {
        note_settings(prepared->batch, context->settings);
        prepared->is_noted = true;
    }
    g_clear_pointer(&prepared->batch, we_batch_destroy);
    g_clear_pointer(&prepared->data, we_data_destroy);
}

static void close_job(we_entrant_job *job) {
    g_free(job->state);
}

void built_in_load(entrant *self, we_evaluator evaluator) {
    self->has_engine_bits = true;
    self->interface = (we_entrant){.interface = WE_ENTRANT_INTERFACE,
                                   .on_gpu = built_in_device(evaluator) == DEVICE_GPU,
                                   .precisions = 1 << WE_FLOAT64 | 1 << WE_FLOAT32,
                                   .outputs = (1 << OUTPUT_COUNT) - 1,
                                   .open = open_job,
                                   .prepare = prepare,
                                   .evaluate = evaluate,
                                   .release = release,
                                   .close = close_job};
}
