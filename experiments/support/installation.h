/* Where the program and its data files are. Both are found from the running executable, so an
 * installation can be moved. The caller releases each path with g_free. */
#ifndef SUPPORT_INSTALLATION_H
#define SUPPORT_INSTALLATION_H

#include "support/failure.h"

char *program_path(GError **error);

/* `name` is spelt as in the source tree, such as "plots/scripts/style.gp". */
char *installed_file(const char *name, GError **error);

#endif
