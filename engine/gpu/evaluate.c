/* One evaluation on a GPU.
 *
 * The batch goes in pieces, each a range of expressions, that take turns on two queues. A piece
 * sends its parameters, hoists, traverses the rows, and then adds up or downloads its results.
 */
#include "gpu/driver/timeline.h"
#include "gpu/driver/transfer.h"
#include "gpu/interpreter/host.h"
#include "gpu/launches.h"
#include "gpu/pacing.h"

#include <string.h>

enum {
    MAX_ITEMS = 1 << 28, /* in a launch; with the overhang of its bands and runs, below 2^31 */
    MAX_LAUNCH_ROWS = 1 << 30,
    /* Up to these sizes kernels use pinned host memory directly, which saves queueing a copy. */
    MAX_DIRECT_PARAMETERS = 2048,
    MAX_DIRECT_SUMS = 4096,
    PIECE_PARAMETERS = 1 << 17 /* more are sent in pieces, behind the kernels of the one before */
};

typedef struct {
    card *gpu;
    const we_batch *batch;
    const gpu_batch *state;
    const we_data *data;
    const request *job;
    int64_t size; /* of a result */
    int64_t chunk_rows, chunks;
    int64_t piece_expressions, launch_rows;
    bool direct_parameters, direct_sums;
} evaluation;

static void cut_into_pieces(evaluation *run) {
    int64_t count = run->batch->expressions.count, rows = run->data->rows;
    int64_t room = run->batch->engine->options.piece_bytes / QUEUE_COUNT;
    int64_t parameters = we_batch_parameters(run->batch), most = count, at_once = count;
    we_output output = run->job->output;
    if (output == WE_OUTPUT_HOST)
        most = at_once = clamp(room / (rows * run->size), 1, count);
    at_once = evaluator_of(run->batch)->expressions_at_once(run->batch, at_once);
    if (run->batch->options.launch == WE_LAUNCH_PER_EXPRESSION)
        at_once = 1;
    run->chunk_rows = choose_chunk_rows(run->batch, smaller(rows, MAX_LAUNCH_ROWS), at_once,
                                        output == WE_OUTPUT_LOSS);
    run->chunks = divide_up(rows, run->chunk_rows);
    run->launch_rows = whole_chunks(MAX_LAUNCH_ROWS, run->chunk_rows);
    if (output == WE_OUTPUT_HOST && rows * run->size > room)
        run->launch_rows =
            whole_chunks(smaller(room / run->size, MAX_LAUNCH_ROWS), run->chunk_rows);
    if (output == WE_OUTPUT_LOSS)
        most = room / ((run->chunks + 1) * (int64_t)sizeof(double));
    most = smaller(most, MAX_ITEMS / run->chunks);
    most = smaller(most, divide_up(count, clamp(parameters / PIECE_PARAMETERS, 1, 8)));
    run->piece_expressions = divide_up(count, divide_up(count, larger(most, 1)));
    run->direct_parameters = parameters <= MAX_DIRECT_PARAMETERS && count <= MAX_SPREAD_EXPRESSIONS;
    run->direct_sums = output == WE_OUTPUT_LOSS && run->chunks * count <= MAX_DIRECT_SUMS;
}

static int queues_used(const evaluation *run) {
    return run->piece_expressions < run->batch->expressions.count ? QUEUE_COUNT : 1;
}

static bool reserve_buffers(const evaluation *run, we_error *error) {
    card *gpu = run->gpu;
    int64_t parameter_bytes = we_batch_parameters(run->batch) * (int64_t)sizeof(double), each = 0;
    if (run->job->output == WE_OUTPUT_HOST)
        each = smaller(run->data->rows, run->launch_rows) * run->size;
    else if (run->job->output == WE_OUTPUT_LOSS && !run->direct_sums)
        each = (run->chunks + 1) * (int64_t)sizeof(double);
    bool ok = reserve_pinned(gpu, &gpu->pinned_parameters, parameter_bytes + 1, error) &&
              reserve_on_card(gpu, &gpu->parameters, parameter_bytes + 1, error) &&
              (!run->direct_sums ||
               reserve_pinned(gpu, &gpu->pinned_losses, MAX_DIRECT_SUMS * sizeof(double), error));
    for (int i = 0; ok && i < queues_used(run); i++)
        ok = reserve_on_card(gpu, &gpu->queues[i].results, each * run->piece_expressions, error) &&
             reserve_far_slots(run->batch, &gpu->queues[i], error);
    return ok;
}

static bool send_parameters(const evaluation *run, const queue *on, range piece, we_error *error) {
    card *gpu = run->gpu;
    const entry *entries = run->batch->expressions.entries;
    int64_t first = entries[piece.first].parameters;
    int64_t bytes =
        (entries[piece.first + piece.count].parameters - first) * (int64_t)sizeof(double);
    double *pinned = (double *)gpu->pinned_parameters.memory + first;
    double start = enter_phase(gpu->watcher, WE_PHASE_UPLOAD);
    copy_on_threads(pinned, run->job->parameters + first, bytes, gpu->threads);
    leave_phase(gpu->watcher, WE_PHASE_UPLOAD, start);
    return run->direct_parameters || bytes == 0 ||
           (begin_span(gpu, WE_PHASE_UPLOAD, on->stream, error) &&
            CUDA(&gpu->cuda, cuMemcpyHtoDAsync, on_card((double *)gpu->parameters.memory + first),
                 pinned, (size_t)bytes, on->stream) &&
            end_span(gpu, on->stream, error));
}

static bool compute_common(const evaluation *run, we_error *error) {
    card *gpu = run->gpu;
    return launch_common(run->batch, run->data, 1, error) &&
           (run->batch->common.count == 0 || queues_used(run) == 1 ||
            follow(gpu, gpu->queues[1].stream, gpu->queues[0].stream, error));
}

/* Points the plan at where these expressions and rows go. */
static void aim(const evaluation *run, const queue *on, traversal_plan *plan) {
    int64_t first = plan->expressions.first;
    if (run->job->output == WE_OUTPUT_HOST) {
        plan->result_bytes = plan->rows.count * run->size;
        plan->result = on->results.memory;
    } else if (run->job->output == WE_OUTPUT_DEVICE) {
        plan->result_bytes = run->data->rows * run->size;
        plan->result =
            (char *)run->job->result + first * plan->result_bytes + plan->rows.first * run->size;
    } else {
        double *sums = run->direct_sums
                           ? (double *)run->gpu->pinned_losses.memory + first * run->chunks
                           : on->results.memory;
        plan->result_bytes = run->chunks * (int64_t)sizeof(double);
        plan->result = (char *)(sums + plan->rows.first / run->chunk_rows);
    }
}

static bool fetch_losses(const evaluation *run, const queue *on, range piece, we_error *error) {
    double *sums = on->results.memory, *means = sums + piece.count * run->chunks;
    total_arguments adding = {sums, means, total_weight(run->data), (uint32_t)piece.count,
                              .chunks = (uint32_t)run->chunks};
    return begin_span(run->gpu, WE_PHASE_KERNEL, on->stream, error) &&
           launch_total(run->batch, &adding, on, error) && end_span(run->gpu, on->stream, error) &&
           download(run->gpu, (double *)run->job->result + piece.first, means,
                    piece.count * (int64_t)sizeof(double), on->stream, error);
}

static bool run_piece(const evaluation *run, const queue *on, range piece, we_error *error) {
    card *gpu = run->gpu;
    const resident_programs *code = &run->state->expressions;
    int64_t rows = run->data->rows;
    we_output output = run->job->output;
    const buffer *parameters = run->direct_parameters ? &gpu->pinned_parameters : &gpu->parameters;
    bool ok = check_interruption(gpu->watcher->interrupt, error) &&
              send_parameters(run, on, piece, error);
    for (int64_t row = 0; ok && row < rows; row += run->launch_rows) {
        traversal_plan plan = {
            run->data,       code,
            piece,           {row, smaller(run->launch_rows, rows - row)},
            run->chunk_rows, .output = output == WE_OUTPUT_LOSS ? LOSSES : VALUES};
        aim(run, on, &plan);
        ok = begin_span(gpu, WE_PHASE_KERNEL, on->stream, error) &&
             (row > 0 || launch_hoist(run->batch, code, piece, parameters->memory, on, error)) &&
             launch_traversal(run->batch, &plan, on, error) && end_span(gpu, on->stream, error);
        /* Only a piece of one expression is cut by rows, so its place is contiguous too. */
        if (ok && output == WE_OUTPUT_HOST)
            ok = download(gpu, (char *)run->job->result + (piece.first * rows + row) * run->size,
                          plan.result, piece.count * plan.result_bytes, on->stream, error);
    }
    return ok &&
           (output != WE_OUTPUT_LOSS || run->direct_sums || fetch_losses(run, on, piece, error));
}

static void average_direct_sums(const evaluation *run) {
    double *losses = run->job->result;
    const double *sums = run->gpu->pinned_losses.memory;
    double start = enter_phase(run->gpu->watcher, WE_PHASE_DOWNLOAD);
    for (int64_t i = 0; i < run->batch->expressions.count; i++) {
        double total = 0;
        for (int64_t chunk = 0; chunk < run->chunks; chunk++)
            total += sums[i * run->chunks + chunk];
        losses[i] = total / total_weight(run->data);
    }
    leave_phase(run->gpu->watcher, WE_PHASE_DOWNLOAD, start);
}

static bool run_pieces(const evaluation *run, we_error *error) {
    card *gpu = run->gpu;
    int64_t count = run->batch->expressions.count, each = run->piece_expressions;
    gpu->queued_allowances = 0;
    bool ok = start_timeline(gpu, error) && compute_common(run, error);
    for (int64_t first = 0; ok && first < count; first += each)
        ok = run_piece(run, &gpu->queues[first / each % QUEUE_COUNT],
                       (range){first, smaller(each, count - first)}, error);
    ok = ok && finish_transfers(gpu, error);
    for (int i = 0; ok && i < queues_used(run); i++)
        ok = CUDA(&gpu->cuda, cuStreamSynchronize, gpu->queues[i].stream);
    bool downloads = run->job->output != WE_OUTPUT_DEVICE && !run->direct_sums;
    double woken = downloads ? 0 : seconds_now();
    if (ok && run->direct_sums)
        average_direct_sums(run);
    return ok && report_timeline(gpu, woken, error);
}

bool check_device_result(const we_data *data, const void *result, int64_t columns,
                         we_error *error) {
    int64_t size = (int64_t)size_of(data->precision);
    return check_on_card(card_of(data->engine), on_card(result),
                         (double)columns * (double)(data->rows * size), size, "the result", error);
}

bool evaluate_on_gpu(we_batch *batch, const we_data *data, const request *job, we_error *error) {
    card *gpu = card_of(batch->engine);
    evaluation run = {gpu,  batch, batch->state,
                      data, job,   .size = (int64_t)size_of(batch->precision)};
    cut_into_pieces(&run);
    if (!enter_card(gpu, error))
        return false;
    double start = enter_phase(gpu->watcher, WE_PHASE_UPLOAD);
    bool ok = (job->output != WE_OUTPUT_DEVICE ||
               check_device_result(data, job->result, batch->expressions.count, error)) &&
              reserve_buffers(&run, error);
    leave_phase(gpu->watcher, WE_PHASE_UPLOAD, start);
    notify(gpu->watcher, &(we_event){.kind = WE_EVENT_ENTER, .phase = WE_PHASE_KERNEL});
    ok = ok && run_pieces(&run, error);
    notify(gpu->watcher, &(we_event){.kind = WE_EVENT_LEAVE, .phase = WE_PHASE_KERNEL});
    return leave_card(gpu, ok);
}
