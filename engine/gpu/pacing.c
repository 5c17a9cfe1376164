#include "gpu/pacing.h"

#include "api/planning.h"
#include "gpu/launches.h"

#include <math.h>

/* The estimate may be out by a factor of twenty before a watchdog minds. */
static const double LAUNCH_SECONDS = 0.1;

enum { DIVERGENCE_COST = 50 }; /* of a thread for each expression, as measured on random trees */

static int64_t words_in(const programs *all, range expressions) {
    return all->entries[expressions.first + expressions.count].start -
           all->entries[expressions.first].start;
}

static double work_per_row(const programs *all) {
    double work = 0;
    for (int op = 0; op < OPERATOR_COUNT; op++)
        work += (double)operator_uses(all, op) * operator_table[op].work;
    return work;
}

double launch_allowance(const we_batch *batch) {
    const we_gpu_info *info = &card_of(batch->engine)->info;
    if (!info->has_watchdog && !batch->engine->interrupt.callback)
        return INFINITY;
    const programs *all = &batch->expressions;
    double words = (double)words_in(all, (range){0, all->count});
    double seconds = interpreter_row_seconds(info, batch->precision, work_per_row(all), words);
    /* A smaller block leaves the multiprocessor's other warps idle at worst. */
    seconds *= fmax((double)SAFE_BLOCK_SIZE / batch->options.block_size, 1);
    if (batch->options.mapping == WE_THREAD_PER_EXPRESSION)
        seconds *= DIVERGENCE_COST;
    return LAUNCH_SECONDS * words / seconds;
}

bool pace(const we_batch *batch, double word_rows, CUstream stream, we_error *error) {
    card *gpu = card_of(batch->engine);
    gpu->queued_allowances += word_rows / launch_allowance(batch);
    if (gpu->queued_allowances < 0.5)
        return true;
    gpu->queued_allowances = 0;
    return CUDA(&gpu->cuda, cuStreamSynchronize, stream) &&
           check_interruption(gpu->watcher->interrupt, error);
}

/* How many of these expressions have at most this many words between them; at least one. */
static int64_t expressions_within(const programs *all, range expressions, double words) {
    if ((double)words_in(all, expressions) <= words)
        return expressions.count;
    int64_t count = 1;
    while (count < expressions.count &&
           (double)words_in(all, (range){expressions.first, count + 1}) <= words)
        count++;
    return count;
}

/* Cuts by rows, if these expressions are too much for one launch. */
static bool launch_rows(const we_batch *batch, const traversal_plan *plan, range expressions,
                        double allowance, const queue *on, we_error *error) {
    double words = (double)words_in(plan->code->host, expressions);
    int64_t each = plan->rows.count, end = plan->rows.first + plan->rows.count;
    if (words * (double)each > allowance)
        each = whole_chunks((int64_t)(allowance / words), plan->chunk_rows);
    bool ok = true;
    for (int64_t row = plan->rows.first; ok && row < end; row += each) {
        traversal_plan part = part_of(plan, expressions, (range){row, smaller(each, end - row)});
        ok = evaluator_of(batch)->launch(batch, &part, on, error) &&
             pace(batch, words * (double)part.rows.count, on->stream, error);
    }
    return ok;
}

bool launch_traversal(const we_batch *batch, const traversal_plan *plan, const queue *on,
                      we_error *error) {
    double allowance = launch_allowance(batch), words = allowance / (double)plan->rows.count;
    bool ok = true;
    for (range left = plan->expressions; ok && left.count > 0;) {
        int64_t count = batch->options.launch == WE_LAUNCH_PER_EXPRESSION
                            ? 1
                            : expressions_within(plan->code->host, left, words);
        ok = launch_rows(batch, plan, (range){left.first, count}, allowance, on, error);
        left = (range){left.first + count, left.count - count};
    }
    return ok;
}
