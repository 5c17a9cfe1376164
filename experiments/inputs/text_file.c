#include "inputs/text_file.h"

#include "inputs/buffer.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

enum { CHUNK_BYTES = 1 << 20 };

static bool refuse_long_line(const char *path, const char *text, GError **error) {
    text_line line = {.next = text};
    while (next_line(&line) && line.length <= MAX_LINE_BYTES)
        ;
    return FAIL(error, "%s:%" PRId64 ": the line is longer than the limit of %d MiB", path,
                line.number, MAX_LINE_BYTES >> 20);
}

/* Each chunk is checked as it arrives, so that an endless or huge wrong input stops early. */
static bool read_chunks(const char *path, FILE *file, buffer *text, GError **error) {
    size_t open_line = 0; /* bytes since the last line end */
    for (size_t count = CHUNK_BYTES; count == CHUNK_BYTES;) {
        char *chunk = buffer_extend(text, CHUNK_BYTES + 1);
        if (!chunk)
            return OUT_OF_MEMORY(error, path);
        count = fread(chunk, 1, CHUNK_BYTES, file);
        chunk[count] = '\0';
        text->size -= CHUNK_BYTES + 1 - count;
        if (ferror(file))
            return FAIL(error, "cannot read %s: %s", path, g_strerror(errno));
        if (strlen(chunk) < count)
            return FAIL(error, "%s is not UTF-8 text: save it as plain text or CSV in UTF-8", path);
        if (open_line + strcspn(chunk, "\r\n") > MAX_LINE_BYTES)
            return refuse_long_line(path, text->data, error);
        size_t tail = 0;
        while (tail < count && chunk[count - tail - 1] != '\n' && chunk[count - tail - 1] != '\r')
            tail++;
        open_line = tail == count ? open_line + count : tail;
    }
    return true;
}

char *read_text_file(const char *path, GError **error) {
    g_autoptr(FILE) file = fopen(path, "re");
    if (!file) {
        set_failure(error, "cannot read %s: %s", path, g_strerror(errno));
        return NULL;
    }
    g_auto(buffer) text = {0};
    if (!read_chunks(path, file, &text, error))
        return NULL;
    const char mark[] = "\xEF\xBB\xBF";
    if (strncmp(text.data, mark, strlen(mark)) == 0)
        memmove(text.data, (char *)text.data + strlen(mark), text.size + 1 - strlen(mark));
    return g_steal_pointer(&text.data);
}

bool next_line(text_line *line) {
    if (!*line->next)
        return false;
    line->start = line->next;
    line->length = strcspn(line->start, "\r\n");
    line->number++;
    line->next += line->length;
    line->next += *line->next == '\r';
    line->next += *line->next == '\n';
    return true;
}

bool line_is_blank(const text_line *line) {
    return strspn(line->start, " \t") == line->length;
}
