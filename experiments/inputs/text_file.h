/* A UTF-8 file in memory, and its physical lines. */
#ifndef INPUTS_TEXT_FILE_H
#define INPUTS_TEXT_FILE_H

#include "support/failure.h"

#include <stdint.h>

enum { MAX_LINE_BYTES = 64 << 20 };

/* The file without its byte-order mark, ended by the only NUL. Release it with g_free. */
char *read_text_file(const char *path, GError **error);

typedef struct {
    const char *next; /* set this to the text to begin */
    const char *start;
    size_t length;  /* without the LF, CRLF or CR */
    int64_t number; /* from 1 */
} text_line;

bool next_line(text_line *line);
bool line_is_blank(const text_line *line);

#endif
