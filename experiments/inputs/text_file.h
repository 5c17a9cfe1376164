/* A text file in memory as UTF-8, and its physical lines. */
#ifndef INPUTS_TEXT_FILE_H
#define INPUTS_TEXT_FILE_H

#include "support/failure.h"

#include <stdint.h>

enum { MAX_LINE_BYTES = 64 << 20 };

typedef struct {
    const char *name;   /* as iconv knows it; NULL means UTF-8 */
    const char *option; /* that states it, for messages */
} text_encoding;

/* The file without its byte-order mark, ended by the only NUL. Release it with g_free. */
char *read_text_file(const char *path, text_encoding encoding, GError **error);

typedef struct {
    const char *next; /* set this to the text to begin */
    const char *start;
    size_t length;  /* without the LF, CRLF or CR */
    int64_t number; /* from 1 */
} text_line;

bool next_line(text_line *line);
bool line_is_blank(const text_line *line);

/* In a table, "# note" is a comment, but "#N/A" and "#12" are cells. */
bool line_is_comment(const text_line *line);

#endif
