/* A page is itself a chart, which holds some of the panels or rows and only the series that they
 * use. Its data file has a line for each mark. */
#include "report/chart_page.h"

#include "report/chart_script.h"
#include "report/escape.h"
#include "support/csv_field.h"
#include "support/numbers.h"

enum { PANELS_A_PAGE = 6, ROWS_A_PAGE = 40 };

/* ---- Cutting -------------------------------------------------------------------------------- */

static int place_of(const chart *whole, const chart_mark *mark) {
    return chart_has_rows(whole) ? (int)mark->x : mark->panel;
}

/* A page of rows ends before a heading, unless one group alone is too long. */
static int page_end(const chart *whole, int first) {
    if (!chart_has_rows(whole))
        return MIN(first + PANELS_A_PAGE, (int)whole->panels->len);
    int most = MAX((int)(ROWS_A_PAGE / chart_row_lines(whole)), 2);
    if (first + most >= (int)whole->rows->len)
        return (int)whole->rows->len;
    for (int end = first + most; end > first + 1; end--)
        if (ROW_AT(whole, end)->heading)
            return end;
    return first + most;
}

static void copy_rows(chart *page, const chart *whole, int first, int end) {
    int heading = first;
    while (heading > 0 && !ROW_AT(whole, heading)->heading)
        heading--;
    if (heading < first && ROW_AT(whole, heading)->heading)
        g_array_append_vals(page->rows, ROW_AT(whole, heading), 1);
    g_array_append_vals(page->rows, ROW_AT(whole, first), end - first);
    g_array_append_vals(page->panels, whole->panels->data, whole->panels->len);
}

static int copy_series(chart *page, const chart_series *series) {
    return chart_add_series(page, series->label, series->colour, series->kind);
}

static int compare_series(const void *a, const void *b) {
    const chart_series *left = a, *right = b;
    return left->colour != right->colour ? left->colour - right->colour
                                         : (int)left->kind - (int)right->kind;
}

/* The page borrows the chart's texts. Its series are ordered by colour. */
static chart *cut(const chart *whole, int first, int end) {
    chart *page = chart_new(whole->name, whole->layout);
    page->x = whole->x;
    page->y = whole->y;
    page->columns = whole->columns;
    page->conditions = whole->conditions;
    if (chart_has_rows(whole))
        copy_rows(page, whole, first, end);
    else
        g_array_append_vals(page->panels, PANEL_AT(whole, first), end - first);
    for (guint i = 0; i < whole->marks->len; i++) {
        chart_mark mark = *MARK_AT(whole, i);
        if (place_of(whole, &mark) < first || place_of(whole, &mark) >= end)
            continue;
        if (chart_has_rows(whole))
            mark.x += (int)page->rows->len - end;
        else
            mark.panel -= first;
        copy_series(page, SERIES_AT(whole, mark.series));
        chart_add_mark(page, mark);
    }
    g_array_sort(page->series, compare_series);
    for (guint i = 0; i < page->marks->len; i++)
        MARK_AT(page, i)->series = copy_series(page, SERIES_AT(whole, MARK_AT(page, i)->series));
    return page;
}

/* ---- The data ------------------------------------------------------------------------------- */

static void append_name(GString *data, const char *text) {
    g_autofree char *line = escape_plain(text ? text : "");
    g_string_append_c(data, ',');
    append_csv_text(data, line);
}

/* The scripts read only the columns before the users' text. */
static char *page_data(const chart *page) {
    GString *data = g_string_new("panel,series,x,y,");
    g_string_append(data, page->layout == LAYOUT_MAP ? "column,row" : "low,high");
    g_string_append(data, ",note,panel_name,series_name");
    g_string_append(data, chart_has_rows(page) ? ",group_name,row_name\n" : "\n");
    for (guint i = 0; i < page->marks->len; i++) {
        const chart_mark *mark = MARK_AT(page, i);
        g_string_append_printf(data, "%d,%d", mark->panel + 1, mark->series + 1);
        double numbers[] = {mark->x + chart_has_rows(page), mark->y.value, mark->y.low,
                            mark->y.high};
        for (size_t n = 0; n < G_N_ELEMENTS(numbers); n++) {
            g_string_append_c(data, ',');
            append_number(data, numbers[n]);
        }
        g_string_append_printf(data, ",%s", mark->note && *mark->note ? mark->note : "none");
        append_name(data, PANEL_AT(page, mark->panel)->label);
        append_name(data, SERIES_AT(page, mark->series)->label);
        if (chart_has_rows(page)) {
            int heading = (int)mark->x;
            while (heading >= 0 && !ROW_AT(page, heading)->heading)
                heading--;
            append_name(data, heading >= 0 ? ROW_AT(page, heading)->label : NULL);
            append_name(data, ROW_AT(page, (int)mark->x)->label);
        }
        g_string_append_c(data, '\n');
    }
    return g_string_free(data, FALSE);
}

char *chart_page_name(const char *chart_name, int number) {
    return number > 1 ? g_strdup_printf("%s-%d", chart_name, number) : g_strdup(chart_name);
}

static chart_page *make_page(const chart *whole, int first, int end, int number) {
    g_autoptr(chart) part = cut(whole, first, end);
    chart_page *page = g_new(chart_page, 1);
    page->commands = chart_script(part, &page->height);
    page->data = page_data(part);
    page->chart_name = whole->name;
    page->name = chart_page_name(whole->name, number);
    page->caption = g_strdup_printf("%s%s", number > 1 ? "(Continued) " : "", whole->caption->str);
    return page;
}

bool chart_add_pages(const chart *whole, int most, GPtrArray *pages) {
    int total = (int)(chart_has_rows(whole) ? whole->rows->len : whole->panels->len);
    int first = 0;
    for (int number = 1; number <= most && first < total; number++) {
        int end = page_end(whole, first);
        g_ptr_array_add(pages, make_page(whole, first, end, number));
        first = end;
    }
    return first == total;
}

void chart_page_free(void *page) {
    chart_page *self = page;
    g_free(self->name);
    g_free(self->caption);
    g_free(self->commands);
    g_free(self->data);
    g_free(self);
}
