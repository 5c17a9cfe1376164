#include "measurement/job.h"

#include "measurement/workbench.h"

#include <math.h>

enum { DEFAULT_ITERATIONS = 100 };

_Static_assert((int)WE_ENTRANT_DEVICE == WE_OUTPUT_DEVICE && (int)WE_ENTRANT_FIT == OUTPUT_FIT,
               "a cell's output is also a we_entrant_output");

static bool give_up(GError **error, bool skips, const char *reason) {
    g_autofree char *valid = g_utf8_make_valid(*reason ? reason : "the entrant gave no reason", -1);
    g_set_error_literal(error, g_quark_from_static_string("entrant"), skips ? ENTRANT_SKIPS : 0,
                        valid);
    return false;
}

bool engine_succeeded(we_status status, const we_error *failure, GError **error) {
    return status == WE_OK ||
           give_up(error, status == WE_ERROR_MEMORY || status == WE_ERROR_DEVICE_MEMORY,
                   failure->message);
}

static bool entrant_succeeded(entrant_job *job, bool done, GError **error) {
    job->public.reason[sizeof job->public.reason - 1] = '\0';
    return done || give_up(error, job->public.skipped, job->public.reason);
}

static const we_entrant *interface_of(const entrant_job *job) {
    return &job->context.by->interface;
}

static int64_t matrix_bytes(const we_entrant_job *job) {
    return job->expressions * job->rows * precision_bytes(job->precision);
}

/* Losses, vectors and counts of iterations lie one after another. */
static bool provide_losses(we_entrant_job *job, workbench *bench, GError **error) {
    int64_t parameters = job->parameter_starts[job->expressions];
    double *memory = workbench_host_memory(
        bench, (2 * job->expressions + parameters) * (int64_t)sizeof(double), error);
    if (!memory)
        return false;
    if (!job->losses)
        job->losses = memory;
    if (!job->vectors && job->output >= WE_ENTRANT_GRADIENT)
        job->vectors = memory + job->expressions;
    if (!job->taken && job->output == WE_ENTRANT_FIT)
        job->taken = (int32_t *)(memory + job->expressions + parameters);
    return true;
}

static bool provide_outputs(entrant_job *job, workbench *bench, GError **error) {
    we_entrant_job *public = &job->public;
    if (public->output >= WE_ENTRANT_LOSS)
        return provide_losses(public, bench, error);
    if (public->matrix || (public->output == WE_ENTRANT_DEVICE && interface_of(job)->read))
        return true;
    if (public->output == WE_ENTRANT_HOST) {
        public->matrix = workbench_host_memory(bench, matrix_bytes(public), error);
        return public->matrix;
    }
    we_error failure;
    we_status status = we_device_allocate(job->context.engine, matrix_bytes(public),
                                          &job->device_memory, &failure);
    public->matrix = job->device_memory;
    return engine_succeeded(status, &failure, error);
}

static bool translate_expressions(entrant_job *job, GError **error) {
    const char *const *operators = interface_of(job)->operators;
    if (!operators)
        return true;
    job->postfix = postfix_new(job->context.source, job->public.variables, operators, error);
    if (!job->postfix)
        return false;
    job->public.texts = (const char *const *)job->postfix->texts;
    job->public.nodes = job->postfix->nodes;
    job->public.node_starts = job->postfix->node_starts;
    return true;
}

/* Beside a plug-in on the card, an engine allocates the matrix, and gives CUPTI the context. */
static bool find_engine(entrant_job *job, workbench *bench, GError **error) {
    const entrant *by = job->context.by;
    const cell_axes *axes = job->context.axes;
    bool shares_card = by->interface.on_gpu && (!by->child || axes->flush_l2 > 0);
    if (!by->has_engine_bits && !shares_card)
        return true;
    job->context.engine = workbench_engine(
        bench, by->has_engine_bits ? axes : &(cell_axes){.evaluator = WE_INTERPRETER}, error);
    return job->context.engine;
}

static void fill_in_defaults(cell_axes *settings) {
    we_cpu_info cpu;
    we_describe_cpu(&cpu);
    if (settings->threads == AUTOMATIC)
        settings->threads = cpu.threads;
    if (settings->iterations == AUTOMATIC)
        settings->iterations = DEFAULT_ITERATIONS;
}

bool job_open(entrant_job *job, workbench *bench, cell_record *cell, const expression_list *list,
              const data_block *data, GError **error) {
    const entrant_config *entry = config_find_entrant(bench->config, cell->axes.evaluator);
    cell->settings = cell->axes;
    fill_in_defaults(&cell->settings);
    *job =
        (entrant_job){.context = {.by = workbench_entrant(bench, cell, error),
                                  .axes = &cell->axes,
                                  .settings = &cell->settings,
                                  .source = &list->expressions},
                      .timeline = &bench->timeline,
                      .parameters = g_try_new0(double, list->offsets[list->expressions.count] + 1)};
    job->public = (we_entrant_job){.expressions = list->expressions.count,
                                   .rows = data->x.rows,
                                   .variables = data->x.variables,
                                   .precision = data->x.type,
                                   .output = cell->axes.output,
                                   .threads = (int)cell->settings.threads,
                                   .iterations = (int)MAX(0, cell->settings.iterations),
                                   .options = entry ? entry->options : "",
                                   .parameter_starts = list->offsets,
                                   .x = data->x.values,
                                   .target = data->target,
                                   .parameters = job->parameters,
                                   .observer = timeline_observe,
                                   .observer_context = &bench->timeline,
                                   .harness = &job->context};
    if (!job->context.by || !find_engine(job, bench, error) || !translate_expressions(job, error))
        return false;
    if (!job->parameters)
        return give_up(error, true, "out of memory for the parameters");
    workbench_perturb(bench, list, 0, job->parameters);
    job->is_open = true;
    const we_entrant *interface = interface_of(job);
    return entrant_succeeded(job, !interface->open || interface->open(&job->public), error) &&
           provide_outputs(job, bench, error);
}

void job_release(entrant_job *job) {
    if (job->is_prepared && interface_of(job)->release)
        interface_of(job)->release(&job->public);
    job->is_prepared = false;
}

void job_close(entrant_job *job) {
    job_release(job);
    if (job->is_open && interface_of(job)->close)
        interface_of(job)->close(&job->public);
    if (job->device_memory)
        we_device_free(job->context.engine, job->device_memory);
    postfix_free(job->postfix);
    g_free(job->parameters);
    *job = (entrant_job){0};
}

static bool timed_call(entrant_job *job, bool (*call)(we_entrant_job *), sample_record *sample,
                       GError **error) {
    job->public.seconds = NAN;
    timeline_start(job->timeline);
    bool done = !call || call(&job->public);
    double end = seconds_now();
    /* Only another process can leave something out of its time: the exchange with it. */
    if (job->context.by->child)
        end = job->timeline->start + job->public.seconds;
    if (done && sample)
        timeline_add(job->timeline, end, sample);
    return entrant_succeeded(job, done, error);
}

bool job_prepare(entrant_job *job, sample_record *sample, GError **error) {
    job->is_prepared = true;
    return timed_call(job, interface_of(job)->prepare, sample, error);
}

bool job_evaluate(entrant_job *job, sample_record *sample, GError **error) {
    return timed_call(job, interface_of(job)->evaluate, sample, error);
}

bool job_read(entrant_job *job, void *host, int64_t offset, int64_t bytes, GError **error) {
    if (interface_of(job)->read)
        return entrant_succeeded(job, interface_of(job)->read(&job->public, host, offset, bytes),
                                 error);
    we_error failure;
    const char *source = (const char *)job->public.matrix + offset;
    return engine_succeeded(we_device_read(job->context.engine, host, source, bytes, &failure),
                            &failure, error);
}

bool job_fill(entrant_job *job, uint8_t byte, GError **error) {
    if (interface_of(job)->fill)
        return entrant_succeeded(job, interface_of(job)->fill(&job->public, byte), error);
    we_error failure;
    return engine_succeeded(we_device_fill(job->context.engine, job->public.matrix, byte,
                                           matrix_bytes(&job->public), &failure),
                            &failure, error);
}
