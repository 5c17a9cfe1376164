/* Device memory for data and programs. A search makes and frees a batch in every generation, and
 * the driver takes longer over that than the card does to evaluate it. So freed blocks of modest
 * size are kept for the next request. Nothing in flight may be using a block when it is freed. */
#ifndef GPU_DRIVER_BLOCKS_H
#define GPU_DRIVER_BLOCKS_H

#include "gpu/driver/card.h"

/* Rounds a modest size up to a power of two, so that the next generation's will probably fit. */
int64_t size_class(int64_t bytes);

/* The memory is freed like any other, with free_on_card. */
bool take_block(card *gpu, int64_t bytes, void **memory, we_error *error);

/* For free_on_card: false if the memory is not kept, and must go back to the driver. */
bool keep_block(card *gpu, const void *memory);

/* Returns whether there were any. */
bool free_idle_blocks(card *gpu);

#endif
