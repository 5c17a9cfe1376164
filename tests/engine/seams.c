/* Where the engine's logarithms pass from one table entry to the next. Like the tables, this is
 * compiled once for each precision. */
#include "seams.h"

#include "kernel/precision.h"

double JOIN(logarithm_seam_, PRECISION)(int index) {
    uint32_t step = (uint32_t)1 << (BY_PRECISION(20, 23) - TABLE_BITS);
    BY_PRECISION(uint64_t, uint32_t) high_word = LOG_OFFSET + index % TABLE_SIZE * step;
    union {
        BY_PRECISION(uint64_t, uint32_t) bits;
        scalar value;
    } seam = {high_word << (PRECISION - 32)};
    return seam.value;
}
