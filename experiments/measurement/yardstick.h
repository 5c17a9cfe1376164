/* What tells how fast the machine was beside a cell's samples: a small, fixed piece of work that no
 * commit changes, and the scheduler's account of how long the worker waited for a processor. */
#ifndef MEASUREMENT_YARDSTICK_H
#define MEASUREMENT_YARDSTICK_H

#include "store/results.h"

/* The parts of a reading. Files match them by name, so one whose work changes needs a new name. */
#define YARDSTICK_ARITHMETIC "arithmetic"
#define YARDSTICK_TEXT "text"
#define YARDSTICK_MEMORY "memory"
#define YARDSTICK_HANDOVER                                                                         \
    "handover" /* only in a round's first reading, since it needs a thread                         \
                */
/* Totals so far: the clock, and the waits of the worker's threads and its children's. */
#define YARDSTICK_ELAPSED "elapsed"
#define YARDSTICK_WAITING "waiting"

/* Adds a reading of each part to the round. Readings come in pairs, around samples and no checks,
 * since the waits between the two are held against the machine. One takes about a millisecond and
 * displaces what the caches held, so it must not come between a warm-up and its samples. */
void yardstick_read(round_record *round);

#endif
