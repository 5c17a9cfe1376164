/* A folder of results files, one a commit, as a series of times for each cell. */
#ifndef REGRESSION_HISTORY_H
#define REGRESSION_HISTORY_H

#include "regression/comparison.h"
#include "regression/quality.h"
#include "statistics/steps.h"

/* A cell at one commit. */
typedef struct {
    guint commit; /* index into the history's commits */
    cell_status status;
    fit_quality quality;
} history_point;

/* One time of one cell, on one workload and one kind of machine: only such times compare. */
typedef struct {
    cell_axes axes;
    sample_kind kind;
    const char *hardware;
    char *key;
    GArray *points;    /* history_point with times, the oldest first */
    GPtrArray *rounds; /* for each of those, a GArray of its rounds' medians */
    GArray *failures;  /* history_point that are wrong or failed */
    GArray *steps;     /* step_found, which count `points` */
} history_series;

typedef struct {
    GPtrArray *commits; /* the hashes of those measured, parents first; interned */
    GPtrArray *series;
} history;

#define POINT_AT(points, index) (&g_array_index(points, history_point, index))

/* Maps the commit of each file in the folder to its path. Files that stand for no commit, or for
 * one that another file has, are left out; unless `quiet`, standard error says so. */
GHashTable *history_files(const char *folder, bool quiet, GError **error);

/* Reads the files in git's order and finds the steps. */
history *history_read(const char *folder, thresholds smallest, GError **error);
void history_free(history *past);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(history, history_free)

#endif
