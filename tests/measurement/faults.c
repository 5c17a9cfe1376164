/* Preloaded into the program, this spoils the engine's evaluations on data of FAULT_ROWS rows in
 * the way that FAULT names. Results are Float64 on the host. */
#include <dlfcn.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <warpeval.h>

static int64_t rows, count, evaluations;

static bool fault_is(const char *name) {
    const char *fault = getenv("FAULT"), *at = getenv("FAULT_ROWS");
    return fault && at && strcmp(fault, name) == 0 && rows == strtoll(at, NULL, 10);
}

we_status we_data_create(we_engine *engine, const we_matrix *x, const double *target,
                         we_precision precision, we_data **data, we_error *error) {
    __typeof__(we_data_create) *real = dlsym(RTLD_NEXT, __func__);
    rows = x->rows;
    return real(engine, x, target, precision, data, error);
}

we_status we_batch_create(we_data *data, const we_expressions *expressions,
                          const we_batch_options *options, we_batch **batch, we_error *error) {
    __typeof__(we_batch_create) *real = dlsym(RTLD_NEXT, __func__);
    count = expressions->count;
    evaluations = 0;
    return real(data, expressions, options, batch, error);
}

we_status we_evaluate(we_batch *batch, we_data *data, const double *parameters, we_output output,
                      void *result, we_error *error) {
    __typeof__(we_evaluate) *real = dlsym(RTLD_NEXT, __func__);
    if (fault_is("crash"))
        raise(SIGKILL);
    if (fault_is("hang"))
        pause();
    if (fault_is("error")) {
        snprintf(error->message, sizeof error->message, "a planted error");
        return WE_ERROR_CUDA;
    }
    if (fault_is("idle") && evaluations++ > 0)
        return WE_OK;
    we_status status = real(batch, data, parameters, output, result, error);
    double *last = (double *)result + (output == WE_OUTPUT_LOSS ? count : count * rows) - 1;
    if (fault_is("nan"))
        *last = NAN;
    if (fault_is("small") || (fault_is("loss") && output == WE_OUTPUT_LOSS))
        *last *= 1 + 1e-9;
    return status;
}
