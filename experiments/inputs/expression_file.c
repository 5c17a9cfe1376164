/* Three forms are told apart by the first lines: a table with a header that names the column of
 * expressions; srtree's table, which has none; and a plain list. An expression never spans lines,
 * so one bad line cannot spoil the next. */
#include "inputs/expression_file.h"

#include "inputs/parameters.h"
#include "inputs/records.h"
#include "support/names.h"
#include "support/numbers.h"

#include <string.h>

enum { SAMPLE_LINES = 20, NO_COLUMN = -1 };

typedef struct {
    char separator; /* 0 for a plain list */
    int64_t header_line, width, expression_column, parameter_column;
} file_form;

static int64_t find_column(const record_reader *reader, const record *header,
                           const char *const *names) {
    for (size_t column = 0; column < header->count; column++)
        if (find_name(names, g_strstrip(field_at(reader, header->first + column))) >= 0)
            return (int64_t)column;
    return NO_COLUMN;
}

static bool is_header(text_line line, file_form *form) {
    static const char *const expression_names[] = {"expression", "equation", "expr", NULL};
    static const char *const parameter_names[] = {"theta", NULL};
    for (const char *separator = ",;\t|"; *separator; separator++) {
        g_auto(record_reader) reader;
        records_open(&reader, *separator);
        record header = split_line(&reader, line, NULL);
        int64_t column = find_column(&reader, &header, expression_names);
        if (column != NO_COLUMN) {
            *form = (file_form){*separator, line.number, (int64_t)header.count, column,
                                find_column(&reader, &header, parameter_names)};
            return true;
        }
    }
    return false;
}

/* No expression ends in a comma and a number. */
static bool is_srtree_line(text_line line) {
    g_auto(record_reader) reader;
    records_open(&reader, ',');
    record row = split_line(&reader, line, NULL);
    double fitness;
    return row.count >= 3 && parse_double(field_at(&reader, row.count - 1), &fitness);
}

static file_form find_form(const char *text) {
    file_form form = {.parameter_column = NO_COLUMN};
    int lines = 0, srtree_lines = 0;
    for (text_line line = {.next = text}; lines < SAMPLE_LINES && next_line(&line);) {
        if (line_is_blank(&line))
            continue;
        if (is_header(line, &form))
            return form;
        lines++;
        srtree_lines += is_srtree_line(line);
    }
    const file_form srtree = {.separator = ',', .width = 3, .parameter_column = 1};
    return 2 * srtree_lines > lines ? srtree : form;
}

static int64_t open_brackets(const char *text) {
    int64_t open = 0;
    for (; *text; text++)
        open += (*text == '(') - (*text == ')');
    return open;
}

/* Some tools do not quote `pow(x, 2)`. The fields that it fell into are joined again, as long as
 * brackets are open and the row has too many. Gives the number joined to the first. */
static int64_t join_expression(const record_reader *reader, const record *row,
                               const file_form *form) {
    size_t first = row->first + form->expression_column;
    int64_t open = open_brackets(field_at(reader, first)), joined = 0;
    while (open > 0 && (int64_t)row->count - joined > form->width) {
        char *next = field_at(reader, first + ++joined);
        open += open_brackets(next);
        next[-1] = form->separator;
    }
    return joined;
}

static bool add_table_row(record_reader *reader, const record *row, const file_form *form,
                          expression_file *file, expression_entry *entry) {
    if (row->open_quote)
        entry->fault = "a quote is never closed";
    else if ((int64_t)row->count <= MAX(form->expression_column, form->parameter_column))
        entry->fault = "the line has too few fields";
    if (entry->fault)
        return buffer_append(&file->texts, "", 1);
    int64_t joined = join_expression(reader, row, form);
    const char *text = field_at(reader, row->first + form->expression_column);
    if ((int64_t)row->filled - joined > form->width)
        entry->fault = "the line has too many fields";
    if (form->parameter_column != NO_COLUMN && !entry->fault) {
        int64_t shift = form->parameter_column > form->expression_column ? joined : 0;
        char *values = field_at(reader, row->first + form->parameter_column + shift);
        const char *bad;
        if (!append_parameters(values, file, entry, &bad))
            return false;
        /* Under a header the column may mean something else, and the expression need none. */
        entry->parameter_count *= !bad;
        entry->fault = bad && form->header_line == 0 ? "a parameter is not a number" : NULL;
    }
    return buffer_append(&file->texts, text, strlen(text) + 1);
}

bool expressions_from_text(const char *path, const char *text, bool own_parameters,
                           expression_file *file, GError **error) {
    file_form form = find_form(text);
    if (!own_parameters)
        form.parameter_column = NO_COLUMN;
    g_auto(record_reader) reader;
    records_open(&reader, form.separator);
    for (text_line line = {.next = text}; next_line(&line);) {
        if (line.number <= form.header_line || line_is_blank(&line))
            continue;
        expression_entry entry = {.line = line.number, .text = file->texts.size};
        bool added;
        if (form.separator) {
            records_forget(&reader);
            record row = split_line(&reader, line, NULL);
            if (row.filled == 0 && !reader.out_of_memory)
                continue;
            added = !reader.out_of_memory && add_table_row(&reader, &row, &form, file, &entry);
        } else {
            added = buffer_append(&file->texts, line.start, line.length) &&
                    buffer_append(&file->texts, "", 1);
        }
        if (!added || !buffer_append(&file->entries, &entry, sizeof entry))
            return OUT_OF_MEMORY(error, path);
        file->count++;
    }
    return file->count > 0 || FAIL(error, "%s holds no expression", path);
}

void expression_file_clear(expression_file *file) {
    buffer_clear(&file->entries);
    buffer_clear(&file->texts);
    buffer_clear(&file->parameters);
}
