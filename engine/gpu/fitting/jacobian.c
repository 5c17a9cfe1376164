/* A Jacobian on a GPU: one pass that stores its slopes. For the host it comes in pieces, each a
 * range of expressions. */
#include "gpu/fitting/passes.h"

#include "gpu/driver/timeline.h"
#include "gpu/driver/transfer.h"
#include "gpu/launches.h"

/* As many expressions as have at most this many parameters between them; at least one. */
static int64_t end_of_piece(const programs *all, int64_t first, int64_t parameters) {
    int64_t end = first + 1;
    while (end < all->count &&
           all->entries[end + 1].parameters - all->entries[first].parameters <= parameters)
        end++;
    return end;
}

static bool store_pieces(const we_batch *batch, const we_data *data, const request *job,
                         we_error *error) {
    card *gpu = card_of(batch->engine);
    queue *on = &gpu->queues[0];
    const programs *all = &batch->slopes;
    int64_t column = data->rows * (int64_t)size_of(data->precision);
    bool to_host = job->output == WE_OUTPUT_HOST, ok = true;
    int64_t most = to_host ? batch->engine->options.piece_bytes / column : INT64_MAX;
    pass_arguments pass = describe_pass(batch, data);
    for (int64_t first = 0, end; ok && first < all->count; first = end) {
        end = end_of_piece(all, first, most);
        char *place = (char *)job->result + all->entries[first].parameters * column;
        int64_t bytes = (all->entries[end].parameters - all->entries[first].parameters) * column;
        ok = !to_host || reserve_on_card(gpu, &on->results, bytes, error);
        pass.jacobian = to_host ? on->results.memory : place;
        pass.first_expression = (uint32_t)first;
        pass.end_expression = (uint32_t)end;
        ok = ok && check_interruption(gpu->watcher->interrupt, error) &&
             begin_span(gpu, WE_PHASE_KERNEL, on->stream, error) &&
             launch_pass(batch, &pass, error) && end_span(gpu, on->stream, error) &&
             (!to_host || (download(gpu, place, pass.jacobian, bytes, on->stream, error) &&
                           finish_transfers(gpu, error)));
    }
    return ok && CUDA(&gpu->cuda, cuStreamSynchronize, on->stream);
}

bool jacobian_on_gpu(we_batch *batch, const we_data *data, const request *job, we_error *error) {
    card *gpu = card_of(batch->engine);
    const fit_plan *plan = ((const gpu_batch *)batch->state)->fits;
    int64_t parameters = we_batch_parameters(batch), bytes = parameters * (int64_t)sizeof(double);
    if (!enter_card(gpu, error))
        return false;
    double start = enter_phase(gpu->watcher, WE_PHASE_UPLOAD);
    bool ok = (job->output == WE_OUTPUT_HOST ||
               check_device_result(data, job->result, parameters, error)) &&
              reserve_on_card(gpu, &gpu->parameters, bytes, error) &&
              upload_bytes(gpu, gpu->parameters.memory, job->parameters, bytes, error);
    leave_phase(gpu->watcher, WE_PHASE_UPLOAD, start);
    ok = ok && begin_passes(batch, data, error) &&
         launch_hoist(batch, &plan->code, (range){0, batch->slopes.count}, gpu->parameters.memory,
                      &gpu->queues[0], error) &&
         store_pieces(batch, data, job, error) && report_timeline(gpu, 0, error);
    return leave_card(gpu, ok);
}
