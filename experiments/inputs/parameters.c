#include "inputs/parameters.h"

#include "inputs/cells.h"
#include "inputs/records.h"
#include "support/numbers.h"

#include <gsl/gsl_rng.h>
#include <inttypes.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_rng, gsl_rng_free)

static void begin_values(const expression_file *file, expression_entry *entry) {
    entry->first_parameter = (int64_t)(file->parameters.size / sizeof(double));
    entry->parameter_count = 0;
}

static bool add_value(expression_file *file, expression_entry *entry, double value) {
    entry->parameter_count++;
    return buffer_append(&file->parameters, &value, sizeof value);
}

/* Whether blanks stand between two values with no comma beside them. */
static bool has_bare_blank(const char *text) {
    for (text_line line = {.next = text}; next_line(&line);) {
        if (line_is_comment(&line))
            continue;
        for (size_t at = 1; at < line.length; at++) {
            const char *blank = line.start + at;
            size_t blanks = strspn(blank, " \t");
            if (blanks > 0 && !strchr(",[ \t", blank[-1]) && !strchr(",]\r\n", blank[blanks]))
                return true;
            at += blanks;
        }
    }
    return false;
}

/* Commas part the values, unless semicolons, tabs or spaces do, or a comma is the decimal mark. */
static char separator_of(const char *text, char mark) {
    if (strchr(text, ';'))
        return ';';
    if (has_bare_blank(text))
        return strchr(text, '\t') ? '\t' : ' ';
    return mark == ',' && !strchr(text, '"') ? ';' : ',';
}

typedef struct {
    record_reader reader;
    char mark;
    bool seen[CELL_KINDS];
    int64_t first_line[CELL_KINDS]; /* where each kind of cell was first seen */
    const char *bad;                /* the piece that is no number, or NULL */
} list_reader;

static void list_reader_clear(list_reader *self) {
    records_close(&self->reader);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(list_reader, list_reader_clear)

/* Julia and Python print a vector in square brackets. */
static text_line without_brackets(text_line line) {
    const char *open = line.start + strspn(line.start, " \t");
    const char *close = *open == '[' ? memrchr(line.start, ']', line.length) : NULL;
    if (close && close + 1 + strspn(close + 1, " \t") == line.start + line.length) {
        line.start = open + 1;
        line.length = close - line.start;
    }
    return line;
}

/* A spreadsheet pads short rows with separators, so only the filled fields count. */
static bool append_list(list_reader *self, text_line line, expression_file *file,
                        expression_entry *entry) {
    begin_values(file, entry);
    records_forget(&self->reader);
    record row = split_line(&self->reader, without_brackets(line), NULL);
    if (self->reader.out_of_memory)
        return false;
    for (size_t field = 0; field < row.filled && !self->bad; field++) {
        char *piece = g_strstrip(field_at(&self->reader, field));
        double value;
        cell_kind kind = read_cell(piece, self->mark, &value);
        if (!self->seen[kind])
            self->first_line[kind] = line.number;
        self->seen[kind] = true;
        if (kind < CELL_PLAIN)
            self->bad = piece;
        else if (!add_value(file, entry, value))
            return false;
    }
    return true;
}

bool append_parameters(char *list, expression_file *file, expression_entry *entry, bool *bad) {
    g_auto(list_reader) self = {0};
    g_strdelimit(list, "\r\n", ' ');
    records_open(&self.reader, separator_of(list, MARK_NOT_STATED));
    bool added =
        append_list(&self, (text_line){.start = list, .length = strlen(list)}, file, entry);
    *bad = self.bad;
    return added;
}

static bool check_marks(const char *path, const list_reader *self, GError **error) {
    for (cell_kind kind = CELL_POINT_OR_THOUSANDS; kind < CELL_KINDS; kind++)
        if (self->seen[kind] && mark_is_in_doubt(kind, self->seen, self->reader.separator))
            return FAIL(error, "%s:%" PRId64 ": a value " MARK_IN_DOUBT("--params-decimal"), path,
                        self->first_line[kind]);
    return true;
}

static bool is_one_number(const text_line *line) {
    g_autofree char *text = g_strstrip(g_strndup(line->start, line->length));
    double value;
    return !strchr(text, '.') && read_cell(text, MARK_NOT_STATED, &value) != CELL_TEXT;
}

bool read_parameter_file(const char *path, const reading_options *options, expression_file *file,
                         bool *may_be_decimals, GError **error) {
    g_auto(list_reader) self = {0};
    const text_encoding encoding = {options->expression_encoding, "--expression-encoding"};
    g_autofree char *text = read_text_file(path, encoding, error);
    if (!text || !parse_decimal_mark(options->params_decimal, &self.mark, error))
        return false;
    records_open(&self.reader, separator_of(text, self.mark));
    *may_be_decimals = self.reader.separator == ',' && self.mark == MARK_NOT_STATED;
    int64_t lines = 0, counted = 0; /* blank lines past the last expression's do not count */
    for (text_line line = {.next = text}; next_line(&line);) {
        if (line_is_comment(&line))
            continue;
        if (++lines <= file->count || strspn(line.start, " \t,;") < line.length)
            counted = lines;
        if (lines > file->count)
            continue;
        expression_entry *entry = entry_at(file, lines - 1);
        if (!append_list(&self, line, file, entry))
            return OUT_OF_MEMORY(error, path);
        if (self.bad)
            return FAIL(error, "%s:%" PRId64 ": value %" PRId64 ", '%.40s', is not a number", path,
                        line.number, entry->parameter_count + 1, self.bad);
        *may_be_decimals = *may_be_decimals && is_one_number(&line);
    }
    if (counted != file->count)
        return FAIL(error,
                    "%s has %" PRId64 " lines for %" PRId64 " expressions: each needs one line, "
                    "blank if it has no parameters",
                    path, counted, file->count);
    return check_marks(path, &self, error);
}

bool check_commas(const char *path, const expression_file *file, const we_expression_info *infos,
                  GError **error) {
    const expression_entry *cut = NULL;
    for (int64_t index = 0; index < file->count; index++) {
        const expression_entry *entry = entry_at(file, index);
        if (infos[index].status != WE_OK || entry->parameter_count < 2)
            continue;
        if (infos[index].parameters >= 2)
            return true;
        cut = !cut && infos[index].parameters == 1 ? entry : cut;
    }
    return !cut || FAIL(error,
                        "%s: the expression on line %" PRId64 " takes one value, and its comma may "
                        "be a decimal mark or come before a spare value: give --params-decimal "
                        "comma or --params-decimal point",
                        path, cut->line);
}

const char *random_seed_of(const char *source) {
    return source && g_str_has_prefix(source, "random:") ? source + strlen("random:") : NULL;
}

bool draw_parameters(const char *seed, const we_expression_info *infos, expression_file *file,
                     GError **error) {
    int64_t number;
    if (!parse_count(seed, &number) || number >= UINT32_MAX)
        return FAIL(error, "random:%s: the seed must be a whole number below %u", seed, UINT32_MAX);
    g_autoptr(gsl_rng) generator = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(generator, number + 1); /* GSL takes 0 for its default seed */
    for (int64_t index = 0; index < file->count; index++) {
        expression_entry *entry = entry_at(file, index);
        begin_values(file, entry);
        while (infos[index].status == WE_OK && entry->parameter_count < infos[index].parameters)
            if (!add_value(file, entry, 0.5 + 2 * gsl_rng_uniform(generator)))
                return OUT_OF_MEMORY(error, "random parameters");
    }
    return true;
}
