#include "inputs/cells.h"

#include "support/names.h"
#include "support/numbers.h"

#include <math.h>
#include <string.h>

enum { GROUP_DIGITS = 3, GROUPED_BYTES = 400 }; /* room for the largest double, written out */

bool parse_decimal_mark(const char *name, char *mark, GError **error) {
    static const char *const names[] = {"point", "comma", NULL};
    int index;
    *mark = MARK_NOT_STATED;
    if (!name)
        return true;
    if (!parse_name(names, "decimal mark", name, &index, error))
        return false;
    *mark = index == 0 ? '.' : ',';
    return true;
}

static size_t count_digits(const char *text) {
    size_t count = 0;
    while (g_ascii_isdigit(text[count]))
        count++;
    return count;
}

/* The end of the first group of digits, if thousands could be set off after it; else NULL. */
static const char *after_leading_group(const char *text) {
    text += *text == '-' || *text == '+';
    size_t digits = count_digits(text);
    return *text != '0' && digits >= 1 && digits <= GROUP_DIGITS ? text + digits : NULL;
}

static bool parse_with_mark(const char *text, char mark, double *value) {
    char plain[GROUPED_BYTES], other = mark == '.' ? ',' : '.';
    if (g_strlcpy(plain, text, sizeof plain) >= sizeof plain)
        return mark == '.' && parse_double(text, value);
    char *at = (char *)after_leading_group(plain);
    for (;
         at && (*at == other || *at == ' ' || *at == '\'') && count_digits(at + 1) == GROUP_DIGITS;
         at += GROUP_DIGITS)
        memmove(at, at + 1, strlen(at));
    return !strchr(plain, other) && parse_double(g_strdelimit(plain, ",", '.'), value);
}

static cell_kind parse_with_either_mark(char *text, double *value) {
    char *mark = text;
    while (*mark && *mark != '.' && *mark != ',')
        mark++;
    bool comma = *mark == ',' && g_ascii_isdigit(mark[1]);
    if (comma)
        *mark = '.';
    bool number = parse_double(text, value);
    if (comma)
        *mark = ',';
    if (!number || !*mark)
        return number ? CELL_PLAIN : CELL_TEXT;
    if (strlen(mark + 1) == GROUP_DIGITS && count_digits(mark + 1) == GROUP_DIGITS &&
        after_leading_group(text) == mark)
        return comma ? CELL_COMMA_OR_THOUSANDS : CELL_POINT_OR_THOUSANDS;
    return comma ? CELL_COMMA : CELL_POINT;
}

static cell_kind parse_number(char *text, char mark, double *value) {
    if (mark == MARK_NOT_STATED)
        return parse_with_either_mark(text, value);
    return parse_with_mark(text, mark, value) ? CELL_PLAIN : CELL_TEXT;
}

/* Typeset numbers have a true minus sign, and spaces that do not break. */
static cell_kind parse_typeset(const char *text, char mark, double *value) {
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, "\u2212", "-", 0);
    g_string_replace(plain, "\u00a0", " ", 0);
    g_string_replace(plain, "\u202f", " ", 0);
    return parse_number(g_strstrip(plain->str), mark, value);
}

cell_kind read_cell(char *text, char mark, double *value) {
    static const char *const missing[] = {"NA",   "N/A",  "n/a",     "#N/A", "<NA>", "null",
                                          "NULL", "None", "missing", "?",    NULL};
    cell_kind kind = parse_number(text, mark, value);
    if (kind == CELL_TEXT && !g_str_is_ascii(text) && strlen(text) < GROUPED_BYTES)
        kind = parse_typeset(text, mark, value);
    if (kind != CELL_TEXT)
        return kind;
    *value = NAN;
    return !*text ? CELL_EMPTY : g_strv_contains(missing, text) ? CELL_MISSING : CELL_TEXT;
}

bool mark_is_in_doubt(cell_kind kind, const bool *seen, char separator) {
    if (kind == CELL_COMMA_OR_THOUSANDS) /* semicolons are there because the comma is taken */
        return seen[CELL_POINT] || (!seen[CELL_COMMA] && separator != ';');
    if (kind != CELL_POINT_OR_THOUSANDS)
        return false;
    if (seen[CELL_POINT])
        return seen[CELL_COMMA];
    /* Spreadsheets that group thousands by points never split cells by commas or spaces. */
    return seen[CELL_COMMA] || seen[CELL_COMMA_OR_THOUSANDS] ||
           (separator != ',' && separator != ' ');
}
