/* A table as CSV, Markdown and HTML. */
#include "report/escape.h"
#include "report/table.h"
#include "support/csv_field.h"

static void append_csv_row(GString *out, const table *self, const table_entry *entries) {
    for (size_t i = 0; i < self->column_count; i++) {
        column_kind kind = self->columns[i].kind;
        if (kind == COLUMN_ESTIMATE)
            g_string_append_printf(out, "%s,%s,%s", entries[i].text, entries[i].low,
                                   entries[i].high);
        else if (kind == COLUMN_NUMBER)
            g_string_append(out, entries[i].text);
        else
            append_csv_text(out, entries[i].text);
        g_string_append_c(out, i + 1 < self->column_count ? ',' : '\n');
    }
}

char *table_as_csv(const table *self) {
    GString *out = g_string_new("group");
    for (const table_column *column = self->columns; column->key; column++) {
        g_string_append_printf(out, ",%s", column->key);
        if (column->kind == COLUMN_ESTIMATE)
            g_string_append_printf(out, ",%s_low,%s_high", column->key, column->key);
    }
    g_string_append_c(out, '\n');
    for (size_t row = 0; row < table_rows(self); row++) {
        const table_entry *entries = table_row(self, row);
        append_csv_text(out, entries->heading ? entries->heading : "");
        g_string_append_c(out, ',');
        append_csv_row(out, self, entries);
    }
    return g_string_free(out, FALSE);
}

/* Markdown and HTML differ only in these. Each pair of texts goes before and after its subject,
 * and each pair of pairs is for text and for numbers. */
typedef struct {
    char *(*escape)(const char *text);
    const char *row[2], *heading[2];
    const char *title[2][2], *entry[2][2];
} markup;

static void append_between(GString *out, const markup *language, const char *const around[2],
                           const char *text) {
    g_autofree char *escaped = language->escape(text);
    g_string_append_printf(out, "%s%s%s", around[0], escaped, around[1]);
}

static const char *readable(const char *number) {
    return !*number ? "–" : g_str_equal(number, "Inf") ? "∞" : number;
}

static void append_titles(GString *out, const table *self, const markup *language) {
    g_string_append(out, language->row[0]);
    for (const table_column *column = self->columns; column->key; column++) {
        append_between(out, language, language->title[column->kind >= COLUMN_NUMBER],
                       column->title);
        if (column->kind == COLUMN_ESTIMATE)
            append_between(out, language, language->title[1], "95% interval");
    }
    g_string_append(out, language->row[1]);
}

static void append_rows(GString *out, const table *self, const markup *language) {
    const char *const *around_number = language->entry[1];
    for (size_t row = 0; row < table_rows(self); row++) {
        if (table_new_heading(self, row))
            append_between(out, language, language->heading, table_new_heading(self, row));
        g_string_append(out, language->row[0]);
        for (size_t i = 0; i < self->column_count; i++) {
            const table_entry *entry = &table_row(self, row)[i];
            column_kind kind = self->columns[i].kind;
            if (kind < COLUMN_NUMBER)
                append_between(out, language, language->entry[0], entry->text);
            else
                g_string_append_printf(out, "%s%s%s", around_number[0], readable(entry->text),
                                       around_number[1]);
            if (kind != COLUMN_ESTIMATE)
                continue;
            g_string_append(out, around_number[0]);
            if (*entry->low)
                g_string_append_printf(out, "[%s, %s]", readable(entry->low),
                                       readable(entry->high));
            g_string_append(out, around_number[1]);
        }
        g_string_append(out, language->row[1]);
    }
}

char *table_as_markdown(const table *self) {
    static const markup markdown = {escape_markdown,
                                    {"|", "\n"},
                                    {"| **", "** |\n"},
                                    {{" ", " |"}, {" ", " |"}},
                                    {{" ", " |"}, {" ", " |"}}};
    GString *out = g_string_new(NULL);
    append_between(out, &markdown, (const char *[]){"", "\n\n"}, self->caption);
    append_titles(out, self, &markdown);
    g_string_append_c(out, '|');
    for (const table_column *column = self->columns; column->key; column++)
        g_string_append(out, column->kind == COLUMN_ESTIMATE ? " ---: | ---: |"
                             : column->kind == COLUMN_NUMBER ? " ---: |"
                                                             : " --- |");
    g_string_append_c(out, '\n');
    append_rows(out, self, &markdown);
    return g_string_free(out, FALSE);
}

char *table_as_html(const table *self) {
    static const markup html = {escape_html,
                                {"<tr>", "</tr>\n"},
                                {"<tr><th class=\"group\" colspan=\"99\">", "</th></tr>\n"},
                                {{"<th>", "</th>"}, {"<th class=\"n\">", "</th>"}},
                                {{"<td>", "</td>"}, {"<td class=\"n\">", "</td>"}}};
    GString *out = g_string_new(NULL);
    append_between(out, &html, (const char *[]){"<table>\n<caption>", "</caption>\n<thead>"},
                   self->caption);
    append_titles(out, self, &html);
    g_string_append(out, "</thead>\n");
    append_rows(out, self, &html);
    g_string_append(out, "</table>\n");
    return g_string_free(out, FALSE);
}
