/* Stands in for gpu/ in a build without the CUDA toolkit, where no GPU engine can exist. */
#include "api/backend.h"

static we_status refuse(we_error *error) {
    we_error failure;
    return conclude(FAIL(&failure, WE_ERROR_NO_GPU, NO_CUDA_MESSAGE), &failure, error);
}

const backend *gpu_backend(we_evaluator evaluator) {
    (void)evaluator;
    return NULL;
}

int we_toolkit_version(void) {
    return 0;
}

/* NOLINTBEGIN(misc-unused-parameters) */
#pragma GCC diagnostic ignored "-Wunused-parameter"

bool show_ptx(const programs *one, we_precision precision, text *out, we_error *error) {
    return refuse(error) == WE_OK;
}
we_status we_describe_gpu(int ordinal, we_gpu_info *info, we_error *error) {
    return refuse(error);
}
we_status we_engine_follow_stream(we_engine *engine, void *stream, we_error *error) {
    we_error failure;
    return conclude(engine || null_argument(&failure), &failure, error);
}
we_status we_device_allocate(we_engine *engine, int64_t bytes, void **memory, we_error *error) {
    return refuse(error);
}
void we_device_free(we_engine *engine, void *memory) {}
we_status we_device_read(we_engine *engine, void *host, const void *memory, int64_t bytes,
                         we_error *error) {
    return refuse(error);
}
we_status we_device_fill(we_engine *engine, void *memory, uint8_t byte, int64_t bytes,
                         we_error *error) {
    return refuse(error);
}
we_status we_device_free_bytes(we_engine *engine, int64_t *bytes, we_error *error) {
    return refuse(error);
}
we_status we_flush_cache(we_engine *engine, we_error *error) {
    return refuse(error);
}
void *we_engine_context(const we_engine *engine) {
    return NULL;
}
/* NOLINTEND(misc-unused-parameters) */
