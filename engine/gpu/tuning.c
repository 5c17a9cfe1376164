/* The default shape of a launch. The figures were found on an H100; docs/engine.md says what they
 * trade. */
#include "gpu/interpreter/host.h"
#include "gpu/variants.h"

#include <math.h>

enum {
    DISPATCH_COST = 2,       /* of an instruction, beside 1 for each of the thread's rows */
    MIN_DEFAULT_BLOCK = 384, /* fewer warps hide too little latency */
};

/* What registers and shared memory allow; 0 if there is no such variant. */
static int largest_block(const we_batch *batch, int rows_per_thread) {
    variant built = find_variant(batch->precision, rows_per_thread);
    return (int)smaller(built.largest_block[batch->engine->options.evaluator],
                        threads_with_slots(batch, rows_per_thread));
}

/* More rows a thread spread the dispatch, but waste lanes past the last row and leave warps idle
 * in a small job. */
static int choose_rows_per_thread(const we_batch *batch, int64_t rows) {
    const we_batch_options *options = &batch->options;
    int64_t expressions =
        options->launch == WE_LAUNCH_PER_EXPRESSION ? 1 : batch->expressions.count;
    int usual = usual_rows_per_thread(batch->precision), best = 1;
    int most = evaluator_of(batch)->most_rows_per_thread(batch);
    int block = options->block_size ? options->block_size : MIN_DEFAULT_BLOCK;
    double lowest = INFINITY;
    for (int each = 1; each <= most; each++) {
        double passes = (double)expressions * (double)divide_up(rows, WARP_SIZE * each);
        double cost = ceil(passes / (double)resident_warps(batch)) * (each + DISPATCH_COST);
        if (each > usual)
            cost *= 1.15; /* it has registers for fewer warps */
        if (cost < lowest && largest_block(batch, each) >= block) {
            lowest = cost;
            best = each;
        }
    }
    return best;
}

void tune_batch(we_batch *batch, int64_t rows) {
    we_batch_options *options = &batch->options;
    if (options->rows_per_thread == 0)
        options->rows_per_thread = choose_rows_per_thread(batch, rows);
    if (options->block_size == 0)
        options->block_size = largest_block(batch, options->rows_per_thread);
}
