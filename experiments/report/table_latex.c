/* A table as a longtable of the text's width, ruled by booktabs and aligned by siunitx. Widths are
 * estimated by counting characters, to decide whether the column of long text has to wrap. */
#include "report/escape.h"
#include "report/table.h"

#include <stdbool.h>
#include <string.h>

static const double EMS_A_CHARACTER = 0.53;
static const double FEWEST_EMS_TO_WRAP_IN = 3;
static const double EMS_A_LINE = 42; /* of a narrow page in \footnotesize, less the gaps */

typedef struct {
    size_t whole, decimals; /* most digits on either side of the point */
    size_t characters;      /* of the widest entry or line of the title */
    size_t interval;        /* characters of the widest interval; 0 if there is none */
} column_size;

static size_t with_group_gaps(const char *number) {
    return strlen(number) + strcspn(number, ".") / 5;
}

static column_size measure_column(const table *self, size_t column) {
    column_size size = {.whole = 1};
    g_auto(GStrv) lines = g_strsplit(self->columns[column].title, "\n", -1);
    for (char **line = lines; *line; line++)
        size.characters = MAX(size.characters, (size_t)g_utf8_strlen(*line, -1));
    for (size_t row = 0; row < table_rows(self); row++) {
        const table_entry *entry = &table_row(self, row)[column];
        size_t whole = strcspn(entry->text, ".");
        size.whole = MAX(size.whole, whole);
        if (entry->text[whole])
            size.decimals = MAX(size.decimals, strlen(entry->text) - whole - 1);
        if (*entry->low)
            size.interval =
                MAX(size.interval, MAX(with_group_gaps(entry->low) + strlen(entry->high) + 2, 8));
        size.characters = MAX(size.characters, (size_t)g_utf8_strlen(entry->text, -1));
    }
    if (self->columns[column].kind >= COLUMN_NUMBER)
        size.characters = MAX(size.characters, size.whole + size.whole / 5 + 1 + size.decimals);
    return size;
}

/* Returns the number of LaTeX columns. */
static size_t append_preamble(GString *out, const table *self, const column_size *sizes) {
    size_t columns = 0;
    double ems = 0, others = 0; /* of all columns, and of those that cannot wrap */
    for (size_t i = 0; i < self->column_count; i++) {
        columns += sizes[i].interval ? 2 : 1;
        double own = EMS_A_CHARACTER * (double)(sizes[i].characters + sizes[i].interval);
        ems += own;
        others += self->columns[i].kind == COLUMN_LONG_TEXT ? 0 : own;
    }
    if (others + FEWEST_EMS_TO_WRAP_IN > EMS_A_LINE - (double)columns)
        g_string_append(out, "\\scriptsize\n");
    g_string_append(out, "\\begin{longtable}{@{\\extracolsep{\\fill}}");
    for (size_t i = 0; i < self->column_count; i++) {
        column_kind kind = self->columns[i].kind;
        if (kind >= COLUMN_NUMBER)
            g_string_append_printf(out, "S[table-format=%zu.%zu]%s", sizes[i].whole,
                                   sizes[i].decimals, sizes[i].interval ? "l" : "");
        else if (kind == COLUMN_LONG_TEXT && ems > EMS_A_LINE - (double)columns)
            g_string_append_printf(out,
                                   ">{\\raggedright\\arraybackslash\\hangindent=1em}"
                                   "p{\\dimexpr\\linewidth-%.1fem-%zu\\tabcolsep}",
                                   others, 2 * columns);
        else
            g_string_append_c(out, 'l');
    }
    g_string_append(out, "@{}}\n");
    return columns;
}

static void append_escaped(GString *out, const char *text) {
    g_autofree char *escaped = escape_latex(text);
    g_string_append(out, escaped);
}

static void append_title(GString *out, const char *title, char alignment) {
    g_string_append_printf(out, "{\\begin{tabular}[b]{@{}%c@{}}", alignment);
    g_auto(GStrv) lines = g_strsplit(title, "\n", -1);
    for (char **line = lines; *line; line++) {
        append_escaped(out, *line);
        g_string_append(out, line[1] ? "\\\\" : "\\end{tabular}}");
    }
}

static void append_titles(GString *out, const table *self, const column_size *sizes) {
    g_string_append(out, "\\toprule\n");
    for (size_t i = 0; i < self->column_count; i++) {
        g_string_append(out, i ? " &\n" : "");
        append_title(out, self->columns[i].title,
                     self->columns[i].kind >= COLUMN_NUMBER ? 'c' : 'l');
        if (sizes[i].interval) {
            g_string_append(out, " &\n");
            append_title(out, "95%\ninterval", 'l');
        }
    }
    g_string_append(out, " \\\\\n\\midrule\n");
}

static void append_entry(GString *out, const table_entry *entry, column_kind kind, bool interval) {
    if (kind < COLUMN_NUMBER)
        append_escaped(out, entry->text);
    else if (g_str_equal(entry->text, "Inf"))
        g_string_append(out, "{$\\infty$}");
    else
        g_string_append(out, *entry->text ? entry->text : "{--}");
    if (interval)
        g_string_append(out, " & ");
    if (*entry->low) {
        g_autofree char *low = latex_number(entry->low), *high = latex_number(entry->high);
        g_string_append_printf(out, "[%s, %s]", low, high);
    }
}

static void append_rows(GString *out, const table *self, const column_size *sizes, size_t columns) {
    for (size_t row = 0; row < table_rows(self); row++) {
        if (table_new_heading(self, row)) {
            g_string_append_printf(
                out, "%s\\multicolumn{%zu}{@{}l}{\\rlap{\\parbox[t]{\\linewidth}{\\strut\\itshape ",
                row ? "\\addlinespace\n" : "", columns);
            append_escaped(out, table_new_heading(self, row));
            g_string_append(out, "\\strut}}} \\\\*\n");
        }
        for (size_t i = 0; i < self->column_count; i++) {
            append_entry(out, &table_row(self, row)[i], self->columns[i].kind, sizes[i].interval);
            g_string_append(out, i + 1 < self->column_count ? " & " : " \\\\\n");
        }
    }
}

char *table_as_latex(const table *self, const char *label_prefix) {
    column_size *sizes = g_new0(column_size, self->column_count);
    for (size_t i = 0; i < self->column_count; i++)
        sizes[i] = measure_column(self, i);
    GString *out =
        g_string_new("% Needs the packages booktabs, longtable and siunitx.\n"
                     "\\begingroup\\footnotesize\n"
                     "\\setlength{\\tabcolsep}{3pt}\\setlength{\\LTcapwidth}{\\linewidth}\n"
                     "\\setlength{\\LTleft}{0pt}\\setlength{\\LTright}{0pt}\n"
                     "\\sisetup{group-digits=integer}\n");
    size_t columns = append_preamble(out, self, sizes);
    g_autofree char *caption = latex_caption(self->caption);
    g_string_append_printf(out, "%s\\label{tab:%s:%s}\\\\\n", caption, label_prefix, self->name);
    append_titles(out, self, sizes);
    g_string_append(out, "\\endfirsthead\n");
    append_titles(out, self, sizes);
    g_string_append(out, "\\endhead\n\\bottomrule\n\\endfoot\n");
    append_rows(out, self, sizes, columns);
    g_free(sizes);
    g_string_append(out, "\\end{longtable}\n\\endgroup\n");
    return g_string_free(out, FALSE);
}
