/* Gradients and fits on a GPU. The starts go up once and the results come down once. In between the
 * host only queues iterations, and looks after every few whether any fit is still running. */
#include "gpu/fitting/passes.h"

#include "gpu/driver/blocks.h"
#include "gpu/driver/timeline.h"
#include "gpu/driver/transfer.h"

enum { STEP_BLOCK = 64, PASSES_BETWEEN_LOOKS = 4, CHUNKS_PER_WARP = 16, ALIGNMENT = 256 };

typedef struct {
    card *gpu;
    const we_batch *batch;
    fit_plan *plan;
    const fit_request *job;
    CUstream stream;
    int64_t count, vector_bytes;
    int64_t cleared_bytes; /* the memory starts with what must be zeros */
    pass_arguments pass;
    step_arguments step;
} fitting;

/* Hands out the next piece of the memory, or NULL if it is not wanted. */
static void *carve(uintptr_t *next, int64_t bytes, bool wanted) {
    uintptr_t piece = wanted ? *next : 0;
    *next += wanted ? (uintptr_t)round_up(bytes, ALIGNMENT) : 0;
    return (void *)piece;
}

/* Returns the bytes that it takes. */
static int64_t lay_out(fitting *run, void *memory) {
    const fit_outputs *asked = &run->job->out;
    step_arguments *each = &run->step;
    int64_t count = run->count, vector = run->vector_bytes, size = sizeof(double);
    uintptr_t next = (uintptr_t)memory;
    each->latest_pass = carve(&next, sizeof(int32_t), true);
    each->finished = carve(&next, count, true);
    each->progress = carve(&next, count * (int64_t)sizeof(fit_progress), true);
    run->cleared_bytes = (int64_t)(next - (uintptr_t)memory);
    each->trials = carve(&next, vector, true);
    each->best = carve(&next, vector, run->job->fitted);
    each->out = (fit_outputs){0};
    each->out.losses = carve(&next, count * size, asked->losses);
    each->out.statuses = carve(&next, count * (int64_t)sizeof(we_fit_status), asked->statuses);
    each->out.iterations = carve(&next, count * (int64_t)sizeof(int32_t), asked->iterations);
    each->out.gradients = carve(&next, vector, asked->gradients);
    each->out.standard_errors = carve(&next, vector, asked->standard_errors);
    each->workspaces = run->pass.workspaces =
        carve(&next, run->plan->workspace_doubles * size, true);
    each->chunk_sums = run->pass.chunk_sums =
        carve(&next, run->plan->sums * each->chunks * size, each->chunks > 1);
    run->pass.finished = each->finished;
    return (int64_t)(next - (uintptr_t)memory);
}

static bool send_starts(fitting *run, we_error *error) {
    card *gpu = run->gpu;
    buffer *space = &run->plan->memory;
    int64_t bytes = lay_out(run, NULL);
    if (bytes > space->bytes) {
        free_on_card(gpu, space->memory);
        *space = (buffer){0};
        if (!take_block(gpu, bytes, &space->memory, error))
            return false;
        space->bytes = bytes;
    }
    lay_out(run, space->memory);
    return reserve_pinned(gpu, &gpu->pinned_losses, sizeof(int32_t), error) &&
           CUDA(&gpu->cuda, cuMemsetD8Async, on_card(space->memory), 0, (size_t)run->cleared_bytes,
                run->stream) &&
           upload_bytes(gpu, run->step.trials, run->job->starts, run->vector_bytes, error);
}

static bool launch_step(const fitting *run, bool first, we_error *error) {
    step_arguments arguments = run->step;
    arguments.progress = first ? NULL : arguments.progress;
    int warps = (int)clamp(arguments.chunks / CHUNKS_PER_WARP, 1, WARP_SIZE);
    return (first || arguments.chunks == 1 ||
            launch(run->gpu, &run->plan->add_chunks,
                   (launch_shape){run->count, warps * WARP_SIZE, 0, false}, run->stream, &arguments,
                   error)) &&
           launch(run->gpu, &run->plan->step,
                  (launch_shape){divide_up(run->count, STEP_BLOCK), STEP_BLOCK, 0, false},
                  run->stream, &arguments, error);
}

static bool look_for_running(const fitting *run, int passes, bool *running, we_error *error) {
    card *gpu = run->gpu;
    int32_t *latest = gpu->pinned_losses.memory;
    bool ok = CUDA(&gpu->cuda, cuMemcpyDtoHAsync, latest, on_card(run->step.latest_pass),
                   sizeof *latest, run->stream) &&
              CUDA(&gpu->cuda, cuStreamSynchronize, run->stream) &&
              check_interruption(gpu->watcher->interrupt, error);
    *running = ok && *latest > passes;
    return ok;
}

static bool iterate(const fitting *run, we_error *error) {
    int iterations = run->job->rule.iterations;
    bool ok =
        begin_span(run->gpu, WE_PHASE_KERNEL, run->stream, error) && launch_step(run, true, error);
    bool running = true;
    for (int passes = 1; ok && running; passes++) {
        ok = launch_pass(run->batch, &run->pass, error) && launch_step(run, false, error);
        running = passes <= iterations;
        if (ok && running && passes % PASSES_BETWEEN_LOOKS == 0)
            ok = look_for_running(run, passes, &running, error);
    }
    return ok && end_span(run->gpu, run->stream, error);
}

static bool fetch(const fitting *run, void *to, const void *from, int64_t bytes, we_error *error) {
    return !to || download(run->gpu, to, from, bytes, run->stream, error);
}

static bool fetch_results(const fitting *run, we_error *error) {
    const fit_outputs *to = &run->job->out, *from = &run->step.out;
    int64_t count = run->count, vector = run->vector_bytes;
    return fetch(run, run->job->fitted, run->step.best, vector, error) &&
           fetch(run, to->gradients, from->gradients, vector, error) &&
           fetch(run, to->standard_errors, from->standard_errors, vector, error) &&
           fetch(run, to->losses, from->losses, count * (int64_t)sizeof *to->losses, error) &&
           fetch(run, to->statuses, from->statuses, count * (int64_t)sizeof *to->statuses, error) &&
           fetch(run, to->iterations, from->iterations, count * (int64_t)sizeof *to->iterations,
                 error) &&
           finish_transfers(run->gpu, error) &&
           CUDA(&run->gpu->cuda, cuStreamSynchronize, run->stream);
}

bool fit_on_gpu(we_batch *batch, const we_data *data, const fit_request *job, we_error *error) {
    card *gpu = card_of(batch->engine);
    fit_plan *plan = ((const gpu_batch *)batch->state)->fits;
    fitting run = {gpu,
                   batch,
                   plan,
                   job,
                   gpu->queues[0].stream,
                   batch->slopes.count,
                   we_batch_parameters(batch) * (int64_t)sizeof(double),
                   .pass = describe_pass(batch, data)};
    run.pass.target = data->target;
    run.pass.only_gradient = job->out.gradients != NULL;
    run.step = (step_arguments){.fits = plan->fits,
                                .count = (uint32_t)run.count,
                                .chunks = run.pass.all_chunks,
                                .words = plan->code.words,
                                .entries = plan->code.entries,
                                .shapes = plan->shapes,
                                .rule = job->rule};
    if (!enter_card(gpu, error))
        return false;
    double start = enter_phase(gpu->watcher, WE_PHASE_UPLOAD);
    bool ok = send_starts(&run, error);
    leave_phase(gpu->watcher, WE_PHASE_UPLOAD, start);
    notify(gpu->watcher, &(we_event){.kind = WE_EVENT_ENTER, .phase = WE_PHASE_KERNEL});
    ok = ok && begin_passes(batch, data, error) && iterate(&run, error) &&
         fetch_results(&run, error) && report_timeline(gpu, 0, error);
    notify(gpu->watcher, &(we_event){.kind = WE_EVENT_LEAVE, .phase = WE_PHASE_KERNEL});
    return leave_card(gpu, ok);
}
