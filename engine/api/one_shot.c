/* The one-shot calls. An engine keeps the last one's batch, for a loop that repeats it. */
#include "api/handles.h"

#include <string.h>

/* A batch is tuned for its rows, and parsing again is cheap where compiling is not. */
enum { RETUNE_FACTOR = 4 };

void forget_one_shot(we_engine *engine) {
    we_batch_destroy(engine->one_shot.batch);
    free(engine->one_shot.identity.bytes.items);
    engine->one_shot = (kept_batch){0};
}

static bool serves(const kept_batch *kept, const text *identity, const we_data *data) {
    if (!kept->batch || kept->batch->precision != data->precision ||
        kept->identity.bytes.count != identity->bytes.count ||
        memcmp(kept->identity.bytes.items, identity->bytes.items, identity->bytes.count) != 0)
        return false;
    return data->engine->backend->compiles ||
           larger(kept->rows, data->rows) <= RETUNE_FACTOR * smaller(kept->rows, data->rows);
}

/* Leaves the batch in the engine. */
static bool find_batch(we_data *data, const we_expressions *expressions, we_error *error) {
    we_engine *engine = data->engine;
    source input;
    text identity = {0};
    bool ok = open_source(&input, expressions, data->variables, error);
    if (ok)
        write_identity(&identity, &input);
    close_source(&input);
    ok = ok && (!identity.failed || OUT_OF_MEMORY(error));
    if (!ok || serves(&engine->one_shot, &identity, data)) {
        free(identity.bytes.items);
        return ok;
    }
    forget_one_shot(engine);
    engine->one_shot = (kept_batch){.identity = identity, .rows = data->rows};
    ok = we_batch_create(data, expressions, &engine->backend->one_shot_options,
                         &engine->one_shot.batch, error) == WE_OK;
    if (!ok)
        forget_one_shot(engine);
    return ok;
}

static we_status evaluate_once(we_evaluator evaluator, we_engine *engine,
                               const we_expressions *expressions, const we_matrix *x,
                               const double *parameters, void *result, we_error *error) {
    USE_DEFAULT_ARITHMETIC;
    we_error failure;
    we_engine *own = NULL;
    we_data *data = NULL;
    bool ok = check_matrix(x, &failure);
    if (ok && !engine) {
        ok =
            we_engine_create(&(we_engine_options){.evaluator = evaluator}, &own, &failure) == WE_OK;
        engine = own;
    }
    ok = ok &&
         (engine->options.evaluator == evaluator ||
          FAIL(&failure, WE_ERROR_ARGUMENT, "the engine runs another evaluator")) &&
         we_data_create(engine, x, NULL, x->type, &data, &failure) == WE_OK &&
         find_batch(data, expressions, &failure) &&
         we_evaluate(engine->one_shot.batch, data, parameters, WE_OUTPUT_HOST, result, &failure) ==
             WE_OK;
    we_data_destroy(data);
    we_engine_destroy(own);
    return conclude(ok, &failure, error);
}

we_status we_interpret_gpu(we_engine *engine, const we_expressions *expressions, const we_matrix *x,
                           const double *parameters, void *result, we_error *error) {
    return evaluate_once(WE_INTERPRETER, engine, expressions, x, parameters, result, error);
}

we_status we_evaluate_gpu(we_engine *engine, const we_expressions *expressions, const we_matrix *x,
                          const double *parameters, void *result, we_error *error) {
    return evaluate_once(WE_TRANSPILER, engine, expressions, x, parameters, result, error);
}

we_status we_evaluate_cpu(we_engine *engine, const we_expressions *expressions, const we_matrix *x,
                          const double *parameters, void *result, we_error *error) {
    return evaluate_once(WE_CPU, engine, expressions, x, parameters, result, error);
}
