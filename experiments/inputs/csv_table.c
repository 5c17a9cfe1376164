/* Text to table. One thread splits a block of records, then all threads turn its cells into
 * numbers, which is most of the work. Each column remembers its first cell of every kind, and at
 * the end those tell whether a value such as 1,234 can be read in only one way. */
#include "inputs/csv_layout.h"
#include "inputs/table.h"
#include "support/names.h"

#include <inttypes.h>
#include <string.h>

enum { BLOCK_CELLS = 1 << 17, PARALLEL_CELLS = 1 << 13, SHOWN_BYTES = 40 };

typedef struct {
    int64_t line, row; /* 0 if there is no such cell */
    char text[SHOWN_BYTES];
} cell_note;

typedef struct {
    bool seen[CELL_KINDS];
    cell_note no_number, doubtful_point, doubtful_comma;
} column_notes;

typedef struct {
    const char *path;
    csv_layout layout;
    record_reader reader;
    buffer block; /* record [rows] */
    buffer kinds; /* uint8_t [rows][width] */
    column_notes *notes;
    bool first_row_is_text;
    int64_t summary_line; /* of the latest row, if that is labelled as a total */
    table *data;
} csv_reading;

static void csv_reading_clear(csv_reading *self) {
    records_close(&self->reader);
    buffer_clear(&self->block);
    buffer_clear(&self->kinds);
    g_free(self->notes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(csv_reading, csv_reading_clear)

static void read_names(csv_reading *self) {
    text_line rest = self->layout.header;
    record names = split_line(&self->reader, rest, &rest);
    for (size_t column = 0; column < MIN(names.filled, self->layout.width); column++) {
        char *name = g_strstrip(field_at(&self->reader, names.first + column));
        name += column == 0 && name[0] == '#' && name[1];
        self->data->columns[column].name = *name ? g_strdup(name) : NULL;
    }
}

static bool check_record(const csv_reading *self, const record *row, GError **error) {
    if (row->open_quote)
        return FAIL(error, "%s:%" PRId64 ": a quote is never closed", self->path, row->line.number);
    if (row->count >= self->layout.width && row->filled <= self->layout.width)
        return true;
    int64_t number = self->data->rows + (int64_t)(self->block.size / sizeof *row) + 1;
    if (row->count < self->layout.width)
        return FAIL(error, "%s:%" PRId64 ": row %" PRId64 " ends before column %zu of %zu",
                    self->path, row->line.number, number, row->count + 1, self->layout.width);
    return FAIL(error,
                "%s:%" PRId64 ": row %" PRId64 " has %zu cells, but the table has %zu columns",
                self->path, row->line.number, number, row->filled, self->layout.width);
}

static bool split_block(csv_reading *self, GError **error) {
    records_forget(&self->reader);
    self->block.size = 0;
    record row;
    while (field_count(&self->reader) < BLOCK_CELLS &&
           next_data_record(&self->reader, &self->layout.body, &row)) {
        if (!check_record(self, &row, error))
            return false;
        if (!buffer_append(&self->block, &row, sizeof row))
            return OUT_OF_MEMORY(error, self->path);
    }
    return !self->reader.out_of_memory || OUT_OF_MEMORY(error, self->path);
}

static void note_cell(csv_reading *self, const record *row, size_t column, cell_kind kind) {
    column_notes *notes = &self->notes[column];
    notes->seen[kind] = true;
    cell_note *note = kind < CELL_PLAIN                 ? &notes->no_number
                      : kind == CELL_POINT_OR_THOUSANDS ? &notes->doubtful_point
                      : kind == CELL_COMMA_OR_THOUSANDS ? &notes->doubtful_comma
                                                        : NULL;
    if (note && note->line == 0) {
        *note = (cell_note){.line = row->line.number, .row = self->data->rows + 1};
        g_strlcpy(note->text, field_at(&self->reader, row->first + column), SHOWN_BYTES);
    }
}

/* Spreadsheets often carry units under the header, and a total under the data. */
static void note_edge_rows(csv_reading *self, const record *last, const uint8_t *kinds) {
    static const char *const labels[] = {"total", "totals",  "grand total", "sum",
                                         "mean",  "average", NULL};
    if (self->data->rows == 0) {
        self->first_row_is_text = true;
        for (size_t column = 0; column < self->layout.width; column++)
            self->first_row_is_text &= kinds[column] < CELL_PLAIN;
    }
    size_t first = last->first;
    while (!*field_at(&self->reader, first))
        first++;
    bool summary = find_name(labels, field_at(&self->reader, first)) >= 0;
    self->summary_line = summary ? last->line.number : 0;
}

static bool convert_block(csv_reading *self, GError **error) {
    const record *rows = self->block.data;
    size_t count = self->block.size / sizeof *rows, width = self->layout.width;
    self->kinds.size = 0;
    uint8_t *kinds = buffer_extend(&self->kinds, count * width);
    double *values = buffer_extend(&self->data->values, count * width * sizeof *values);
    if (!kinds || !values)
        return OUT_OF_MEMORY(error, self->path);
#pragma omp parallel for collapse(2) schedule(dynamic, 1024) if (count * width >= PARALLEL_CELLS)
    for (size_t row = 0; row < count; row++)
        for (size_t column = 0; column < width; column++)
            kinds[row * width + column] = read_cell(
                field_at(&self->reader, rows[row].first + column), &values[row * width + column]);
    if (count > 0)
        note_edge_rows(self, &rows[count - 1], kinds);
    for (size_t row = 0; row < count; row++, self->data->rows++)
        for (size_t column = 0; column < width; column++)
            if (!self->notes[column].seen[kinds[row * width + column]])
                note_cell(self, &rows[row], column, kinds[row * width + column]);
    return true;
}

static void set_fault(csv_reading *self, size_t index, const cell_note *note, const char *cause) {
    table_column *column = &self->data->columns[index];
    g_autofree char *name = column->name ? g_strdup_printf(" (%.80s)", column->name) : NULL;
    g_autofree char *text = g_utf8_make_valid(note->text, -1);
    g_autofree char *cell = *text ? g_strdup_printf("'%s' %s", text, cause) : NULL;
    column->fault =
        g_strdup_printf("%s:%" PRId64 ": row %" PRId64 ", column %zu%s: %s", self->path, note->line,
                        note->row, index + 1, name ? name : "", cell ? cell : "the cell is empty");
}

/* `seen` holds the kinds of cell that bear on this column's decimal mark. */
static void judge_column(csv_reading *self, size_t index, const bool *seen) {
    const column_notes *notes = &self->notes[index];
    bool comma_is_decimal =
        !seen[CELL_POINT] && (seen[CELL_COMMA] || self->layout.separator == ';');
    bool point_is_decimal = seen[CELL_POINT] ? !notes->seen[CELL_COMMA]
                                             : !seen[CELL_COMMA] && !seen[CELL_COMMA_OR_THOUSANDS];
    const char *doubt = "may have a decimal mark or a thousands separator: save the file with "
                        "decimal points and without thousands separators";
    if (notes->no_number.line)
        set_fault(self, index, &notes->no_number,
                  notes->no_number.row == 1 && self->first_row_is_text
                      ? "is not a number (only one line may name the columns; start others with "
                        "'# ')"
                      : "is not a number");
    else if (notes->doubtful_comma.line && !comma_is_decimal)
        set_fault(self, index, &notes->doubtful_comma, doubt);
    else if (notes->doubtful_point.line && !point_is_decimal)
        set_fault(self, index, &notes->doubtful_point, doubt);
}

static void judge_columns(csv_reading *self) {
    bool in_file[CELL_KINDS] = {0};
    for (size_t column = 0; column < self->layout.width; column++)
        for (int kind = 0; kind < CELL_KINDS; kind++)
            in_file[kind] |= self->notes[column].seen[kind];
    for (size_t column = 0; column < self->layout.width; column++) {
        const bool *seen = self->notes[column].seen;
        /* Between commas a bare 1.234 needs no support from the other columns. */
        bool has_comma = seen[CELL_COMMA] || seen[CELL_COMMA_OR_THOUSANDS];
        judge_column(self, column, self->layout.separator == ',' && !has_comma ? seen : in_file);
        bool blank = !memchr(seen + CELL_TEXT, true, CELL_KINDS - CELL_TEXT);
        /* pandas and R leave the column of row labels without a name. */
        bool labels = column == 0 && self->layout.header.number > 0;
        self->data->columns[column].ignored =
            !self->data->columns[column].name && (blank || labels);
    }
}

bool table_from_text(const char *path, const char *text, table *data, GError **error) {
    g_auto(csv_reading) self = {.path = path, .data = data};
    if (!find_layout(path, text, &self.layout, error) ||
        !table_set_columns(path, data, self.layout.width, error))
        return false;
    records_open(&self.reader, self.layout.separator);
    self.notes = g_try_new0(column_notes, self.layout.width);
    if (!self.notes)
        return OUT_OF_MEMORY(error, path);
    if (self.layout.header.number > 0)
        read_names(&self);
    do {
        if (!split_block(&self, error) || !convert_block(&self, error))
            return false;
    } while (self.block.size > 0);
    if (self.summary_line > 0)
        return FAIL(error,
                    "%s:%" PRId64 ": the last row is labelled as a summary of the others: "
                    "remove it, or change its label if it is data",
                    path, self.summary_line);
    judge_columns(&self);
    return true;
}
