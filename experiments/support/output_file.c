#include "support/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

bool output_failure(const output_file *file, GError **error) {
    return FAIL(error, "cannot write %s: %s", file->path, g_strerror(errno));
}

static FILE *open_temporary(output_file *file, const struct stat *replaced) {
    g_autofree char *name = g_strconcat(file->path, ".partial-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(name, O_RDWR | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return NULL;
    file->temporary = g_steal_pointer(&name);
    if (replaced)
        fchmod(descriptor, replaced->st_mode & 0777);
    FILE *stream = fdopen(descriptor, "w");
    if (!stream)
        close(descriptor);
    return stream;
}

bool output_open(output_file *file, const char *path, GError **error) {
    if (!path) {
        *file = (output_file){.stream = stdout, .path = g_strdup("standard output")};
        return true;
    }
    struct stat status;
    bool exists = stat(path, &status) == 0;
    char resolved[PATH_MAX];
    *file = (output_file){.path = g_strdup(exists && realpath(path, resolved) ? resolved : path)};
    if (exists && !S_ISREG(status.st_mode))
        file->stream = fopen(path, "we");
    else if (!exists || access(path, W_OK) == 0)
        file->stream = open_temporary(file, exists ? &status : NULL);
    return file->stream || output_failure(file, error);
}

/* Makes the rename durable. Some file systems cannot, and the file is whole either way. */
static void sync_folder_of(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

bool output_commit(output_file *file, GError **error) {
    if (fflush(file->stream) != 0 || ferror(file->stream))
        return output_failure(file, error);
    if (!file->temporary)
        return true;
    if (fsync(fileno(file->stream)) != 0 || rename(file->temporary, file->path) != 0)
        return output_failure(file, error);
    g_free(g_steal_pointer(&file->temporary));
    sync_folder_of(file->path);
    return true;
}

void output_close(output_file *file) {
    if (file->stream && file->stream != stdout)
        fclose(file->stream);
    if (file->temporary)
        unlink(file->temporary);
    g_free(file->temporary);
    g_free(file->path);
    *file = (output_file){0};
}

bool write_whole_file(const char *path, const void *bytes, size_t size, GError **error) {
    g_auto(output_file) file = {0};
    if (!output_open(&file, path, error))
        return false;
    if (size > 0 && fwrite(bytes, 1, size, file.stream) != size)
        return output_failure(&file, error);
    return output_commit(&file, error);
}

bool make_folder(const char *path, GError **error) {
    return g_mkdir_with_parents(path, 0777) == 0 ||
           FAIL(error, "cannot create the folder %s: %s", path, g_strerror(errno));
}
