/* Engines. */
#include "api/handles.h"

const char *we_version(void) {
    return WARPEVAL_VERSION;
}

static bool choose_backend(we_engine *engine, we_error *error) {
    we_engine_options *options = &engine->options;
    if (!check_evaluator(options->evaluator, error))
        return false;
    if (options->threads < 0 || options->threads > WE_MAX_THREADS || options->piece_bytes < 0)
        return FAIL(error, WE_ERROR_ARGUMENT,
                    "threads must be from 0 to %d, and piece_bytes not negative", WE_MAX_THREADS);
    if (options->threads == 0)
        options->threads = default_threads();
    if (options->piece_bytes == 0)
        options->piece_bytes = DEFAULT_PIECE_BYTES;
    engine->backend = options->evaluator == WE_CPU ? &cpu_backend : gpu_backend(options->evaluator);
    return engine->backend || FAIL(error, WE_ERROR_NO_GPU, NO_CUDA_MESSAGE);
}

we_status we_engine_create(const we_engine_options *options, we_engine **engine, we_error *error) {
    USE_DEFAULT_ARITHMETIC;
    we_error failure;
    if (!engine)
        return conclude(null_argument(&failure), &failure, error);
    we_engine *made = *engine = calloc(1, sizeof *made);
    if (made) {
        made->options = options ? *options : (we_engine_options){0};
        made->watcher.interrupt = &made->interrupt;
    }
    bool ok = (made || OUT_OF_MEMORY(&failure)) && choose_backend(made, &failure) &&
              made->backend->start(made, &failure);
    if (!ok) {
        we_engine_destroy(made);
        *engine = NULL;
    }
    return conclude(ok, &failure, error);
}

void we_engine_destroy(we_engine *engine) {
    if (engine && engine->backend) {
        forget_one_shot(engine);
        free_stock(&engine->stock);
        engine->backend->stop(engine);
    }
    free(engine);
}

void we_engine_observe(we_engine *engine, we_observer *callback, void *context) {
    if (engine)
        engine->watcher = (observer){callback, context, &engine->interrupt};
}

void we_engine_set_interrupter(we_engine *engine, we_interrupter *callback, void *context) {
    if (engine)
        engine->interrupt = (interruption){.callback = callback, .context = context};
}

we_status we_measure_ceilings(we_engine *engine, we_ceilings *ceilings, we_error *error) {
    USE_DEFAULT_ARITHMETIC;
    we_error failure;
    bool ok = engine && ceilings ? engine->backend->measure(engine, ceilings, &failure)
                                 : null_argument(&failure);
    return conclude(ok, &failure, error);
}
