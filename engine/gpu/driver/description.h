/* What a card is, and what it can do. */
#ifndef GPU_DRIVER_DESCRIPTION_H
#define GPU_DRIVER_DESCRIPTION_H

#include "gpu/driver/driver.h"

typedef struct {
    int threads_per_multiprocessor, shared_bytes_per_block;
} card_limits;

bool describe_card(const driver *cuda, CUdevice device, we_gpu_info *info, card_limits *limits,
                   we_error *error);

/* Fails for a card older than the kernels. */
bool check_supported(const we_gpu_info *info, we_error *error);

#endif
