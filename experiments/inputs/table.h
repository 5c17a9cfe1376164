/* A data file's cells as numbers. A cell that is no number becomes NaN and marks its column, since
 * only the expressions decide whether that column matters. */
#ifndef INPUTS_TABLE_H
#define INPUTS_TABLE_H

#include "inputs/buffer.h"

#include <stdint.h>

typedef struct {
    char *name;   /* NULL if the file gives none */
    char *fault;  /* the error to give if the column is used, or NULL */
    bool ignored; /* blank, or row labels: no variable unless it is asked for */
} table_column;

typedef struct {
    int64_t rows, column_count;
    table_column *columns;
    buffer values; /* double [rows][column_count] */
} table;

/* Reads CSV and its kin, FILE.h5, or FILE.h5:/DATASET. */
bool table_read(const char *path, table *data, GError **error);
bool table_from_text(const char *path, const char *text, table *data, GError **error);
bool table_from_hdf5(const char *path, const char *object, table *data, GError **error);

/* Gives the table its columns, all without names. */
bool table_set_columns(const char *path, table *data, uint64_t count, GError **error);

void table_clear(table *data);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(table, table_clear)

/* The path without any :/DATASET. Release it with g_free. */
char *table_file(const char *path);

/* Whether the name ends in .h5, .hdf5 or .hdf. */
bool has_hdf5_suffix(const char *path);

#endif
