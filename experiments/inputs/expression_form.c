#include "inputs/expression_form.h"

#include "inputs/records.h"
#include "support/names.h"
#include "support/numbers.h"

#include <inttypes.h>

enum { SAMPLE_LINES = 20 };

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char separators[] = ",;\t|";

/* The first field from `first` on that holds one of the names. */
static int64_t find_field(const record_reader *reader, int64_t first, const char *const *names) {
    for (size_t field = first; field < field_count(reader); field++)
        if (find_name(names, g_strstrip(field_at(reader, field))) >= 0)
            return (int64_t)field;
    return NO_FIELD;
}

static void recognise_tool(const record_reader *header, expression_form *form) {
    /* PySR and SymbolicRegression.jl write the same header, and count from x0 and from x1. */
    if (find_field(header, 0, NAMES("complexity")) != NO_FIELD &&
        find_field(header, 0, NAMES("loss", "mse")) != NO_FIELD &&
        find_field(header, 0, NAMES("equation")) == form->expression_column) {
        form->dialect = "pysr";
        form->any_base = true;
    } else if (find_field(header, 0, NAMES("id")) != NO_FIELD &&
               form->parameter_column != NO_FIELD) {
        form->dialect = "srtree"; /* eggp */
    } else {
        /* srtree's reports keep the variables of whichever tool made the front. */
        form->any_base = find_field(header, 0, NAMES("mse_train")) != NO_FIELD;
    }
}

static void take_header(const record_reader *reader, const record *header, int64_t column,
                        expression_form *form) {
    *form = (expression_form){.separator = reader->separator,
                              .header_line = header->line.number,
                              .width = (int64_t)header->count,
                              .expression_column = column,
                              .parameter_column = find_field(reader, 0, NAMES("theta"))};
    recognise_tool(reader, form);
}

/* Sets the form if the line has a field of one of the names. */
static bool try_header(const char *path, text_line line, const char *const *names,
                       expression_form *form, GError **error) {
    for (const char *separator = separators; *separator && !form->separator; separator++) {
        g_auto(record_reader) reader;
        records_open(&reader, *separator);
        record header = split_line(&reader, line, NULL);
        int64_t column = find_field(&reader, 0, names);
        if (column == NO_FIELD)
            continue;
        int64_t rival = find_field(&reader, column + 1, names);
        if (rival != NO_FIELD)
            return FAIL(error,
                        "%s:%" PRId64 ": columns %" PRId64 " and %" PRId64 " may both hold the "
                        "expressions: choose one with --expression-column",
                        path, line.number, column + 1, rival + 1);
        take_header(&reader, &header, column, form);
    }
    return true;
}

/* A column given by its number has no name to look for, so the first line that is wide enough
 * starts the table. It is the header unless it holds a number. */
static void try_numbered_column(text_line line, int64_t number, expression_form *form) {
    for (const char *separator = separators; *separator; separator++) {
        g_auto(record_reader) reader;
        records_open(&reader, *separator);
        record row = split_line(&reader, line, NULL);
        if ((int64_t)row.count < MAX(number, 2) || (int64_t)row.count <= form->width)
            continue;
        take_header(&reader, &row, number - 1, form);
        double value;
        for (size_t field = 0; field < row.count; field++)
            if (parse_double(field_at(&reader, field), &value))
                form->header_line = line.number - 1;
    }
}

/* No expression ends in a comma and a number. */
static bool is_srtree_line(text_line line) {
    g_auto(record_reader) reader;
    records_open(&reader, ',');
    record row = split_line(&reader, line, NULL);
    double fitness;
    return row.count >= 3 && parse_double(field_at(&reader, row.count - 1), &fitness);
}

bool find_form(const char *path, const char *text, const char *column, expression_form *form,
               GError **error) {
    const char *const *names =
        column ? NAMES(column) : NAMES("expression", "equation", "expr", "formula");
    *form = (expression_form){.parameter_column = NO_FIELD};
    int64_t number = 0;
    bool numbered = column && parse_count(column, &number) && number > 0;
    int lines = 0, srtree_lines = 0;
    for (text_line line = {.next = text}; lines < SAMPLE_LINES && next_line(&line);) {
        if (line_is_blank(&line) || line_is_comment(&line))
            continue;
        if (numbered)
            try_numbered_column(line, number, form);
        else if (!try_header(path, line, names, form, error))
            return false;
        if (form->separator)
            return true;
        lines++;
        srtree_lines += is_srtree_line(line);
    }
    if (column)
        return FAIL(error, "%s has no column '%s' in its first %d lines", path, column,
                    SAMPLE_LINES);
    if (2 * srtree_lines > lines)
        *form = (expression_form){
            .separator = ',', .width = 3, .parameter_column = 1, .dialect = "srtree"};
    return true;
}
