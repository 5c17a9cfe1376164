/* Text to table, a record at a time. Each column remembers which kinds of cell it has held, and at
 * the end those tell whether a value such as 1,234 can be read in only one way. */
#include "inputs/csv_layout.h"
#include "inputs/table.h"
#include "support/names.h"

#include <inttypes.h>
#include <string.h>

enum { SHOWN_BYTES = 40 };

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
    column_notes *notes;
    bool first_row_has_number;
    table *data;
} csv_reading;

static void csv_reading_clear(csv_reading *self) {
    records_close(&self->reader);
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
    int64_t number = self->data->rows + 1;
    if (row->count < self->layout.width)
        return FAIL(error, "%s:%" PRId64 ": row %" PRId64 " ends before column %zu of %zu",
                    self->path, row->line.number, number, row->count + 1, self->layout.width);
    return FAIL(error,
                "%s:%" PRId64 ": row %" PRId64 " has %zu cells, but the table has %zu columns",
                self->path, row->line.number, number, row->filled, self->layout.width);
}

static void note_cell(csv_reading *self, const record *row, size_t column, cell_kind kind) {
    column_notes *notes = &self->notes[column];
    notes->seen[kind] = true;
    self->first_row_has_number |= self->data->rows == 0 && kind >= CELL_PLAIN;
    cell_note *note = kind < CELL_PLAIN                 ? &notes->no_number
                      : kind == CELL_POINT_OR_THOUSANDS ? &notes->doubtful_point
                      : kind == CELL_COMMA_OR_THOUSANDS ? &notes->doubtful_comma
                                                        : NULL;
    if (note && note->line == 0) {
        *note = (cell_note){.line = row->line.number, .row = self->data->rows + 1};
        g_strlcpy(note->text, field_at(&self->reader, row->first + column), SHOWN_BYTES);
    }
}

static bool add_row(csv_reading *self, const record *row, GError **error) {
    double *values = buffer_extend(&self->data->values, self->layout.width * sizeof *values);
    if (!values)
        return OUT_OF_MEMORY(error, self->path);
    for (size_t column = 0; column < self->layout.width; column++) {
        cell_kind kind = read_cell(field_at(&self->reader, row->first + column), &values[column]);
        if (!self->notes[column].seen[kind])
            note_cell(self, row, column, kind);
    }
    self->data->rows++;
    return true;
}

/* A spreadsheet's total would pass for one more row. */
static bool check_last_row(csv_reading *self, text_line line, GError **error) {
    static const char *const labels[] = {"total", "totals",  "grand total", "sum",
                                         "mean",  "average", NULL};
    record row = split_line(&self->reader, line, NULL);
    if (self->reader.out_of_memory)
        return OUT_OF_MEMORY(error, self->path);
    size_t column = 0;
    while (column < row.filled && !*field_at(&self->reader, row.first + column))
        column++;
    return column == row.filled ||
           find_name(labels, field_at(&self->reader, row.first + column)) < 0 ||
           FAIL(error,
                "%s:%" PRId64 ": the last row is labelled as a summary of the others: remove it, "
                "or change its label if it is data",
                self->path, line.number);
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
                  notes->no_number.row == 1 && !self->first_row_has_number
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
    text_line last = {.start = ""};
    for (record row; next_data_record(&self.reader, &self.layout.body, &row); last = row.line) {
        if (!check_record(&self, &row, error) || !add_row(&self, &row, error))
            return false;
        records_forget(&self.reader);
    }
    if (!check_last_row(&self, last, error))
        return false;
    judge_columns(&self);
    return true;
}
