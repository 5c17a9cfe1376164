/* The caller's arrays into the engine's layout: through pinned memory from the host, and by a
 * kernel from the card. */
#include "gpu/gpu.h"

#include "gpu/driver/transfer.h"

#include <string.h>

enum { GATHER_BLOCK = 256, MAX_GATHER_BLOCKS = 1 << 16 };

static void produce_columns(const void *context, int64_t offset, int64_t bytes, void *out,
                            int threads) {
    const packing *values = context;
    int64_t size = (int64_t)size_of(values->precision);
    pack_columns(values, offset / size, bytes / size, out, threads);
}

static bool check_array_on_card(card *gpu, const we_array *x, we_error *error) {
    int64_t size = (int64_t)size_of(x->type);
    int64_t down = (x->rows - 1) * x->row_stride, across = (x->columns - 1) * x->column_stride;
    int64_t lowest = smaller(down, 0) + smaller(across, 0);
    int64_t highest = larger(down, 0) + larger(across, 0);
    return x->rows == 0 ||
           check_on_card(gpu, on_card(x->values) + lowest * size,
                         (double)((highest - lowest + 1) * size), size, "an array", error);
}

static strided_array strided(const we_array *x) {
    return (strided_array){x->values, x->rows, x->row_stride, x->column_stride,
                           x->type == WE_FLOAT32};
}

static bool gather(card *gpu, const packing *values, void *to, we_error *error) {
    const we_array *x = values->x;
    int64_t places = values->panels * values->stride;
    gather_arguments arguments = {strided(x),
                                  to,
                                  places,
                                  (uint32_t)x->columns,
                                  (uint32_t)values->stride,
                                  values->row_at != NULL};
    launch_shape shape = {smaller(divide_up(places, GATHER_BLOCK), MAX_GATHER_BLOCKS), GATHER_BLOCK,
                          0, false};
    CUstream stream = gpu->queues[0].stream;
    kernel code;
    return x->columns == 0 ||
           (check_array_on_card(gpu, x, error) &&
            embedded_kernel(gpu, IMAGE_SUPPORT, values->precision, 1, "gather", &code, error) &&
            launch(gpu, &code, shape, stream, &arguments, error) &&
            CUDA(&gpu->cuda, cuStreamSynchronize, stream));
}

bool upload_to_gpu(we_engine *engine, const packing *values, void *to, we_error *error) {
    card *gpu = card_of(engine);
    int64_t bytes = packed_count(values) * (int64_t)size_of(values->precision);
    return enter_card(gpu, error) &&
           leave_card(gpu, values->x->on_device
                               ? gather(gpu, values, to, error)
                               : upload_produced(gpu, to, bytes, produce_columns, values, error));
}

bool tally_on_gpu(we_engine *engine, const we_array *weights, weight_tally *tallies,
                  we_error *error) {
    enum { BYTES = WEIGHT_TALLIES * sizeof(weight_tally) };
    card *gpu = card_of(engine);
    if (!enter_card(gpu, error))
        return false;
    CUstream stream = gpu->queues[0].stream;
    buffer *pinned = &gpu->pinned_losses;
    launch_shape shape = {WEIGHT_TALLIES / WARP_SIZE, WARP_SIZE, 0, false};
    kernel code;
    bool ok = check_array_on_card(gpu, weights, error) &&
              reserve_pinned(gpu, pinned, BYTES, error) &&
              embedded_kernel(gpu, IMAGE_SUPPORT, WE_FLOAT64, 1, "tally", &code, error) &&
              launch(gpu, &code, shape, stream,
                     &(tally_arguments){strided(weights), pinned->memory}, error) &&
              CUDA(&gpu->cuda, cuStreamSynchronize, stream);
    if (ok)
        memcpy(tallies, pinned->memory, BYTES);
    return leave_card(gpu, ok);
}
