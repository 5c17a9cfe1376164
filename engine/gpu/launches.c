/* A sweep is launched with as many blocks as the card holds at once, and its work cut into runs
 * for them: see gpu/device/sweep.cuh. The interpreter takes one launch, and the transpiler one a
 * module.
 */
#include "gpu/launches.h"

#include "gpu/spans.h"

enum {
    SUPPORT_BLOCK = 128,
    MANY_CHUNKS = 1024, /* from here on a block adds up an expression's loss */
    MIN_BLOCK_ITEMS = 4,
    FAR_SLOT_BYTES = 128 << 20 /* past this, fewer blocks run at once */
};

static int far_slots(const we_batch *batch, const programs *all) {
    return (int)larger(all->slots - (batch->near_slots - 1), 0);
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
                  const double *parameters, const queue *on, we_error *error) {
    if (code->host->steps == 0)
        return true;
    card *gpu = card_of(batch->engine);
    const gpu_batch *state = batch->state;
    /* Neighbouring expressions would diverge and take turns, so a few get a warp each. */
    uint32_t spacing = expressions.count <= MAX_SPREAD_EXPRESSIONS ? WARP_SIZE : 1;
    hoist_arguments arguments = {code->words, code->entries + expressions.first, parameters,
                                 (uint32_t)expressions.count, spacing};
    launch_shape shape = {divide_up(expressions.count * spacing, SUPPORT_BLOCK), SUPPORT_BLOCK, 0,
                          false};
    return launch(gpu, &state->hoist, shape, on->stream, &arguments, error);
}

bool launch_total(const we_batch *batch, total_arguments *arguments, const queue *on,
                  we_error *error) {
    const gpu_batch *state = batch->state;
    int spacing = arguments->chunks < MANY_CHUNKS ? WARP_SIZE : SAFE_BLOCK_SIZE;
    int block = (int)larger(spacing, SUPPORT_BLOCK);
    arguments->spacing = (uint32_t)spacing;
    launch_shape shape = {divide_up(arguments->expressions, block / spacing), block, 0, false};
    return launch(card_of(batch->engine), &state->total, shape, on->stream, arguments, error);
}

static sweep_arguments arguments_for(const sweep_plan *plan, range expressions) {
    const we_data *data = plan->data;
    int64_t panel = plan->rows.first / data->stride, skipped = plan->rows.first % data->stride;
    sweep_arguments arguments = {
        .words = plan->code->words,
        .entries = plan->code->entries + expressions.first,
        .columns = (const char *)data->values + panel * data->columns * STRIP_BYTES +
                   skipped * (int64_t)size_of(data->precision),
        .cells = plan->result + (expressions.first - plan->expressions.first) * plan->result_bytes,
        .expression_bytes = plan->result_bytes,
        .row_bytes = (uint32_t)size_of(data->precision),
        .strip_bytes = plan->output == COLUMNS_OF_X ? STRIP_BYTES : 0,
        .other_columns = (uint32_t)(data->columns - 1),
        .skipped_rows = (uint32_t)skipped,
        .rows = (uint32_t)plan->rows.count,
        .chunk_rows = (uint32_t)plan->chunk_rows,
        .expressions.value = (uint32_t)expressions.count,
        .chunks = (uint32_t)divide_up(plan->rows.count, plan->chunk_rows)};
    if (plan->output == LOSSES) {
        arguments.sums = (double *)arguments.cells;
        arguments.sums_per_expression = (uint32_t)(plan->result_bytes / (int64_t)sizeof(double));
        arguments.cells = (char *)(data->target + plan->rows.first);
        arguments.expression_bytes = 0;
        arguments.row_bytes = sizeof(double);
    }
    return arguments;
}

/* As many blocks as the card holds at once, unless that leaves them nearly nothing to do. */
static bool launch_blocks(const we_batch *batch, const kernel *code, launch_shape shape,
                          span_shape span, CUstream stream, sweep_arguments *arguments,
                          we_error *error) {
    card *gpu = card_of(batch->engine);
    int resident;
    if (!resident_blocks(gpu, code, shape, &resident, error))
        return false;
    int least =
        batch->options.mapping == WE_THREAD_PER_EXPRESSION ? shape.block_size : MIN_BLOCK_ITEMS;
    int64_t blocks =
        smaller(larger(resident, 1) * gpu->info.multiprocessors,
                divide_up((int64_t)arguments->expressions.value * arguments->chunks, least));
    shape.blocks = cut_into_runs(arguments, span, smaller(shape.blocks, blocks));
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
    span_shape span = shape.evaluates ? choose_span(batch, plan->chunk_rows, plan->output == LOSSES)
                                      : (span_shape){1, false};
    return launch_blocks(batch, &state->interpreter, shape, span, on->stream, &arguments, error);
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
    span_shape span = choose_span(batch, plan->chunk_rows, plan->output == LOSSES);
    for (int64_t module = first_module; ok && module * size < end; module++) {
        int64_t first = larger(module * size, expressions.first);
        sweep_arguments arguments =
            arguments_for(plan, (range){first, smaller((module + 1) * size, end) - first});
        arguments.words += batch->expressions.entries[module * size].start;
        arguments.first_case = (uint32_t)(first % size);
        ok = launch_blocks(batch, &state->modules[module].code,
                           (launch_shape){INT32_MAX, batch->options.block_size, 0, true}, span,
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
