/* Lets the caller end a long call. The callback runs on the calling thread, and other threads see
 * its answer. Both functions accept NULL, which is never interrupted. */
#ifndef BASE_INTERRUPTION_H
#define BASE_INTERRUPTION_H

#include "base/error.h"

#include <stdatomic.h>

enum { POLL_NANOSECONDS = 50000000 };

typedef struct {
    we_interrupter *callback; /* or NULL */
    void *context;
    int64_t next_poll; /* nanoseconds */
    atomic_bool requested;
} interruption;

void poll_interrupter(interruption *interrupt);

/* Cheap enough for a loop whose turns take a microsecond. Thread 0 is the calling one. */
static inline bool is_interrupted(interruption *interrupt, int thread) {
    if (!interrupt || !interrupt->callback)
        return false;
    if (thread == 0)
        poll_interrupter(interrupt);
    return atomic_load_explicit(&interrupt->requested, memory_order_relaxed);
}

/* For the calling thread, outside any parallel loop. Turns a request into WE_ERROR_INTERRUPTED and
 * forgets it, so that the next call starts afresh. */
bool check_interruption(interruption *interrupt, we_error *error);

#endif
