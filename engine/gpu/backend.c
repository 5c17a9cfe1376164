/* Engines, data and batches on a GPU. */
#include "gpu/gpu.h"

#include "gpu/driver/blocks.h"
#include "gpu/driver/transfer.h"
#include "gpu/fitting/plan.h"

#include <string.h>

bool start_on_gpu(we_engine *engine, we_error *error) {
    card *gpu = engine->state = calloc(1, sizeof *gpu);
    if (!gpu)
        return OUT_OF_MEMORY(error);
    gpu->watcher = &engine->watcher;
    gpu->threads = engine->options.threads;
    return open_card(gpu, engine->options.device, error);
}

void stop_on_gpu(we_engine *engine) {
    if (engine->state)
        close_card(engine->state);
    free(engine->state);
}

bool allocate_on_gpu(we_engine *engine, int64_t bytes, void **memory, we_error *error) {
    card *gpu = card_of(engine);
    return enter_card(gpu, error) && leave_card(gpu, take_block(gpu, bytes, memory, error));
}

void release_on_gpu(we_engine *engine, void *memory) {
    card *gpu = card_of(engine);
    we_error ignored;
    if (memory && enter_card(gpu, &ignored)) {
        free_on_card(gpu, memory);
        leave_card(gpu, true);
    }
}

int64_t gpu_stride(const we_array *x, we_precision precision) {
    (void)x;
    return panel_rows(precision);
}

int64_t row_of_target(int64_t place) {
    return ROW_OF_TARGET(place);
}

bool copy_on_gpu(const we_data *data, void *to, int64_t columns, we_error *error) {
    card *gpu = card_of(data->engine);
    CUDA_MEMCPY2D panels = {.srcMemoryType = CU_MEMORYTYPE_DEVICE,
                            .srcDevice = on_card(data->values),
                            .srcPitch = (size_t)data->columns * STRIP_BYTES,
                            .dstMemoryType = CU_MEMORYTYPE_DEVICE,
                            .dstDevice = on_card(to),
                            .dstPitch = (size_t)columns * STRIP_BYTES,
                            .WidthInBytes = (size_t)data->variables * STRIP_BYTES,
                            .Height = (size_t)data->panels};
    return enter_card(gpu, error) &&
           leave_card(gpu, CUDA(&gpu->cuda, cuMemcpy2DUnaligned, &panels) &&
                               CUDA(&gpu->cuda, cuStreamSynchronize, NULL));
}

static int64_t entry_bytes(const programs *all) {
    return (all->count + 1) * (int64_t)sizeof(entry);
}

typedef struct {
    const programs *all;
    int64_t offset, bytes;
    char *out;
} program_copy;

enum { SHARE_BYTES = 64 << 10 };

/* On the card the entries come first, and then the parts one after another. */
static void copy_share(void *context, int64_t share, int thread) {
    (void)thread;
    const program_copy *job = context;
    const programs *all = job->all;
    int64_t first = job->offset + share * SHARE_BYTES;
    int64_t last = smaller(first + SHARE_BYTES, job->offset + job->bytes);
    for (int64_t part = -1, start = 0; start < last; part++) {
        const char *from =
            part < 0 ? (const char *)all->entries : (const char *)all->parts[part].words.items;
        int64_t end = start + (part < 0 ? entry_bytes(all)
                                        : all->parts[part].words.count * (int64_t)sizeof(word));
        int64_t low = larger(start, first), high = smaller(end, last);
        if (low < high)
            memcpy(job->out + (low - job->offset), from + (low - start), (size_t)(high - low));
        start = end;
    }
}

static void produce_programs(const void *context, int64_t offset, int64_t bytes, void *out,
                             int threads) {
    run_in_parallel(divide_up(bytes, SHARE_BYTES), threads, copy_share,
                    &(program_copy){context, offset, bytes, out});
}

bool place_programs(card *gpu, const programs *all, resident_programs *out, we_error *error) {
    enum { READ_AHEAD_BYTES = 64 }; /* the machine fetches past the last END */
    out->host = all;
    if (all->count == 0)
        return true;
    int64_t bytes = entry_bytes(all) + all->entries[all->count].start * (int64_t)sizeof(word);
    void *memory;
    if (!take_block(gpu, bytes + READ_AHEAD_BYTES, &memory, error))
        return false;
    out->entries = memory;
    out->words = (word *)(out->entries + all->count + 1);
    return upload_produced(gpu, memory, bytes, produce_programs, all, error);
}

bool prepare_on_gpu(we_batch *batch, int64_t rows, we_error *error) {
    tune_batch(batch, rows);
    card *gpu = card_of(batch->engine);
    gpu_batch *state = batch->state = calloc(1, sizeof *state);
    if (!state)
        return OUT_OF_MEMORY(error);
    if (!enter_card(gpu, error))
        return false;
    double began = enter_phase(gpu->watcher, WE_PHASE_LOAD);
    bool ok =
        embedded_kernel(gpu, IMAGE_SUPPORT, batch->precision, 1, "hoist", &state->hoist, error) &&
        embedded_kernel(gpu, IMAGE_SUPPORT, batch->precision, 1, "total", &state->total, error);
    leave_phase(gpu->watcher, WE_PHASE_LOAD, began);
    began = enter_phase(gpu->watcher, WE_PHASE_UPLOAD);
    ok = ok && place_programs(gpu, &batch->expressions, &state->expressions, error) &&
         place_programs(gpu, &batch->common, &state->common, error);
    leave_phase(gpu->watcher, WE_PHASE_UPLOAD, began);
    return leave_card(gpu, ok && evaluator_of(batch)->load(batch, error) &&
                               plan_fits(batch, rows, error));
}

void discard_on_gpu(we_batch *batch) {
    card *gpu = card_of(batch->engine);
    gpu_batch *state = batch->state;
    we_error ignored;
    if (!state)
        return;
    bool entered = enter_card(gpu, &ignored);
    evaluator_of(batch)->unload(state, entered ? gpu : NULL);
    discard_fits(state->fits, entered ? gpu : NULL);
    if (entered) {
        free_on_card(gpu, state->expressions.entries);
        free_on_card(gpu, state->common.entries);
        leave_card(gpu, true);
    }
    free(state);
}

const backend *gpu_backend(we_evaluator evaluator) {
    static const backend *const backends[] = {
        [WE_INTERPRETER] = &interpreter_backend, [WE_TRANSPILER] = &transpiler_backend};
    return backends[evaluator];
}
