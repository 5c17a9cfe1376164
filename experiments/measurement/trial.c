#include "measurement/trial.h"

#include "measurement/fit_quality.h"

#include <math.h>

enum { REHEARSAL_ROWS = 32, EXPECTED_DEVIATIONS = 5 };

static bool give_up(cell_trial *trial, cell_status status, const char *reason) {
    trial->cell->status = status;
    trial->cell->reason = g_intern_string(reason);
    return false;
}

static bool give_up_on_error(cell_trial *trial, const GError *error) {
    return give_up(trial, error->code == ENTRANT_SKIPS ? CELL_SKIPPED : CELL_FAILED,
                   error->message);
}

bool trial_prepare(cell_trial *trial) {
    g_autoptr(GError) error = NULL;
    return job_prepare(&trial->job, trial->sample, &error) || give_up_on_error(trial, error);
}

void trial_release(cell_trial *trial) {
    job_release(&trial->job);
}

/* A fit always starts from the set's own parameters, so that its times and its quality belong to
 * the same work. */
static void set_step(cell_trial *trial, int64_t step) {
    trial->step = trial->cell->axes.output == OUTPUT_FIT ? 0 : step;
    workbench_perturb(trial->bench, trial->list, trial->step, trial->job.parameters);
}

bool trial_ready(cell_trial *trial, int64_t step) {
    set_step(trial, step);
    we_error failure;
    return trial->cell->axes.flush_l2 <= 0 || we_flush_cache(trial->engine, &failure) == WE_OK ||
           give_up(trial, CELL_FAILED, failure.message);
}

bool trial_evaluate(cell_trial *trial) {
    g_autoptr(GError) error = NULL;
    return job_evaluate(&trial->job, trial->sample, &error) || give_up_on_error(trial, error);
}

static bool has_operator(const entrant *by, const char *name) {
    return !by->interface.operators || g_strv_contains(by->interface.operators, name);
}

/* Loading a compiler or starting threads happens once a process, and must not be charged to
 * whichever cell comes first. So a tiny job of the same kind is run before it, untimed. */
static bool rehearse(cell_trial *trial, GError **error) {
    const cell_axes *axes = &trial->cell->axes;
    const entrant *by = workbench_entrant(trial->bench, trial->cell, error);
    if (!by)
        return false;
    char *key =
        g_strdup_printf("%d %d %d %d %d %d", (int)axes->evaluator, (int)axes->threads,
                        (int)axes->simd, (int)axes->precision, (int)axes->output, (int)axes->jit);
    if (!g_hash_table_add(trial->bench->rehearsed, key))
        return true;
    data_block data = *trial->block;
    data.x.rows = MIN(data.x.rows, REHEARSAL_ROWS);
    bool is_linear = data.x.variables > 0 && has_operator(by, "*") && has_operator(by, "+");
    const char *text = is_linear ? "x1 * p1 + 0.625" : "p1";
    expression_list list = {.expressions = {.count = 1, .texts = &text},
                            .parameters = (double[]){0.375},
                            .offsets = (int64_t[]){0, 1}};
    entrant_job job;
    bool done = job_open(&job, trial->bench, trial->cell, &list, &data, error) &&
                job_prepare(&job, NULL, error) && job_evaluate(&job, NULL, error);
    job_close(&job);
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
    return trial->block;
}

bool trial_open(cell_trial *trial, workbench *bench, cell_record *cell, int64_t round) {
    *trial = (cell_trial){.bench = bench, .cell = cell, .round = round};
    range_enter(axes_key(&cell->axes));
    workbench_trim(bench);
    g_autoptr(GError) error = NULL;
    if (!find_workload(trial, &error) || !rehearse(trial, &error) ||
        !job_open(&trial->job, bench, cell, trial->list, trial->block, &error))
        return give_up_on_error(trial, error);
    trial->engine = trial->job.context.engine;
    /* A cell that may use the JIT cache measures it filled. */
    bool primed = cell->axes.jit_cache <= 0 || trial_prepare(trial);
    trial_release(trial);
    return primed;
}

void trial_close(cell_trial *trial) {
    if (!trial->bench)
        return;
    job_close(&trial->job);
    range_leave();
}

static bool make_request(cell_trial *trial, check_request *request, GError **error) {
    const cell_record *cell = trial->cell;
    *request = (check_request){.list = trial->list,
                               .data = trial->block,
                               .parameters = trial->job.parameters,
                               .accuracy = cell_accuracy(cell),
                               .budget = cell->sampling.check_nodes,
                               .seed = trial->bench->config->seed,
                               .round = trial->round,
                               .has_witness_bits = trial->job.context.by->has_engine_bits};
    if (axes_give_matrix(&cell->axes))
        return true;
    /* The interpreter gives the transpiler's bits without a compile. */
    bool on_gpu = request->has_witness_bits && cell_on_gpu(cell);
    cell_axes witness = {.evaluator = on_gpu ? WE_INTERPRETER : WE_CPU, .simd = cell->axes.simd};
    request->witness = workbench_engine(trial->bench, &witness, error);
    return request->witness;
}

/* For the trial's step; shared with every cell that must give the same results. */
static const expected_results *find_expected(cell_trial *trial, check_request *request,
                                             GError **error) {
    workbench *bench = trial->bench;
    const cell_record *cell = trial->cell;
    if (!make_request(trial, request, error))
        return NULL;
    g_autofree char *key =
        g_strdup_printf("%s %p %d %a %" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %" G_GINT64_FORMAT,
                        cell->workload.hash, (void *)request->witness, (int)cell->axes.precision,
                        request->accuracy, request->budget, request->round, trial->step);
    expected_results *expected = g_hash_table_lookup(bench->expectations, key);
    if (!expected && (expected = expected_new(request, error))) {
        bench->expectation_bytes += expected_bytes(expected);
        g_hash_table_insert(bench->expectations, g_steal_pointer(&key), expected);
    }
    return expected;
}

bool trial_poison(cell_trial *trial, int64_t step) {
    set_step(trial, step);
    if (!axes_give_matrix(&trial->cell->axes)) {
        poison_losses(&trial->job.public);
        return true;
    }
    g_autoptr(GError) error = NULL;
    check_request request;
    const expected_results *expected = find_expected(trial, &request, &error);
    return (expected && expected_poison(expected, &trial->job, &error)) ||
           give_up_on_error(trial, error);
}

static bool check_value(cell_trial *trial, const expectation *expect) {
    cell_record *cell = trial->cell;
    g_autoptr(GError) error = NULL;
    if (!axes_give_matrix(&cell->axes))
        cell->value = trial->job.public.losses[0];
    else if (!first_column_mean(&trial->job, &cell->value, &error))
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

static bool compare_evaluation(cell_trial *trial, check_outcome *outcome, GError **error) {
    check_request request;
    const expected_results *expected = find_expected(trial, &request, error);
    return expected && expected_compare(expected, &request, &trial->job, outcome, error);
}

/* A fit's losses are checked at the parameters that it returned. */
static bool compare_fits(cell_trial *trial, check_outcome *outcome, GError **error) {
    check_request at_start;
    if (!make_request(trial, &at_start, error))
        return false;
    check_request at_end = at_start;
    at_end.parameters = trial->job.public.vectors;
    g_autoptr(expected_results) expected = expected_new(&at_end, error);
    if (!expected || !expected_compare(expected, &at_end, &trial->job, outcome, error))
        return false;
    if (!outcome->fault && !trial->is_graded)
        trial->is_graded = grade_fits(&at_start, &trial->job.public, trial->cell, error);
    return outcome->fault || trial->is_graded;
}

bool trial_check(cell_trial *trial) {
    g_autoptr(GError) error = NULL;
    check_outcome outcome;
    bool fits = trial->cell->axes.output == OUTPUT_FIT;
    if (!(fits ? compare_fits : compare_evaluation)(trial, &outcome, &error))
        return give_up_on_error(trial, error);
    trial->cell->checked = outcome.checked;
    trial->cell->nonfinite = outcome.nonfinite_share;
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

bool trial_inspect(cell_trial *trial, int64_t step) {
    if (!trial_poison(trial, step))
        return false;
    event_timeline *timeline = &trial->bench->timeline;
    timeline->launches = trial->cell->launches;
    bool evaluated = trial_evaluate(trial);
    timeline->launches = NULL;
    summarise_launches(trial->cell);
    return evaluated && trial_check(trial);
}
