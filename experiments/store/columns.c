#include "store/columns.h"

#include "store/tables.h"

/* A table's records in the order of its rows, each with the row of its parent. */
typedef struct {
    void *record;
    int64_t parent;
} table_row;

typedef struct {
    GArray *of[TABLE_COUNT];
} all_rows;

#define ROW_AT(rows, index) g_array_index(rows, table_row, index)

static all_rows rows_new(const result_set *results) {
    all_rows rows;
    for (table_id table = 0; table < TABLE_COUNT; table++)
        rows.of[table] = g_array_new(false, false, sizeof(table_row));
    table_row root = {(void *)results, 0};
    g_array_append_val(rows.of[TABLE_ROOT], root);
    return rows;
}

static void rows_clear(all_rows *rows) {
    for (table_id table = 0; table < TABLE_COUNT; table++)
        g_array_unref(rows->of[table]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(all_rows, rows_clear)

static void collect_rows(all_rows *rows, table_id table) {
    const table_info *info = table_at(table);
    const GArray *parents = rows->of[info->parent];
    for (guint parent = 0; parent < parents->len; parent++) {
        const GArray *list = *table_list(table, ROW_AT(parents, parent).record);
        for (guint i = 0; i < list->len; i++) {
            table_row row = {list->data + i * info->record_size, parent};
            g_array_append_val(rows->of[table], row);
        }
    }
}

static void clear_column(void *column) {
    g_bytes_unref(((stored_column *)column)->values);
}

GArray *columns_new(void) {
    GArray *columns = g_array_new(false, true, sizeof(stored_column));
    g_array_set_clear_func(columns, clear_column);
    return columns;
}

static field_type stored_type(const field_info *field) {
    return field->type == FIELD_CHOICE ? FIELD_TEXT : field->type;
}

static stored_column field_column(const field_info *field, const GArray *rows) {
    stored_column column = {.name = field->name, .unit = field->unit, .type = stored_type(field)};
    bool is_text = column.type == FIELD_TEXT;
    column.width = is_text ? 1 : sizeof(int64_t);
    for (guint i = 0; is_text && i < rows->len; i++)
        column.width = MAX(column.width, strlen(field_name_or_text(field, ROW_AT(rows, i).record)));
    char *values = g_malloc_n(rows->len, column.width);
    for (guint i = 0; i < rows->len; i++) {
        const void *record = ROW_AT(rows, i).record;
        if (is_text)
            strncpy(values + i * column.width, field_name_or_text(field, record), column.width);
        else
            memcpy(values + i * column.width, &FIELD_AT(char, field, record), column.width);
    }
    column.values = g_bytes_new_take(values, rows->len * column.width);
    return column;
}

static stored_column ancestor_column(const all_rows *rows, table_id table, table_id ancestor) {
    guint count = rows->of[table]->len;
    int64_t *values = g_new(int64_t, count);
    for (guint i = 0; i < count; i++) {
        values[i] = i;
        for (table_id level = table; level != ancestor; level = table_at(level)->parent)
            values[i] = ROW_AT(rows->of[level], values[i]).parent;
    }
    return (stored_column){.name = g_intern_static_string(table_at(ancestor)->row_name),
                           .type = FIELD_INTEGER,
                           .width = sizeof *values,
                           .values = g_bytes_new_take(values, count * sizeof *values)};
}

static void append_column(GArray *columns, const table_info *info, stored_column column) {
    column.table = g_intern_static_string(info->name);
    g_array_append_val(columns, column);
}

GArray *results_to_columns(const result_set *results, bool with_empty) {
    GArray *columns = columns_new();
    g_auto(all_rows) rows = rows_new(results);
    for (table_id table = TABLE_ROOT + 1; table < TABLE_COUNT; table++) {
        const table_info *info = table_at(table);
        collect_rows(&rows, table);
        if (rows.of[table]->len == 0 && !with_empty)
            continue;
        for (table_id above = info->parent; above != TABLE_ROOT; above = table_at(above)->parent)
            append_column(columns, info, ancestor_column(&rows, table, above));
        for (guint i = 0; i < info->fields->len; i++)
            append_column(columns, info, field_column(TABLE_FIELD(info, i), rows.of[table]));
    }
    return columns;
}

static const field_info *find_field(const table_info *info, const char *interned_name) {
    for (guint i = 0; i < info->fields->len; i++)
        if (TABLE_FIELD(info, i)->name == interned_name)
            return TABLE_FIELD(info, i);
    return NULL;
}

static bool points_to_parent(const table_info *info, const char *name) {
    return g_strcmp0(table_at(info->parent)->row_name, name) == 0;
}

static bool points_to_ancestor(const table_info *info, const char *name) {
    return points_to_parent(info, name) ||
           (info->parent != TABLE_ROOT && points_to_ancestor(table_at(info->parent), name));
}

bool column_is_known(const char *table, const char *name) {
    for (table_id id = TABLE_ROOT + 1; id < TABLE_COUNT; id++)
        if (strcmp(table_at(id)->name, table) == 0)
            return points_to_ancestor(table_at(id), name) ||
                   find_field(table_at(id), g_intern_string(name));
    return false;
}

static size_t column_length(const stored_column *column) {
    return g_bytes_get_size(column->values) / column->width;
}

static bool check_column(const stored_column *column, field_type type, size_t length,
                         GError **error) {
    bool fits = column->type == type && (type == FIELD_TEXT || column->width == sizeof(int64_t));
    return (fits && column_length(column) == length) ||
           FAIL(error, "%s/%s has the wrong type or length", column->table, column->name);
}

/* Gives each row a record in its parent's list. */
static bool add_records(all_rows *rows, table_id table, const stored_column *first,
                        const stored_column *link, GError **error) {
    const table_info *info = table_at(table);
    size_t count = column_length(first);
    if (info->parent != TABLE_ROOT && !link)
        return FAIL(error, "%s/%s is missing", info->name, table_at(info->parent)->row_name);
    if (link && !check_column(link, FIELD_INTEGER, count, error))
        return false;
    const char *links = link ? g_bytes_get_data(link->values, NULL) : NULL;
    const GArray *parents = rows->of[info->parent];
    for (size_t i = 0, parent = 0, previous = 0; i < count; i++, previous = parent) {
        if (links)
            memcpy(&parent, links + i * sizeof parent, sizeof parent);
        if (parent < previous || parent >= parents->len)
            return FAIL(error, "row %zu of %s is out of order or belongs to nothing", i,
                        info->name);
        table_add(table, *table_list(table, ROW_AT(parents, parent).record));
    }
    collect_rows(rows, table);
    return true;
}

static bool fill_field(const field_info *field, const stored_column *column, const GArray *rows,
                       GError **error) {
    if (!check_column(column, stored_type(field), rows->len, error))
        return false;
    const char *values = g_bytes_get_data(column->values, NULL);
    for (guint i = 0; i < rows->len; i++) {
        void *record = ROW_AT(rows, i).record;
        const char *value = values + i * column->width;
        if (column->type != FIELD_TEXT) {
            memcpy(&FIELD_AT(char, field, record), value, column->width);
            continue;
        }
        if (!*value)
            continue;
        g_autofree char *text = g_strndup(value, column->width);
        if (!field_parse(field, record, text, error))
            return false;
    }
    return true;
}

static bool read_table(all_rows *rows, table_id table, const GArray *columns, GError **error) {
    const table_info *info = table_at(table);
    const char *name = g_intern_static_string(info->name);
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    const stored_column *link = NULL;
    for (guint i = 0; i < columns->len; i++) {
        stored_column *column = &g_array_index(columns, stored_column, i);
        if (column->table != name)
            continue;
        g_ptr_array_add(own, column);
        if (points_to_parent(info, column->name))
            link = column;
    }
    if (own->len > 0 && !add_records(rows, table, own->pdata[0], link, error))
        return false;
    for (guint i = 0; i < own->len; i++) {
        const stored_column *column = own->pdata[i];
        const field_info *field = find_field(info, column->name);
        if (field && !fill_field(field, column, rows->of[table], error))
            return false;
    }
    return true;
}

result_set *results_from_columns(const GArray *columns, GError **error) {
    g_autoptr(result_set) results = results_new();
    g_auto(all_rows) rows = rows_new(results);
    for (table_id table = TABLE_ROOT + 1; table < TABLE_COUNT; table++)
        if (!read_table(&rows, table, columns, error))
            return NULL;
    return g_steal_pointer(&results);
}
