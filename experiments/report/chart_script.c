/* A figure's script sets variables and loads its layout's script, which does all the drawing. Text
 * is wrapped here, by counting characters, and the figure's height follows from the lines. */
#include "report/chart_script.h"

#include "report/chart_axis.h"
#include "report/escape.h"
#include "report/gnuplot.h"

#include <math.h>
#include <string.h>

enum { LINE_CHARACTERS = 92, FOOTER_CHARACTERS = 108, ROW_CHARACTERS = 46 };
static const double LINE_CM = 0.37;

static const char *const layout_scripts[] = {"curves", "map", "bars", "stacks"};

/* What stands in a panel of curves in place of a result. */
static const struct {
    const char *note, *symbol, *meaning;
} symbols[] = {{"wrong", "×", "wrong result"},
               {"failed", "!", "failed"},
               {"skipped", "ø", "skipped"},
               {"no data", "?", "no valid data"},
               {"never", "∞", "never"}};

bool chart_prepare_folder(const char *folder, const char *extra_style, GError **error) {
    static const char *const shared[] = {"frame", "panels", "rows"};
    bool done = gnuplot_prepare(folder, extra_style, error);
    for (size_t i = 0; done && i < G_N_ELEMENTS(shared); i++)
        done = gnuplot_add_script(folder, shared[i], error);
    for (size_t i = 0; done && i < G_N_ELEMENTS(layout_scripts); i++)
        done = gnuplot_add_script(folder, layout_scripts[i], error);
    return done;
}

/* ---- Text ----------------------------------------------------------------------------------- */

static int characters_in(const char *text) {
    g_autofree char *clean = escape_plain(text);
    return (int)g_utf8_strlen(clean, -1);
}

/* Where a line that starts at `text` ends: at a space; in a label, after a comma if near. */
static const char *line_end(const char *text, int characters) {
    if (g_utf8_strlen(text, -1) <= characters)
        return text + strlen(text);
    const char *limit = g_utf8_offset_to_pointer(text, characters);
    const char *comma = g_strrstr_len(text, limit - text + 1, ", ");
    const char *space = g_strrstr_len(text, limit - text + 1, " ");
    if (characters < LINE_CHARACTERS && comma && comma > text + (limit - text) / 2)
        return comma + 1;
    return space && space > text ? space : limit;
}

/* Appends a gnuplot expression for the wrapped text, and returns its number of lines. */
static int append_wrapped(GString *script, const char *text, int characters) {
    g_autofree char *clean = escape_plain(text);
    int lines = 0;
    for (const char *at = clean; *at || lines == 0; lines++) {
        const char *end = line_end(at, characters);
        g_autofree char *line = g_strndup(at, end - at);
        g_autofree char *literal = escape_gnuplot(line);
        g_string_append_printf(script, "%s%s", lines ? ".\"\\n\"." : "", literal);
        at = end + (*end == ' ');
    }
    return *clean ? lines : 0;
}

static bool has_note(const chart *page, const char *note) {
    for (guint i = 0; i < page->marks->len; i++)
        if (g_strcmp0(MARK_AT(page, i)->note, note) == 0)
            return true;
    return false;
}

/* ---- The script's parts; each returns the centimetres of height that it takes ---------------- */

static double append_footer(GString *script, const chart *page) {
    g_autoptr(GString) footer = g_string_new(NULL);
    if (page->layout == LAYOUT_CURVES) {
        g_string_append(script, "symbol(note) = ");
        for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++) {
            if (!has_note(page, symbols[i].note))
                continue;
            g_string_append_printf(script, "note eq \"%s\" ? \"%s\" : ", symbols[i].note,
                                   symbols[i].symbol);
            g_string_append_printf(footer, "%s %s.  ", symbols[i].symbol, symbols[i].meaning);
        }
        g_string_append(script, "\"\"\n");
    }
    g_string_append(footer, page->conditions);
    g_string_append(script, "footer = ");
    int lines = append_wrapped(script, footer->str, FOOTER_CHARACTERS);
    g_string_append_printf(script, "\nfooter_lines = %d\n", lines);
    return lines * LINE_CM;
}

static double append_series(GString *script, const chart *page) {
    static const char *const kinds[] = {"curve", "points", "line", "fill", "tint"};
    guint count = page->series->len;
    g_string_append_printf(script,
                           "array series_name[%u]; array series_kind[%u]\n"
                           "array series_colour[%u]; array series_variant[%u]\n",
                           count, count, count, count);
    int longest = 0, variant = 0;
    for (guint i = 0; i < count; i++) {
        const chart_series *series = SERIES_AT(page, i);
        variant = i > 0 && series[-1].colour == series->colour ? variant + 1 : 0;
        longest = MAX(longest, characters_in(series->label));
        g_autofree char *label = escape_gnuplot(series->label);
        g_string_append_printf(script,
                               "s = %u; series_name[s] = %s; series_kind[s] = \"%s\"; "
                               "series_colour[s] = %d; series_variant[s] = %d\n",
                               i + 1, label, kinds[series->kind], series->colour + 1, variant);
    }
    int columns = CLAMP((LINE_CHARACTERS + 8) / (longest + 8), 1, (int)MAX(count, 1));
    int lines = ((int)count + columns - 1) / columns;
    g_string_append_printf(script, "key_lines = %d; key_characters = %d\n", lines, longest);
    return lines * LINE_CM;
}

static double append_titles(GString *script, const chart *page, int characters) {
    int lines = 0;
    g_string_append_printf(script, "array panel_title[%u]\n", page->panels->len);
    for (guint i = 0; i < page->panels->len; i++) {
        g_string_append_printf(script, "panel_title[%u] = ", i + 1);
        int own = append_wrapped(script, PANEL_AT(page, i)->title, characters);
        lines = MAX(lines, own);
        g_string_append_c(script, '\n');
    }
    g_string_append_printf(script, "title_lines = %d\n", lines);
    return lines * LINE_CM;
}

static int choose_columns(const chart *page, bool may_be_narrow) {
    int count = (int)page->panels->len, longest = 0;
    for (int i = 0; i < count; i++)
        longest = MAX(longest, characters_in(PANEL_AT(page, i)->title));
    bool narrow = may_be_narrow && longest <= 50 && (count == 3 || count > 4);
    return count <= 1 ? 1 : page->columns ? page->columns : narrow ? 3 : 2;
}

static int ordinal_of(const GArray *values, double value) {
    guint at = 0;
    while (g_array_index(values, double, at) != value)
        at++;
    return (int)at + 1;
}

/* On a map, y.low and y.high become the tile's column and row. */
static double append_map_axes(GString *script, chart *page, GArray *xs, GArray *ys) {
    append_ordinal_axis(script, 'x', &page->x, xs);
    append_ordinal_axis(script, 'y', &page->y, ys);
    for (guint i = 0; i < page->marks->len; i++) {
        chart_mark *mark = MARK_AT(page, i);
        mark->y.low = ordinal_of(xs, mark->x);
        mark->y.high = ordinal_of(ys, mark->y.value);
    }
    return 0.48 * ys->len;
}

static double append_panels(GString *script, chart *page) {
    g_autoptr(GArray) xs = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) ys = g_array_new(FALSE, FALSE, sizeof(double));
    bool lacking = false, infinite = false, measured_x = true;
    for (guint i = 0; i < page->marks->len; i++) {
        const chart_mark *mark = MARK_AT(page, i);
        g_array_append_val(xs, mark->x);
        g_array_append_vals(ys, (double[]){mark->y.value, mark->y.low, mark->y.high}, 3);
        lacking |= isnan(mark->y.value);
        infinite |= isinf(mark->y.value) || isinf(mark->y.high);
        measured_x &= SERIES_AT(page, mark->series)->kind == SERIES_CURVE;
    }
    bool is_map = page->layout == LAYOUT_MAP;
    double panel = is_map ? append_map_axes(script, page, xs, ys) : 0;
    int columns = choose_columns(page, !is_map || xs->len <= 4);
    int lines = ((int)page->panels->len + columns - 1) / columns;
    if (!is_map) {
        panel = columns == 1 ? 5.5 : lines == 3 ? 3.7 : 4.3;
        append_axis(script, 'x', &page->x, xs,
                    (axis_fit){.tics_at_values = measured_x, .character = 0.0135 * columns});
        append_axis(script, 'y', &page->y, ys,
                    (axis_fit){.below = lacking * 0.1, .above = infinite * 0.14});
    }
    g_string_append_printf(script, "columns = %d\n", columns);
    return lines * (panel + 0.85 + append_titles(script, page, 80 / columns)) + 0.5;
}

/* A row that wraps takes more room; row_place is its middle, in lines from the top. */
static double append_row_labels(GString *script, const chart *page, int characters) {
    guint count = page->rows->len;
    g_string_append_printf(script, "array row_name[%u]; array row_heads[%u]; array row_place[%u]\n",
                           count, count, count);
    double place = 0;
    for (guint i = 0; i < count; i++) {
        const chart_row *row = ROW_AT(page, i);
        g_string_append_printf(script, "r = %u; row_name[r] = ", i + 1);
        int lines = append_wrapped(script, row->label, row->heading ? 80 : characters);
        double room = 0.15 + 0.85 * MAX(lines, 1);
        place += row->heading && i > 0 ? 0.4 : 0;
        g_string_append_printf(script, "; row_heads[r] = %d; row_place[r] = %.3f\n", row->heading,
                               place + room / 2);
        place += room;
    }
    g_string_append_printf(script, "row_lines = %.3f; row_characters = %d\n", place, characters);
    return 0.42 * place;
}

static double append_rows(GString *script, const chart *page) {
    int characters = 1;
    for (guint i = 0; i < page->rows->len; i++)
        if (!ROW_AT(page, i)->heading)
            characters = MAX(characters, characters_in(ROW_AT(page, i)->label));
    guint columns = page->panels->len;
    g_assert(columns > 0);
    characters = MIN(characters, ROW_CHARACTERS - 5 * ((int)columns - 1));
    int note = 1;
    for (guint i = 0; i < page->marks->len; i++)
        if (MARK_AT(page, i)->note && !isnan(MARK_AT(page, i)->y.value))
            note = MAX(note, characters_in(MARK_AT(page, i)->note));
    g_string_append_printf(script, "note_characters = %d\n", note);
    g_string_append_printf(script, "array panel_max[%u]; array panel_limit[%u]\n", columns,
                           columns);
    for (guint panel = 0; panel < columns; panel++) {
        double max = MAX(PANEL_AT(page, panel)->limit, 1e-9);
        for (guint i = 0; i < page->marks->len; i++) {
            estimate y = MARK_AT(page, i)->y;
            /* One wild interval must not shrink every bar; it runs off the edge instead. */
            if (MARK_AT(page, i)->panel == (int)panel)
                max =
                    fmax(max, page->layout == LAYOUT_STACKS
                                  ? 0
                                  : fmax(y.value, y.high > 1.5 * y.value ? 1.5 * y.value : y.high));
        }
        g_string_append_printf(script, "p = %u; panel_max[p] = %.4e; panel_limit[p] = %g\n",
                               panel + 1, max, PANEL_AT(page, panel)->limit);
    }
    return append_row_labels(script, page, characters) + 0.9 +
           append_titles(script, page, (LINE_CHARACTERS - characters) / (int)columns - 1);
}

char *chart_script(chart *page, double *height) {
    GString *script = g_string_new(NULL);
    *height = 0.5 + append_series(script, page);
    *height += append_footer(script, page);
    *height += chart_has_rows(page) ? append_rows(script, page) : append_panels(script, page);
    g_string_append_printf(script, "load \"%s.gp\"\n", layout_scripts[page->layout]);
    return g_string_free(script, FALSE);
}
