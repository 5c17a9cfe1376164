/* Whether new results may take the place of older ones. */
#ifndef STORE_SUCCESSOR_H
#define STORE_SUCCESSOR_H

#include "store/results.h"

bool cell_has_counters(const cell_record *cell);

/* Whether any cell has times or counters. */
bool holds_measurements(const result_set *results);

/* The first cell of `older` whose times or counters `newer` lacks, or NULL. Unless `strict`,
 * `newer` may leave out whole cells, and counters. */
const cell_record *find_loss(const result_set *older, const result_set *newer, bool strict);

#endif
