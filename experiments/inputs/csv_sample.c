#include "inputs/csv_sample.h"

enum { SAMPLE_BYTES = 1 << 18, LEAST_SAMPLE = 8 };

void sample_free(csv_sample *self) {
    records_close(&self->reader);
    g_free(self);
}

cell_kind kind_at(const csv_sample *self, const record *row, size_t column) {
    double value;
    return column < row->count
               ? read_cell(field_at(&self->reader, row->first + column), self->mark, &value)
               : CELL_EMPTY;
}

static void count_cells(const csv_sample *self, sampled_record *row) {
    for (size_t column = 0; column < row->record.filled; column++) {
        cell_kind kind = kind_at(self, &row->record, column);
        row->texts += kind == CELL_TEXT;
        row->numbers += kind >= CELL_PLAIN;
        for (const char *at = field_at(&self->reader, row->record.first + column); *at; at++)
            row->digits += kind >= CELL_PLAIN && g_ascii_isdigit(*at);
    }
}

/* Records with numbers outvote all others, and among equals the last one wins. */
static size_t usual_width(const csv_sample *self) {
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

static csv_sample *split_sample(text_line cursor, char separator, char mark) {
    csv_sample *self = g_new0(csv_sample, 1);
    records_open(&self->reader, separator);
    self->mark = mark;
    const char *text = cursor.next;
    while (self->count < SAMPLE_RECORDS &&
           (self->count < LEAST_SAMPLE || cursor.next - text < SAMPLE_BYTES) &&
           next_data_record(&self->reader, &cursor, &self->records[self->count].record))
        count_cells(self, &self->records[self->count++]);
    self->width = usual_width(self);
    return self;
}

/* In order of weight: nothing but numbers towards the end; records of the usual width; digits
 * that fall in numbers. Text is full of spaces, so they get no credit for digits. */
static double regularity(const csv_sample *self) {
    if (self->width < 2)
        return 0;
    bool only_numbers = true;
    double regular = 0, digits = 0;
    for (int i = 0; i < self->count; i++) {
        const sampled_record *row = &self->records[i];
        bool fits = row->record.count == self->width;
        only_numbers &= i < self->count / 2 || (fits && row->texts == 0);
        regular += fits;
        digits += fits && self->reader.separator != ' ' ? (double)row->digits : 0;
    }
    return only_numbers * (SAMPLE_RECORDS + 1) + regular + digits / (digits + 1);
}

static bool ends_regularly(const csv_sample *self) {
    for (int i = self->count / 2; i < self->count; i++)
        if (self->records[i].record.count != self->width)
            return false;
    return self->width >= 2;
}

csv_sample *take_sample(text_line cursor, char separator, char mark) {
    if (separator)
        return split_sample(cursor, separator, mark);
    csv_sample *best = split_sample(cursor, ',', mark);
    for (const char *rival = "\t;| "; *rival && !best->reader.out_of_memory; rival++) {
        /* Between regular tabs or semicolons, "1 200" is one cell. */
        if (*rival == ' ' && best->reader.separator != ',' && ends_regularly(best))
            break;
        csv_sample *other = split_sample(cursor, *rival, mark);
        bool better = other->reader.out_of_memory || regularity(other) > regularity(best);
        sample_free(better ? best : other);
        best = better ? other : best;
    }
    return best;
}
