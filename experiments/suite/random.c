#include "suite/random.h"

/* SplitMix64's output function: GSL's seeding alone leaves neighbouring seeds correlated. */
static uint64_t scramble(uint64_t bits) {
    bits += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

gsl_rng *random_stream(int64_t seed, random_purpose purpose, int64_t index) {
    gsl_rng *random = gsl_rng_alloc(gsl_rng_taus2);
    gsl_rng_set(random, (uint32_t)scramble(scramble(scramble(seed) + purpose) + index));
    return random;
}

int64_t random_below(gsl_rng *random, int64_t limit) {
    return (int64_t)(gsl_rng_uniform(random) * (double)limit);
}
