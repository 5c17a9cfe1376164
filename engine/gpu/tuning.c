/* The defaults of the tuning options, and the shape of the work. The figures were found on an
 * H100; docs/engine.md says what they trade. */
#include "gpu/gpu.h"

#include <math.h>

enum {
    DISPATCH_COST = 2,  /* of an instruction, beside 1 for each of the thread's rows */
    MAX_NEAR_SLOTS = 4, /* more would take from the L1 cache, which holds X */
    MIN_MODULE = 16,    /* a module's frame costs as much to compile as this many expressions */
    MAX_MODULE = 64,
    /* Past these, compile time grows with the square. A call counts 2, and 1 for each row. */
    MODULE_BYTES = 160000,
    MODULE_CALL_COST = 900,
    MIN_ITEMS_PER_WARP = 8,
    MIN_CHUNK_LIMIT = 32768, /* a loss keeps a sum for each chunk, which one warp adds up */
    CHUNKS_PER_EXPRESSION = 256
};

/* Bytes of machine code, as code_bytes estimates it, that the instruction cache has room for. */
enum {
    ROOM_FOR_MIXING = 12000,   /* operators, if the interpreter's warps run any expressions */
    ROOM_FOR_DOUBLING = 18000, /* operators, if they run the same ones */
    ROOM_FOR_GROUP = 16000     /* generated code and the operators that it calls */
};

/* Bytes of one column. Longer spans let blocks drift so far apart that X falls out of L2. */
enum { CHUNK_BYTES = 8192, SHORT_CHUNK_BYTES = 2048, SPAN_BYTES = 131072 };

static bool is_transpiled(const we_batch *batch) {
    return batch->engine->options.evaluator == WE_TRANSPILER;
}

int default_rows_per_thread(we_precision precision) {
    return 32 / (int)size_of(precision);
}

static int block_limit(const we_batch *batch) {
    int precision = 8 * (int)size_of(batch->precision), rows = batch->options.rows_per_thread;
    return is_transpiled(batch) ? TRANSPILED_BLOCK(precision, rows)
                                : INTERPRETER_BLOCK(precision, rows);
}

/* Of the variants with the most rows a thread; the others hold up to twice as many. */
static int64_t resident_warps(const we_batch *batch) {
    return (int64_t)card_of(batch->engine)->info.multiprocessors * SAFE_BLOCK_SIZE / WARP_SIZE;
}

static int64_t code_bytes(const we_batch *batch, int rows_per_thread, int64_t work) {
    return work * rows_per_thread * (batch->precision == WE_FLOAT64 ? 32 : 24);
}

/* The code generated for an average expression. Addresses and calls cost about a row more. */
static int64_t expression_bytes(const we_batch *batch) {
    const programs *all = &batch->expressions;
    int64_t words = divide_up(all->entries[all->count].start, larger(all->count, 1));
    return larger(code_bytes(batch, batch->options.rows_per_thread + 1, words) * 2 / 5, 1);
}

/* How often the programs use the operator, or 0 if it is a cheap one. */
static int64_t costly_uses(const programs *all, int op) {
    int64_t uses = all->operations[op] + (op == OP_POWER ? all->operations[OP_RAISE] : 0);
    return operator_table[op].work > 1 ? uses : 0;
}

static int64_t count_calls(const programs *all) {
    int64_t calls = 0;
    for (int op = 0; op < OPERATOR_COUNT; op++)
        calls += costly_uses(all, op);
    return calls;
}

/* The work of one of each costly operator that is common enough to stay in the cache. */
static int operator_work(const programs *all) {
    int work = 0;
    for (int op = 0; op < OPERATOR_COUNT; op++)
        if (costly_uses(all, op) * 16 > all->count)
            work += operator_table[op].work;
    return work;
}

/* More rows a thread spread the dispatch, but waste lanes past the last row and leave warps idle
 * in a small job. Only the interpreter gains from going past the default, and only if its code
 * still fits. */
static int choose_rows_per_thread(const we_batch *batch, int64_t rows) {
    const programs *all = &batch->expressions;
    int64_t expressions = batch->options.launch == WE_LAUNCH_PER_EXPRESSION ? 1 : all->count;
    int usual = default_rows_per_thread(batch->precision), best = 1;
    bool doubles = !is_transpiled(batch) &&
                   code_bytes(batch, 2 * usual, operator_work(all)) <= ROOM_FOR_DOUBLING;
    double lowest = INFINITY;
    for (int each = 1; each <= (doubles ? 2 * usual : usual); each++) {
        double passes = (double)expressions * (double)divide_up(rows, WARP_SIZE * each);
        double cost = ceil(passes / (double)resident_warps(batch)) * (each + DISPATCH_COST);
        if (each > usual)
            cost *= 1.15; /* it has registers for fewer warps */
        if (cost < lowest && find_image(IMAGE_INTERPRETER, batch->precision, each)) {
            lowest = cost;
            best = each;
        }
    }
    return best;
}

/* How many expressions a block should have in hand at once. */
static int64_t choose_group(const we_batch *batch) {
    const programs *all = &batch->expressions;
    int rows = batch->options.rows_per_thread;
    int64_t operators = code_bytes(batch, rows, operator_work(all));
    if (!is_transpiled(batch))
        return operators <= ROOM_FOR_MIXING ? 1024 : 2;
    return larger((ROOM_FOR_GROUP - operators * 6 / 5) / expression_bytes(batch), 1);
}

static bool has_short_chunks(const we_batch *batch) {
    return is_transpiled(batch) && choose_group(batch) <= 2;
}

int64_t choose_chunk_rows(const we_batch *batch, int64_t rows, int64_t expressions) {
    int64_t lanes = batch->options.mapping == WE_THREAD_PER_EXPRESSION ? 1 : WARP_SIZE;
    int64_t items = MIN_ITEMS_PER_WARP * resident_warps(batch) * WARP_SIZE / lanes;
    int64_t most = (has_short_chunks(batch) ? SHORT_CHUNK_BYTES : CHUNK_BYTES) /
                   (int64_t)size_of(batch->precision);
    int64_t least = rows / larger(MIN_CHUNK_LIMIT, CHUNKS_PER_EXPRESSION * expressions);
    int64_t chunk = larger(smaller(most, divide_up(rows, divide_up(items, expressions))), least);
    return round_up(chunk, lanes * batch->options.rows_per_thread);
}

tile_shape choose_tile(const we_batch *batch, int64_t chunk_rows) {
    int64_t group = choose_group(batch), warps = batch->options.block_size / WARP_SIZE;
    if (!is_transpiled(batch))
        return (tile_shape){group, divide_up(warps, group) * (group < warps ? 2 : 1), 1, 32};
    int64_t chunks = has_short_chunks(batch)
                         ? 2 * warps
                         : divide_up(SPAN_BYTES / (int64_t)size_of(batch->precision), chunk_rows);
    return (tile_shape){group, chunks, 8, 8};
}

static bool check_options(const we_batch *batch, we_error *error) {
    const we_batch_options *given = &batch->options;
    if (given->rows_per_thread &&
        !find_image(IMAGE_INTERPRETER, batch->precision, given->rows_per_thread))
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
        given->jit_threads > MAX_THREADS)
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
