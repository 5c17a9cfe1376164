#include "measurement/trial.h"

#include <math.h>
#include <omp.h>

enum { REHEARSAL_ROWS = 32, EXPECTED_DEVIATIONS = 5 };

static bool give_up(cell_trial *trial, cell_status status, const char *reason) {
    trial->cell->status = status;
    trial->cell->reason = g_intern_string(reason);
    return false;
}

static bool give_up_on_status(cell_trial *trial, int status, const char *message) {
    bool lacks_memory = status == WE_ERROR_MEMORY || status == WE_ERROR_DEVICE_MEMORY;
    return give_up(trial, lacks_memory ? CELL_SKIPPED : CELL_FAILED, message);
}

static bool give_up_on_error(cell_trial *trial, const GError *error) {
    return give_up_on_status(trial, error->code, error->message);
}

static bool succeeded(cell_trial *trial, we_status status, const we_error *failure) {
    return status == WE_OK || give_up_on_status(trial, status, failure->message);
}

static we_batch_options batch_options(const cell_axes *axes) {
    return (we_batch_options){.optimise = axes->optimise,
                              .rows_per_thread = (int)MAX(0, axes->rows_per_thread),
                              .block_size = (int)MAX(0, axes->block_size),
                              .launch = MAX(0, axes->launch),
                              .mapping = MAX(0, axes->mapping),
                              .expressions_per_module = (int)MAX(0, axes->expressions_per_module),
                              .jit = MAX(0, axes->jit),
                              .jit_threads = (int)MAX(0, axes->jit_threads),
                              .jit_cache = axes->jit_cache > 0};
}

static bool prepare(cell_trial *trial, const we_matrix *x, const we_expressions *expressions) {
    const cell_axes *axes = &trial->cell->axes;
    const double *target = axes->output == WE_OUTPUT_LOSS ? trial->block->target : NULL;
    we_batch_options options = batch_options(axes);
    we_error failure;
    return succeeded(
               trial,
               we_data_create(trial->engine, x, target, axes->precision, &trial->data, &failure),
               &failure) &&
           succeeded(trial,
                     we_batch_create(trial->data, expressions, &options, &trial->batch, &failure),
                     &failure);
}

bool trial_prepare(cell_trial *trial) {
    return prepare(trial, &trial->block->x, &trial->list->expressions);
}

void trial_release(cell_trial *trial) {
    g_clear_pointer(&trial->batch, we_batch_destroy);
    g_clear_pointer(&trial->data, we_data_destroy);
}

static void set_step(cell_trial *trial, int64_t step) {
    workbench_perturb(trial->bench, trial->list, step, trial->parameters);
    trial->step = step;
}

bool trial_ready(cell_trial *trial, int64_t step) {
    set_step(trial, step);
    we_error failure;
    return trial->cell->axes.flush_l2 <= 0 ||
           succeeded(trial, we_flush_cache(trial->engine, &failure), &failure);
}

bool trial_evaluate(cell_trial *trial) {
    we_error failure;
    return succeeded(trial,
                     we_evaluate(trial->batch, trial->data, trial->parameters,
                                 trial->cell->axes.output, trial->result.memory, &failure),
                     &failure);
}

/* Loading a compiler or starting threads happens once a process, and must not be charged to
 * whichever cell comes first. A job that is no cell's gets it done. */
static bool rehearse(cell_trial *trial) {
    const cell_axes *axes = &trial->cell->axes;
    char *key = g_strdup_printf("%p %d %d %d", (void *)trial->engine, (int)axes->precision,
                                (int)axes->output, (int)axes->jit);
    if (!g_hash_table_add(trial->bench->rehearsed, key))
        return true;
    we_matrix x = trial->block->x;
    x.rows = MIN(x.rows, REHEARSAL_ROWS);
    const char *text = x.variables > 0 ? "x1 * 0.375 + 0.625" : "0.625";
    bool done =
        prepare(trial, &x, &(we_expressions){.count = 1, .texts = &text}) && trial_evaluate(trial);
    trial_release(trial);
    return done;
}

static bool find_workload(cell_trial *trial, GError **error) {
    workload_cache *cache = trial->bench->workloads;
    const cell_record *cell = trial->cell;
    workload_record workload;
    if (!workload_describe(cache, &cell->axes, &workload, error))
        return false;
    if (workload.hash != cell->workload.hash)
        return FAIL(error, "the set's files have changed since the run began");
    trial->list = workload_expressions(cache, &cell->axes, error);
    trial->block = trial->list ? workload_data(cache, &cell->axes, error) : NULL;
    trial->parameters = g_try_new0(double, workload.parameters + 1);
    return trial->block && (trial->parameters || FAIL(error, "out of memory for the parameters"));
}

static bool allocate_result(cell_trial *trial, GError **error) {
    int64_t bytes = axes_result_bytes(&trial->cell->axes);
    if (trial->cell->axes.output != WE_OUTPUT_DEVICE) {
        trial->result.memory = workbench_host_memory(trial->bench, bytes, error);
        return trial->result.memory;
    }
    we_error failure;
    trial->result.device = trial->engine;
    return engine_succeeded(
        we_device_allocate(trial->engine, bytes, &trial->result.memory, &failure), &failure, error);
}

bool trial_open(cell_trial *trial, workbench *bench, cell_record *cell, int64_t round) {
    *trial = (cell_trial){.bench = bench, .cell = cell, .round = round};
    range_enter(axes_key(&cell->axes));
    workbench_trim(bench);
    g_autoptr(GError) error = NULL;
    trial->engine = workbench_engine(bench, &cell->axes, &error);
    if (!trial->engine || !find_workload(trial, &error) || !allocate_result(trial, &error))
        return give_up_on_error(trial, error);
    we_engine_observe(trial->engine, timeline_observe, &bench->timeline);
    if (!rehearse(trial))
        return false;
    /* A cell that may use the JIT cache measures it filled. */
    bool primed = cell->axes.jit_cache <= 0 || trial_prepare(trial);
    trial_release(trial);
    return primed;
}

void trial_close(cell_trial *trial) {
    if (!trial->bench)
        return;
    trial_release(trial);
    if (trial->result.device && trial->result.memory)
        we_device_free(trial->engine, trial->result.memory);
    if (trial->engine)
        we_engine_observe(trial->engine, NULL, NULL);
    g_free(trial->parameters);
    range_leave();
}

/* For the trial's step; shared with every cell that must give the same results. */
static const expected_results *find_expected(cell_trial *trial, GError **error) {
    workbench *bench = trial->bench;
    const cell_record *cell = trial->cell;
    check_request request = {.list = trial->list,
                             .data = trial->block,
                             .parameters = trial->parameters,
                             .budget = cell->sampling.check_nodes,
                             .seed = bench->config->seed,
                             .round = trial->round};
    if (cell->axes.output == WE_OUTPUT_LOSS) {
        /* The interpreter gives the transpiler's bits without a compile. */
        cell_axes witness = {.evaluator = cell->axes.evaluator == WE_CPU ? WE_CPU : WE_INTERPRETER,
                             .simd = cell->axes.simd};
        request.witness = workbench_engine(bench, &witness, error);
        if (!request.witness)
            return NULL;
    }
    g_autofree char *key =
        g_strdup_printf("%s %p %d %" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %" G_GINT64_FORMAT,
                        cell->workload.hash, (void *)request.witness, (int)cell->axes.precision,
                        request.budget, request.round, trial->step);
    expected_results *expected = g_hash_table_lookup(bench->expectations, key);
    if (!expected && (expected = expected_new(&request, error))) {
        bench->expectation_bytes += expected_bytes(expected);
        g_hash_table_insert(bench->expectations, g_steal_pointer(&key), expected);
    }
    return expected;
}

/* OpenMP's idle threads spin for milliseconds, on the processors that the next timed call needs. */
static void dismiss_own_threads(void) {
    omp_pause_resource_all(omp_pause_soft);
}

bool trial_poison(cell_trial *trial, int64_t step) {
    set_step(trial, step);
    g_autoptr(GError) error = NULL;
    const expected_results *expected = find_expected(trial, &error);
    bool poisoned = expected && expected_poison(expected, trial->result, &error);
    dismiss_own_threads();
    return poisoned || give_up_on_error(trial, error);
}

static bool check_value(cell_trial *trial, const expectation *expect) {
    cell_record *cell = trial->cell;
    g_autoptr(GError) error = NULL;
    if (cell->axes.output == WE_OUTPUT_LOSS)
        cell->value = *(const double *)trial->result.memory;
    else if (!first_column_mean(trial->result, &trial->block->x, &cell->value, &error))
        return give_up_on_error(trial, error);
    double allowed =
        expect->tolerance + EXPECTED_DEVIATIONS * expect->deviation / sqrt((double)cell->axes.rows);
    if (fabs(cell->value - expect->value) <= allowed)
        return true;
    g_autofree char *reason =
        g_strdup_printf("its value is %.17g, not within %g of the expected %.17g", cell->value,
                        allowed, expect->value);
    return give_up(trial, CELL_WRONG, reason);
}

bool trial_check(cell_trial *trial) {
    g_autoptr(GError) error = NULL;
    const expected_results *expected = find_expected(trial, &error);
    check_outcome outcome;
    if (!expected || !expected_compare(expected, trial->result, &outcome, &error))
        return give_up_on_error(trial, error);
    dismiss_own_threads();
    trial->cell->checked = outcome.checked;
    trial->cell->nonfinite = (double)outcome.nonfinite / (double)outcome.checked;
    if (outcome.fault) {
        g_autofree char *reason =
            g_strdup_printf("%s; at step %" G_GINT64_FORMAT " of %.400s", outcome.fault,
                            trial->step, trial->list->expressions.texts[outcome.expression]);
        g_autofree char *valid = g_utf8_make_valid(reason, -1);
        return give_up(trial, CELL_WRONG, valid);
    }
    const expectation *expect =
        &config_find_set(trial->bench->config, trial->cell->axes.set)->expect;
    return trial->step != 0 || isnan(expect->value) || check_value(trial, expect);
}

static void record_settings(cell_trial *trial) {
    cell_axes *settings = &trial->cell->settings;
    we_batch_options used = we_batch_settings(trial->batch);
    we_cpu_info cpu;
    we_describe_cpu(&cpu);
    *settings = trial->cell->axes;
    settings->threads = settings->threads == AUTOMATIC ? cpu.threads : settings->threads;
    settings->simd = settings->simd == WE_SIMD_BEST ? cpu.simd : settings->simd;
    settings->optimise = used.optimise;
    settings->block_size = used.block_size;
    settings->expressions_per_module = used.expressions_per_module;
    settings->jit_threads = used.jit_threads;
    axes_drop_unused(settings);
    if (settings->rows_per_thread != ABSENT)
        settings->rows_per_thread = used.rows_per_thread;
}

static void summarise_launches(cell_record *cell) {
    double threads = 0, weighted = 0;
    for (guint i = 0; i < cell->launches->len; i++) {
        const launch_record *launch = &g_array_index(cell->launches, launch_record, i);
        if (!launch->evaluates)
            continue;
        double weight = (double)launch->blocks * (double)launch->block_size;
        threads += weight;
        weighted += weight * launch->occupancy;
        cell->registers = MAX(cell->registers, launch->registers);
        cell->local_bytes = MAX(cell->local_bytes, launch->local_bytes);
    }
    cell->theoretical_occupancy = threads > 0 ? weighted / threads : NAN;
}

bool trial_inspect(cell_trial *trial, int64_t step, double *seconds) {
    if (!trial_poison(trial, step))
        return false;
    event_timeline *timeline = &trial->bench->timeline;
    timeline->launches = trial->cell->launches;
    timeline_start(timeline);
    bool evaluated = trial_evaluate(trial);
    *seconds = seconds_now() - timeline->start;
    timeline->launches = NULL;
    record_settings(trial);
    summarise_launches(trial->cell);
    return evaluated && trial_check(trial);
}
