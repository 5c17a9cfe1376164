/* Lets a fuzz target hand bytes to a reader that takes a path. */
#ifndef TESTS_INPUTS_MEMORY_FILE_H
#define TESTS_INPUTS_MEMORY_FILE_H

#include <glib.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    int descriptor;
    char path[32];
} memory_file;

static inline memory_file memory_file_of(const void *bytes, size_t size) {
    memory_file file = {.descriptor = memfd_create("input", MFD_CLOEXEC)};
    ssize_t written = write(file.descriptor, bytes, size);
    g_assert(written == (ssize_t)size);
    g_snprintf(file.path, sizeof file.path, "/proc/self/fd/%d", file.descriptor);
    return file;
}

static inline void memory_file_close(memory_file *file) {
    close(file->descriptor);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(memory_file, memory_file_close)

#endif
