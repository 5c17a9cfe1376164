/* A data file's cells as numbers. A cell that is no number becomes NaN and marks its column, since
 * only the expressions decide whether that column matters. */
#ifndef INPUTS_TABLE_H
#define INPUTS_TABLE_H

#include "inputs/buffer.h"
#include "inputs/reading_options.h"

#include <string.h>

typedef struct {
    char *name;   /* NULL if the file gives none */
    char *fault;  /* the error to give if the column is used, or NULL */
    char *gap;    /* the same for its first empty cell, unless such rows are dropped */
    bool ignored; /* blank, or row labels: no variable unless it is asked for */
} table_column;

typedef struct {
    int64_t rows, column_count;
    table_column *columns;
    buffer values; /* double [rows][column_count] */
} table;

/* An empty cell of a text table holds a NaN that no text reads as. */
#define EMPTY_CELL_BITS UINT64_C(0x7ff8e3b7e3b7e3b7)

static inline void set_empty(double *cell) {
    memcpy(cell, &(uint64_t){EMPTY_CELL_BITS}, sizeof *cell);
}

static inline bool is_empty(const double *cell) {
    uint64_t bits;
    memcpy(&bits, cell, sizeof bits);
    return bits == EMPTY_CELL_BITS;
}

/* Reads CSV and its kin, FILE.npy, either of them through gzip, FILE.h5, or FILE.h5:/DATASET. */
bool table_read(const char *path, const reading_options *options, table *data, GError **error);
bool table_from_text(const char *path, char *text, const reading_options *options, table *data,
                     GError **error);
bool table_from_npy(const char *path, const void *bytes, size_t size, table *data, GError **error);
bool table_from_hdf5(const char *path, const char *object, table *data, GError **error);

/* Gives the table its columns, all without names. */
bool table_set_columns(const char *path, table *data, uint64_t count, GError **error);

/* Gives it room for the rows; false means out of memory. */
bool table_set_rows(table *data, uint64_t rows);

/* Marks a column whose type is not a real number. */
void table_refuse_column(const char *path, table *data, int64_t column);

void table_clear(table *data);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(table, table_clear)

/* The path without any :/DATASET. Release it with g_free. */
char *table_file(const char *path);

/* Whether the name ends in .h5, .hdf5 or .hdf. */
bool has_hdf5_suffix(const char *path);

#endif
