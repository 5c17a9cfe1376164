/* Copying a revision's sources out of the repository, which is only read. */
#ifndef REGRESSION_CHECKOUT_H
#define REGRESSION_CHECKOUT_H

#include "support/failure.h"

typedef struct {
    char *commit;       /* for the working tree: HEAD */
    char *changed_tree; /* the hash of a working tree that differs from HEAD, or NULL */
    char **environment; /* in which git finds that tree */
} snapshot;

/* A NULL revision is the working tree, with the untracked files that git does not ignore.
 * `folder` is the caller's alone, and holds one snapshot at a time. */
bool snapshot_take(snapshot *taken, const char *folder, const char *revision, GError **error);

/* Makes FOLDER/source equal to the snapshot. Files that are so already keep their dates. */
bool snapshot_check_out(const snapshot *taken, const char *folder, GError **error);

void snapshot_clear(snapshot *taken);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(snapshot, snapshot_clear)

/* Removes a folder with all in it, if it exists. Links are not followed. */
void remove_tree(const char *path);

#endif
