/* The CPU evaluator. Threads share out (band of rows, group of expressions) pairs, and within one
 * go a tile of rows at a time, so that X comes from the cache for all but the first expression.
 * How rows are cut into bands does not depend on the threads, so neither does a loss. */
#include "cpu/processor.h"

#include <string.h>

enum {
    TILE_ROWS = 4096,
    MAX_PADDED_COLUMNS = 10000,
    OVERHANG_BYTES = MAX_BLOCK_ROWS * sizeof(double), /* a block may read this far past the end */
    STREAMING_BYTES = 64 << 20,
    MAX_PARTIAL_SUMS = 1 << 18,
    ITEMS_PER_THREAD = 16,
    HOISTED_TOGETHER = 64,      /* expressions */
    MIN_PARALLEL_WORK = 1 << 15 /* words times blocks of rows; less is faster on one thread */
};

typedef struct {
    const programs *all;
    const we_data *data;
    const cpu_kernels *kernels;
    const double *parameters;
    char *result; /* NULL for a loss */
    int64_t result_stride, rows;
    int64_t band_rows, bands, group_size, groups;
    double *partial_sums; /* [bands][expressions] */
    char *slots;          /* [threads][slot_bytes] */
    int64_t slot_bytes;
} traversal;

static bool start(we_engine *engine, we_error *error) {
    we_simd *simd = &engine->options.simd;
    if (*simd == WE_SIMD_BEST)
        *simd = best_simd();
    return (*simd >= WE_SIMD_NONE && *simd <= best_simd()) ||
           FAIL(error, WE_ERROR_ARGUMENT, "this processor lacks the vector instructions asked for");
}

static void stop(we_engine *engine) {
    (void)engine;
}

static bool allocate(we_engine *engine, int64_t bytes, void **memory, we_error *error) {
    (void)engine;
    *memory = aligned_alloc(64, (size_t)round_up(bytes + OVERHANG_BYTES, 64));
    if (*memory)
        memset((char *)*memory + bytes, 0, OVERHANG_BYTES);
    return *memory || OUT_OF_MEMORY(error);
}

static void release(we_engine *engine, void *memory) {
    (void)engine;
    free(memory);
}

/* One panel holds all the rows. An odd number of cache lines keeps columns off the same sets. Where
 * padding every column to whole blocks would dwarf the data, a block reads on into the next one. */
static int64_t choose_stride(const we_array *x, we_precision precision) {
    if (x->columns > MAX_PADDED_COLUMNS)
        return round_up(larger(x->rows, 1), 64 / (int64_t)size_of(precision));
    return round_up(x->rows + MAX_BLOCK_ROWS, 64) + 32;
}

static bool copy(const we_data *data, void *to, int64_t columns, we_error *error) {
    (void)columns, (void)error;
    memcpy(to, data->values, (size_t)(data->variables * column_bytes(data)));
    return true;
}

static bool upload(we_engine *engine, const packing *values, void *to, we_error *error) {
    (void)error;
    pack_columns(values, 0, packed_count(values), to, engine->options.threads);
    return true;
}

static void plan(we_batch *batch) {
    batch->near_slots = INT32_MAX;
}

static bool prepare(we_batch *batch, int64_t rows, we_error *error) {
    (void)batch, (void)rows, (void)error;
    return true;
}

static void discard(we_batch *batch) {
    (void)batch;
}

static void hoist_range(const traversal *job, int64_t first, int64_t end) {
    const entry *entries = job->all->entries;
    for (int64_t i = first; i < end; i++)
        job->kernels->hoist(words_of(job->all, i), &entries[i],
                            job->parameters + entries[i].parameters);
}

static void hoist_share(void *context, int64_t share, int thread) {
    (void)thread;
    const traversal *job = context;
    int64_t first = share * HOISTED_TOGETHER;
    hoist_range(job, first, smaller(first + HOISTED_TOGETHER, job->all->count));
}

static bool run_item(void *context, int64_t item, int thread, we_error *error) {
    (void)error;
    const traversal *job = context;
    int64_t band = item / job->groups, first = item % job->groups * job->group_size;
    int64_t end = smaller(first + job->group_size, job->all->count);
    if (job->bands == 1) /* no other item has these expressions */
        hoist_range(job, first, end);
    int64_t end_row = smaller((band + 1) * job->band_rows, job->rows);
    cpu_task task = {.columns = job->data->values,
                     .stride = job->data->stride,
                     .slots = job->slots + thread * job->slot_bytes,
                     .streams = job->result_stride * job->all->count > STREAMING_BYTES,
                     .target = job->data->target,
                     .weights = job->data->weights};
    for (int64_t row = band * job->band_rows; row < end_row; row += TILE_ROWS)
        for (int64_t expression = first; expression < end; expression++) {
            if (is_interrupted(&job->data->engine->interrupt, thread))
                return true;
            task.words = words_of(job->all, expression);
            task.instructions = task.words + FIRST_INSTRUCTION(job->all->entries[expression]);
            task.first_row = row;
            task.end_row = smaller(row + TILE_ROWS, end_row);
            task.result = job->result ? job->result + expression * job->result_stride : NULL;
            double sum = job->kernels->evaluate(&task);
            if (job->partial_sums)
                job->partial_sums[band * job->all->count + expression] += sum;
        }
    return true;
}

static void divide_work(traversal *job, int threads) {
    int64_t count = job->all->count, tiles = divide_up(job->rows, TILE_ROWS);
    job->band_rows = TILE_ROWS * divide_up(tiles, larger(MAX_PARTIAL_SUMS / count, 1));
    job->bands = divide_up(job->rows, job->band_rows);
    job->group_size = divide_up(count, divide_up(ITEMS_PER_THREAD * threads, job->bands));
    job->groups = divide_up(count, job->group_size);
}

/* Writes columns `result_stride` bytes apart, or if that is 0, losses. */
static bool run_programs(const programs *all, const we_data *data, int64_t rows,
                         const double *parameters, void *result, int64_t result_stride,
                         we_error *error) {
    const we_engine_options *options = &data->engine->options;
    int64_t work = all->entries[all->count].start * divide_up(rows, 32);
    int threads = work < MIN_PARALLEL_WORK ? 1 : options->threads;
    traversal job = {all,
                     data,
                     kernels_for(options->simd, data->precision),
                     parameters,
                     result_stride ? result : NULL,
                     result_stride,
                     .rows = rows};
    divide_work(&job, threads);
    job.slot_bytes = larger(all->slots, 1) * MAX_SLOT_BYTES;
    job.slots = aligned_alloc(64, (size_t)(threads * job.slot_bytes));
    if (!result_stride)
        job.partial_sums = calloc((size_t)(job.bands * all->count), sizeof(double));
    bool ok = (job.slots && (result_stride || job.partial_sums)) || OUT_OF_MEMORY(error);
    if (ok && job.bands > 1)
        run_in_parallel(divide_up(all->count, HOISTED_TOGETHER), threads, hoist_share, &job);
    parallel_loop items = {job.bands * job.groups, threads, &data->engine->interrupt};
    ok = ok && try_in_parallel(items, run_item, &job, error);
    for (int64_t i = 0; ok && job.partial_sums && i < all->count; i++) {
        double sum = 0;
        for (int64_t band = 0; band < job.bands; band++)
            sum += job.partial_sums[band * all->count + i];
        ((double *)result)[i] = sum / total_weight(data);
    }
    free(job.partial_sums);
    free(job.slots);
    return ok;
}

bool compute_common_on_cpu(const we_batch *batch, const we_data *data, we_error *error) {
    static const double no_parameters[1];
    char *columns = (char *)data->values + data->variables * column_bytes(data);
    return batch->common.count == 0 ||
           run_programs(&batch->common, data, data->stride, no_parameters, columns,
                        column_bytes(data), error);
}

static bool evaluate(we_batch *batch, const we_data *data, const request *job, we_error *error) {
    if (job->output == WE_OUTPUT_DEVICE)
        return FAIL(error, WE_ERROR_ARGUMENT, "the CPU evaluator cannot write to device memory");
    int64_t size = (int64_t)size_of(data->precision);
    double began = enter_phase(&batch->engine->watcher, WE_PHASE_KERNEL);
    bool ok = compute_common_on_cpu(batch, data, error) &&
              run_programs(&batch->expressions, data, data->rows, job->parameters, job->result,
                           job->output == WE_OUTPUT_LOSS ? 0 : data->rows * size, error);
    leave_phase(&batch->engine->watcher, WE_PHASE_KERNEL, began);
    return ok;
}

const backend cpu_backend = {.choose_stride = choose_stride,
                             .start = start,
                             .stop = stop,
                             .allocate = allocate,
                             .release = release,
                             .copy = copy,
                             .upload = upload,
                             .plan = plan,
                             .prepare = prepare,
                             .discard = discard,
                             .evaluate = evaluate,
                             .jacobian = jacobian_on_cpu,
                             .fit = fit_on_cpu,
                             .measure = measure_processor};
