#include "gpu/driver/blocks.h"

enum {
    MIN_BLOCK_BYTES = 64 << 10,
    MAX_BLOCK_BYTES = 16 << 20, /* anything larger takes longer to fill than to allocate */
    MAX_IDLE_BYTES = 64 << 20
};

int64_t size_class(int64_t bytes) {
    if (bytes > MAX_BLOCK_BYTES)
        return bytes;
    int64_t size = MIN_BLOCK_BYTES;
    while (size < bytes)
        size *= 2;
    return size;
}

static void drop(card *gpu, kept_block *block) {
    void *memory = block->memory;
    *block = (kept_block){0};
    free_on_card(gpu, memory);
}

bool take_block(card *gpu, int64_t bytes, void **memory, we_error *error) {
    if (bytes > MAX_BLOCK_BYTES)
        return allocate_on_card(gpu, bytes, memory, error);
    int64_t size = size_class(bytes);
    kept_block *place = NULL; /* an empty one if there is any, or else an idle one */
    for (kept_block *each = gpu->blocks; each < gpu->blocks + KEPT_BLOCKS; each++) {
        if (each->in_use)
            continue;
        if (each->bytes == size) {
            each->in_use = true;
            *memory = each->memory;
            return true;
        }
        if (!place || !each->memory)
            place = each;
    }
    if (!place)
        return allocate_on_card(gpu, bytes, memory, error);
    drop(gpu, place);
    if (!allocate_on_card(gpu, size, memory, error))
        return false;
    *place = (kept_block){*memory, size, true};
    return true;
}

bool keep_block(card *gpu, const void *memory) {
    kept_block *own = NULL;
    int64_t idle = 0;
    for (kept_block *each = gpu->blocks; each < gpu->blocks + KEPT_BLOCKS; each++) {
        if (each->in_use && each->memory == memory)
            own = each;
        idle += each->in_use ? 0 : each->bytes;
    }
    bool kept = own && idle + own->bytes <= MAX_IDLE_BYTES;
    if (kept)
        own->in_use = false;
    else if (own)
        *own = (kept_block){0};
    return kept;
}

bool free_idle_blocks(card *gpu) {
    bool any = false;
    for (kept_block *each = gpu->blocks; each < gpu->blocks + KEPT_BLOCKS; each++)
        if (each->memory && !each->in_use) {
            drop(gpu, each);
            any = true;
        }
    return any;
}
