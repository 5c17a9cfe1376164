#include "support/installation.h"

char *program_path(GError **error) {
    return g_file_read_link("/proc/self/exe", error);
}

char *installed_file(const char *name, GError **error) {
    g_autofree char *program = program_path(error);
    if (!program)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(program);
    g_autofree char *relative = g_build_filename(DATA_FROM_PROGRAM, name, NULL);
    g_autofree char *path = g_canonicalize_filename(relative, folder);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&path);
    set_failure(error, "%s is missing: install warpeval again", path);
    return NULL;
}
