/* What each evaluator of a config can do on this machine, found out before the cells are planned.
 */
#ifndef MEASUREMENT_ROSTER_H
#define MEASUREMENT_ROSTER_H

#include "store/results.h"

typedef struct entrant_roster entrant_roster;

/* Asks the entrants that a sweep names and `only` admits, and notes their devices in the config,
 * which must outlive the roster. One that cannot start is named on standard error, and is no
 * error here. */
entrant_roster *roster_new(suite_config *config, const char *only, GError **error);
void roster_free(entrant_roster *roster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(entrant_roster, roster_free)

/* Whether CUPTI can see its kernels: it runs on the card, from the worker's own process. */
bool roster_can_count(const entrant_roster *roster, int64_t evaluator);

/* Fills in what the cell stores of its evaluator. If that cannot run it, it is skipped or failed.
 */
void roster_describe_cell(const entrant_roster *roster, cell_record *cell);

#endif
