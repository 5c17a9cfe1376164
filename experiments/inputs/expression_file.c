/* Only a quoted field spans lines, and only if it then makes a whole row. So one bad line cannot
 * spoil the next. */
#include "inputs/expression_file.h"

#include "inputs/expression_form.h"
#include "inputs/parameters.h"
#include "inputs/records.h"

#include <string.h>

static int64_t open_brackets(const char *text) {
    int64_t open = 0;
    for (; *text; text++)
        open += (*text == '(') - (*text == ')');
    return open;
}

/* Some tools do not quote `pow(x, 2)`. The fields that it fell into are joined again, as long as
 * brackets are open and the row has too many. Gives the number joined to the first. */
static int64_t join_expression(const record_reader *reader, const record *row,
                               const expression_form *form) {
    size_t first = row->first + form->expression_column;
    int64_t open = open_brackets(field_at(reader, first)), joined = 0;
    while (open > 0 && (int64_t)row->count - joined > form->width) {
        char *next = field_at(reader, first + ++joined);
        open += open_brackets(next);
        next[-1] = form->separator;
    }
    return joined;
}

static bool add_table_row(record_reader *reader, const record *row, const expression_form *form,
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
    if (form->parameter_column != NO_FIELD && !entry->fault) {
        int64_t shift = form->parameter_column > form->expression_column ? joined : 0;
        char *values = field_at(reader, row->first + form->parameter_column + shift);
        bool bad;
        if (!append_parameters(values, file, entry, &bad))
            return false;
        /* Under a header the column may mean something else, and the expression need none. */
        entry->parameter_count *= !bad;
        entry->fault = bad && form->header_line == 0 ? "a parameter is not a number" : NULL;
    }
    return buffer_append(&file->texts, text, strlen(text) + 1);
}

static bool has_odd_quotes(const text_line *line) {
    bool odd = false;
    for (size_t at = 0; at < line->length; at++)
        odd ^= line->start[at] == '"';
    return odd;
}

/* Splits the row that starts at `line`, and moves that to the row's last line. */
static record split_row(record_reader *reader, text_line *line, const expression_form *form) {
    records_forget(reader);
    record row = split_line(reader, *line, NULL);
    text_line last = *line;
    bool closed = false;
    if (row.open_quote && has_odd_quotes(line))
        while (!closed && next_line(&last))
            closed = has_odd_quotes(&last);
    if (!closed)
        return row;
    text_line joined = *line;
    joined.length = last.start + last.length - line->start;
    record whole = split_line(reader, joined, NULL);
    if (whole.open_quote || (int64_t)whole.count != form->width)
        return row;
    *line = last;
    return whole;
}

/* Julia's comments: to the end of the line, or between #= and =#. */
static bool holds_only_a_comment(const text_line *line) {
    const char *at = line->start + strspn(line->start, " \t"), *end = line->start + line->length;
    if (at[0] != '#' || at[1] != '=')
        return at[0] == '#';
    const char *close = memmem(at + 2, end - at - 2, "=#", 2);
    return !close || close + 2 + strspn(close + 2, " \t") == end;
}

static bool add_entry(expression_file *file, const expression_entry *entry) {
    bool defines = we_is_definition((char *)file->texts.data + entry->text);
    file->count += !defines;
    return buffer_append(defines ? &file->definitions : &file->entries, entry, sizeof *entry);
}

/* Above a table's header, a line that is no definition is a title. */
static bool add_plain_line(expression_file *file, const text_line *line, bool above_table) {
    if (holds_only_a_comment(line))
        return true;
    expression_entry entry = {.line = line->number, .text = file->texts.size};
    if (!buffer_append(&file->texts, line->start, line->length) ||
        !buffer_append(&file->texts, "", 1))
        return false;
    return (above_table && !we_is_definition((char *)file->texts.data + entry.text)) ||
           add_entry(file, &entry);
}

static bool add_table_line(record_reader *reader, text_line *line, const expression_form *form,
                           expression_file *file) {
    if (line_is_comment(line))
        return true;
    expression_entry entry = {.line = line->number, .text = file->texts.size};
    record row = split_row(reader, line, form);
    return !reader->out_of_memory &&
           (row.filled == 0 ||
            (add_table_row(reader, &row, form, file, &entry) && add_entry(file, &entry)));
}

bool expressions_from_text(const char *path, const char *text, const char *column,
                           bool own_parameters, expression_file *file, GError **error) {
    expression_form form;
    if (!find_form(path, text, column, &form, error))
        return false;
    if (!own_parameters)
        form.parameter_column = NO_FIELD;
    file->dialect = form.dialect;
    file->any_base = form.any_base;
    g_auto(record_reader) reader;
    records_open(&reader, form.separator);
    for (text_line line = {.next = text}; next_line(&line);) {
        if (line.number == form.header_line || line_is_blank(&line))
            continue;
        bool added = form.separator && line.number > form.header_line
                         ? add_table_line(&reader, &line, &form, file)
                         : add_plain_line(file, &line, form.separator);
        if (!added)
            return OUT_OF_MEMORY(error, path);
    }
    return file->count > 0 || FAIL(error, "%s holds no expression", path);
}

void expression_file_clear(expression_file *file) {
    buffer_clear(&file->entries);
    buffer_clear(&file->definitions);
    buffer_clear(&file->texts);
    buffer_clear(&file->parameters);
}
