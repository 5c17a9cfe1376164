#include "base/interruption.h"

#include <time.h>

static int64_t coarse_nanoseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &time);
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

void poll_interrupter(interruption *interrupt) {
    if (coarse_nanoseconds() < interrupt->next_poll || interrupt->requested)
        return;
    interrupt->requested = interrupt->callback(interrupt->context);
    interrupt->next_poll = coarse_nanoseconds() + POLL_NANOSECONDS;
}

bool check_interruption(interruption *interrupt, we_error *error) {
    if (!is_interrupted(interrupt, 0))
        return true;
    interrupt->requested = false;
    return FAIL(error, WE_ERROR_INTERRUPTED, "interrupted");
}
