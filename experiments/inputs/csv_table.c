/* Text to table, a record at a time. Each column remembers the first cell of each kind that it has
 * held, and at the end those tell whether a value such as 1,234 can be read in only one way. */
#include "inputs/cells.h"
#include "inputs/csv_layout.h"
#include "inputs/records.h"
#include "inputs/table.h"
#include "support/numbers.h"

#include <inttypes.h>
#include <string.h>

enum { SHOWN_CHARACTERS = 40, SUMMARY_ROWS = 8 };

typedef struct {
    bool seen[CELL_KINDS];
} column_kinds;

/* The first cell of its kind in its column, for kinds that may be an error. */
typedef struct {
    size_t column, text; /* `text` is an offset in noted_texts */
    int64_t line, row;
    cell_kind kind;
} cell_note;

typedef struct {
    const char *path;
    csv_layout layout;
    record_reader reader;
    column_kinds *kinds; /* [columns] */
    buffer notes, noted_texts;
    bool first_row_has_number;
    text_line last_rows[SUMMARY_ROWS]; /* row r is at r % SUMMARY_ROWS */
    table *data;
} csv_reading;

static void csv_reading_clear(csv_reading *self) {
    records_close(&self->reader);
    g_free(self->kinds);
    buffer_clear(&self->notes);
    buffer_clear(&self->noted_texts);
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
    bool last = row->line.next[strspn(row->line.next, " \t\r\n")] == '\0';
    const char *hint = last ? "; if the line is a note, --footer leaves it out" : "";
    if (row->count < self->layout.width)
        return FAIL(error, "%s:%" PRId64 ": row %" PRId64 " ends before column %zu of %zu%s",
                    self->path, row->line.number, number, row->count + 1, self->layout.width, hint);
    return FAIL(error,
                "%s:%" PRId64 ": row %" PRId64 " has %zu cells, but the table has %zu columns%s",
                self->path, row->line.number, number, row->filled, self->layout.width, hint);
}

static bool note_cell(csv_reading *self, const record *row, size_t column, cell_kind kind) {
    self->kinds[column].seen[kind] = true;
    self->first_row_has_number |= self->data->rows == 0 && kind >= CELL_PLAIN;
    if (kind >= CELL_PLAIN && kind < CELL_POINT_OR_THOUSANDS)
        return true;
    cell_note note = {column, self->noted_texts.size, row->line.number, self->data->rows + 1, kind};
    const char *text = field_at(&self->reader, row->first + column);
    return buffer_append(&self->notes, &note, sizeof note) &&
           buffer_append(&self->noted_texts, text, strlen(text) + 1);
}

static bool add_row(csv_reading *self, const record *row, GError **error) {
    double *values = buffer_extend(&self->data->values, self->layout.width * sizeof *values);
    if (!values)
        return OUT_OF_MEMORY(error, self->path);
    for (size_t column = 0; column < self->layout.width; column++) {
        char *text = field_at(&self->reader, row->first + column);
        cell_kind kind = read_cell(text, self->layout.mark, &values[column]);
        if (kind < CELL_TEXT)
            set_empty(&values[column]);
        if (!self->kinds[column].seen[kind] && !note_cell(self, row, column, kind))
            return OUT_OF_MEMORY(error, self->path);
    }
    self->last_rows[self->data->rows++ % SUMMARY_ROWS] = row->line;
    return true;
}

/* A spreadsheet's totals would pass for more rows. */
static bool check_last_rows(csv_reading *self, GError **error) {
    static const char labels[] =
        "^(grand |sub-?)?(totals?|sum|mean|average|avg|median|variance|std|std?dev|standard "
        "deviation)\\b|^(min|max|minimum|maximum|count|sd):?$";
    int64_t rows = self->data->rows;
    for (int64_t index = MAX(rows - SUMMARY_ROWS, 0); index < rows; index++) {
        records_forget(&self->reader);
        record row = split_line(&self->reader, self->last_rows[index % SUMMARY_ROWS], NULL);
        if (self->reader.out_of_memory)
            return OUT_OF_MEMORY(error, self->path);
        for (size_t column = 0; column < row.filled; column++) {
            const char *cell = field_at(&self->reader, row.first + column);
            if (g_regex_match_simple(labels, cell, G_REGEX_CASELESS, 0))
                return FAIL(error,
                            "%s:%" PRId64 ": the row is labelled as a summary of the others: "
                            "--footer %" PRId64 " leaves out the rows from here on, and --footer 0 "
                            "reads them as data",
                            self->path, row.line.number, rows - index);
            if (*cell)
                break;
        }
    }
    return true;
}

/* Why the noted cell cannot be used, or NULL. */
static const char *fault_of(const csv_reading *self, const cell_note *note,
                            const column_kinds *in_file) {
    if (note->kind == CELL_EMPTY)
        return "the cell is empty; --skip-empty drops such rows";
    if (note->kind == CELL_MISSING)
        return "is not a number; --skip-empty drops such rows";
    if (note->kind == CELL_TEXT && note->row == 1 && !self->first_row_has_number)
        return "is not a number (only one line may name the columns; start others with '# ')";
    const char *text = (char *)self->noted_texts.data + note->text;
    if (note->kind == CELL_TEXT)
        return !self->layout.mark && !text[strspn(text, "+-0123456789.,' ")] &&
                       strpbrk(text, ".,' ")
                   ? "is not a number; with --decimal point or comma, thousands may be grouped"
                   : "is not a number";
    /* Between commas a bare 1.234 needs no support from the other columns. */
    const bool *seen = self->kinds[note->column].seen;
    if (self->layout.separator != ',' || seen[CELL_COMMA] || seen[CELL_COMMA_OR_THOUSANDS])
        seen = in_file->seen;
    return mark_is_in_doubt(note->kind, seen, self->layout.separator) ? MARK_IN_DOUBT("--decimal")
                                                                      : NULL;
}

static void set_fault(csv_reading *self, const cell_note *note, const char *cause) {
    table_column *column = &self->data->columns[note->column];
    char **message = note->kind < CELL_TEXT ? &column->gap : &column->fault;
    if (*message)
        return;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s:%" PRId64 ": row %" PRId64 ", column %zu", self->path, note->line,
                    note->row, note->column + 1);
    char shown[4 * SHOWN_CHARACTERS + 1];
    if (column->name)
        g_string_append_printf(text, " (%s)",
                               g_utf8_strncpy(shown, column->name, SHOWN_CHARACTERS));
    g_utf8_strncpy(shown, (char *)self->noted_texts.data + note->text, SHOWN_CHARACTERS);
    g_string_append_printf(text, *shown ? ": '%s' %s" : ": %s%s", shown, cause);
    *message = g_string_free(text, false);
}

static void judge_columns(csv_reading *self) {
    column_kinds in_file = {0};
    /* pandas and R put row labels first, without a name; pandas saves them again as Unnamed: 0. */
    bool labels = self->layout.header.number > 0;
    for (size_t index = 0; index < self->layout.width; index++) {
        const bool *seen = self->kinds[index].seen;
        for (int kind = 0; kind < CELL_KINDS; kind++)
            in_file.seen[kind] |= seen[kind];
        table_column *column = &self->data->columns[index];
        bool blank = !memchr(seen + CELL_MISSING, true, CELL_KINDS - CELL_MISSING);
        labels &= column->name ? g_str_has_prefix(column->name, "Unnamed: 0") : index == 0;
        column->ignored = labels || (blank && !column->name);
    }
    const cell_note *notes = self->notes.data;
    for (size_t i = 0; i < self->notes.size / sizeof *notes; i++) {
        const char *cause = fault_of(self, &notes[i], &in_file);
        if (cause)
            set_fault(self, &notes[i], cause);
    }
}

/* Ends the text before its last `footer` lines. Like rows, they are neither blank nor comments. */
static bool cut_footer(char *text, const char *footer, GError **error) {
    int64_t lines;
    if (!parse_count(footer, &lines))
        return FAIL(error, "--footer takes a number of lines, not '%s'", footer);
    for (char *end = text + strlen(text); lines > 0 && end > text; *end = '\0') {
        char *start = end - 1;
        while (start > text && start[-1] != '\n' && start[-1] != '\r')
            start--;
        lines -=
            start[strspn(start, " \t,;|\"\r\n")] && !line_is_comment(&(text_line){.start = start});
        end = start;
    }
    return true;
}

bool table_from_text(const char *path, char *text, const reading_options *options, table *data,
                     GError **error) {
    g_auto(csv_reading) self = {.path = path, .data = data};
    if ((options->footer && !cut_footer(text, options->footer, error)) ||
        !find_layout(path, text, options, &self.layout, error) ||
        !table_set_columns(path, data, self.layout.width, error))
        return false;
    records_open(&self.reader, self.layout.separator);
    self.kinds = g_try_new0(column_kinds, self.layout.width);
    if (!self.kinds)
        return OUT_OF_MEMORY(error, path);
    if (self.layout.header.number > 0)
        read_names(&self);
    for (record row; next_data_record(&self.reader, &self.layout.body, &row);) {
        if (!check_record(&self, &row, error) || !add_row(&self, &row, error))
            return false;
        records_forget(&self.reader);
    }
    if (self.reader.out_of_memory)
        return OUT_OF_MEMORY(error, path);
    if (!options->footer && !check_last_rows(&self, error))
        return false;
    judge_columns(&self);
    return true;
}
