#include "report/files.h"

#include "support/output_file.h"

#include <glib/gstdio.h>
#include <string.h>

char *path_in(const char *folder, const char *name, const char *extension) {
    return g_strdup_printf("%s/%s.%s", folder, name, extension);
}

bool write_into(const char *folder, const char *name, const char *extension, const char *text,
                GError **error) {
    g_autofree char *path = path_in(folder, name, extension);
    return write_whole_file(path, text, strlen(text), error);
}

void remove_from(const char *folder, const char *name, const char *extension) {
    g_autofree char *path = path_in(folder, name, extension);
    g_unlink(path);
}
