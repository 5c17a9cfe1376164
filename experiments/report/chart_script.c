/* A figure's script sets variables and loads its layout's script, which does all the drawing. Text
 * is wrapped here, by counting characters, and the figure's height follows from the lines. */
#include "report/chart_script.h"

#include "report/chart_axis.h"
#include "report/escape.h"
#include "report/gnuplot.h"
#include "support/names.h"

#include <math.h>
#include <string.h>

enum { LINE_CHARACTERS = 92, FOOTER_CHARACTERS = 104, ROW_CHARACTERS = 46 };
static const double LINE_CM = 0.37, CHARACTER_CM = 0.15, WIDTH_CM = 15;

/* That of each chart_layout, then those that they share. */
static const char *const scripts[] = {"curves", "map",    "bars", "stacks",
                                      "frame",  "panels", "rows", NULL};

/* What stands among curves or dots in place of a result. */
static const struct {
    const char *note, *symbol, *meaning;
} symbols[] = {{"wrong", "×", "wrong result"},
               {"failed", "!", "failed"},
               {"skipped", "ø", "skipped"},
               {"no data", "?", "no valid data"},
               {"incomplete", "¬", "a set is missing"},
               {"never", "∞", "never"}};

bool chart_is_shared_script(const char *name) {
    return g_ascii_strcasecmp(name, "style") == 0 || find_name(scripts, name) >= 0;
}

bool chart_prepare_folder(const char *folder, const char *extra_style, GError **error) {
    bool done = gnuplot_prepare(folder, extra_style, error);
    for (const char *const *name = scripts; done && *name; name++)
        done = gnuplot_add_script(folder, *name, error);
    return done;
}

/* ---- Text ----------------------------------------------------------------------------------- */

static int characters_in(const char *text) {
    g_autofree char *clean = escape_plain(text);
    return (int)g_utf8_strlen(clean, -1);
}

/* Appends a gnuplot expression for the wrapped text, and returns its number of lines. */
static int append_wrapped(GString *script, const char *text, int characters) {
    g_auto(GStrv) lines = wrap_plain(text, characters);
    for (char **line = lines; *line; line++) {
        g_autofree char *literal = escape_gnuplot(*line);
        g_string_append_printf(script, "%s%s", line > lines ? ".\"\\n\"." : "", literal);
    }
    return *text ? (int)g_strv_length(lines) : 0;
}

static int lines_in(const char *text, int characters) {
    g_auto(GStrv) lines = wrap_plain(text, characters);
    return (int)g_strv_length(lines);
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
    if (page->layout == LAYOUT_CURVES || chart_row_lines(page) > 1) {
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
    if (page->cuts_intervals)
        g_string_append(footer, "A whisker with an arrow goes on beyond the axis. ");
    g_string_append(footer, page->conditions);
    g_string_append(script, "footer = ");
    int lines = append_wrapped(script, footer->str, FOOTER_CHARACTERS);
    g_string_append_printf(script, "\nfooter_lines = %d\n", lines);
    return lines * LINE_CM;
}

static double append_series(GString *script, const chart *page) {
    static const char *const kinds[] = {"curve", "points", "line", "limit", "fill", "tint"};
    guint count = page->series->len;
    g_string_append_printf(script,
                           "array series_name[%u]; array series_kind[%u]\n"
                           "array series_colour[%u]; array series_variant[%u]\n",
                           count, count, count, count);
    int longest = 0, variant = 0;
    for (guint i = 0; i < count; i++) {
        const chart_series *series = SERIES_AT(page, i);
        variant = i > 0 && series[-1].colour == series->colour && series[-1].kind == series->kind
                      ? variant + 1
                      : 0;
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
        int own = append_wrapped(script, PANEL_AT(page, i)->label, characters);
        lines = MAX(lines, own);
        g_string_append_c(script, '\n');
    }
    g_string_append_printf(script, "title_lines = %d\n", lines);
    return lines * LINE_CM;
}

static int choose_columns(const chart *page, bool may_be_narrow) {
    int count = (int)page->panels->len, longest = 0;
    for (int i = 0; i < count; i++)
        longest = MAX(longest, characters_in(PANEL_AT(page, i)->label));
    bool narrow = may_be_narrow && longest <= 50 && (count == 3 || count > 4);
    return count <= 1 ? 1 : page->columns ? page->columns : narrow ? 3 : 2;
}

static int ordinal_of(const GArray *values, double value) {
    guint at = 0;
    while (g_array_index(values, double, at) != value)
        at++;
    return (int)at + 1;
}

/* On a map, y.low and y.high become the tile's column and row. Returns a panel's height. */
static double append_map_axes(GString *script, chart *page, const GArray *xs, const GArray *ys,
                              int *columns) {
    g_autoptr(GArray) across = append_ordinal_axis(script, 'x', &page->x, xs);
    g_autoptr(GArray) up = append_ordinal_axis(script, 'y', &page->y, ys);
    for (guint i = 0; i < page->marks->len; i++) {
        chart_mark *mark = MARK_AT(page, i);
        mark->y.low = ordinal_of(across, mark->x);
        mark->y.high = ordinal_of(up, mark->y.value);
    }
    *columns = choose_columns(page, across->len <= 4);
    return 0.48 * up->len;
}

typedef struct {
    int panel;
    const char *text;
    double x, y, place; /* of the highest point that it names, and of the text along the axis */
} tag;

static int compare_tags(const void *a, const void *b) {
    const tag *left = a, *right = b;
    return left->panel != right->panel
               ? left->panel - right->panel
               : (left->place > right->place) - (left->place < right->place);
}

static GArray *collect_tags(const chart *page, axis_range range) {
    GArray *tags = g_array_new(FALSE, FALSE, sizeof(tag));
    for (guint i = 0; i < page->marks->len; i++) {
        const chart_mark *mark = MARK_AT(page, i);
        if (SERIES_AT(page, mark->series)->kind != SERIES_POINTS || !mark->note)
            continue;
        tag *all = (tag *)tags->data;
        guint at = 0;
        while (at < tags->len && (all[at].panel != mark->panel || all[at].text != mark->note))
            at++;
        double place = log(mark->x / range.min) / log(range.max / range.min);
        if (at == tags->len)
            g_array_append_vals(tags,
                                &(tag){mark->panel, mark->note, mark->x, mark->y.value, place}, 1);
        else
            all[at].y = fmax(all[at].y, mark->y.value);
    }
    g_array_sort(tags, compare_tags);
    return tags;
}

/* Points lie too close to be labelled where they are. Their notes stand along the bottom of the
 * panel instead, at least `gap` of its width apart, each with a line to its points. */
static bool append_tags(GString *script, const chart *page, axis_range range, double gap) {
    g_autoptr(GArray) tags = collect_tags(page, range);
    tag *all = (tag *)tags->data;
    for (int pass = 0; pass < 200; pass++) {
        for (guint i = 1; i < tags->len; i++) {
            double overlap = gap - (all[i].place - all[i - 1].place);
            if (all[i].panel != all[i - 1].panel || overlap <= 0)
                continue;
            all[i - 1].place = fmax(all[i - 1].place - overlap / 2, gap / 2);
            all[i].place = fmin(all[i].place + overlap / 2, 1 - gap / 2);
        }
    }
    g_string_append_printf(script, "tags = %u\n", tags->len);
    if (tags->len)
        g_string_append_printf(script, "array tag[%u]\n", tags->len);
    for (guint i = 0; i < tags->len; i++)
        g_string_append_printf(script, "tag[%u] = \"%d %g %g %.3f %s\"\n", i + 1, all[i].panel + 1,
                               all[i].x, all[i].y, all[i].place, all[i].text);
    return tags->len > 0;
}

/* Returns a panel's height. */
static double append_curve_axes(GString *script, chart *page, const GArray *xs, const GArray *ys,
                                int columns) {
    bool lacking = false, infinite = false, noted = false,
         measured_x = page->x.scale == SCALE_COUNT;
    for (guint i = 0; i < page->marks->len; i++) {
        const chart_mark *mark = MARK_AT(page, i);
        lacking |= isnan(mark->y.value);
        infinite |= isinf(mark->y.value);
        noted |= SERIES_AT(page, mark->series)->kind == SERIES_CURVE && isfinite(mark->y.value) &&
                 mark->note;
    }
    int lines = ((int)page->panels->len + columns - 1) / columns;
    double height = lines == 3 ? 4.0 : columns == 1 ? 5.0 : 4.4;
    double character = CHARACTER_CM / ((WIDTH_CM - 1.7) / columns - 0.45);
    axis_range range =
        append_axis(script, 'x', &page->x, xs,
                    (axis_fit){measured_x, character, .above = 0.02 + noted * 4 * character});
    lacking |= append_tags(script, page, range, 1.4 * character);
    page->cuts_intervals = append_axis(script, 'y', &page->y, ys,
                                       (axis_fit){.line = 0.28 / height,
                                                  .below = lacking * 0.12,
                                                  .above = infinite * 0.1 + noted * 0.06})
                               .cuts;
    g_string_append_printf(script, "reach = %g\n", infinite ? 0.89 : 0.995);
    return height;
}

static double append_panels(GString *script, chart *page) {
    g_autoptr(GArray) xs = g_array_new(FALSE, FALSE, sizeof(estimate));
    g_autoptr(GArray) ys = g_array_new(FALSE, FALSE, sizeof(estimate));
    for (guint i = 0; i < page->marks->len; i++) {
        g_array_append_vals(xs, (estimate[]){exactly(MARK_AT(page, i)->x)}, 1);
        g_array_append_val(ys, MARK_AT(page, i)->y);
    }
    int columns = choose_columns(page, true);
    double panel = page->layout == LAYOUT_MAP ? append_map_axes(script, page, xs, ys, &columns)
                                              : append_curve_axes(script, page, xs, ys, columns);
    int lines = ((int)page->panels->len + columns - 1) / columns;
    double titles = append_titles(script, page, 78 / columns);
    g_string_append_printf(script, "columns = %d\nload \"%s.gp\"\n", columns,
                           scripts[page->layout]);
    return lines * (panel + 0.85 + titles) + 0.5;
}

/* A row that wraps takes more room; row_place is its middle, in lines from the top. */
static double append_row_labels(GString *script, const chart *page, int characters) {
    guint count = page->rows->len;
    g_string_append_printf(script, "array row_name[%u]; array row_heads[%u]; array row_place[%u]\n",
                           count, count, count);
    double place = 0, least = chart_row_lines(page);
    for (guint i = 0; i < count; i++) {
        const chart_row *row = ROW_AT(page, i);
        g_string_append_printf(script, "r = %u; row_name[r] = ", i + 1);
        int lines = append_wrapped(script, row->label, row->heading ? 80 : characters);
        double room = MAX(0.15 + 0.85 * lines, row->heading ? 1 : least);
        place += row->heading && i > 0 ? 0.4 : 0;
        g_string_append_printf(script, "; row_heads[r] = %d; row_place[r] = %.3f\n", row->heading,
                               place + room / 2);
        place += room;
    }
    g_string_append_printf(script, "row_lines = %.3f; row_characters = %d; row_room = %g\n", place,
                           characters, least);
    return 0.42 * place;
}

/* A column keeps room on its right for the longest note, and for half of the last tic's label. */
static void append_column(GString *script, chart *page, int panel, double width) {
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(estimate));
    int note = 2;
    for (guint i = 0; i < page->marks->len; i++) {
        const chart_mark *mark = MARK_AT(page, i);
        if (mark->panel != panel)
            continue;
        if (page->layout != LAYOUT_STACKS)
            g_array_append_val(values, mark->y);
        if (mark->note && !isnan(mark->y.value))
            note = MAX(note, characters_in(mark->note));
    }
    double room = MIN((0.9 * CHARACTER_CM * note + 0.1) / width, 0.6);
    chart_axis axis = *PANEL_AT(page, panel);
    axis.label = NULL;
    page->cuts_intervals |=
        append_axis(script, 'x', &axis, values,
                    (axis_fit){.character = CHARACTER_CM / width, .above = room})
            .cuts;
    g_string_append(script, "x_label = ");
    append_wrapped(script, PANEL_AT(page, panel)->label, (int)(width / CHARACTER_CM));
    g_string_append_printf(script, "\nreach = %.3f\ncall \"%s.gp\" %d\n", 1 - room,
                           scripts[page->layout], panel + 1);
}

static double append_rows(GString *script, chart *page) {
    int characters = 1, columns = (int)page->panels->len, title_lines = 1;
    for (guint i = 0; i < page->rows->len; i++)
        if (!ROW_AT(page, i)->heading)
            characters = MAX(characters, characters_in(ROW_AT(page, i)->label));
    g_assert(columns > 0);
    characters = MIN(characters, ROW_CHARACTERS - 5 * (columns - 1));
    double width = (WIDTH_CM - CHARACTER_CM * characters) / columns - 0.4;
    for (int i = 0; i < columns; i++)
        title_lines =
            MAX(title_lines, lines_in(PANEL_AT(page, i)->label, (int)(width / CHARACTER_CM)));
    double height = append_row_labels(script, page, characters);
    g_string_append_printf(script,
                           "columns = %d; title_lines = %d; stacked = %d\nload \"frame.gp\"\n",
                           columns, title_lines, page->layout == LAYOUT_STACKS);
    for (int i = 0; i < columns; i++)
        append_column(script, page, i, width);
    return height + 0.9 + title_lines * LINE_CM;
}

char *chart_script(chart *page, double *height) {
    GString *script = g_string_new(NULL);
    *height = 0.5 + append_series(script, page);
    g_autoptr(GString) body = g_string_new(NULL);
    *height += chart_has_rows(page) ? append_rows(body, page) : append_panels(body, page);
    *height += append_footer(script, page);
    g_string_append_printf(script, "%sunset multiplot\n", body->str);
    return g_string_free(script, FALSE);
}
