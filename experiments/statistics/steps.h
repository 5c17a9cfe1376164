/* Where a series of measurements changes its level. */
#ifndef STATISTICS_STEPS_H
#define STATISTICS_STEPS_H

#include "statistics/estimate.h"

#include <glib.h>

/* Points are counted from 0, and a step is known by the first point at the new level. */
typedef struct {
    size_t point;
    size_t earliest, latest; /* the points that fit about as well */
    estimate ratio;          /* of the level after to the level before */
} step_found;

/* `points` holds a GArray of doubles for each point: one value a round, all positive. Returns the
 * steps that exceed `threshold` and whose interval leaves out 1, as a GArray of step_found.
 * `error_rate` is the chance allowed for a false step anywhere in the series. */
GArray *find_steps(const GPtrArray *points, double threshold, double error_rate);

/* The rounds of the points from `start` up to `end`, together. */
GArray *pool_rounds(const GPtrArray *points, size_t start, size_t end);

#endif
