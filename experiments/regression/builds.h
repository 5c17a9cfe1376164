/* Building revisions of warpeval away from the user's checkout, with a cache. */
#ifndef REGRESSION_BUILDS_H
#define REGRESSION_BUILDS_H

#include "support/failure.h"

/* The most recently used builds are kept; older ones are removed. */
enum { CACHED_BUILDS = 100 };

typedef struct build_cache build_cache;

/* Locks the cache until it is closed, and waits for it if need be. `definitions` are the user's
 * NAME=VALUE settings for CMake. */
build_cache *build_cache_open(const GPtrArray *definitions, GError **error);
void build_cache_close(build_cache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(build_cache, build_cache_close)

/* The path of the program built from a revision, or from the working tree if that is NULL. */
char *build_revision(build_cache *cache, const char *revision, GError **error);

/* Whether an error from build_revision lays the blame on the revision. */
bool does_not_build(const GError *error);

#endif
