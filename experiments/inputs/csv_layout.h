/* How a text file of data is laid out, and what one cell of it holds. */
#ifndef INPUTS_CSV_LAYOUT_H
#define INPUTS_CSV_LAYOUT_H

#include "inputs/records.h"

typedef enum {
    CELL_EMPTY,
    CELL_TEXT,
    CELL_PLAIN, /* this and the rest are numbers; this one has no decimal mark */
    CELL_POINT,
    CELL_COMMA,
    CELL_POINT_OR_THOUSANDS, /* 1.234 */
    CELL_COMMA_OR_THOUSANDS, /* 1,234 */
    CELL_KINDS
} cell_kind;

/* Takes a point or a comma as the decimal mark. *value is NaN if the cell is no number. */
cell_kind read_cell(char *text, double *value);

typedef struct {
    char separator;
    size_t width;     /* columns */
    text_line header; /* its number is 0 if there is none */
    text_line body;   /* next_line gives the first line of data */
} csv_layout;

bool find_layout(const char *path, const char *text, csv_layout *layout, GError **error);

/* The next record that is neither blank nor a comment. */
bool next_data_record(record_reader *reader, text_line *cursor, record *found);

#endif
