/* The git repository around the current folder. Nothing here writes to it. */
#ifndef REGRESSION_GIT_H
#define REGRESSION_GIT_H

#include "support/failure.h"

/* Runs git with the NULL-ended arguments, and returns its output without the last newline.
 * `environment` is NULL for this process's own. */
char *git_output(char **environment, const char *const *arguments, GError **error);
#define GIT_IN(environment, error, ...)                                                            \
    git_output(environment, (const char *const[]){__VA_ARGS__, NULL}, error)
#define GIT(error, ...) GIT_IN(NULL, error, __VA_ARGS__)

/* The full hash of the commit that `revision` names. */
char *git_commit(const char *revision, GError **error);

/* The commits of a range such as A..B along first parents, the oldest first. */
GStrv git_range(const char *range, GError **error);

/* Every commit that the given ones descend from, and themselves, parents before children. */
GStrv git_ancestry(const GPtrArray *commits, GError **error);

bool git_is_bisecting(void);

#endif
