/* Making, copying and freeing the records of a result_set, by the tables that describe them. */
#include "store/tables.h"

#define EACH_CHILD(child, table)                                                                   \
    for (table_id child = (table) + 1; (child) < TABLE_COUNT; (child)++)                           \
        if (table_at(child)->parent == (table))

GArray **table_list(table_id table, const void *parent) {
    return (GArray **)((char *)parent + table_at(table)->list_offset);
}

static void free_lists(table_id table, void *record) {
    EACH_CHILD(child, table) g_array_unref(*table_list(child, record));
}

static void clear_cell(void *cell) {
    free_lists(TABLE_CELLS, cell);
}

static void clear_round(void *round) {
    free_lists(TABLE_ROUNDS, round);
}

static void make_lists(table_id table, void *record) {
    static const GDestroyNotify clear[TABLE_COUNT] = {
        [TABLE_CELLS] = clear_cell, [TABLE_ROUNDS] = clear_round};
    EACH_CHILD(child, table) {
        GArray *list = g_array_new(false, true, table_at(child)->record_size);
        g_array_set_clear_func(list, clear[child]);
        *table_list(child, record) = list;
    }
}

void *table_add(table_id table, GArray *list) {
    const table_info *info = table_at(table);
    g_array_set_size(list, list->len + 1);
    void *record = list->data + (list->len - 1) * info->record_size;
    for (guint i = 0; i < info->fields->len; i++)
        field_clear(TABLE_FIELD(info, i), record);
    make_lists(table, record);
    return record;
}

void table_copy_fields(table_id table, void *to, const void *from) {
    const table_info *info = table_at(table);
    for (guint i = 0; i < info->fields->len; i++)
        field_copy(TABLE_FIELD(info, i), to, from);
}

void table_copy_list(table_id table, GArray *to, const GArray *from) {
    for (guint i = 0; i < from->len; i++) {
        const void *original = from->data + i * table_at(table)->record_size;
        void *copy = table_add(table, to);
        table_copy_fields(table, copy, original);
        EACH_CHILD(child, table) {
            table_copy_list(child, *table_list(child, copy), *table_list(child, original));
        }
    }
}

void cell_update(cell_record *cell, const cell_record *update) {
    table_copy_fields(TABLE_CELLS, cell, update);
    EACH_CHILD(child, TABLE_CELLS) {
        GArray *list = *table_list(child, cell), *newer = *table_list(child, update);
        if (child != TABLE_ROUNDS && newer->len > 0)
            g_array_set_size(list, 0);
        table_copy_list(child, list, newer);
    }
}

result_set *results_new(void) {
    result_set *results = g_new0(result_set, 1);
    make_lists(TABLE_ROOT, results);
    return results;
}

void results_free(result_set *results) {
    if (results)
        free_lists(TABLE_ROOT, results);
    g_free(results);
}

run_record *results_add_run(result_set *results) {
    return table_add(TABLE_RUNS, results->runs);
}

cell_record *results_add_cell(result_set *results, const cell_axes *axes) {
    cell_record *cell = table_add(TABLE_CELLS, results->cells);
    cell->axes = *axes;
    cell->run = 0;
    cell->status = CELL_PENDING;
    return cell;
}

round_record *cell_add_round(cell_record *cell) {
    round_record *round = table_add(TABLE_ROUNDS, cell->rounds);
    round->number = cell->rounds->len - 1;
    return round;
}

sample_record *round_add_sample(round_record *round, sample_kind kind) {
    sample_record *sample = table_add(TABLE_SAMPLES, round->samples);
    sample->kind = kind;
    return sample;
}

module_record *modules_add(GArray *modules) {
    return table_add(TABLE_MODULES, modules);
}
