/* The link runs at full speed only to pinned memory, and one thread cannot copy that fast. So data
 * passes through a ring of pinned stages, which all threads fill or empty while the link works on
 * the others. */
#include "gpu/driver/transfer.h"

#include "base/parallel.h"
#include "gpu/driver/timeline.h"

#include <string.h>

enum { STAGE_BYTES = 8 << 20, MIN_THREAD_BYTES = 64 << 10 };

typedef struct {
    char *to;
    const char *from;
    int64_t bytes, share_bytes;
} copy_job;

static void copy_share(void *context, int64_t share, int thread) {
    (void)thread;
    const copy_job *job = context;
    int64_t at = share * job->share_bytes;
    memcpy(job->to + at, job->from + at, (size_t)smaller(job->share_bytes, job->bytes - at));
}

void copy_on_threads(void *to, const void *from, int64_t bytes, int threads) {
    int64_t share_bytes = larger(round_up(divide_up(bytes, threads), 4096), MIN_THREAD_BYTES);
    run_in_parallel(divide_up(bytes, share_bytes), bytes < 2 * MIN_THREAD_BYTES ? 1 : threads,
                    copy_share, &(copy_job){to, from, bytes, share_bytes});
}

static bool retire(card *gpu, stage *oldest, bool finishing, we_error *error) {
    if (!oldest->busy)
        return true;
    oldest->busy = false;
    if (!CUDA(&gpu->cuda, cuEventSynchronize, oldest->finished))
        return false;
    if (!oldest->destination)
        return true;
    double start = enter_phase(gpu->watcher, WE_PHASE_DOWNLOAD);
    copy_on_threads(oldest->destination, oldest->pinned.memory, oldest->bytes, gpu->threads);
    leave_phase(gpu->watcher, WE_PHASE_DOWNLOAD, start);
    return report_events(gpu, (timed_span){WE_PHASE_DOWNLOAD, oldest->started, oldest->finished},
                         finishing ? start : 0, error);
}

/* Returns NULL on failure. */
static stage *take_stage(card *gpu, char *destination, int64_t wanted, we_error *error) {
    stage *taken = &gpu->stages[gpu->next_stage];
    gpu->next_stage = (gpu->next_stage + 1) % STAGE_COUNT;
    int64_t bytes = smaller(wanted, STAGE_BYTES);
    if (!retire(gpu, taken, false, error) || !reserve_pinned(gpu, &taken->pinned, bytes, error))
        return NULL;
    taken->busy = true;
    taken->destination = destination;
    taken->bytes = bytes;
    return taken;
}

bool finish_transfers(card *gpu, we_error *error) {
    bool ok = true;
    for (int i = 0; ok && i < STAGE_COUNT; i++)
        ok = retire(gpu, &gpu->stages[(gpu->next_stage + i) % STAGE_COUNT], true, error);
    gpu->next_stage = 0; /* so that small transfers pin one stage only */
    return ok;
}

bool upload_produced(card *gpu, void *to, int64_t bytes, producer *produce, const void *context,
                     we_error *error) {
    CUstream stream = gpu->queues[0].stream;
    for (int64_t at = 0; at < bytes; at += STAGE_BYTES) {
        stage *next = take_stage(gpu, NULL, bytes - at, error);
        if (!next)
            return false;
        produce(context, at, next->bytes, next->pinned.memory, gpu->threads);
        if (!CUDA(&gpu->cuda, cuMemcpyHtoDAsync, on_card(to) + at, next->pinned.memory,
                  (size_t)next->bytes, stream) ||
            !CUDA(&gpu->cuda, cuEventRecord, next->finished, stream))
            return false;
    }
    return finish_transfers(gpu, error);
}

static void produce_copy(const void *from, int64_t offset, int64_t bytes, void *out, int threads) {
    copy_on_threads(out, (const char *)from + offset, bytes, threads);
}

bool upload_bytes(card *gpu, void *to, const void *from, int64_t bytes, we_error *error) {
    return upload_produced(gpu, to, bytes, produce_copy, from, error);
}

bool download(card *gpu, void *to, const void *from, int64_t bytes, CUstream stream,
              we_error *error) {
    for (int64_t at = 0; at < bytes; at += STAGE_BYTES) {
        stage *next = take_stage(gpu, (char *)to + at, bytes - at, error);
        if (!next ||
            (gpu->watcher->callback && !CUDA(&gpu->cuda, cuEventRecord, next->started, stream)) ||
            !CUDA(&gpu->cuda, cuMemcpyDtoHAsync, next->pinned.memory, on_card(from) + at,
                  (size_t)next->bytes, stream) ||
            !CUDA(&gpu->cuda, cuEventRecord, next->finished, stream))
            return false;
    }
    return true;
}
