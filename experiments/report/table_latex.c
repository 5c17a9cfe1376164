/* A table of the text's width, ruled by booktabs and aligned by siunitx. One that fits a page is a
 * float. A longer one is a longtable that breaks only before a heading, so every page has one.
 * Sizes are estimated by counting characters. */
#include "report/escape.h"
#include "report/table.h"

#include <math.h>
#include <string.h>

static const double EMS_A_CHARACTER = 0.52, EMS_A_DIGIT = 0.46, EMS_A_GAP = 0.7;
static const double EMS_A_LINE = 46; /* of 15 cm in \footnotesize */
static const double FEWEST_EMS_TO_WRAP_IN = 9;
static const double LINES_A_PAGE = 60, LINES_A_BLOCK = 24;

typedef struct {
    size_t whole, decimals; /* most digits on either side of the point */
    size_t interval;        /* characters of the widest interval; 0 if there is none */
    int title_characters;   /* to wrap the title at */
    double ems;
} column_size;

typedef struct {
    const table *source;
    column_size *sizes;
    size_t latex_columns;
    double fixed_ems; /* of all but the long text */
    double long_ems;  /* that the long text wraps in; 0 if it need not */
    const char *font;
    bool is_too_wide;
} layout;

static void layout_clear(layout *self) {
    g_free(self->sizes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(layout, layout_clear)

/* ---- Measuring ------------------------------------------------------------------------------ */

static size_t with_group_gaps(const char *number) {
    return strlen(number) + strcspn(number, ".") / 5;
}

static int longest_word(const char *text) {
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    glong longest = 1;
    for (char **word = words; *word; word++)
        longest = MAX(longest, g_utf8_strlen(*word, -1));
    return (int)MIN(longest, 20);
}

static column_size measure_column(const table *self, size_t column) {
    column_size size = {.whole = 1};
    bool is_text = COLUMN_AT(self, column)->kind < COLUMN_NUMBER;
    size_t characters = 1;
    for (size_t row = 0; row < table_rows(self); row++) {
        const table_entry *entry = &table_row(self, row)[column];
        characters = MAX(characters, (size_t)g_utf8_strlen(entry->text, -1));
        if (is_text || entry->is_word)
            continue;
        size_t whole = strcspn(entry->text, ".");
        size.whole = MAX(size.whole, whole);
        if (entry->text[whole])
            size.decimals = MAX(size.decimals, strlen(entry->text) - whole - 1);
        if (*entry->low)
            size.interval =
                MAX(size.interval, with_group_gaps(entry->low) + with_group_gaps(entry->high) + 3);
    }
    if (!is_text)
        characters =
            MAX(characters, size.whole + size.whole / 5 + (size.interval ? 0 : size.decimals + 1)) +
            size.interval;
    size.title_characters = MAX(longest_word(COLUMN_AT(self, column)->title), (int)characters);
    size.ems = MAX((double)characters * (is_text ? EMS_A_CHARACTER : EMS_A_DIGIT),
                   longest_word(COLUMN_AT(self, column)->title) * EMS_A_CHARACTER);
    return size;
}

static layout lay_out(const table *self) {
    layout out = {self, g_new0(column_size, self->columns->len), .font = "footnotesize"};
    double long_ems = 0, line = EMS_A_LINE;
    for (guint i = 0; i < self->columns->len; i++) {
        column_size size = out.sizes[i] = measure_column(self, i);
        out.latex_columns += size.interval ? 2 : 1;
        out.fixed_ems += EMS_A_GAP * (size.interval ? 1.5 : 1);
        *(COLUMN_AT(self, i)->kind == COLUMN_LONG_TEXT ? &long_ems : &out.fixed_ems) += size.ems;
    }
    if (out.fixed_ems + MIN(long_ems, FEWEST_EMS_TO_WRAP_IN) > line) {
        out.font = "scriptsize";
        line *= 1.07;
    }
    out.is_too_wide = out.fixed_ems + MIN(long_ems, FEWEST_EMS_TO_WRAP_IN) > line;
    if (long_ems > 0 && out.fixed_ems + long_ems > line)
        out.long_ems = MAX(line - out.fixed_ems, FEWEST_EMS_TO_WRAP_IN);
    return out;
}

static double lines_of(const char *text, double ems) {
    return ceil((double)g_utf8_strlen(text, -1) * 0.48 / ems);
}

static double row_lines(const layout *self, size_t row) {
    double lines = 1;
    for (guint i = 0; self->long_ems && i < self->source->columns->len; i++)
        if (COLUMN_AT(self->source, i)->kind == COLUMN_LONG_TEXT)
            lines = MAX(lines, lines_of(table_row(self->source, row)[i].text, self->long_ems));
    return lines;
}

static bool part_fits_page(const layout *self) {
    double lines = 7 + 1.25 * lines_of(self->source->caption, 38);
    for (size_t row = 0; row < table_rows(self->source); row++) {
        const char *heading = table_new_heading(self->source, row);
        lines += row_lines(self, row) + (heading ? 0.45 + lines_of(heading, EMS_A_LINE) : 0);
    }
    return lines <= LINES_A_PAGE;
}

bool table_fits_width(const table *self) {
    g_auto(layout) laid = lay_out(self);
    return !laid.is_too_wide && (!self->next || table_fits_width(self->next));
}

bool table_fits_page(const table *self) {
    g_auto(layout) laid = lay_out(self);
    return part_fits_page(&laid) && (!self->next || table_fits_page(self->next));
}

/* ---- Writing -------------------------------------------------------------------------------- */

static void append_escaped(GString *out, const char *text) {
    g_autofree char *escaped = escape_latex(text);
    g_string_append(out, escaped);
}

static void append_specification(GString *out, const layout *self) {
    g_string_append(out, "{@{\\extracolsep{\\fill}}");
    for (guint i = 0; i < self->source->columns->len; i++) {
        column_kind kind = COLUMN_AT(self->source, i)->kind;
        const column_size *size = &self->sizes[i];
        if (size->interval) /* the value keeps beside its interval, however the columns spread */
            g_string_append_printf(out, "r@{\\extracolsep{0pt}\\ }l%s",
                                   i + 1 < self->source->columns->len
                                       ? "@{\\extracolsep{\\fill}\\hspace{2\\tabcolsep}}"
                                       : "");
        else if (kind >= COLUMN_NUMBER)
            g_string_append_printf(out, "S[table-format=%zu.%zu]", size->whole, size->decimals);
        else if (kind == COLUMN_LONG_TEXT && self->long_ems)
            g_string_append_printf(
                out, ">{\\raggedright\\arraybackslash\\hangindent=1em}p{%.2f\\linewidth}",
                self->long_ems / (self->long_ems + self->fixed_ems));
        else
            g_string_append_c(out, 'l');
    }
    g_string_append(out, "@{}}\n");
}

static void append_title(GString *out, const char *title, int characters, size_t span,
                         char alignment, bool is_first) {
    g_string_append_printf(out, "%s\\multicolumn{%zu}{%s%c}{\\begin{tabular}[b]{@{}%c@{}}",
                           is_first ? "" : " &\n", span, is_first ? "@{}" : "", alignment,
                           alignment);
    g_auto(GStrv) lines = wrap_plain(title, characters);
    for (char **line = lines; *line; line++) {
        append_escaped(out, *line);
        g_string_append(out, line[1] ? "\\\\" : "\\end{tabular}}");
    }
}

/* The titles that stand over several columns, each with a rule under it. */
static void append_groups(GString *out, const layout *self) {
    const table *source = self->source;
    g_autoptr(GString) row = g_string_new(NULL), rules = g_string_new(NULL);
    size_t start = 1, span = 0;
    int characters = 0;
    for (guint i = 0; i < source->columns->len; i++) {
        const char *group = COLUMN_AT(source, i)->group;
        span += self->sizes[i].interval ? 2 : 1;
        characters += self->sizes[i].title_characters;
        if (i + 1 < source->columns->len && COLUMN_AT(source, i + 1)->group == group)
            continue;
        append_title(row, group ? group : "", MAX(characters, 18), span, 'c', start == 1);
        if (group)
            g_string_append_printf(rules, "\\cmidrule(l){%zu-%zu}", start, start + span - 1);
        start += span;
        span = characters = 0;
    }
    if (rules->len)
        g_string_append_printf(out, "%s \\\\\n%s\n", row->str, rules->str);
}

static void append_titles(GString *out, const layout *self) {
    g_string_append(out, "\\toprule\n");
    append_groups(out, self);
    for (guint i = 0; i < self->source->columns->len; i++) {
        const table_column *column = COLUMN_AT(self->source, i);
        int characters = column->kind == COLUMN_LONG_TEXT ? 24 : self->sizes[i].title_characters;
        append_title(out, column->title, characters, self->sizes[i].interval ? 2 : 1,
                     column->kind >= COLUMN_NUMBER ? 'c' : 'l', i == 0);
    }
    g_string_append(out, " \\\\\n\\midrule\n");
}

static void append_entry(GString *out, const table_entry *entry, column_kind kind, bool interval) {
    if (entry->is_word) {
        g_string_append_printf(out, "\\multicolumn{%d}{c}{\\itshape %s}", 1 + interval,
                               entry->text);
        return;
    }
    if (kind < COLUMN_NUMBER)
        append_escaped(out, entry->text);
    else if (g_str_equal(entry->text, "Inf"))
        g_string_append(out, "{$\\infty$}");
    else if (!*entry->text)
        g_string_append(out, "{--}");
    else
        g_string_append_printf(out, interval ? "\\num{%s}" : "%s", entry->text);
    if (interval)
        g_string_append(out, " & ");
    if (*entry->low) {
        g_autofree char *low = latex_number(entry->low), *high = latex_number(entry->high);
        g_string_append_printf(out, "[%s, %s]", low, high);
    }
}

/* A label that repeats the one above it is left blank. */
static void append_row(GString *out, const layout *self, size_t row, bool opens_block) {
    const table *source = self->source;
    for (guint i = 0; i < source->columns->len; i++) {
        const table_entry *entry = &table_row(source, row)[i];
        column_kind kind = COLUMN_AT(source, i)->kind;
        g_string_append(out, i ? " & " : "");
        if (i > 0 || opens_block || kind != COLUMN_LONG_TEXT ||
            table_row(source, row - 1)->text != entry->text)
            append_entry(out, entry, kind, self->sizes[i].interval);
    }
}

/* With `may_break`, a long group of rows is cut into blocks that each repeat its heading. */
static void append_rows(GString *out, const layout *self, bool may_break) {
    const table *source = self->source;
    double lines = 0;
    for (size_t row = 0; row < table_rows(source); row++) {
        const char *heading = table_row(source, row)->heading;
        bool continues = may_break && lines >= LINES_A_BLOCK && !table_new_heading(source, row);
        bool opens_block = row == 0 || table_new_heading(source, row) || continues;
        if (row > 0)
            g_string_append(out, !opens_block && may_break ? " \\\\*\n"
                                 : opens_block && heading  ? " \\\\\n\\addlinespace\n"
                                                           : " \\\\\n");
        if (opens_block && heading) {
            g_string_append_printf(
                out, "\\multicolumn{%zu}{@{}l}{\\rlap{\\parbox[t]{\\linewidth}{\\strut\\itshape ",
                self->latex_columns);
            append_escaped(out, heading);
            g_string_append_printf(out, "%s\\strut}}} \\\\*\n", continues ? " (continued)" : "");
        }
        lines = (opens_block ? 0 : lines) + row_lines(self, row);
        append_row(out, self, row, opens_block);
    }
    g_string_append(out, " \\\\\n");
}

static void append_part(GString *out, const table *part, const char *label) {
    g_auto(layout) laid = lay_out(part);
    g_autofree char *caption = latex_caption(part->caption);
    g_autofree char *style = g_strdup_printf(
        "\\%s\\setlength{\\tabcolsep}{3pt}\\sisetup{group-digits=integer}\n", laid.font);
    if (part_fits_page(&laid)) {
        g_string_append_printf(
            out, "\\begin{table}[htbp]\n%s%s\n\\smallskip\n%s\\begin{tabular*}{\\linewidth}",
            caption, label, style);
        append_specification(out, &laid);
        append_titles(out, &laid);
        append_rows(out, &laid, false);
        g_string_append(out, "\\bottomrule\n\\end{tabular*}\n\\end{table}\n");
        return;
    }
    g_string_append_printf(
        out,
        "\\begingroup%s\\setlength{\\LTcapwidth}{\\linewidth}"
        "\\setlength{\\LTleft}{0pt}\\setlength{\\LTright}{0pt}\n\\begin{longtable}",
        style);
    append_specification(out, &laid);
    g_string_append_printf(out, "%s%s\\\\\n", caption, label);
    append_titles(out, &laid);
    g_string_append(out, "\\endfirsthead\n\\caption[]{(Continued)}\\\\\n");
    append_titles(out, &laid);
    g_string_append(out, "\\endhead\n\\bottomrule\n\\endfoot\n");
    append_rows(out, &laid, true);
    g_string_append(out, "\\end{longtable}\n\\endgroup\n");
}

char *table_as_latex(const table *self, const char *label_prefix) {
    GString *out = g_string_new("% Needs the packages booktabs, longtable and siunitx.\n");
    g_autofree char *label = g_strdup_printf("\\label{tab:%s:%s}", label_prefix, self->name);
    for (const table *part = self; part; part = part->next)
        append_part(out, part, part == self ? label : "");
    return g_string_free(out, FALSE);
}
