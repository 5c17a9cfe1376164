/* A traversal is launched with as many blocks as the card holds at once, and its work cut into runs
 * for them: see gpu/device/traversal.cuh. */
#include "gpu/launches.h"

enum {
    SUPPORT_BLOCK = 128,
    MANY_CHUNKS = 1024, /* from here on a block adds up an expression's loss */
    MIN_BLOCK_ITEMS = 4
};

bool launch_hoist(const we_batch *batch, const resident_programs *code, range expressions,
                  const double *parameters, const queue *on, we_error *error) {
    if (code->host->hoisted == 0)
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

traversal_plan part_of(const traversal_plan *plan, range expressions, range rows) {
    int64_t skipped = rows.first - plan->rows.first;
    traversal_plan part = *plan;
    part.expressions = expressions;
    part.rows = rows;
    part.result += (expressions.first - plan->expressions.first) * plan->result_bytes +
                   (plan->output == LOSSES ? skipped / plan->chunk_rows * (int64_t)sizeof(double)
                                           : skipped * (int64_t)size_of(plan->data->precision));
    return part;
}

traversal_arguments arguments_for(const traversal_plan *plan) {
    const we_data *data = plan->data;
    int64_t panel = plan->rows.first / data->stride, skipped = plan->rows.first % data->stride;
    traversal_arguments arguments = {
        .words = plan->code->words,
        .entries = plan->code->entries + plan->expressions.first,
        .columns = (const char *)data->values + panel * data->columns * STRIP_BYTES +
                   skipped * (int64_t)size_of(data->precision),
        .row_values = plan->result,
        .expression_bytes = plan->result_bytes,
        .row_bytes = (uint32_t)size_of(data->precision),
        .strip_bytes = plan->output == COLUMNS_OF_X ? STRIP_BYTES : 0,
        .other_columns = (uint32_t)(data->columns - 1),
        .skipped_rows = (uint32_t)skipped,
        .rows = (uint32_t)plan->rows.count,
        .chunk_rows = (uint32_t)plan->chunk_rows,
        .expressions.value = (uint32_t)plan->expressions.count,
        .chunks = (uint32_t)divide_up(plan->rows.count, plan->chunk_rows)};
    if (plan->output == LOSSES) {
        arguments.sums = (double *)arguments.row_values;
        arguments.sums_per_expression = (uint32_t)(plan->result_bytes / (int64_t)sizeof(double));
        arguments.row_values = (char *)(data->target + plan->rows.first);
        arguments.weight_distance = weight_distance(data);
        arguments.expression_bytes = 0;
        arguments.row_bytes = sizeof(double);
    }
    return arguments;
}

/* As many blocks as the card holds at once, unless that leaves them nearly nothing to do. */
bool choose_blocks(const we_batch *batch, const kernel *code, launch_shape *shape, band_shape band,
                   traversal_arguments *arguments, we_error *error) {
    card *gpu = card_of(batch->engine);
    int resident;
    if (!resident_blocks(gpu, code, *shape, &resident, error))
        return false;
    int least =
        batch->options.mapping == WE_THREAD_PER_EXPRESSION ? shape->block_size : MIN_BLOCK_ITEMS;
    int64_t blocks =
        smaller(larger(resident, 1) * gpu->info.multiprocessors,
                divide_up((int64_t)arguments->expressions.value * arguments->chunks, least));
    shape->blocks = cut_into_runs(arguments, band, smaller(shape->blocks, blocks));
    return true;
}

bool launch_blocks(const we_batch *batch, const kernel *code, launch_shape shape, band_shape band,
                   CUstream stream, traversal_arguments *arguments, we_error *error) {
    return choose_blocks(batch, code, &shape, band, arguments, error) &&
           launch(card_of(batch->engine), code, shape, stream, arguments, error);
}
