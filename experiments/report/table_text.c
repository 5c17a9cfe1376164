/* A table as CSV, Markdown and HTML. */
#include "report/escape.h"
#include "report/table.h"
#include "support/csv_field.h"

static void append_csv_row(GString *out, const table *self, const table_entry *entries) {
    for (size_t i = 0; i < self->columns->len; i++) {
        column_kind kind = COLUMN_AT(self, i)->kind;
        if (kind == COLUMN_ESTIMATE)
            g_string_append_printf(out, "%s,%s,%s", entries[i].text, entries[i].low,
                                   entries[i].high);
        else if (kind == COLUMN_NUMBER)
            g_string_append(out, entries[i].text);
        else
            append_csv_text(out, entries[i].text);
        g_string_append_c(out, i + 1 < self->columns->len ? ',' : '\n');
    }
}

char *table_as_csv(const table *self) {
    if (self->long_form)
        return table_as_csv(self->long_form);
    GString *out = g_string_new("group");
    for (guint i = 0; i < self->columns->len; i++) {
        const table_column *column = COLUMN_AT(self, i);
        append_csv_text(g_string_append_c(out, ','), column->key);
        for (int bound = 0; column->kind == COLUMN_ESTIMATE && bound < 2; bound++) {
            g_autofree char *key = g_strconcat(column->key, bound ? "_high" : "_low", NULL);
            append_csv_text(g_string_append_c(out, ','), key);
        }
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
    for (guint i = 0; i < self->columns->len; i++) {
        const table_column *column = COLUMN_AT(self, i);
        g_autofree char *title = g_strjoin(": ", column->group ? column->group : column->title,
                                           column->group ? column->title : NULL, NULL);
        append_between(out, language, language->title[column->kind >= COLUMN_NUMBER], title);
    }
    g_string_append(out, language->row[1]);
}

static void append_rows(GString *out, const table *self, const markup *language) {
    for (size_t row = 0; row < table_rows(self); row++) {
        if (table_new_heading(self, row))
            append_between(out, language, language->heading, table_new_heading(self, row));
        g_string_append(out, language->row[0]);
        for (guint i = 0; i < self->columns->len; i++) {
            const table_entry *entry = &table_row(self, row)[i];
            if (COLUMN_AT(self, i)->kind < COLUMN_NUMBER) {
                append_between(out, language, language->entry[0], entry->text);
                continue;
            }
            g_string_append_printf(out, "%s%s", language->entry[1][0], readable(entry->text));
            if (*entry->low)
                g_string_append_printf(out, " [%s, %s]", readable(entry->low),
                                       readable(entry->high));
            g_string_append(out, language->entry[1][1]);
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
    for (const table *part = self; part; part = part->next) {
        append_between(out, &markdown, (const char *[]){part == self ? "" : "\n", "\n\n"},
                       part->caption);
        append_titles(out, part, &markdown);
        g_string_append_c(out, '|');
        for (guint i = 0; i < part->columns->len; i++)
            g_string_append(out, COLUMN_AT(part, i)->kind >= COLUMN_NUMBER ? " ---: |" : " --- |");
        g_string_append_c(out, '\n');
        append_rows(out, part, &markdown);
    }
    return g_string_free(out, FALSE);
}

char *table_as_html(const table *self) {
    static const markup html = {escape_html,
                                {"<tr>", "</tr>\n"},
                                {"<tr><th class=\"group\" colspan=\"99\">", "</th></tr>\n"},
                                {{"<th>", "</th>"}, {"<th class=\"n\">", "</th>"}},
                                {{"<td>", "</td>"}, {"<td class=\"n\">", "</td>"}}};
    GString *out = g_string_new(NULL);
    for (const table *part = self; part; part = part->next) {
        append_between(out, &html, (const char *[]){"<table>\n<caption>", "</caption>\n<thead>"},
                       part->caption);
        append_titles(out, part, &html);
        g_string_append(out, "</thead>\n");
        append_rows(out, part, &html);
        g_string_append(out, "</table>\n");
    }
    return g_string_free(out, FALSE);
}
