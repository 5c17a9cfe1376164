/* A small, fixed piece of work that is timed beside a cell's samples. No commit changes it, so when
 * its time differs between two results files, the machine differed. */
#ifndef MEASUREMENT_YARDSTICK_H
#define MEASUREMENT_YARDSTICK_H

#include "store/results.h"

/* Adds a reading of each part to the round. It takes a few milliseconds, and displaces what the
 * processor's caches held, so it must not come between a warm-up and its samples. */
void yardstick_read(const cell_record *cell, round_record *round);

#endif
