/* Lines split into fields by libcsv. Fields pile up until records_forget, so that a caller can
 * work on many records at once. */
#ifndef INPUTS_RECORDS_H
#define INPUTS_RECORDS_H

#include "inputs/buffer.h"
#include "inputs/text_file.h"

#include <csv.h>

typedef struct {
    text_line line;  /* where it starts */
    size_t first;    /* index of its first field */
    size_t count;    /* of fields */
    size_t filled;   /* fields up to the last that is not empty */
    bool open_quote; /* it was cut off inside quotes */
} record;

typedef struct {
    struct csv_parser parser;
    char separator;
    buffer text, starts;
    record current;
    bool in_record, out_of_memory;
} record_reader;

/* The separator ' ' stands for any run of spaces and tabs. */
void records_open(record_reader *reader, char separator);
void records_close(record_reader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(record_reader, records_close)

/* Splits one line. If `rest` is not NULL, a quoted field may go on through the lines after it.
 * Callers check `out_of_memory` before they trust the fields. */
record split_line(record_reader *reader, text_line line, text_line *rest);

/* The next record that is neither blank nor a comment. */
bool next_data_record(record_reader *reader, text_line *cursor, record *found);

static inline size_t field_count(const record_reader *reader) {
    return reader->starts.size / sizeof(size_t);
}

/* Without quotes or the blanks around it; valid until the next split. */
static inline char *field_at(const record_reader *reader, size_t index) {
    return (char *)reader->text.data + ((const size_t *)reader->starts.data)[index];
}

void records_forget(record_reader *reader);

#endif
