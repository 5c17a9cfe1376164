/* The lanes of a CPU without AVX2: its part of kernel/scalar_lanes.h. */
#ifndef CPU_PLAIN_LANES_H
#define CPU_PLAIN_LANES_H

#include "kernel/scalar_lanes.h"

typedef union {
    real value;
    BY_PRECISION(uint64_t, uint32_t) bits;
} real_bits;

INLINE integer high_word(real a) {
    return (integer)((real_bits){a}.bits >> (PRECISION - 32));
}
INLINE integer low_word(real a) {
    return (integer)(real_bits){a}.bits;
}
INLINE real from_words(integer high, integer low) {
    return (real_bits){.bits = (uint64_t)(uint32_t)high << (PRECISION - 32) |
                               (PRECISION == 64 ? (uint32_t)low : 0)}
        .value;
}
INLINE bool any_lane(bool test) {
    return test;
}

static const scalar tables[TABLE_COUNT][TABLE_SIZE] = TABLE_VALUES;

INLINE real lookup(table which, integer index) {
    return tables[which][index & (TABLE_SIZE - 1)];
}

#endif
