/* Joins the shards of one suite, and counters to the timings of the same cells. */
#ifndef STORE_MERGE_H
#define STORE_MERGE_H

#include "store/results.h"

/* Every part's runs are kept, and cells that no part holds are listed in `elsewhere`. It is an
 * error if the parts differ in config or code, or if two hold the same measurement; the message
 * names each such cell. */
result_set *results_merge(const char *const *paths, int count, GError **error);

#endif
