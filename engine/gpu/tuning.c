/* The tuning options: their checks and defaults. The figures were found on an
 * H100; docs/engine.md says what they trade. */
#include "gpu/footprint.h"
#include "gpu/gpu.h"

#include <math.h>

enum {
    DISPATCH_COST = 2,  /* of an instruction, beside 1 for each of the thread's rows */
    MAX_NEAR_SLOTS = 4, /* more would take from the L1 cache, which holds X */
    MIN_MODULE = 16,    /* each module has a frame to compile, and takes a launch */
    MAX_MODULE = 64,
    /* Past these, compile time grows with the square. A call counts 2, and 1 for each row. */
    MODULE_BYTES = 160000,
    MODULE_CALL_COST = 900
};

static int default_rows_per_thread(we_precision precision) {
    return 32 / (int)size_of(precision);
}

/* Four in Float64 would run a twentieth faster, and take nearly twice as long to compile. */
int transpiled_rows_per_thread(we_precision precision) {
    return precision == WE_FLOAT64 ? 2 : 8;
}

static bool has_variant(const we_batch *batch, int rows_per_thread) {
    return find_variant(batch->precision, rows_per_thread).interpreter_block > 0;
}

static int block_limit(const we_batch *batch) {
    variant chosen = find_variant(batch->precision, batch->options.rows_per_thread);
    return is_transpiled(batch) ? chosen.transpiler_block : chosen.interpreter_block;
}

/* The interpreter gains from twice the default if its code still fits and its rows overlap. */
static int most_rows_per_thread(const we_batch *batch) {
    int usual = default_rows_per_thread(batch->precision);
    if (is_transpiled(batch))
        return transpiled_rows_per_thread(batch->precision);
    bool doubles =
        !uses_library_functions(batch) && operator_bytes(batch, 2 * usual) <= ROOM_FOR_DOUBLING;
    return doubles ? 2 * usual : usual;
}

/* More rows a thread spread the dispatch, but waste lanes past the last row and leave warps idle
 * in a small job. */
static int choose_rows_per_thread(const we_batch *batch, int64_t rows) {
    const programs *all = &batch->expressions;
    int64_t expressions = batch->options.launch == WE_LAUNCH_PER_EXPRESSION ? 1 : all->count;
    int usual = default_rows_per_thread(batch->precision), best = 1;
    int most = most_rows_per_thread(batch);
    double lowest = INFINITY;
    for (int each = 1; each <= most; each++) {
        double passes = (double)expressions * (double)divide_up(rows, WARP_SIZE * each);
        double cost = ceil(passes / (double)resident_warps(batch)) * (each + DISPATCH_COST);
        if (each > usual)
            cost *= 1.15; /* it has registers for fewer warps */
        if (cost < lowest && has_variant(batch, each)) {
            lowest = cost;
            best = each;
        }
    }
    return best;
}

static bool check_options(const we_batch *batch, we_error *error) {
    const we_batch_options *given = &batch->options;
    if (given->rows_per_thread && !has_variant(batch, given->rows_per_thread))
        return FAIL(error, WE_ERROR_ARGUMENT, "rows_per_thread must be %s, not %d",
                    batch->precision == WE_FLOAT64 ? "1, 2, 4, 6 or 8 in Float64"
                                                   : "1, 4, 8, 12 or 16 in Float32",
                    given->rows_per_thread);
    int limit = given->rows_per_thread ? block_limit(batch) : SAFE_BLOCK_SIZE;
    if (given->block_size < 0 || given->block_size > limit || given->block_size % WARP_SIZE)
        return FAIL(error, WE_ERROR_ARGUMENT,
                    "block_size must be a multiple of %d up to %d, not %d", WARP_SIZE, limit,
                    given->block_size);
    if ((unsigned)given->launch > WE_LAUNCH_PER_EXPRESSION ||
        (unsigned)given->mapping > WE_THREAD_PER_EXPRESSION || (unsigned)given->jit > WE_JIT_DRIVER)
        return FAIL(error, WE_ERROR_ARGUMENT, "unknown launch, mapping or JIT route");
    if (given->expressions_per_module < 0 || given->jit_threads < 0 ||
        given->jit_threads > WE_MAX_THREADS)
        return FAIL(error, WE_ERROR_ARGUMENT,
                    "expressions_per_module or jit_threads is out of range");
    return true;
}

bool plan_on_gpu(we_batch *batch, we_error *error) {
    we_batch_options *options = &batch->options;
    if (!check_options(batch, error))
        return false;
    if (is_transpiled(batch))
        options->mapping = WE_WARP_PER_EXPRESSION;
    if (options->mapping == WE_THREAD_PER_EXPRESSION)
        options->rows_per_thread = 1;
    /* Whatever tune_batch goes on to choose, one slot for a whole block is no larger than this. */
    int slot = SAFE_BLOCK_SIZE * 2 * default_rows_per_thread(batch->precision) *
               (int)size_of(batch->precision);
    int room = card_of(batch->engine)->shared_bytes_per_block - STATIC_SHARED_BYTES;
    batch->near_slots = (int)clamp(room / slot, 1, MAX_NEAR_SLOTS);
    return true;
}

static void plan_modules(we_batch *batch) {
    we_batch_options *options = &batch->options;
    int64_t expressions = batch->expressions.count;
    int64_t call_cost = count_calls(&batch->expressions) * (options->rows_per_thread + 2);
    int64_t most = clamp(smaller(MODULE_BYTES / expression_bytes(batch),
                                 MODULE_CALL_COST * expressions / larger(call_cost, 1)),
                         MIN_MODULE, MAX_MODULE);
    if (options->jit == WE_JIT_DRIVER || options->jit_threads == 0)
        options->jit_threads = options->jit == WE_JIT_DRIVER ? 1 : batch->engine->options.threads;
    /* Whole rounds of the threads, so that none is left compiling alone. */
    int64_t modules = round_up(divide_up(larger(expressions, 1), most), options->jit_threads);
    if (options->expressions_per_module == 0)
        options->expressions_per_module = (int)larger(divide_up(expressions, modules), MIN_MODULE);
}

void tune_batch(we_batch *batch, int64_t rows) {
    we_batch_options *options = &batch->options;
    if (options->rows_per_thread == 0)
        options->rows_per_thread = choose_rows_per_thread(batch, rows);
    if (options->block_size == 0)
        options->block_size = block_limit(batch);
    if (is_transpiled(batch))
        plan_modules(batch);
}
