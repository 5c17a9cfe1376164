/* Files that appear whole or not at all: the bytes go to a temporary file beside the final one,
 * which is synced and renamed. A device or a pipe is written directly. */
#ifndef SUPPORT_OUTPUT_FILE_H
#define SUPPORT_OUTPUT_FILE_H

#include "support/failure.h"

#include <stdio.h>

typedef struct {
    FILE *stream;
    char *path;      /* with links followed */
    char *temporary; /* NULL if written directly */
} output_file;

/* A NULL path means standard output. */
bool output_open(output_file *file, const char *path, GError **error);

/* Reports any earlier failed write to the stream, and otherwise gives the file its name. */
bool output_commit(output_file *file, GError **error);

/* Drops whatever was not committed: `g_auto(output_file) file = {0};`. */
void output_close(output_file *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(output_file, output_close)

/* Sets the error for a write that failed with errno, and is false. */
bool output_failure(const output_file *file, GError **error);

/* The three steps at once, for bytes in memory. */
bool write_whole_file(const char *path, const void *bytes, size_t size, GError **error);

/* Creates a folder and its parents, unless they exist. */
bool make_folder(const char *path, GError **error);

#endif
