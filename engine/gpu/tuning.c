/* The defaults of the tuning options, and the shape of the work. */
#include "gpu/gpu.h"

#include <math.h>

enum {
    DISPATCH_COST = 6,  /* of an instruction, beside 1 for each of the thread's rows */
    MAX_NEAR_SLOTS = 3, /* more would take from the L1 cache, which holds X */
    MIN_MODULE = 16,    /* a module costs as much to compile as some dozens of expressions */
    MAX_MODULE = 64,    /* beyond this the code outgrows the instruction cache */
    CHUNK_BYTES = 4096, /* of one column */
    MIN_ITEMS_PER_WARP = 8,
    MIN_CHUNK_LIMIT = 32768, /* a loss keeps a sum for each chunk, which one warp adds up */
    CHUNKS_PER_EXPRESSION = 256
};

int default_rows_per_thread(we_evaluator evaluator, we_precision precision) {
    return (evaluator == WE_TRANSPILER ? 32 : 64) / (int)size_of(precision);
}

static int64_t resident_warps(const card *gpu) {
    return (int64_t)gpu->info.multiprocessors * MAX_BLOCK_SIZE / WARP_SIZE;
}

/* More rows a thread spread the dispatch, but waste lanes past the last row and leave warps idle
 * in a small job. */
static int choose_rows_per_thread(const we_batch *batch, int64_t rows, int64_t expressions) {
    int best = 1,
        most = default_rows_per_thread(batch->engine->options.evaluator, batch->precision);
    double lowest = INFINITY;
    for (int each = 1; each <= most; each++) {
        double passes = (double)expressions * (double)divide_up(rows, WARP_SIZE * each);
        double cost =
            ceil(passes / (double)resident_warps(card_of(batch->engine))) * (each + DISPATCH_COST);
        if (cost < lowest && find_image(IMAGE_INTERPRETER, batch->precision, each)) {
            lowest = cost;
            best = each;
        }
    }
    return best;
}

int64_t choose_chunk_rows(const we_batch *batch, int64_t rows, int64_t expressions) {
    bool diverges = batch->options.mapping == WE_THREAD_PER_EXPRESSION;
    int64_t pass = diverges ? 1 : WARP_SIZE * batch->options.rows_per_thread;
    int64_t items =
        MIN_ITEMS_PER_WARP * resident_warps(card_of(batch->engine)) * (diverges ? WARP_SIZE : 1);
    int64_t chunk = smaller(TUNE("CHUNK", CHUNK_BYTES) / (int64_t)size_of(batch->precision),
                            divide_up(rows, divide_up(items, expressions)));
    return round_up(
        larger(chunk, rows / larger(MIN_CHUNK_LIMIT, CHUNKS_PER_EXPRESSION * expressions)), pass);
}

static bool check_options(const we_batch *batch, we_error *error) {
    const we_batch_options *given = &batch->options;
    if (given->rows_per_thread &&
        !find_image(IMAGE_INTERPRETER, batch->precision, given->rows_per_thread))
        return FAIL(error, WE_ERROR_ARGUMENT, "rows_per_thread must be %s, not %d",
                    batch->precision == WE_FLOAT64 ? "1, 2, 4, 6 or 8 in Float64"
                                                   : "1, 4, 8, 12 or 16 in Float32",
                    given->rows_per_thread);
    if (given->block_size < 0 || given->block_size > MAX_BLOCK_SIZE ||
        given->block_size % WARP_SIZE)
        return FAIL(error, WE_ERROR_ARGUMENT,
                    "block_size must be a multiple of %d up to %d, not %d", WARP_SIZE,
                    MAX_BLOCK_SIZE, given->block_size);
    if ((unsigned)given->launch > WE_LAUNCH_PER_EXPRESSION ||
        (unsigned)given->mapping > WE_THREAD_PER_EXPRESSION || (unsigned)given->jit > WE_JIT_DRIVER)
        return FAIL(error, WE_ERROR_ARGUMENT, "unknown launch, mapping or JIT route");
    if (given->expressions_per_module < 0 || given->jit_threads < 0 ||
        given->jit_threads > MAX_THREADS)
        return FAIL(error, WE_ERROR_ARGUMENT,
                    "expressions_per_module or jit_threads is out of range");
    return true;
}

static void plan_modules(we_batch_options *options, int threads, int64_t expressions) {
    options->mapping = WE_WARP_PER_EXPRESSION;
    if (options->jit == WE_JIT_DRIVER || options->jit_threads == 0)
        options->jit_threads = options->jit == WE_JIT_DRIVER ? 1 : threads;
    /* Whole rounds of the threads, so that none is left compiling alone. */
    int64_t modules = round_up(divide_up(larger(expressions, 1), MAX_MODULE), options->jit_threads);
    if (options->expressions_per_module == 0)
        options->expressions_per_module = (int)larger(divide_up(expressions, modules), MIN_MODULE);
}

bool plan_on_gpu(we_batch *batch, const we_data *data, int64_t expressions, we_error *error) {
    we_batch_options *options = &batch->options;
    if (!check_options(batch, error))
        return false;
    if (batch->engine->options.evaluator == WE_TRANSPILER)
        plan_modules(options, batch->engine->options.threads, expressions);
    if (options->mapping == WE_THREAD_PER_EXPRESSION)
        options->rows_per_thread = 1;
    if (options->rows_per_thread == 0)
        options->rows_per_thread = choose_rows_per_thread(
            batch, data->rows, options->launch == WE_LAUNCH_PER_EXPRESSION ? 1 : expressions);
    if (options->block_size == 0)
        options->block_size = MAX_BLOCK_SIZE;
    int room = card_of(batch->engine)->shared_bytes_per_block - STATIC_SHARED_BYTES;
    batch->near_slots = (int)smaller(room / (slot_bytes(batch) * options->block_size / WARP_SIZE),
                                     TUNE("NEAR", MAX_NEAR_SLOTS));
    return true;
}
