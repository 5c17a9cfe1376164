/* A folder's next contents. They are written aside, and replace the present ones only when whole.
 *
 * The folder keeps a list of the files that drafts put there. Those that the next draft lacks are
 * removed, so that no stale result stays and no file of the user's goes. */
#ifndef REPORT_DRAFT_H
#define REPORT_DRAFT_H

#include "support/failure.h"

typedef struct {
    char *folder;
    char *path;       /* where to write */
    int lock;         /* a descriptor, while `path` is set */
    GPtrArray *stale; /* further names to remove, unless the draft has them */
} draft;

bool draft_open(draft *self, const char *folder, GError **error);

/* Whether draft_commit can be expected to succeed. */
bool draft_check(const draft *self, GError **error);
bool draft_commit(draft *self, GError **error);

/* Drops whatever was not committed: `g_auto(draft) plots = {0};`. */
void draft_close(draft *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(draft, draft_close)

#endif
