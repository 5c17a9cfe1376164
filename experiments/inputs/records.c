#include "inputs/records.h"

#include <string.h>

void records_open(record_reader *reader, char separator) {
    *reader = (record_reader){.separator = separator};
    csv_init(&reader->parser, CSV_REPALL_NL | CSV_EMPTY_IS_NULL);
    csv_set_delim(&reader->parser, (unsigned char)separator);
    csv_set_blk_size(&reader->parser, 1 << 16);
}

void records_close(record_reader *reader) {
    csv_free(&reader->parser);
    buffer_clear(&reader->text);
    buffer_clear(&reader->starts);
}

void records_forget(record_reader *reader) {
    reader->text.size = reader->starts.size = 0;
}

static void add_field(void *bytes, size_t size, void *context) {
    record_reader *reader = context;
    if (!bytes && reader->separator == ' ')
        return;
    size_t offset = reader->text.size;
    char *copy = buffer_extend(&reader->text, size + 1);
    size_t *start = copy ? buffer_extend(&reader->starts, sizeof *start) : NULL;
    if (!start) {
        reader->out_of_memory = true;
        return;
    }
    *start = offset;
    copy[size] = '\0';
    reader->current.count++;
    if (bytes && size > 0) {
        memcpy(copy, bytes, size);
        reader->current.filled = reader->current.count;
    }
}

static void end_record(int terminator, void *context) {
    (void)terminator;
    ((record_reader *)context)->in_record = false;
}

static void feed(record_reader *reader, const char *bytes, size_t size) {
    if (csv_parse(&reader->parser, bytes, size, add_field, end_record, reader) != size)
        reader->out_of_memory = true;
}

static void feed_line(record_reader *reader, const text_line *line) {
    const char *at = line->start, *end = at + line->length;
    /* libcsv knows one separator at a time. */
    for (const char *tab; reader->separator == ' ' && (tab = memchr(at, '\t', end - at));) {
        feed(reader, at, tab - at);
        feed(reader, " ", 1);
        at = tab + 1;
    }
    if (*end == '\n') {
        feed(reader, at, end - at + 1);
    } else {
        feed(reader, at, end - at);
        feed(reader, "\n", 1);
    }
}

record split_line(record_reader *reader, text_line line, text_line *rest) {
    reader->current = (record){.line = line, .first = field_count(reader)};
    reader->in_record = true;
    feed_line(reader, &line);
    while (reader->in_record && !reader->out_of_memory && rest && next_line(rest))
        feed_line(reader, rest);
    if (reader->in_record) {
        reader->current.open_quote = true;
        csv_fini(&reader->parser, add_field, end_record, reader);
    }
    return reader->current;
}

bool next_data_record(record_reader *reader, text_line *cursor, record *found) {
    while (!reader->out_of_memory && next_line(cursor)) {
        if (line_is_comment(cursor))
            continue;
        *found = split_line(reader, *cursor, cursor);
        if (found->filled > 0)
            return !reader->out_of_memory;
    }
    return false;
}
