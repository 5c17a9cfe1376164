/* Which options of a batch are allowed. */
#include "api/handles.h"
#include "gpu/device/arguments.h"
#include "gpu/variants.h"

#include <stdio.h>

static bool refuse_rows_per_thread(we_precision precision, int given, we_error *error) {
    char allowed[4 * MAX_ROWS_PER_THREAD + 1];
    int length = 0;
    for (int rows = 1; rows <= MAX_ROWS_PER_THREAD; rows++)
        if (find_variant(precision, rows).registers)
            length += sprintf(allowed + length, "%s%d", length ? ", " : "", rows);
    return FAIL(error, WE_ERROR_ARGUMENT, "rows_per_thread must be one of %s in Float%d, not %d",
                allowed, 8 * (int)size_of(precision), given);
}

static bool check_gpu_options(we_evaluator evaluator, we_precision precision,
                              const we_batch_options *given, we_error *error) {
    /* Left to itself, the engine takes few enough rows a thread for the block. */
    int rows = given->rows_per_thread ? given->rows_per_thread : 1;
    int limit = find_variant(precision, rows).largest_block[evaluator];
    if (limit == 0)
        return refuse_rows_per_thread(precision, rows, error);
    if (given->block_size < 0 || given->block_size > limit || given->block_size % WARP_SIZE)
        return FAIL(error, WE_ERROR_ARGUMENT,
                    "block_size must be a multiple of %d up to %d%s, not %d", WARP_SIZE, limit,
                    rows > 1 ? " with this rows_per_thread" : "", given->block_size);
    if ((unsigned)given->launch > WE_LAUNCH_PER_EXPRESSION ||
        (unsigned)given->mapping > WE_THREAD_PER_EXPRESSION || (unsigned)given->jit > WE_JIT_DRIVER)
        return FAIL(error, WE_ERROR_ARGUMENT, "unknown launch, mapping or JIT route");
    if (given->expressions_per_module < 0)
        return FAIL(error, WE_ERROR_ARGUMENT, "expressions_per_module must not be negative");
    return (given->jit_threads >= 0 && given->jit_threads <= WE_MAX_THREADS) ||
           FAIL(error, WE_ERROR_ARGUMENT, "jit_threads must be from 0 to %d", WE_MAX_THREADS);
}

bool check_evaluator(we_evaluator evaluator, we_error *error) {
    return (unsigned)evaluator <= WE_TRANSPILER ||
           FAIL(error, WE_ERROR_ARGUMENT, "unknown evaluator %d", (int)evaluator);
}

bool check_options(we_evaluator evaluator, we_precision precision, const we_batch_options *given,
                   we_error *error) {
    if ((unsigned)given->optimise > WE_OPTIMISE_NONE)
        return FAIL(error, WE_ERROR_ARGUMENT, "unknown level of optimisation");
    bool has_kernels = find_variant(precision, 1).largest_block[evaluator] > 0;
    return !has_kernels || check_gpu_options(evaluator, precision, given, error);
}

we_status we_check_options(we_evaluator evaluator, we_precision precision,
                           const we_batch_options *options, we_error *error) {
    we_error failure;
    bool ok = check_evaluator(evaluator, &failure) && check_precision(precision, &failure) &&
              (!options || check_options(evaluator, precision, options, &failure));
    return conclude(ok, &failure, error);
}
