/* The first records of a text table, split by its separator. */
#ifndef INPUTS_CSV_SAMPLE_H
#define INPUTS_CSV_SAMPLE_H

#include "inputs/cells.h"
#include "inputs/records.h"

enum { SAMPLE_RECORDS = 200 };

typedef struct {
    record record;
    size_t numbers, texts, digits; /* cells of each kind, and the digits in the numbers */
} sampled_record;

typedef struct {
    record_reader reader;
    char mark; /* decimal, as read_cell takes it */
    sampled_record records[SAMPLE_RECORDS];
    int count;
    size_t width; /* the usual number of fields */
} csv_sample;

/* Samples the lines after `cursor`. If `separator` is 0, it is the one that gives the most regular
 * table. */
csv_sample *take_sample(text_line cursor, char separator, char mark);
void sample_free(csv_sample *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(csv_sample, sample_free)

/* Past the record's end, a cell is empty. */
cell_kind kind_at(const csv_sample *self, const record *row, size_t column);

#endif
