/* Every escape cleans the text first and then writes it a character at a time. */
#include "report/escape.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum { LONGEST_LABEL = 80 };

/* Appends a character; `before` is the one that precedes it, or 0. */
typedef void character_writer(GString *out, gunichar character, gunichar before);

static char *rewrite(const char *text, character_writer *write) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *out = g_string_new(NULL);
    gunichar before = 0;
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (g_unichar_iscntrl(character))
            character = ' ';
        else if (character == 0xFFFE || character == 0xFFFF) /* XML forbids these two */
            character = 0xFFFD;
        write(out, character, before);
        before = character;
    }
    return g_string_free(out, FALSE);
}

static bool is_one_of(gunichar character, const char *set) {
    return character > 0 && character < 128 && strchr(set, (int)character);
}

static void write_plain(GString *out, gunichar character, gunichar before G_GNUC_UNUSED) {
    g_string_append_unichar(out, character);
}

char *escape_plain(const char *text) {
    return rewrite(text, write_plain);
}

static const char *line_end(const char *text, int characters) {
    if (g_utf8_strlen(text, -1) <= characters)
        return text + strlen(text);
    const char *limit = g_utf8_offset_to_pointer(text, characters);
    const char *comma = g_strrstr_len(text, limit - text + 2, ", ");
    const char *space = g_strrstr_len(text, limit - text + 1, " ");
    if (characters <= LONGEST_LABEL && comma && comma > text + (limit - text) / 2)
        return comma + 1;
    return space && space > text ? space : limit;
}

char **wrap_plain(const char *text, int characters) {
    g_autofree char *clean = escape_plain(text);
    GPtrArray *lines = g_ptr_array_new();
    for (const char *at = clean; *at || lines->len == 0;) {
        const char *end = line_end(at, MAX(characters, 1));
        g_ptr_array_add(lines, g_strndup(at, end - at));
        at = end + (*end == ' ');
    }
    g_ptr_array_add(lines, NULL);
    return (char **)g_ptr_array_free(lines, FALSE);
}

/* gnuplot copies "&#x" into SVG unescaped; an invisible word joiner breaks the sequence. */
static void write_gnuplot(GString *out, gunichar character, gunichar before) {
    if (before == '&' && character == '#')
        g_string_append_unichar(out, 0x2060);
    g_string_append_unichar(out, character);
}

/* Only three characters are active in double quotes. An octal escape swallows digits that follow
 * it, so a text that needs one gets one for every byte. */
char *escape_gnuplot(const char *text) {
    g_autofree char *clean = rewrite(text, write_gnuplot);
    if (!strpbrk(clean, "\"\\`"))
        return g_strconcat("\"", clean, "\"", NULL);
    GString *out = g_string_new("\"");
    for (const char *at = clean; *at; at++)
        g_string_append_printf(out, "\\%03o", (unsigned char)*at);
    g_string_append_c(out, '"');
    return g_string_free(out, FALSE);
}

char *escape_gnuplot_tic(const char *text) {
    g_autoptr(GString) format = g_string_new(text);
    g_string_replace(format, "%", "%%", 0);
    return escape_gnuplot(format->str);
}

static const char *latex_command(gunichar character) {
    switch (character) {
    case '\\': return "\\textbackslash{}";
    case '^': return "\\textasciicircum{}";
    case '~': return "\\textasciitilde{}";
    case '"': return "\\textquotedbl{}";
    case '\'': return "\\textquotesingle{}";
    case '`': return "\\textasciigrave{}";
    case '<': return "\\textless{}";
    case '>': return "\\textgreater{}";
    case '|': return "\\textbar{}";
    case L'⁰': return "\\textsuperscript{0}";
    case L'¹': return "\\textsuperscript{1}";
    case L'²': return "\\textsuperscript{2}";
    case L'³': return "\\textsuperscript{3}";
    case L'\u00a0': return "~";
    default: return NULL;
    }
}

static void write_latex(GString *out, gunichar character, gunichar before) {
    char bytes[8] = {0};
    g_unichar_to_utf8(character, bytes);
    if (latex_command(character))
        g_string_append(out, latex_command(character));
    else if (is_one_of(character, "_%&#${}"))
        g_string_append_printf(out, "\\%s", bytes);
    else if (is_one_of(character, "[]*") || (is_one_of(character, "-,") && before == character))
        /* Bare, these would be an argument of the command before, or half of a ligature. */
        g_string_append_printf(out, "{}{%s}", bytes);
    else if (character >= L'⁴' && character <= L'⁹')
        g_string_append_printf(out, "\\textsuperscript{%u}", character - L'⁰');
    else if (character <= 0xFF)
        g_string_append(out, bytes);
    else /* pdflatex stops at a character that no package has declared. */
        g_string_append_printf(out,
                               "{\\ifnum0\\ifdefined\\Umathcode1\\fi"
                               "\\ifcsname u8:\\detokenize{%s}\\endcsname1\\fi>0 %s"
                               "\\else[U+%04X]\\fi}",
                               bytes, bytes, character);
}

char *escape_latex(const char *text) {
    return rewrite(text, write_latex);
}

char *latex_number(const char *number) {
    return g_str_equal(number, "Inf") ? g_strdup("\\ensuremath{\\infty}")
                                      : g_strdup_printf("\\num{%s}", number);
}

char *latex_caption(const char *text) {
    g_autofree char *escaped = escape_latex(text);
    g_autoptr(GString) sentences = g_string_new(escaped);
    for (const char *after = " ,.;"; *after; after++) { /* a possessive takes a curly apostrophe */
        char straight[32];
        g_snprintf(straight, sizeof straight, "\\textquotesingle{}s%c", *after);
        g_string_replace(sentences, straight, (char[]){'\'', 's', *after, 0}, 0);
    }
    const char *whole = sentences->str;
    const char *stop = strstr(whole, ". ");
    int length = (int)(stop ? (size_t)(stop - whole) : strlen(whole));
    return g_strdup_printf("\\caption[{%.*s}]{%s}", length, whole, whole);
}

/* GitHub adds mathematics ($), mentions (@) and references (#) to Markdown's own punctuation. */
static void write_markdown(GString *out, gunichar character, gunichar before) {
    if (is_one_of(character, "\\`*_[]<>|&#$~@") || (!before && is_one_of(character, "+-=")))
        g_string_append_c(out, '\\');
    g_string_append_unichar(out, character);
}

char *escape_markdown(const char *text) {
    return rewrite(text, write_markdown);
}

char *escape_html(const char *text) {
    g_autofree char *clean = escape_plain(text);
    return g_markup_escape_text(clean, -1);
}
