#include "gpu/driver/timeline.h"

#include <math.h>

bool start_timeline(card *gpu, we_error *error) {
    gpu->spans_used = 0;
    if (!gpu->watcher->callback)
        return true;
    gpu->origin_seconds = seconds_now();
    return CUDA(&gpu->cuda, cuEventRecord, gpu->origin, gpu->queues[0].stream);
}

bool begin_span(card *gpu, we_phase phase, CUstream stream, we_error *error) {
    if (!gpu->watcher->callback)
        return true;
    if (gpu->spans_used == gpu->spans.count) {
        if (!RESERVE(gpu->spans, gpu->spans.count + 1))
            return OUT_OF_MEMORY(error);
        gpu->spans.items[gpu->spans.count++] = (timed_span){0};
    }
    timed_span *span = &gpu->spans.items[gpu->spans_used];
    span->phase = phase;
    return (span->start || CUDA(&gpu->cuda, cuEventCreate, &span->start, CU_EVENT_DEFAULT)) &&
           (span->end || CUDA(&gpu->cuda, cuEventCreate, &span->end, CU_EVENT_DEFAULT)) &&
           CUDA(&gpu->cuda, cuEventRecord, span->start, stream);
}

bool end_span(card *gpu, CUstream stream, we_error *error) {
    return !gpu->watcher->callback ||
           CUDA(&gpu->cuda, cuEventRecord, gpu->spans.items[gpu->spans_used++].end, stream);
}

bool report_events(card *gpu, timed_span span, double woken, we_error *error) {
    float offset, length; /* milliseconds */
    if (!gpu->watcher->callback)
        return true;
    if (!CUDA(&gpu->cuda, cuEventSynchronize, gpu->origin) ||
        !CUDA(&gpu->cuda, cuEventElapsedTime, &offset, gpu->origin, span.start) ||
        !CUDA(&gpu->cuda, cuEventElapsedTime, &length, span.start, span.end))
        return false;
    double end = fmin(gpu->origin_seconds + 1e-3 * (fmax(offset, 0) + length), seconds_now());
    report_span(gpu->watcher, span.phase, end - 1e-3 * length, fmax(end, woken));
    return true;
}

bool report_timeline(card *gpu, double woken, we_error *error) {
    bool ok = true;
    for (int64_t i = 0; ok && i < gpu->spans_used; i++)
        ok = report_events(gpu, gpu->spans.items[i], i + 1 == gpu->spans_used ? woken : 0, error);
    return ok;
}
