#include "inputs/text_file.h"

#include "inputs/byte_stream.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum { MAX_UTF8_BYTES = 4 }; /* of one character */

typedef struct {
    byte_stream stream;
    text_encoding encoding;
    GIConv converter; /* NULL for UTF-8 */
    buffer raw;       /* read, and not yet converted */
    buffer text;
    size_t open_line; /* bytes since the last line end */
} text_reading;

static void text_reading_clear(text_reading *self) {
    stream_close(&self->stream);
    if (self->converter)
        g_iconv_close(self->converter);
    buffer_clear(&self->raw);
    buffer_clear(&self->text);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(text_reading, text_reading_clear)

static int64_t line_of(const text_reading *self, size_t offset) {
    const char *text = self->text.data;
    int64_t number = 1;
    for (size_t at = 0; at < offset; at++)
        number += text[at] == '\r' || (text[at] == '\n' && (at == 0 || text[at - 1] != '\r'));
    return number;
}

static bool refuse_bytes(const text_reading *self, size_t offset, GError **error) {
    return FAIL(error,
                "%s:%" PRId64 ": this is not %s text: name the file's encoding with %s, such as "
                "UTF-16 or WINDOWS-1252, or save it as plain text in UTF-8",
                self->stream.path, line_of(self, offset),
                self->encoding.name ? self->encoding.name : "UTF-8", self->encoding.option);
}

static bool convert_chunk(text_reading *self, GError **error) {
    if (!stream_read(&self->stream, &self->raw, error))
        return false;
    size_t room = MAX_UTF8_BYTES * self->raw.size;
    char *in = self->raw.data, *out = buffer_extend(&self->text, room);
    if (!out)
        return OUT_OF_MEMORY(error, self->stream.path);
    bool whole = g_iconv(self->converter, &in, &self->raw.size, &out, &room) != (gsize)-1;
    bool cut_by_chunk = !whole && errno == EINVAL && !self->stream.ended;
    self->text.size -= room;
    memmove(self->raw.data, in, self->raw.size);
    return whole || cut_by_chunk || refuse_bytes(self, self->text.size, error);
}

/* Each chunk is checked as it arrives, so that an endless or huge wrong input stops early. */
static bool check_chunk(text_reading *self, size_t first, GError **error) {
    size_t count = self->text.size - first;
    if (!buffer_append(&self->text, "", 1))
        return OUT_OF_MEMORY(error, self->stream.path);
    self->text.size--;
    const char *chunk = (char *)self->text.data + first;
    if (strlen(chunk) < count)
        return refuse_bytes(self, first + strlen(chunk), error);
    if (self->open_line + strcspn(chunk, "\r\n") > MAX_LINE_BYTES)
        return FAIL(error, "%s:%" PRId64 ": the line is longer than the limit of %d MiB",
                    self->stream.path, line_of(self, first), MAX_LINE_BYTES >> 20);
    size_t tail = 0;
    while (tail < count && chunk[count - tail - 1] != '\n' && chunk[count - tail - 1] != '\r')
        tail++;
    self->open_line = tail == count ? self->open_line + count : tail;
    return true;
}

static bool read_text(text_reading *self, const char *path, GError **error) {
    if (self->encoding.name) {
        GIConv converter = g_iconv_open("UTF-8", self->encoding.name);
        if ((intptr_t)converter == -1)
            return FAIL(error, "%s: unknown encoding '%s'; `iconv --list` prints the known ones",
                        self->encoding.option, self->encoding.name);
        self->converter = converter;
    }
    if (!stream_open(&self->stream, path, error))
        return false;
    do {
        size_t first = self->text.size;
        bool read = self->converter ? convert_chunk(self, error)
                                    : stream_read(&self->stream, &self->text, error);
        if (!read || !check_chunk(self, first, error))
            return false;
    } while (!self->stream.ended);
    const char *text = self->text.data, *end;
    return g_utf8_validate(text, -1, &end) || refuse_bytes(self, end - text, error);
}

char *read_text_file(const char *path, text_encoding encoding, GError **error) {
    g_auto(text_reading) self = {.encoding = encoding};
    if (!read_text(&self, path, error))
        return NULL;
    const char mark[] = "\xEF\xBB\xBF";
    char *text = g_steal_pointer(&self.text.data);
    if (g_str_has_prefix(text, mark))
        memmove(text, text + strlen(mark), self.text.size + 1 - strlen(mark));
    return text;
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

bool line_is_comment(const text_line *line) {
    return line->start[0] == '#' && strchr(" \t\r\n#", line->start[1]);
}
