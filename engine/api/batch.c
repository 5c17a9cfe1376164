/* Batches and their evaluation. */
#include "api/handles.h"

#include <inttypes.h>
#include <math.h>

/* With fewer results, looking for common subtrees costs more than they save. */
enum { MIN_RESULTS_FOR_COMMON = 1 << 21, MIN_RESULTS_WITH_FEW_ROWS = 1 << 24 };

static int common_columns_allowed(const we_batch *batch, const we_data *data, int64_t expressions) {
    bool few_rows = data->rows < batch->engine->backend->few_rows && !batch->options.derivatives;
    if (batch->options.optimise != WE_OPTIMISE_BATCH ||
        (double)data->rows * (double)expressions <
            (few_rows ? MIN_RESULTS_WITH_FEW_ROWS : MIN_RESULTS_FOR_COMMON))
        return 0;
    int64_t fitting = MAX_COMMON_BYTES / column_bytes(data);
    return (int)clamp(fitting - data->variables, 0,
                      MAX_COMMON_COLUMNS); /* X is copied beside them */
}

static bool lower_all(we_batch *batch, const we_data *data, const source *input, we_error *error) {
    we_engine *engine = batch->engine;
    we_optimise level = batch->options.optimise;
    bool compiled = engine->backend->compiles;
    common_subtrees common;
    lowering_options options = {.precision = batch->precision,
                                .simplify = level < WE_OPTIMISE_NONE,
                                .fuse = level <= WE_OPTIMISE_FUSE && !compiled,
                                .near_slots = batch->near_slots,
                                .variables = batch->variables,
                                .common = &common};
    double start = enter_phase(&engine->watcher, WE_PHASE_LOWER);
    int allowed = common_columns_allowed(batch, data, input->expressions.count);
    bool ok = choose_common(input, allowed, &common, error) &&
              lower_common(&options, &batch->common, error);
    leave_phase(&engine->watcher, WE_PHASE_LOWER, start);
    if (compiled) /* its slots are registers; only the common subtrees are interpreted */
        options.near_slots = INT32_MAX;
    slope_rules rules = {0};
    wanted_programs wanted[] = {{options, &batch->expressions, &engine->stock},
                                {options, &batch->slopes, &engine->stock}};
    wanted[1].options.rules = &rules;
    wanted[1].options.simplify = true;
    wanted[1].options.near_slots = INT32_MAX;
    bool derives = batch->options.derivatives;
    ok = ok && (!derives || read_slope_rules(&rules, error)) &&
         lower_together(input, wanted, 1 + derives, batch->options.skip_invalid,
                        engine->options.threads, &engine->watcher, error);
    free(rules.nodes);
    return ok;
}

static bool fill_batch(we_batch *batch, const we_data *data, const we_expressions *expressions,
                       we_error *error) {
    if (!check_options(batch->engine->options.evaluator, batch->precision, &batch->options, error))
        return false;
    const backend *evaluator = batch->engine->backend;
    evaluator->plan(batch);
    source input;
    bool ok = open_source(&input, expressions, data->variables, error) &&
              lower_all(batch, data, &input, error) && evaluator->prepare(batch, data->rows, error);
    close_source(&input);
    return ok;
}

we_status we_batch_create(we_data *data, const we_expressions *expressions,
                          const we_batch_options *options, we_batch **batch, we_error *error) {
    USE_DEFAULT_ARITHMETIC;
    we_error failure;
    if (batch)
        *batch = NULL;
    if (!data || !batch)
        return conclude(null_argument(&failure), &failure, error);
    we_batch *made = malloc(sizeof *made);
    if (made)
        *made = (we_batch){data->engine, data->precision, data->variables,
                           .options = options ? *options : (we_batch_options){0}};
    bool ok = (made || OUT_OF_MEMORY(&failure)) && fill_batch(made, data, expressions, &failure);
    if (ok)
        *batch = made;
    else
        we_batch_destroy(made);
    return conclude(ok, &failure, error);
}

void we_batch_destroy(we_batch *batch) {
    if (!batch)
        return;
    batch->engine->backend->discard(batch);
    free_programs(&batch->expressions);
    free_programs(&batch->slopes);
    free_programs(&batch->common);
    free(batch);
}

we_status we_batch_status(const we_batch *batch, int64_t expression) {
    return batch && expression >= 0 && expression < batch->expressions.count
               ? batch->expressions.statuses[expression]
               : WE_ERROR_ARGUMENT;
}

int64_t we_batch_parameters(const we_batch *batch) {
    return batch ? batch->expressions.entries[batch->expressions.count].parameters : 0;
}

we_batch_options we_batch_settings(const we_batch *batch) {
    return batch ? batch->options : (we_batch_options){0};
}

bool check_pairing(const we_batch *batch, const we_data *data, bool needs_target, we_error *error) {
    if (!batch || !data)
        return null_argument(error);
    if (data->engine != batch->engine || data->precision != batch->precision ||
        data->variables != batch->variables)
        return FAIL(error, WE_ERROR_ARGUMENT,
                    "the batch was made for another engine, precision or number of variables");
    return !needs_target || data->target || data->rows == 0 ||
           FAIL(error, WE_ERROR_ARGUMENT, "a loss needs data with a target");
}

static bool check_request(const we_batch *batch, const we_data *data, const request *job,
                          we_error *error) {
    if (!check_pairing(batch, data, job->output == WE_OUTPUT_LOSS, error))
        return false;
    if (job->output < WE_OUTPUT_HOST || job->output > WE_OUTPUT_LOSS)
        return FAIL(error, WE_ERROR_ARGUMENT, "unknown output %d", (int)job->output);
    if (!job->parameters && we_batch_parameters(batch) > 0)
        return FAIL(error, WE_ERROR_ARGUMENT,
                    "the expressions need %" PRId64 " parameter values, and none were given",
                    we_batch_parameters(batch));
    bool empty =
        batch->expressions.count == 0 || (data->rows == 0 && job->output != WE_OUTPUT_LOSS);
    return job->result || empty || null_argument(error);
}

we_status we_evaluate(we_batch *batch, we_data *data, const double *parameters, we_output output,
                      void *result, we_error *error) {
    USE_DEFAULT_ARITHMETIC;
    static const double no_parameters[1];
    we_error failure;
    request job = {parameters, output, result};
    bool ok = check_request(batch, data, &job, &failure);
    job.parameters = parameters ? parameters : no_parameters;
    if (ok && data->rows > 0 && batch->expressions.count > 0)
        ok = reserve_columns(data, data->variables + batch->common.count, &failure) &&
             batch->engine->backend->evaluate(batch, data, &job, &failure);
    else if (ok && output == WE_OUTPUT_LOSS)
        for (int64_t i = 0; i < batch->expressions.count; i++)
            ((double *)result)[i] = NAN;
    return conclude(ok, &failure, error);
}
