/* A table, filled an entry at a time from left to right, and its four spellings. */
#ifndef REPORT_TABLE_H
#define REPORT_TABLE_H

#include "report/digits.h"

#include <glib.h>

typedef enum {
    COLUMN_TEXT,
    COLUMN_LONG_TEXT, /* may wrap; a table has at most one */
    COLUMN_NUMBER,
    COLUMN_ESTIMATE /* a number and its interval */
} column_kind;

typedef struct {
    const char *key;   /* the header in CSV; NULL ends a list of columns */
    const char *title; /* a newline says where print may break it */
    column_kind kind;
} table_column;

typedef struct {
    const char *heading; /* of the group of rows that it is in, or NULL */
    const char *text;    /* or the number; empty if missing */
    const char *low, *high;
} table_entry;

typedef struct {
    const char *name;
    const char *caption;
    const table_column *columns;
    size_t column_count;
    GArray *entries; /* table_entry, row by row */
    const char *heading;
    GStringChunk *strings;
} table;

table *table_new(const char *name, const table_column *columns);
void table_free(table *self);

void table_set_caption(table *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Rows from here on stand under this heading. In CSV it is the first column, `group`. */
void table_set_heading(table *self, const char *heading);

void table_add_text(table *self, const char *text);
void table_add_number(table *self, numeral number);
void table_add_estimate(table *self, estimate exact);

size_t table_rows(const table *self);
const table_entry *table_row(const table *self, size_t row);

/* The heading that opens at this row, or NULL. */
const char *table_new_heading(const table *self, size_t row);

/* `label_prefix` keeps the labels of two reports in one document apart. */
char *table_as_latex(const table *self, const char *label_prefix);
char *table_as_markdown(const table *self);
char *table_as_html(const table *self);
char *table_as_csv(const table *self);

#endif
