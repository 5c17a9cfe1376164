/* The figures were found on an H100; docs/engine.md says what they trade. */
#include "gpu/spans.h"

#include "gpu/footprint.h"

enum {
    MIN_ITEMS_PER_WARP = 8,
    RUNS_PER_BLOCK = 16 /* evens out the work, should the expressions be sorted by size */
};

/* The rows that a block of the transpiler stays on while it goes through a module. */
enum {
    SPAN_ROWS_64 = 2048,
    SPAN_ROWS_32 = 7680,
    CHUNKS_IN_SPAN = 8,     /* at least; fewer put the warps on more expressions at once */
    CHUNKS_IN_LOSS_SPAN = 5 /* as each chunk also ends in a sum across the warp */
};

/* As many as stay in the L1 cache, which is a little larger than the most shared memory. */
static int64_t span_rows(const we_batch *batch, bool loss) {
    int64_t room = card_of(batch->engine)->shared_bytes_per_block * 15 / 16;
    int64_t row_bytes =
        batch->variables * (int64_t)size_of(batch->precision) + (loss ? (int)sizeof(double) : 0);
    int64_t least = CHUNKS_IN_SPAN * WARP_SIZE * batch->options.rows_per_thread;
    int64_t most = batch->precision == WE_FLOAT64 ? SPAN_ROWS_64 : SPAN_ROWS_32;
    return larger(smaller(room / larger(row_bytes, 1), most), least);
}

/* Longer chunks spread an item's cost, but the code of all the expressions in hand has to fit. A
 * call's own instructions count as two more rows. */
static int64_t longest_transpiled_chunk(const we_batch *batch, bool loss) {
    int64_t room = ROOM_FOR_GENERATED - operator_bytes(batch, batch->options.rows_per_thread + 2);
    int64_t in_hand = larger(room / expression_bytes(batch), 2), span = span_rows(batch, loss);
    return smaller(span * in_hand / warps_per_block(batch),
                   span / (loss ? CHUNKS_IN_LOSS_SPAN : CHUNKS_IN_SPAN));
}

int64_t choose_chunk_rows(const we_batch *batch, int64_t rows, int64_t expressions, bool loss) {
    int64_t lanes = batch->options.mapping == WE_THREAD_PER_EXPRESSION ? 1 : WARP_SIZE;
    int64_t items = MIN_ITEMS_PER_WARP * resident_warps(batch) * WARP_SIZE / lanes;
    int64_t pass = lanes * batch->options.rows_per_thread;
    int64_t strip = STRIP_BYTES / (int64_t)size_of(batch->precision);
    int64_t most =
        is_transpiled(batch) ? smaller(longest_transpiled_chunk(batch, loss), strip) : strip;
    int64_t enough = divide_up(rows, divide_up(items, expressions)), chunk = pass;
    for (int64_t longer = pass; chunk < enough && longer <= most; longer += pass)
        if (strip % longer == 0)
            chunk = longer;
    return chunk;
}

/* The interpreter's warps take one chunk through many expressions, unless its operators overflow
 * the instruction cache. Then they all take the same expression, and so need only some of them. */
span_shape choose_span(const we_batch *batch, int64_t chunk_rows, bool loss) {
    if (is_transpiled(batch))
        return (span_shape){divide_up(span_rows(batch, loss), chunk_rows), true};
    int room = batch->precision == WE_FLOAT64 ? ROOM_FOR_MIXING_64 : ROOM_FOR_MIXING_32;
    bool mixes = operator_bytes(batch, batch->options.rows_per_thread) <= room;
    return (span_shape){mixes ? 1 : warps_per_block(batch), false};
}

/* By Granlund and Montgomery's method. */
static divisor divisor_of(int64_t number) {
    uint32_t shift = 31;
    while (((int64_t)1 << (shift - 31)) < number)
        shift++;
    return (divisor){(uint32_t)number, (uint32_t)divide_up((int64_t)1 << shift, number), shift};
}

int64_t cut_into_runs(sweep_arguments *job, span_shape wanted, int64_t blocks) {
    int64_t expressions = job->expressions.value, spans = divide_up(job->chunks, wanted.chunks);
    int64_t slices = 1; /* of the expressions, if the spans are too few to go round */
    if (wanted.in_step && spans >= blocks) {
        spans = (spans + blocks / 2) / blocks * blocks;
    } else if (wanted.in_step) {
        slices = (blocks + spans / 2) / spans;
        spans = blocks / slices;
    }
    int64_t span_chunks = divide_up(job->chunks, spans);
    int64_t items = round_up(job->chunks, span_chunks) * expressions;
    int64_t run_items = wanted.in_step ? span_chunks * divide_up(expressions, slices)
                                       : divide_up(items, blocks * RUNS_PER_BLOCK);
    job->items = (uint32_t)items;
    job->expressions = divisor_of(expressions);
    job->span_chunks = divisor_of(span_chunks);
    job->run_items = divisor_of(run_items);
    return smaller(blocks, divide_up(items, run_items));
}
