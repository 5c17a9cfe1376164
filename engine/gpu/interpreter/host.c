/* The interpreter's host half: where its slots live, and its one launch. */
#include "gpu/interpreter/host.h"

#include "gpu/driver/timeline.h"
#include "gpu/footprint.h"
#include "gpu/launches.h"

enum { MAX_NEAR_SLOTS = 4 }; /* more would take from the L1 cache, which holds X */

/* Bytes of operators, as footprint.c estimates them, that an H100's instruction cache holds. */
enum {
    ROOM_FOR_MIXING_64 = 12000, /* if the warps run any expressions */
    ROOM_FOR_MIXING_32 = 18000,
    ROOM_FOR_DOUBLING = 18000 /* if they run the same ones */
};

/* Tuning fits the launch to the slots, unless the caller has fixed its shape. */
void plan_slots(we_batch *batch) {
    const we_batch_options *given = &batch->options;
    int64_t slot = larger(given->block_size, WARP_SIZE) * larger(given->rows_per_thread, 1) *
                   (int64_t)size_of(batch->precision);
    batch->near_slots = (int)clamp(shared_room(batch) / slot, 1, MAX_NEAR_SLOTS);
}

/* The most that any of the batch's interpreted programs needs, near and far. */
static int interpreted_slots(const we_batch *batch) {
    return (int)larger(batch->common.slots,
                       batch->engine->backend->compiles ? 0 : batch->expressions.slots);
}

int64_t threads_with_slots(const we_batch *batch, int rows_per_thread) {
    int64_t each = clamp(interpreted_slots(batch), 1, batch->near_slots) * rows_per_thread *
                   (int64_t)size_of(batch->precision);
    return shared_room(batch) / each / WARP_SIZE * WARP_SIZE;
}

static int far_slots(const we_batch *batch, int slots) {
    return (int)larger(slots - (batch->near_slots - 1), 0);
}

static int64_t far_bytes_per_block(const we_batch *batch, int slots) {
    return (int64_t)far_slots(batch, slots) * slot_bytes(batch) * warps_per_block(batch);
}

bool reserve_far_slots(const we_batch *batch, queue *on, we_error *error) {
    card *gpu = card_of(batch->engine);
    int64_t each = far_bytes_per_block(batch, interpreted_slots(batch));
    int64_t blocks = gpu->info.multiprocessors *
                     (int64_t)(gpu->limits.threads_per_multiprocessor / batch->options.block_size);
    return reserve_on_card(gpu, &on->far_slots,
                           larger(smaller(each * blocks, FAR_SLOT_BYTES), each), error);
}

bool load_interpreter(we_batch *batch, we_error *error) {
    card *gpu = card_of(batch->engine);
    gpu_batch *state = batch->state;
    image_kind kind =
        batch->options.mapping == WE_THREAD_PER_EXPRESSION ? IMAGE_DIVERGENT : IMAGE_INTERPRETER;
    double began = enter_phase(gpu->watcher, WE_PHASE_LOAD);
    bool ok = embedded_kernel(gpu, kind, batch->precision, batch->options.rows_per_thread,
                              "interpret", &state->interpreter, error) &&
              CUDA(&gpu->cuda, cuFuncSetAttribute, state->interpreter.function,
                   CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, (int)shared_room(batch));
    leave_phase(gpu->watcher, WE_PHASE_LOAD, began);
    return ok;
}

/* The warps take one chunk through many expressions, unless the operators overflow the instruction
 * cache. Then they all take the same expression, and so need only some of them. */
static int64_t chunks_in_band(const we_batch *batch) {
    int room = batch->precision == WE_FLOAT64 ? ROOM_FOR_MIXING_64 : ROOM_FOR_MIXING_32;
    bool mixes = operator_bytes(batch, batch->options.rows_per_thread) <= room;
    return mixes ? 1 : warps_per_block(batch);
}

static bool launch_interpreter(const we_batch *batch, const traversal_plan *plan, const queue *on,
                               we_error *error) {
    const gpu_batch *state = batch->state;
    int slots = plan->code->host->slots;
    traversal_arguments arguments = arguments_for(plan);
    arguments.near_slots = (uint32_t)smaller(slots, batch->near_slots);
    arguments.far_slots = far_slots(batch, slots);
    arguments.far_memory = on->far_slots.memory;
    launch_shape shape = {
        arguments.far_slots ? on->far_slots.bytes / far_bytes_per_block(batch, slots) : INT32_MAX,
        batch->options.block_size,
        (int)arguments.near_slots * slot_bytes(batch) * warps_per_block(batch),
        plan->output != COLUMNS_OF_X};
    band_shape band = {shape.evaluates ? chunks_in_band(batch) : 1, .together = false};
    return launch_blocks(batch, &state->interpreter, shape, band, on->stream, &arguments, error);
}

bool launch_common(const we_batch *batch, const we_data *data, int64_t pass_rows, we_error *error) {
    card *gpu = card_of(batch->engine);
    const resident_programs *common = &((const gpu_batch *)batch->state)->common;
    const queue *on = &gpu->queues[0];
    range all = {0, common->host->count};
    if (all.count == 0)
        return true;
    /* The padding too, as far as any pass reads it. */
    int64_t rows =
        round_up(round_up(data->rows, pass_rows), WARP_SIZE * batch->options.rows_per_thread);
    traversal_plan columns = {data,
                              common,
                              all,
                              {0, rows},
                              choose_chunk_rows(batch, rows, all.count, false),
                              (char *)data->values + data->variables * STRIP_BYTES,
                              STRIP_BYTES,
                              COLUMNS_OF_X};
    return begin_span(gpu, WE_PHASE_KERNEL, on->stream, error) &&
           launch_hoist(batch, common, all, NULL, on, error) &&
           launch_interpreter(batch, &columns, on, error) && end_span(gpu, on->stream, error);
}

static void plan(we_batch *batch) {
    if (batch->options.mapping == WE_THREAD_PER_EXPRESSION)
        batch->options.rows_per_thread = 1;
    plan_slots(batch);
}

/* Twice the usual number gains if the code still fits and the rows overlap. */
static int most_rows_per_thread(const we_batch *batch) {
    int usual = usual_rows_per_thread(batch->precision);
    bool doubles =
        !uses_library_functions(batch) && operator_bytes(batch, 2 * usual) <= ROOM_FOR_DOUBLING;
    return doubles ? 2 * usual : usual;
}

static int64_t expressions_at_once(const we_batch *batch, int64_t expressions) {
    (void)batch;
    return expressions;
}

static int64_t longest_chunk(const we_batch *batch, bool loss) {
    (void)loss;
    return panel_rows(batch->precision);
}

/* The kernel belongs to the card, and serves later batches. */
static void unload(gpu_batch *state, card *gpu) {
    (void)state, (void)gpu;
}

static const gpu_evaluator interpreter = {
    most_rows_per_thread, expressions_at_once,   longest_chunk, load_interpreter, unload,
    launch_interpreter,   group_interpreted_fits};

const backend interpreter_backend = {SHARED_GPU_BACKEND, .on_gpu = &interpreter, .plan = plan};
