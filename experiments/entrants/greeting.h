/* The first line that a child sends, in which an entrant says what it can do. */
#ifndef ENTRANTS_GREETING_H
#define ENTRANTS_GREETING_H

#include "entrants/child.h"

#include <warpeval_entrant.h>

void greeting_write(GString *line, const we_entrant *interface);

/* Fills all but the functions. Even on failure the caller frees `operators` with g_strfreev. */
bool greeting_read(char *const *line, we_entrant *interface, GError **error);

#endif
