/* A program that the bridge has started, and the lines that the two exchange. A line is a verb
 * and then KEY=VALUE fields, with a tab before each. docs/entrants.md gives the conversation. */
#ifndef ENTRANTS_CHILD_H
#define ENTRANTS_CHILD_H

#include "support/failure.h"

#include <stdint.h>

/* The child's descriptors: a socket for the lines, and a file that both sides map. */
enum { CHILD_CHANNEL = 3, CHILD_MEMORY = 4 };

/* The code of an error that is the child's `skip`, or a lack of memory. */
enum { ENTRANT_SKIPS = -1 };

typedef struct entrant_child entrant_child;

/* It runs in `folder`, unless that is NULL, prints to our standard error, and dies with us. */
entrant_child *child_start(const char *const *command, const char *folder, GError **error);
void child_stop(entrant_child *child);

/* Replaces the shared file by so many zeros, all present. NULL on failure. */
char *child_share(entrant_child *child, int64_t bytes, GError **error);

/* A child that has gone is noticed by child_receive. */
void child_send(entrant_child *child, const char *line);

/* The next line, split at its tabs. NULL if it is `error` or `skip`, or if none comes. */
GStrv child_receive(entrant_child *child, double timeout_seconds, GError **error);

/* Appends a field, with spaces in place of the value's tabs and line breaks. */
void line_add(GString *line, const char *key, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* A field's value, or NULL. */
const char *line_field(char *const *line, const char *key);

#endif
