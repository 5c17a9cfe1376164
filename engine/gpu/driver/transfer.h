/* Transfers between ordinary host memory and the card, at nearly the speed of the link. */
#ifndef GPU_DRIVER_TRANSFER_H
#define GPU_DRIVER_TRANSFER_H

#include "gpu/driver/card.h"

/* Writes `bytes` bytes of what is being uploaded, from `offset` on, to `out`. */
typedef void producer(const void *context, int64_t offset, int64_t bytes, void *out, int threads);

/* Returns when the data is on the card. */
bool upload_produced(card *gpu, void *to, int64_t bytes, producer *produce, const void *context,
                     we_error *error);

bool upload_bytes(card *gpu, void *to, const void *from, int64_t bytes, we_error *error);

/* Queues a download behind the stream's work. It is complete after finish_transfers. A timeline
 * must have been started. */
bool download(card *gpu, void *to, const void *from, int64_t bytes, CUstream stream,
              we_error *error);
bool finish_transfers(card *gpu, we_error *error);

void copy_on_threads(void *to, const void *from, int64_t bytes, int threads);

#endif
