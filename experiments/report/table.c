#include "report/table.h"

#include "report/escape.h"

#include <math.h>

table *table_new(const char *name) {
    table *self = g_new(table, 1);
    *self = (table){.name = name,
                    .caption = "",
                    .columns = g_array_new(FALSE, FALSE, sizeof(table_column)),
                    .entries = g_array_new(FALSE, FALSE, sizeof(table_entry)),
                    .strings = g_string_chunk_new(4096)};
    return self;
}

void table_free(table *self) {
    g_clear_pointer(&self->next, table_free);
    g_clear_pointer(&self->long_form, table_free);
    g_array_unref(self->columns);
    g_array_unref(self->entries);
    g_string_chunk_free(self->strings);
    g_free(self);
}

/* Equal texts get the same address. */
static const char *keep(table *self, const char *text) {
    g_autofree char *line = escape_plain(text);
    return g_string_chunk_insert_const(self->strings, line);
}

void table_set_caption(table *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *caption = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    self->caption = keep(self, g_strchomp(caption));
}

void table_add_column(table *self, table_column column) {
    column.title = keep(self, column.title);
    column.group = column.group ? keep(self, column.group) : NULL;
    g_array_append_val(self->columns, column);
}

void table_set_heading(table *self, const char *heading) {
    self->heading = *heading ? keep(self, heading) : NULL;
}

static void add_entry(table *self, const char *text, const char *low, const char *high) {
    table_entry entry = {self->heading, keep(self, text), keep(self, low), keep(self, high), false};
    g_array_append_val(self->entries, entry);
}

void table_add_text(table *self, const char *text) {
    add_entry(self, text, "", "");
}

void table_add_word(table *self, const char *word) {
    add_entry(self, word, "", "");
    g_array_index(self->entries, table_entry, self->entries->len - 1).is_word = true;
}

void table_add_number(table *self, numeral number) {
    add_entry(self, number.text, "", "");
}

void table_add_estimate(table *self, estimate exact) {
    if (isinf(exact.low))
        exact.low = exact.high = NAN;
    rounded_estimate rounded = round_estimate(exact);
    add_entry(self, rounded.value.text, rounded.low.text, rounded.high.text);
}

size_t table_rows(const table *self) {
    return self->columns->len ? self->entries->len / self->columns->len : 0;
}

const table_entry *table_row(const table *self, size_t row) {
    return &g_array_index(self->entries, table_entry, row * self->columns->len);
}

const char *table_new_heading(const table *self, size_t row) {
    const char *heading = table_row(self, row)->heading;
    return row > 0 && table_row(self, row - 1)->heading == heading ? NULL : heading;
}
