#include "gpu/launches.h"

enum {
    SUPPORT_BLOCK = 128,
    MAX_SPREAD_EXPRESSIONS = 4096,
    MIN_BLOCK_ITEMS = 4,
    FAR_SLOT_BYTES = 128 << 20 /* past this, fewer blocks run at once */
};

static int warps_per_block(const we_batch *batch) {
    return batch->options.block_size / WARP_SIZE;
}

static int far_slots(const we_batch *batch, const programs *all) {
    return (int)larger(all->slots - batch->near_slots, 0);
}

static int64_t far_bytes_per_block(const we_batch *batch, const programs *all) {
    return (int64_t)far_slots(batch, all) * slot_bytes(batch) * warps_per_block(batch);
}

bool reserve_far_slots(const we_batch *batch, queue *on, we_error *error) {
    card *gpu = card_of(batch->engine);
    const gpu_batch *state = batch->state;
    int64_t each = larger(far_bytes_per_block(batch, &batch->common),
                          state->modules ? 0 : far_bytes_per_block(batch, &batch->expressions));
    int64_t blocks = gpu->info.multiprocessors *
                     (int64_t)(gpu->threads_per_multiprocessor / batch->options.block_size);
    return reserve_on_card(gpu, &on->far_slots,
                           larger(smaller(each * blocks, FAR_SLOT_BYTES), each), error);
}

bool launch_hoist(const we_batch *batch, const resident_programs *code, range expressions,
                  const double *pinned_parameters, const queue *on, we_error *error) {
    if (code->host->steps == 0)
        return true;
    card *gpu = card_of(batch->engine);
    const gpu_batch *state = batch->state;
    /* Neighbouring expressions would diverge and take turns, so a few get a warp each. */
    uint32_t spacing = expressions.count <= MAX_SPREAD_EXPRESSIONS ? WARP_SIZE : 1;
    hoist_arguments arguments = {
        code->words,       code->entries + expressions.first, gpu->parameters.memory,
        pinned_parameters, (uint32_t)expressions.count,       spacing};
    launch_shape shape = {divide_up(expressions.count * spacing, SUPPORT_BLOCK), SUPPORT_BLOCK, 0,
                          false};
    return launch(gpu, &state->hoist, shape, on->stream, &arguments, error);
}

bool launch_total(const we_batch *batch, total_arguments *arguments, const queue *on,
                  we_error *error) {
    const gpu_batch *state = batch->state;
    launch_shape shape = {divide_up((int64_t)arguments->expressions * WARP_SIZE, SUPPORT_BLOCK),
                          SUPPORT_BLOCK, 0, false};
    return launch(card_of(batch->engine), &state->total, shape, on->stream, arguments, error);
}

static sweep_arguments arguments_for(const sweep_plan *plan, range expressions) {
    const we_data *data = plan->data;
    int64_t size = (int64_t)size_of(data->precision);
    sweep_arguments arguments = {
        .words = plan->code->words,
        .entries = plan->code->entries + expressions.first,
        .columns = (const char *)data->values + plan->rows.first * size,
        .column_lines = (uint32_t)(data->stride * size / LINE_BYTES),
        .target = plan->loss ? data->target + plan->rows.first : NULL,
        .result = plan->result + (expressions.first - plan->expressions.first) * plan->result_bytes,
        .result_bytes = plan->result_bytes,
        .rows = (uint32_t)plan->rows.count,
        .chunk_rows = (uint32_t)plan->chunk_rows,
        .expressions = (uint32_t)expressions.count,
        .items = (uint32_t)(expressions.count * divide_up(plan->rows.count, plan->chunk_rows)),
        /* Granlund and Montgomery's division by a constant, for dividends below 2^31. */
        .inverse_shift = 31 + 64 - __builtin_clzll((uint64_t)expressions.count)};
    arguments.inverse_expressions =
        ((uint64_t)1 << arguments.inverse_shift) / expressions.count + 1;
    return arguments;
}

/* As many blocks as the card holds at once, unless that leaves them nearly nothing to do. */
static bool launch_blocks(const we_batch *batch, const kernel *code, launch_shape shape,
                          CUstream stream, sweep_arguments *arguments, we_error *error) {
    card *gpu = card_of(batch->engine);
    int resident;
    if (!resident_blocks(gpu, code, shape, &resident, error))
        return false;
    int least =
        batch->options.mapping == WE_THREAD_PER_EXPRESSION ? shape.block_size : MIN_BLOCK_ITEMS;
    shape.blocks = smaller(
        shape.blocks, smaller(larger(resident, 1) * gpu->info.multiprocessors * TUNE("WAVES", 1),
                              divide_up(arguments->items, least)));
    return launch(gpu, code, shape, stream, arguments, error);
}

static bool interpret(const we_batch *batch, const sweep_plan *plan, range expressions,
                      const queue *on, we_error *error) {
    const gpu_batch *state = batch->state;
    const programs *all = plan->code->host;
    sweep_arguments arguments = arguments_for(plan, expressions);
    arguments.near_slots = (uint32_t)smaller(all->slots, batch->near_slots);
    arguments.far_slots = far_slots(batch, all);
    arguments.far_memory = on->far_slots.memory;
    launch_shape shape = {
        arguments.far_slots ? on->far_slots.bytes / far_bytes_per_block(batch, all) : INT32_MAX,
        batch->options.block_size,
        (int)arguments.near_slots * slot_bytes(batch) * warps_per_block(batch),
        plan->code == &state->expressions};
    return launch_blocks(batch, &state->interpreter, shape, on->stream, &arguments, error);
}

static bool run_modules(const we_batch *batch, const sweep_plan *plan, range expressions,
                        const queue *on, we_error *error) {
    card *gpu = card_of(batch->engine);
    const gpu_batch *state = batch->state;
    int64_t size = batch->options.expressions_per_module,
            end = expressions.first + expressions.count;
    int64_t first_module = expressions.first / size;
    bool several = (end - 1) / size > first_module;
    bool ok = !several || follow(gpu, on->side, on->stream, error);
    for (int64_t module = first_module; ok && module * size < end; module++) {
        int64_t first = larger(module * size, expressions.first);
        sweep_arguments arguments =
            arguments_for(plan, (range){first, smaller((module + 1) * size, end) - first});
        arguments.first_case = (uint32_t)(first % size);
        ok = launch_blocks(batch, &state->modules[module].code,
                           (launch_shape){INT32_MAX, batch->options.block_size, 0, true},
                           (module - first_module) % 2 ? on->side : on->stream, &arguments, error);
    }
    return ok && (!several || follow(gpu, on->stream, on->side, error));
}

bool launch_sweep(const we_batch *batch, const sweep_plan *plan, const queue *on, we_error *error) {
    const gpu_batch *state = batch->state;
    if (plan->code == &state->common)
        return interpret(batch, plan, plan->expressions, on, error);
    int64_t each = batch->options.launch == WE_LAUNCH_PER_EXPRESSION ? 1 : plan->expressions.count;
    bool ok = true;
    for (int64_t i = 0; ok && i < plan->expressions.count; i += each)
        ok = (state->modules ? run_modules : interpret)(
            batch, plan, (range){plan->expressions.first + i, each}, on, error);
    return ok;
}
