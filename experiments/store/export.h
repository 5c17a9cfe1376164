/* Results as tidy CSV. Every row carries its cell's axes, and a missing value is an empty field. */
#ifndef STORE_EXPORT_H
#define STORE_EXPORT_H

#include "store/tables.h"

#include <stdio.h>

/* A row for each cell: what the file holds of it, its times with their intervals, its machine. */
void export_cells(const result_set *results, FILE *stream);

/* A row for each record of a table below the cells, with the number of its round if it has one. */
void export_table(const result_set *results, table_id table, FILE *stream);

#endif
