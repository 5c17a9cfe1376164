/* How a results file is written without ever losing a finished cell. PATH.journal holds the plan
 * and then each cell's news, as checksummed messages; a torn last one is ignored. At the end the
 * HDF5 file is renamed into place and the journal removed. The journal is also the lock on PATH,
 * and while it has a plan it is what results_read reads, unless its run is to replace a finished
 * file: that one stands until its successor is finished too. */
#ifndef STORE_JOURNAL_H
#define STORE_JOURNAL_H

#include "store/results.h"

typedef struct results_journal results_journal;

/* Fails at once if another process is writing PATH. */
results_journal *journal_lock(const char *path, GError **error);

/* Whether PATH already has results, finished or not. */
bool journal_finds_results(const results_journal *journal);

/* Fails if PATH is some other kind of file. Unless `allowed`, it also fails if PATH has results,
 * with a message that ends with `advice`. */
bool journal_may_write(const results_journal *journal, bool allowed, const char *advice,
                       GError **error);

/* Reads those results, once. A damaged journal gives what came before the damage, and says so. */
result_set *journal_read(results_journal *journal, GError **error);

/* Readies the journal for more of the results that journal_read gave. */
bool journal_continue(results_journal *journal, const result_set *results, GError **error);

/* Starts afresh from `results`. Older ones stay in PATH until the journal is finished. */
bool journal_start(results_journal *journal, const result_set *results, GError **error);

/* Whether PATH holds older results than the journal's. */
bool journal_is_replacing(const results_journal *journal);

/* `update` holds one cell, for cell_update to apply to the cell at `index`. */
bool journal_append(results_journal *journal, guint index, const result_set *update,
                    GError **error);

/* Writes PATH, whatever it held. */
bool journal_finish(results_journal *journal, const result_set *results, GError **error);

/* The same, unless PATH has older times for a cell that the run tried and could not time. Then it
 * fails, and the message names another file that the results went to. */
bool journal_finish_run(results_journal *journal, const result_set *results, GError **error);

void journal_free(results_journal *journal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(results_journal, journal_free)

#endif
