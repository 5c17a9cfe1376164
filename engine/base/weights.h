/* Checking and adding up weights, with the same bits on the host and on the card. Tally i takes
 * rows i, i + WEIGHT_TALLIES, and so on. */
#ifndef BASE_WEIGHTS_H
#define BASE_WEIGHTS_H

#include <float.h>
#include <stdint.h>

#ifdef __CUDACC__
#define ON_HOST_OR_CARD __device__
#else
#define ON_HOST_OR_CARD
#endif

enum { WEIGHT_TALLIES = 1024 };

typedef struct {
    double sum;
    int64_t positive;
    int64_t bad_row; /* the first whose weight is not allowed, counting from 1; or 0 */
    double bad_weight;
} weight_tally;

ON_HOST_OR_CARD static inline void tally_weight(weight_tally *tally, int64_t row, double weight) {
    tally->sum += weight;
    tally->positive += weight > 0;
    if (!(weight >= 0 && weight <= DBL_MAX) && tally->bad_row == 0) {
        tally->bad_row = row + 1;
        tally->bad_weight = weight;
    }
}

#endif
