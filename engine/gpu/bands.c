/* The figures were found on an H100; docs/engine.md says what they trade. */
#include "gpu/bands.h"

enum {
    MIN_ITEMS_PER_WARP = 8,
    RUNS_PER_BLOCK = 16 /* evens out the work, should the expressions be sorted by size */
};

int64_t choose_chunk_rows(const we_batch *batch, int64_t rows, int64_t expressions, bool loss) {
    int64_t lanes = batch->options.mapping == WE_THREAD_PER_EXPRESSION ? 1 : WARP_SIZE;
    int64_t items = MIN_ITEMS_PER_WARP * resident_warps(batch) * WARP_SIZE / lanes;
    int64_t pass = lanes * batch->options.rows_per_thread;
    int64_t strip = panel_rows(batch->precision);
    int64_t most = smaller(evaluator_of(batch)->longest_chunk(batch, loss), strip);
    int64_t enough = divide_up(rows, divide_up(items, expressions)), chunk = pass;
    for (int64_t longer = pass; chunk < enough && longer <= most; longer += pass)
        if (strip % longer == 0)
            chunk = longer;
    return chunk;
}

/* By Granlund and Montgomery's method. */
static divisor divisor_of(int64_t number) {
    uint32_t shift = 31;
    while (((int64_t)1 << (shift - 31)) < number)
        shift++;
    return (divisor){(uint32_t)number, (uint32_t)divide_up((int64_t)1 << shift, number), shift};
}

int64_t cut_into_runs(traversal_arguments *job, band_shape wanted, int64_t blocks) {
    int64_t expressions = job->expressions.value, bands = divide_up(job->chunks, wanted.chunks);
    int64_t slices = 1; /* of the expressions, if the bands are too few to go round */
    if (wanted.together && bands >= blocks) {
        bands = (bands + blocks / 2) / blocks * blocks;
    } else if (wanted.together) {
        slices = (blocks + bands / 2) / bands;
        bands = blocks / slices;
    }
    int64_t band_chunks = divide_up(job->chunks, bands);
    int64_t items = round_up(job->chunks, band_chunks) * expressions;
    int64_t run_items = wanted.together        ? band_chunks * divide_up(expressions, slices)
                        : wanted.one_at_a_time ? band_chunks
                                               : divide_up(items, blocks * RUNS_PER_BLOCK);
    job->items = (uint32_t)items;
    job->expressions = divisor_of(expressions);
    job->band_chunks = divisor_of(band_chunks);
    job->run_items = divisor_of(run_items);
    return smaller(blocks, divide_up(items, run_items));
}
