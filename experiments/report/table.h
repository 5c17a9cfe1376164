/* A table, filled an entry at a time from left to right, and its four spellings. */
#ifndef REPORT_TABLE_H
#define REPORT_TABLE_H

#include "report/digits.h"

#include <glib.h>
#include <stdbool.h>

typedef enum {
    COLUMN_TEXT,
    COLUMN_LONG_TEXT, /* may wrap; a table has at most one */
    COLUMN_NUMBER,
    COLUMN_ESTIMATE /* a number and its interval */
} column_kind;

typedef struct {
    const char *key;   /* the header in CSV */
    const char *title; /* it wraps as needed */
    column_kind kind;
    const char *group; /* a title over this column and its neighbours of the same, or NULL */
} table_column;

typedef struct {
    const char *heading; /* of the group of rows that it is in, or NULL */
    const char *text;    /* or the number; empty if missing */
    const char *low, *high;
    bool is_word; /* it stands among numbers, to say why there is none */
} table_entry;

typedef struct table {
    const char *name;
    const char *caption;
    GArray *columns; /* table_column */
    GArray *entries; /* table_entry, row by row */
    const char *heading;
    GStringChunk *strings;
    /* Each is owned, and may be NULL. */
    struct table *next;      /* the columns that did not fit beside these */
    struct table *long_form; /* what the CSV file holds in place of this */
} table;

#define COLUMN_AT(self, index) (&g_array_index((self)->columns, table_column, index))

table *table_new(const char *name);
void table_free(table *self);

void table_set_caption(table *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* All columns come before the first entry. */
void table_add_column(table *self, table_column column);

/* Rows from here on stand under this heading. In CSV it is the first column, `group`. */
void table_set_heading(table *self, const char *heading);

void table_add_text(table *self, const char *text);
void table_add_word(table *self, const char *word);
void table_add_number(table *self, numeral number);
void table_add_estimate(table *self, estimate exact);

size_t table_rows(const table *self);
const table_entry *table_row(const table *self, size_t row);

/* The heading that opens at this row, or NULL. */
const char *table_new_heading(const table *self, size_t row);

/* Whether the LaTeX of each part is narrow enough for a page, and short enough. */
bool table_fits_width(const table *self);
bool table_fits_page(const table *self);

/* `label_prefix` keeps the labels of two reports in one document apart. */
char *table_as_latex(const table *self, const char *label_prefix);
char *table_as_markdown(const table *self);
char *table_as_html(const table *self);
char *table_as_csv(const table *self);

#endif
