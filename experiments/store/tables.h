/* The layout of a results file: for each struct in results.h, a table of columns. The HDF5 file,
 * the journal, the workers' messages and the CSV export are all driven by it. A later version may
 * add tables and columns, and never renames or reuses one. */
#ifndef STORE_TABLES_H
#define STORE_TABLES_H

#include "store/results.h"

/* A table comes after its parent. */
typedef enum {
    TABLE_ROOT, /* result_set itself: one row, no columns */
    TABLE_RUNS,
    TABLE_ELSEWHERE,
    TABLE_CELLS,
    TABLE_SWEEPS,
    TABLE_LAUNCHES,
    TABLE_METRICS,
    TABLE_KERNELS,
    TABLE_TRACED_MODULES,
    TABLE_ROUNDS,
    TABLE_SAMPLES,
    TABLE_MODULES,
    TABLE_YARDSTICKS,
    TABLE_COUNT
} table_id;

typedef struct {
    const char *name;
    const char *row_name; /* of the column by which its children point to a row */
    size_t record_size;
    table_id parent;
    size_t list_offset; /* of its GArray in the parent's struct */
    GArray *fields;     /* field_info */
} table_info;

const table_info *table_at(table_id table);

#define TABLE_FIELD(info, index) (&g_array_index((info)->fields, field_info, index))

/* The list of a table's records within one record of its parent. */
GArray **table_list(table_id table, const void *parent);

/* Appends a record whose fields are absent and whose lists are empty. */
void *table_add(table_id table, GArray *list);

void table_copy_fields(table_id table, void *to, const void *from);

/* Appends to `to` deep copies of all records in `from`. */
void table_copy_list(table_id table, GArray *to, const GArray *from);

#endif
