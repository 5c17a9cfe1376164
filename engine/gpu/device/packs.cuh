/* Which rows a lane has. A pass covers 32 x ROWS rows, and a lane's lie in 16-byte packs, one in
 * each 512 bytes. */
#ifndef GPU_DEVICE_PACKS_CUH
#define GPU_DEVICE_PACKS_CUH

#include "gpu/device/arguments.h"
#include "gpu/device/lanes.cuh"

#include "kernel/bundle.h"

enum {
    PACK_ROWS = ROWS == 1 ? 1 : PACK_BYTES / sizeof(scalar),
    PACKS = ROWS / PACK_ROWS,
    PASS_ROWS = WARP_SIZE * ROWS,
    STRIP_ROWS = STRIP_BYTES / sizeof(scalar)
};

typedef struct __align__(PACK_ROWS * sizeof(scalar)) {
    real row[PACK_ROWS];
}
pack;

/* These hide where a value came from. Otherwise the compiler keeps or makes anew several forms of
 * each address. */
INLINE uint32_t opaque_number(uint32_t value) {
    asm volatile("" : "+r"(value));
    return value;
}
INLINE char *opaque_address(const void *address) {
    asm volatile("" : "+l"(address));
    __builtin_assume(__isGlobal(address));
    return (char *)address;
}

INLINE uint32_t first_row_of_lane(void) {
    return opaque_number(threadIdx.x) % WARP_SIZE * PACK_ROWS;
}

/* How far the lane's row i is from its first. */
INLINE int row_offset(int i) {
    return i / PACK_ROWS * WARP_SIZE * PACK_ROWS + i % PACK_ROWS;
}

INLINE rows load_packs(const pack *first) {
    rows loaded;
    UNROLLED for (int i = 0; i < PACKS; i++) {
        pack each = first[i * WARP_SIZE];
        UNROLLED for (int j = 0; j < PACK_ROWS; j++) loaded.row[i * PACK_ROWS + j] = each.row[j];
    }
    return loaded;
}

INLINE pack pack_of(rows values, int i) {
    pack each;
    UNROLLED for (int j = 0; j < PACK_ROWS; j++) each.row[j] = values.row[i * PACK_ROWS + j];
    return each;
}

INLINE void store_packs(pack *first, rows values) {
    UNROLLED for (int i = 0; i < PACKS; i++) first[i * WARP_SIZE] = pack_of(values, i);
}

#endif
