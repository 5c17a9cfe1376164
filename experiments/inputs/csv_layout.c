/* The layout is read off a sample of the first records. Above the first row of numbers, the record
 * that names the columns is the header and the others are titles. Where a line could be either
 * data or not, the answer is an error: a row dropped or added in silence would change every loss.
 */
#include "inputs/csv_layout.h"

#include "inputs/csv_sample.h"
#include "support/names.h"
#include "support/numbers.h"

#include <inttypes.h>
#include <string.h>

/* A positive value is the header's line. */
enum { HEADER_NOT_STATED = 0, HEADER_YES = -1, HEADER_NO = -2 };

typedef struct {
    const char *path, *text;
    int64_t header; /* as stated */
    csv_sample *sample;
    size_t width;        /* up to the last column that holds anything */
    size_t live;         /* columns that hold anything */
    size_t first_live;   /* the first of them */
    bool *holds_numbers; /* [sample's width] */
} layout_search;

static void layout_search_clear(layout_search *self) {
    if (self->sample)
        sample_free(self->sample);
    g_free(self->holds_numbers);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(layout_search, layout_search_clear)

static void survey_columns(layout_search *self) {
    const csv_sample *sample = self->sample;
    for (size_t column = 0; column < sample->width; column++) {
        int numbers = 0, texts = 0, filled = 0;
        for (int i = 0; i < sample->count; i++) {
            const sampled_record *row = &sample->records[i];
            if (row->numbers == 0 || row->record.count != sample->width)
                continue;
            cell_kind kind = kind_at(sample, &row->record, column);
            numbers += kind >= CELL_PLAIN;
            texts += kind == CELL_TEXT;
            filled += kind != CELL_EMPTY;
        }
        self->holds_numbers[column] = numbers > 0 && numbers >= texts;
        if (filled > 0) {
            self->first_live = self->live++ ? self->first_live : column;
            self->width = column + 1;
        }
    }
}

/* From LINE_MIXED on, the line holds numbers. */
typedef enum { LINE_TITLE, LINE_HEADER, LINE_MIXED, LINE_DATA } line_role;

static line_role role_of(const layout_search *self, const record *row) {
    const csv_sample *sample = self->sample;
    bool lone = self->live > 1 && row->filled <= self->first_live + 1;
    if (row->count < self->width || row->filled > sample->width)
        return LINE_TITLE;
    size_t numbers = 0, missing = 0, names = 0, expected = 0;
    for (size_t column = 0; column < sample->width; column++) {
        cell_kind kind = self->holds_numbers[column] ? kind_at(sample, row, column) : CELL_EMPTY;
        numbers += kind >= CELL_PLAIN;
        missing += kind == CELL_MISSING;
        names += kind == CELL_TEXT;
        expected += self->holds_numbers[column];
    }
    if (numbers > 0 || (missing > 0 && names == 0))
        return names > 0 ? LINE_MIXED : LINE_DATA;
    return !lone && 2 * names >= expected ? LINE_HEADER : LINE_TITLE;
}

/* pandas heads columns that have no names with 0, 1, 2 and so on. Gives how many such numbers the
 * record holds, or 0 if it holds any other number or an empty cell past the first. */
static size_t count_numbered_names(const csv_sample *sample, const record *row) {
    size_t count = 0;
    for (size_t column = 0; column < row->filled; column++) {
        cell_kind kind = kind_at(sample, row, column);
        if (kind == CELL_TEXT || (kind == CELL_EMPTY && column == 0))
            continue;
        char expected[NUMBER_BYTES];
        g_snprintf(expected, sizeof expected, "%zu", count++);
        if (strcmp(field_at(&sample->reader, row->first + column), expected) != 0)
            return 0;
    }
    return count;
}

/* Much data starts with a lone 0. Under a header, pandas would give each real a point. */
static bool has_points_below(const csv_sample *sample, int first) {
    for (int i = first + 1; i < sample->count; i++) {
        const text_line *line = &sample->records[i].record.line;
        if (!memchr(line->start, '.', line->length))
            return false;
    }
    return true;
}

/* The first line that holds numbers may be a header all the same. */
static bool judge_first_numbers(const layout_search *self, int first, line_role role,
                                bool *is_header, GError **error) {
    const csv_sample *sample = self->sample;
    const record *row = &sample->records[first].record;
    *is_header = self->header == HEADER_YES;
    if (self->header != HEADER_NOT_STATED)
        return true;
    size_t numbered = first + 1 < sample->count ? count_numbered_names(sample, row) : 0;
    bool above_labels = kind_at(sample, row, 0) == CELL_EMPTY && self->first_live == 0;
    *is_header = numbered > 0 && (role == LINE_MIXED || above_labels);
    if (*is_header)
        return true;
    if (role == LINE_MIXED)
        return FAIL(error,
                    "%s:%" PRId64 ": the line has both text and numbers, so it may be the header "
                    "or row 1: give --header yes or --header no",
                    self->path, row->line.number);
    if (numbered > 1 || (numbered == 1 && row->filled == 1 && has_points_below(sample, first)))
        return FAIL(error,
                    "%s:%" PRId64 ": the line may be row 1, or a header that numbers the columns "
                    "from 0 as pandas does: give --header yes or --header no",
                    self->path, row->line.number);
    return true;
}

/* numpy.savetxt writes its header as a comment. */
static text_line without_comment_mark(text_line line) {
    size_t marks = line_is_comment(&line) ? strspn(line.start, "#") : 0;
    line.start += marks;
    line.length -= marks;
    return line;
}

static text_line line_at(const char *text, int64_t number) {
    text_line line = {.next = text};
    while (line.number < number && next_line(&line))
        ;
    return line;
}

static bool find_commented_header(const layout_search *self, const text_line *data,
                                  text_line *header) {
    text_line line = line_at(self->text, data->number - 1);
    if (line.number == 0 || !line_is_comment(&line))
        return false;
    record names = split_line(&self->sample->reader, without_comment_mark(line), NULL);
    if (names.filled != self->width || role_of(self, &names) != LINE_HEADER)
        return false;
    *header = names.line;
    return true;
}

/* With no header, the lines above the data must be titles beyond doubt. */
static bool check_titles(const layout_search *self, int first_data, GError **error) {
    const csv_sample *sample = self->sample;
    const record *data = &sample->records[first_data].record;
    bool could_be_decimals = sample->reader.separator == ',' && sample->width == 2 &&
                             sample->mark != '.' && self->header != HEADER_NO;
    for (int i = first_data; i < sample->count; i++) {
        const text_line *line = &sample->records[i].record.line;
        size_t sign = *line->start == '-';
        could_be_decimals &= strspn(line->start + sign, "0123456789,") + sign == line->length;
    }
    for (int i = 0; i < first_data; i++) {
        const sampled_record *row = &sample->records[i];
        bool adjacent = row->record.line.number + 1 == data->line.number;
        bool words = sample->reader.separator == ' ' && row->texts > 0;
        if (adjacent && could_be_decimals && row->record.count == 1 && row->texts == 1)
            return FAIL(error,
                        "%s:%" PRId64 ": this is a title above two columns (give --header no), or "
                        "the header of one with decimal commas (give --separator ';')",
                        self->path, row->record.line.number);
        if (!words && (row->numbers > 0 || (adjacent && row->texts > 1)))
            return FAIL(error,
                        "%s:%" PRId64 ": the line has %zu cells, but the rows have %zu; if it is "
                        "a title, start it with '# '",
                        self->path, row->record.line.number, row->record.filled, sample->width);
    }
    return true;
}

static bool find_header(const layout_search *self, csv_layout *layout, GError **error) {
    const csv_sample *sample = self->sample;
    int first = 0;
    line_role role = LINE_TITLE;
    for (; first < sample->count; first++) {
        const record *row = &sample->records[first].record;
        role = role_of(self, row);
        if (role >= LINE_MIXED || (role == LINE_HEADER && self->header == HEADER_NO))
            break;
        /* A line that looks like a header is a title if a blank line parts it from the next. */
        bool parted =
            first > 0 && row->line.number > sample->records[first - 1].record.line.number + 1;
        if (role == LINE_HEADER && (layout->header.number == 0 || (parted && self->live > 0)))
            layout->header = row->line;
    }
    if (layout->header.number > 0)
        return true;
    if (first == sample->count)
        return FAIL(error, "%s holds no data", self->path);
    const text_line *line = &sample->records[first].record.line;
    bool is_header = false;
    if ((self->header == HEADER_NO || role != LINE_DATA ||
         !find_commented_header(self, line, &layout->header)) &&
        !judge_first_numbers(self, first, role, &is_header, error))
        return false;
    if (is_header)
        layout->header = *line;
    else
        layout->body = (text_line){.next = line->start, .number = line->number - 1};
    return check_titles(self, first, error);
}

static bool parse_header(const char *text, int64_t *header, GError **error) {
    static const char *const answers[] = {"yes", "true", "no", "false", NULL};
    int answer = text ? find_name(answers, text) : -1;
    *header = answer < 0 ? HEADER_NOT_STATED : answer < 2 ? HEADER_YES : HEADER_NO;
    return !text || answer >= 0 || (parse_count(text, header) && *header > 0) ||
           FAIL(error, "--header takes yes, no or the header's line, not '%s'", text);
}

static bool parse_separator(const char *text, char *separator, GError **error) {
    static const char *const names[] = {"tab", "\\t", "space", NULL};
    int name = text ? find_name(names, text) : -1;
    if (name >= 0)
        *separator = name < 2 ? '\t' : ' ';
    else if (text && strlen(text) == 1 && !g_ascii_isalnum(*text) && !strchr("\".+-\r\n", *text))
        *separator = *text;
    else if (text)
        return FAIL(error, "--separator takes tab, space or one mark such as ';', not '%s'", text);
    return true;
}

bool find_layout(const char *path, const char *text, const reading_options *options,
                 csv_layout *layout, GError **error) {
    g_auto(layout_search) self = {.path = path, .text = text};
    *layout = (csv_layout){0};
    if (!parse_header(options->header, &self.header, error) ||
        !parse_separator(options->separator, &layout->separator, error) ||
        !parse_decimal_mark(options->decimal, &layout->mark, error))
        return false;
    if (self.header > 0) {
        layout->header = line_at(text, self.header);
        if (layout->header.number < self.header || line_is_blank(&layout->header))
            return FAIL(error, "%s:%" PRId64 ": there is no header here", path, self.header);
        layout->header = without_comment_mark(layout->header);
    }
    text_line cursor = {.next = self.header > 0 ? layout->header.start : text};
    self.sample = take_sample(cursor, layout->separator, layout->mark);
    self.holds_numbers = g_try_new0(bool, self.sample->width + 1);
    record_reader *reader = &self.sample->reader;
    if (!self.holds_numbers || reader->out_of_memory)
        return OUT_OF_MEMORY(error, path);
    survey_columns(&self);
    layout->separator = reader->separator;
    layout->width = self.width;
    if (self.header <= 0 && !find_header(&self, layout, error))
        return false;
    if (!layout->body.next) {
        /* A quoted name may span lines, so the body starts where splitting the header ends. */
        layout->body = layout->header;
        size_t names = split_line(reader, layout->header, &layout->body).filled;
        layout->width = MAX(layout->width, names);
    }
    return !reader->out_of_memory || OUT_OF_MEMORY(error, path);
}
