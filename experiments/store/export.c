/* The header is written by the same code as the rows, from a record with nothing in it, so the
 * two cannot fall out of step. */
#include "store/export.h"

#include "support/csv_field.h"
#include "support/names.h"
#include "support/numbers.h"

#include <math.h>

typedef struct {
    GString *text;
    FILE *stream;
    bool is_header;
} csv_line;

/* Starts a field. True if its value is to follow; the header gets its name instead. */
G_GNUC_PRINTF(2, 3) static bool next_field(csv_line *line, const char *format, ...) {
    g_string_append_c(line->text, ',');
    if (!line->is_header)
        return true;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *name = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    append_csv_text(line->text, name);
    return false;
}

static void end_line(csv_line *line) {
    fprintf(line->stream, "%s\n", line->text->str + 1);
    g_string_truncate(line->text, 0);
    line->is_header = false;
}

static void add_number(csv_line *line, const char *prefix, const char *name, double value) {
    if (next_field(line, "%s%s", prefix, name) && !isnan(value))
        append_number(line->text, value);
}

static void add_text(csv_line *line, const char *name, const char *text) {
    if (next_field(line, "%s", name) && text)
        append_csv_text(line->text, text);
}

static void add_fields(csv_line *line, const field_info *fields, size_t count, const void *record) {
    for (const field_info *field = fields; field < fields + count; field++) {
        if (field->type == FIELD_TEXT)
            add_text(line, field->name, FIELD_AT(const char *, field, record));
        else if (next_field(line, "%s", field->name))
            field_append(line->text, field, record);
    }
}

static void add_estimate(csv_line *line, const char *name, estimate interval) {
    add_number(line, name, "_seconds", interval.value);
    add_number(line, name, "_low", interval.low);
    add_number(line, name, "_high", interval.high);
}

static void add_times(csv_line *line, const result_set *results, const cell_record *cell) {
    add_number(line, "", "rounds", cell->rounds->len);
    for (sample_kind kind = 0; kind < SAMPLE_KIND_COUNT; kind++)
        add_estimate(line, sample_kind_names[kind], cell_time(cell, kind, TIME_WALL));
    double steady = cell_time(cell, SAMPLE_STEADY, TIME_WALL).value;
    add_number(line, "", "gnodes_per_second", cell_gnodes_per_second(cell, steady));
    add_number(line, "", "share_of_limit", cell_limit_of(results, cell).seconds / steady);
    for (sample_kind kind = SAMPLE_FIRST; kind <= SAMPLE_STEADY;
         kind += SAMPLE_STEADY - SAMPLE_FIRST) {
        g_autofree char *prefix = g_strconcat(sample_kind_names[kind], "_", NULL);
        for (int phase = 0; phase < WE_PHASE_COUNT; phase++)
            add_number(line, prefix, phase_names[phase],
                       cell_time(cell, kind, TIME_PHASE + phase).value);
        add_number(line, prefix, "other", cell_time(cell, kind, TIME_OTHER).value);
    }
}

static double metric_value(const cell_record *cell, const char *name) {
    for (guint i = 0; i < cell->metrics->len; i++)
        if (g_array_index(cell->metrics, metric_record, i).name == name)
            return g_array_index(cell->metrics, metric_record, i).value;
    return NAN;
}

static void write_cell(csv_line *line, const result_set *results, const cell_record *cell,
                       const GPtrArray *metrics) {
    const table_info *info = table_at(TABLE_CELLS);
    const run_record *run = RUN_AT(results, cell->run);
    add_fields(line, axis_fields, AXIS_COUNT, &cell->axes);
    add_times(line, results, cell);
    add_fields(line, TABLE_FIELD(info, AXIS_COUNT), info->fields->len - AXIS_COUNT, cell);
    for (guint i = 0; i < metrics->len; i++)
        add_number(line, "", metrics->pdata[i], metric_value(cell, metrics->pdata[i]));
    add_text(line, "host", run->host);
    add_text(line, "cpu_name", run->cpu_name);
    add_text(line, "gpu_name", run->gpu_name);
    add_text(line, "commit", run->commit);
    double steady = cell_time(cell, SAMPLE_STEADY, TIME_WALL).value;
    add_number(line, "", "fits_per_second",
               cell->axes.output == OUTPUT_FIT ? cell_fits_per_second(cell, steady) : NAN);
    end_line(line);
}

void export_cells(const result_set *results, FILE *stream) {
    g_autoptr(GPtrArray) metrics = g_ptr_array_new();
    for (guint i = 0; i < results->cells->len; i++)
        for (guint m = 0; m < CELL_AT(results, i)->metrics->len; m++) {
            const char *name = g_array_index(CELL_AT(results, i)->metrics, metric_record, m).name;
            if (name && !g_ptr_array_find(metrics, name, NULL))
                g_ptr_array_add(metrics, (void *)name);
        }
    g_autoptr(GString) text = g_string_new(NULL);
    csv_line line = {text, stream, true};
    g_autoptr(result_set) blank = results_new();
    write_cell(&line, results, results_add_cell(blank, &(cell_axes){0}), metrics);
    for (guint i = 0; i < results->cells->len; i++)
        write_cell(&line, results, CELL_AT(results, i), metrics);
}

/* A module's `expressions` is not the cell's. */
static const char *name_apart_from_axes(const table_info *info, const char *name) {
    g_autofree char *qualified = g_strconcat(info->name, "_", name, NULL);
    for (axis_id axis = 0; axis < AXIS_COUNT; axis++)
        if (strcmp(name, axis_fields[axis].name) == 0)
            return g_intern_string(qualified);
    return name;
}

static void write_list(csv_line *line, table_id table, const cell_record *cell,
                       const round_record *round) {
    const table_info *info = table_at(table);
    const GArray *list = *table_list(table, round ? (const void *)round : cell);
    for (guint i = 0; i < list->len; i++) {
        add_fields(line, axis_fields, AXIS_COUNT, &cell->axes);
        add_text(line, "status", cell_status_names[cell->status]);
        if (round)
            add_number(line, "", "round", (double)round->number);
        for (guint column = 0; column < info->fields->len; column++) {
            field_info field = *TABLE_FIELD(info, column);
            if (line->is_header)
                field.name = name_apart_from_axes(info, field.name);
            add_fields(line, &field, 1, list->data + i * info->record_size);
        }
        end_line(line);
    }
}

static void write_lists(csv_line *line, table_id table, const cell_record *cell) {
    if (table_at(table)->parent == TABLE_CELLS)
        write_list(line, table, cell, NULL);
    else
        for (guint i = 0; i < cell->rounds->len; i++)
            write_list(line, table, cell, ROUND_AT(cell, i));
}

void export_table(const result_set *results, table_id table, FILE *stream) {
    g_autoptr(GString) text = g_string_new(NULL);
    csv_line line = {text, stream, true};
    g_autoptr(result_set) blank = results_new();
    cell_record *cell = results_add_cell(blank, &(cell_axes){0});
    table_add(table,
              *table_list(table, table_at(table)->parent == TABLE_CELLS ? (void *)cell
                                                                        : cell_add_round(cell)));
    write_lists(&line, table, cell);
    for (guint i = 0; i < results->cells->len; i++)
        write_lists(&line, table, CELL_AT(results, i));
}
