/* The layout is read off a sample of the first records. Each separator is tried, and the one that
 * gives the most regular table wins. Above the first row of numbers, the record that names the
 * columns is the header and the others are titles. Where a line could be either data or not, the
 * answer is an error: a row dropped or added in silence would change every loss. */
#include "inputs/csv_layout.h"

#include "support/numbers.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { SAMPLE_RECORDS = 200, SAMPLE_BYTES = 1 << 18, LEAST_SAMPLE = 8 };

static bool may_be_thousands(const char *text, const char *mark) {
    text += *text == '-' || *text == '+';
    return *text != '0' && mark - text >= 1 && mark - text <= 3 && g_ascii_isdigit(mark[1]) &&
           g_ascii_isdigit(mark[2]) && g_ascii_isdigit(mark[3]) && !mark[4];
}

cell_kind read_cell(char *text, double *value) {
    char *mark = text;
    while (*mark && *mark != '.' && *mark != ',')
        mark++;
    bool comma = *mark == ',' && g_ascii_isdigit(mark[1]);
    if (comma)
        *mark = '.';
    bool number = parse_double(text, value);
    if (comma)
        *mark = ',';
    if (!number) {
        *value = NAN;
        return *text ? CELL_TEXT : CELL_EMPTY;
    }
    if (!*mark)
        return CELL_PLAIN;
    if (may_be_thousands(text, mark))
        return comma ? CELL_COMMA_OR_THOUSANDS : CELL_POINT_OR_THOUSANDS;
    return comma ? CELL_COMMA : CELL_POINT;
}

/* "#N/A" and "#12" are cells. */
static bool is_comment(const text_line *line) {
    return line->start[0] == '#' && strchr(" \t\r\n#", line->start[1]);
}

bool next_data_record(record_reader *reader, text_line *cursor, record *found) {
    while (!reader->out_of_memory && next_line(cursor)) {
        if (is_comment(cursor))
            continue;
        *found = split_line(reader, *cursor, cursor);
        if (found->filled > 0)
            return !reader->out_of_memory;
    }
    return false;
}

typedef struct {
    record record;
    size_t numbers, texts, digits; /* cells of each kind, and the digits in the numbers */
} sampled;

typedef struct {
    record_reader reader;
    sampled records[SAMPLE_RECORDS];
    int count;
    size_t width; /* the usual number of fields */
} sample;

static void sample_free(sample *self) {
    records_close(&self->reader);
    g_free(self);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sample, sample_free)

static cell_kind kind_at(const sample *self, const record *row, size_t column) {
    double value;
    return column < row->count ? read_cell(field_at(&self->reader, row->first + column), &value)
                               : CELL_EMPTY;
}

static void count_cells(const sample *self, sampled *row) {
    for (size_t column = 0; column < row->record.filled; column++) {
        cell_kind kind = kind_at(self, &row->record, column);
        row->texts += kind == CELL_TEXT;
        row->numbers += kind >= CELL_PLAIN;
        for (const char *at = field_at(&self->reader, row->record.first + column); *at; at++)
            row->digits += kind >= CELL_PLAIN && g_ascii_isdigit(*at);
    }
}

/* Records with numbers outvote all others, and among equals the last one wins. */
static size_t usual_width(const sample *self) {
    size_t width = 0;
    int most = 0;
    for (int i = 0; i < self->count; i++) {
        int votes = 0;
        for (int j = 0; j < self->count; j++)
            if (self->records[j].record.count == self->records[i].record.count)
                votes += self->records[j].numbers > 0 ? SAMPLE_RECORDS : 1;
        if (votes >= most) {
            most = votes;
            width = self->records[i].record.count;
        }
    }
    return width;
}

static sample *take_sample(const char *text, char separator) {
    sample *self = g_new0(sample, 1);
    records_open(&self->reader, separator);
    text_line cursor = {.next = text};
    while (self->count < SAMPLE_RECORDS &&
           (self->count < LEAST_SAMPLE || cursor.next - text < SAMPLE_BYTES) &&
           next_data_record(&self->reader, &cursor, &self->records[self->count].record))
        count_cells(self, &self->records[self->count++]);
    self->width = usual_width(self);
    return self;
}

/* In order of weight: nothing but numbers towards the end; records of the usual width; digits
 * that fall in numbers. Text is full of spaces, so they get no credit for digits. */
static double regularity(const sample *self) {
    if (self->width < 2)
        return 0;
    bool only_numbers = true;
    double regular = 0, digits = 0;
    for (int i = 0; i < self->count; i++) {
        const sampled *row = &self->records[i];
        bool fits = row->record.count == self->width;
        only_numbers &= i < self->count / 2 || (fits && row->texts == 0);
        regular += fits;
        digits += fits && self->reader.separator != ' ' ? (double)row->digits : 0;
    }
    return only_numbers * (SAMPLE_RECORDS + 1) + regular + digits / (digits + 1);
}

static bool ends_regularly(const sample *self) {
    for (int i = self->count / 2; i < self->count; i++)
        if (self->records[i].record.count != self->width)
            return false;
    return self->width >= 2;
}

static sample *best_sample(const char *text) {
    sample *best = take_sample(text, ',');
    for (const char *separator = "\t;| "; *separator && !best->reader.out_of_memory; separator++) {
        /* Between regular tabs or semicolons, "1 200" is one cell. */
        if (*separator == ' ' && best->reader.separator != ',' && ends_regularly(best))
            break;
        sample *other = take_sample(text, *separator);
        bool better = other->reader.out_of_memory || regularity(other) > regularity(best);
        sample_free(better ? best : other);
        best = better ? other : best;
    }
    return best;
}

typedef struct {
    size_t width;        /* up to the last column that holds anything */
    size_t live;         /* columns that hold anything */
    size_t first_live;   /* the first of them */
    bool *holds_numbers; /* [sample's width] */
} column_survey;

static void survey_columns(const sample *self, column_survey *survey) {
    for (size_t column = 0; column < self->width; column++) {
        int numbers = 0, texts = 0;
        for (int i = 0; i < self->count; i++) {
            const sampled *row = &self->records[i];
            if (row->numbers == 0 || row->record.count != self->width)
                continue;
            cell_kind kind = kind_at(self, &row->record, column);
            numbers += kind >= CELL_PLAIN;
            texts += kind == CELL_TEXT;
        }
        survey->holds_numbers[column] = numbers > 0 && numbers >= texts;
        if (numbers + texts > 0) {
            survey->first_live = survey->live++ ? survey->first_live : column;
            survey->width = column + 1;
        }
    }
}

typedef enum { LINE_TITLE, LINE_HEADER, LINE_MIXED, LINE_DATA } line_role;

static line_role role_of(const sample *self, const column_survey *survey, const record *row) {
    bool lone = survey->live > 1 && row->filled <= survey->first_live + 1;
    if (row->count < survey->width || row->filled > self->width)
        return LINE_TITLE;
    size_t numbers = 0, names = 0, expected = 0;
    for (size_t column = 0; column < self->width; column++) {
        cell_kind kind = survey->holds_numbers[column] ? kind_at(self, row, column) : CELL_EMPTY;
        numbers += kind >= CELL_PLAIN;
        names += kind == CELL_TEXT;
        expected += survey->holds_numbers[column];
    }
    if (numbers > 0)
        return names > 0 ? LINE_MIXED : LINE_DATA;
    return !lone && 2 * names >= expected ? LINE_HEADER : LINE_TITLE;
}

/* numpy.savetxt writes its header as a comment. */
static void find_commented_header(sample *self, const column_survey *survey, const char *text,
                                  csv_layout *layout) {
    text_line line = {.next = text};
    while (line.number < layout->body.number && next_line(&line))
        ;
    if (line.number == 0 || !is_comment(&line))
        return;
    size_t marks = strspn(line.start, "#");
    line.start += marks;
    line.length -= marks;
    record names = split_line(&self->reader, line, NULL);
    if (names.filled == survey->width && role_of(self, survey, &names) == LINE_HEADER)
        layout->header = line;
}

/* With no header, the lines above the data must be titles beyond doubt. */
static bool check_titles(const char *path, const sample *self, int first_data, GError **error) {
    const record *data = &self->records[first_data].record;
    bool could_be_decimals = self->reader.separator == ',' && self->width == 2;
    for (int i = first_data; i < self->count; i++) {
        const text_line *line = &self->records[i].record.line;
        size_t sign = *line->start == '-';
        could_be_decimals &= strspn(line->start + sign, "0123456789,") + sign == line->length;
    }
    for (int i = 0; i < first_data; i++) {
        const sampled *row = &self->records[i];
        bool adjacent = row->record.line.number + 1 == data->line.number;
        bool words = self->reader.separator == ' ' && row->texts > 0;
        if (adjacent && could_be_decimals && row->record.count == 1 && row->texts == 1)
            return FAIL(error,
                        "%s:%" PRId64 ": this is a title above two columns, or the header of one "
                        "with decimal commas: remove the title, or use decimal points",
                        path, row->record.line.number);
        if (!words && (row->numbers > 0 || (adjacent && row->texts > 1)))
            return FAIL(error, "%s:%" PRId64 ": the line has %zu cells, but the rows have %zu",
                        path, row->record.line.number, row->record.filled, self->width);
    }
    return true;
}

static text_line cursor_before(const text_line *line) {
    return (text_line){.next = line->start, .number = line->number - 1};
}

static bool find_header(const char *path, const char *text, sample *self,
                        const column_survey *survey, csv_layout *layout, GError **error) {
    int header = -1, first = 0;
    line_role role = LINE_TITLE;
    for (; first < self->count; first++) {
        const record *row = &self->records[first].record;
        role = role_of(self, survey, row);
        if (role >= LINE_MIXED)
            break;
        /* A line that looks like a header is a title if a blank line parts it from the next. */
        bool parted =
            first > 0 && row->line.number > self->records[first - 1].record.line.number + 1;
        if (role == LINE_HEADER && (header < 0 || (parted && survey->live > 0)))
            header = first;
    }
    if (header >= 0) {
        const record *names = &self->records[header].record;
        layout->header = names->line;
        layout->width = MAX(layout->width, names->filled);
        return true;
    }
    if (first == self->count)
        return FAIL(error, "%s holds no data", path);
    const text_line *line = &self->records[first].record.line;
    if (role == LINE_MIXED)
        return FAIL(error,
                    "%s:%" PRId64 ": the line has text in a column of numbers: as a header it "
                    "needs a name for each column, and as row 1 a number",
                    path, line->number);
    layout->body = cursor_before(line);
    find_commented_header(self, survey, text, layout);
    return check_titles(path, self, first, error);
}

bool find_layout(const char *path, const char *text, csv_layout *layout, GError **error) {
    g_autoptr(sample) self = best_sample(text);
    g_autofree bool *holds_numbers = g_try_new0(bool, self->width + 1);
    if (!holds_numbers || self->reader.out_of_memory)
        return OUT_OF_MEMORY(error, path);
    column_survey survey = {.holds_numbers = holds_numbers};
    survey_columns(self, &survey);
    *layout = (csv_layout){.separator = self->reader.separator, .width = survey.width};
    if (!find_header(path, text, self, &survey, layout, error))
        return false;
    if (!layout->body.next) {
        /* A quoted name may span lines, so the body starts where splitting the header ends. */
        layout->body = layout->header;
        split_line(&self->reader, layout->header, &layout->body);
    }
    return !self->reader.out_of_memory || OUT_OF_MEMORY(error, path);
}
