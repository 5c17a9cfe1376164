/* How a results file is written without ever losing a finished cell. PATH.journal holds the plan
 * and then each cell's news, as checksummed messages; a torn last one is ignored. At the end the
 * HDF5 file is renamed into place and the journal removed. The journal is also the lock on PATH,
 * and while it has a plan it is what results_read reads. */
#ifndef STORE_JOURNAL_H
#define STORE_JOURNAL_H

#include "store/results.h"

typedef struct results_journal results_journal;

/* Fails at once if another process is writing PATH. */
results_journal *journal_lock(const char *path, GError **error);

/* Whether PATH already has results, finished or not. */
bool journal_finds_results(const results_journal *journal);

/* Sets an error that names the file with those results, and ends with `advice`. It is false. */
bool journal_refuse(const results_journal *journal, const char *advice, GError **error);

/* Reads those results. */
result_set *journal_read(results_journal *journal, GError **error);

/* Readies the journal for more of the results that journal_read gave. */
bool journal_continue(results_journal *journal, const result_set *results, GError **error);

/* Starts afresh from `results`. A finished file stays as it is until journal_finish. */
bool journal_start(results_journal *journal, const result_set *results, GError **error);

/* `update` holds one cell, for cell_update to apply to the cell at `index`. */
bool journal_append(results_journal *journal, guint index, const result_set *update,
                    GError **error);

bool journal_finish(results_journal *journal, const result_set *results, GError **error);

void journal_free(results_journal *journal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(results_journal, journal_free)

#endif
