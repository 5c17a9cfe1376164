/* Plans a report from its descriptions, writes it as two drafts, and commits them together. */
#include "report/report.h"

#include "report/chart_script.h"
#include "report/documents.h"
#include "report/draft.h"
#include "report/figures.h"
#include "report/files.h"
#include "report/gnuplot.h"
#include "report/macros.h"
#include "report/tables.h"
#include "support/installation.h"
#include "support/parallel.h"

#include <stdio.h>

enum { MOST_PAGES = 8 };

static bool read_views(GPtrArray *views, const study *from, const report_options *options,
                       GError **error) {
    g_autofree char *built_in = installed_file("plots/scripts/figures.yaml", error);
    bool read = built_in && views_read(views, built_in, false, from, error);
    for (guint i = 0; read && i < options->descriptions->len; i++)
        read = views_read(views, g_ptr_array_index(options->descriptions, i), true, from, error);
    return read;
}

static bool is_described(const GPtrArray *views, const char *name, bool is_table) {
    for (guint i = 0; i < views->len; i++) {
        const view *described = VIEW_AT(views, i);
        if (described->is_table == is_table && g_str_equal(described->name, name))
            return true;
    }
    return false;
}

static void add_figure(report_contents *report, const chart *figure, draft *plots) {
    static const char *const extensions[] = {"gp", "csv", "pdf", "svg", "tex"};
    for (int number = 1; number <= MOST_PAGES; number++) {
        g_autofree char *page = chart_page_name(figure->name, number);
        for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++)
            g_ptr_array_add(plots->stale, g_strdup_printf("%s.%s", page, extensions[i]));
    }
    if (!chart_has_results(figure))
        g_ptr_array_add(report->omissions,
                        g_strdup_printf("No figure %s: it needs %s.", figure->name, figure->needs));
    else if (!chart_add_pages(figure, MOST_PAGES, report->pages))
        g_ptr_array_add(report->omissions,
                        g_strdup_printf("The figure %s stops after %d pages: choose cells with "
                                        "--only to see the rest.",
                                        figure->name, MOST_PAGES));
}

/* A description replaces a figure of its name, whatever made that. */
static void plan_figures(report_contents *report, const GPtrArray *views, draft *plots) {
    static figure_maker *const makers[] = {add_winner_figure, add_phase_figures, add_jit_figures,
                                           add_roofline_figure};
    g_autoptr(GPtrArray) charts = g_ptr_array_new_with_free_func((GDestroyNotify)chart_free);
    for (guint i = 0; i < views->len; i++)
        if (!VIEW_AT(views, i)->is_table)
            add_described_figure(report->from, VIEW_AT(views, i), charts);
    guint described = charts->len;
    for (size_t i = 0; i < G_N_ELEMENTS(makers); i++)
        makers[i](report->from, charts);
    for (guint i = 0; i < charts->len; i++) {
        const chart *figure = g_ptr_array_index(charts, i);
        if (i < described || !is_described(views, figure->name, false))
            add_figure(report, figure, plots);
    }
}

static void plan_tables(report_contents *report, const GPtrArray *views) {
    static table_maker *const makers[] = {make_setup_table, make_workload_table,
                                          make_problem_table};
    for (size_t i = 0; i < G_N_ELEMENTS(makers); i++) {
        table *made = makers[i](report->from);
        if (is_described(views, made->name, true))
            table_free(made);
        else
            g_ptr_array_add(report->tables, made);
    }
    for (guint i = 0; i < views->len; i++) {
        const view *described = VIEW_AT(views, i);
        if (!described->is_table)
            continue;
        table *made = make_described_table(report->from, described);
        g_ptr_array_add(report->tables, made);
        if (table_rows(made) == 0 && described->needs)
            g_ptr_array_add(report->omissions, g_strdup_printf("No table %s: it needs %s.",
                                                               made->name, described->needs));
    }
}

static bool draw_page(const report_contents *report, const chart_page *page, const char *folder,
                      GError **error) {
    gnuplot_figure figure = {page->name, page->height, page->commands, page->data};
    g_autofree char *latex = figure_as_latex(report, page);
    return gnuplot_draw(folder, &figure, error) &&
           write_into(folder, page->name, "tex", latex, error);
}

typedef struct {
    const report_contents *report;
    const char *folder;
    GError **errors; /* one for each page */
} drawing;

static void draw_some(void *context, int64_t first, int64_t end) {
    const drawing *job = context;
    for (int64_t i = first; i < end; i++)
        draw_page(job->report, job->report->pages->pdata[i], job->folder, &job->errors[i]);
}

static bool draw_pages(const report_contents *report, const char *folder, GError **error) {
    guint count = report->pages->len;
    g_autofree GError **errors = g_new0(GError *, count + 1);
    parallel_for(count, 1, draw_some, &(drawing){report, folder, errors});
    bool drawn = true;
    for (guint i = 0; i < count; i++) {
        if (errors[i])
            g_propagate_error(drawn ? error : NULL, errors[i]);
        drawn &= !errors[i];
    }
    return drawn;
}

static bool write_table(const table *one, const char *report_name, draft *folder, GError **error) {
    static const char *const extensions[] = {"tex", "md", "csv"};
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++)
        g_ptr_array_add(folder->stale, g_strdup_printf("%s.%s", one->name, extensions[i]));
    if (table_rows(one) == 0)
        return true;
    g_autofree char *latex = table_as_latex(one, report_name), *markdown = table_as_markdown(one);
    g_autofree char *csv = table_as_csv(one);
    return write_into(folder->path, one->name, "tex", latex, error) &&
           write_into(folder->path, one->name, "md", markdown, error) &&
           write_into(folder->path, one->name, "csv", csv, error);
}

static bool write_drafts(const report_contents *report, const draft *plots, draft *tables,
                         GError **error) {
    for (guint i = 0; i < report->tables->len; i++)
        if (!write_table(g_ptr_array_index(report->tables, i), report->name, tables, error))
            return false;
    g_autofree char *macros = make_macros(report->from, report->macro_prefix);
    g_autofree char *chapter = report_as_latex(report);
    if (!write_into(tables->path, "macros", "tex", macros, error) ||
        !write_into(tables->path, "chapter", "tex", chapter, error) ||
        !draw_pages(report, plots->path, error))
        return false;
    g_autofree char *html = report_as_html(report, plots->path, error);
    return html && write_into(plots->path, "index", "html", html, error);
}

bool write_report(const study *from, const report_options *options, GError **error) {
    g_autofree char *plots_folder = g_build_filename(options->folder, "plots", options->name, NULL);
    g_autofree char *tables_folder =
        g_build_filename(options->folder, "thesis_tables", options->name, NULL);
    g_autoptr(GPtrArray) views = views_new();
    g_auto(draft) plot_draft = {0};
    g_auto(draft) table_draft = {0};
    if (!read_views(views, from, options, error) || !draft_open(&plot_draft, plots_folder, error) ||
        !draft_open(&table_draft, tables_folder, error) ||
        !chart_prepare_folder(plot_draft.path, options->extra_style, error))
        return false;

    g_autoptr(GPtrArray) pages = g_ptr_array_new_with_free_func(chart_page_free);
    g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func((GDestroyNotify)table_free);
    g_autoptr(GPtrArray) omissions = g_ptr_array_new_with_free_func(g_free);
    report_contents report = {from, options->name, options->macro_prefix, pages, tables, omissions};
    if (from->pending)
        g_ptr_array_add(
            omissions,
            g_strdup_printf(
                "Cells not measured yet, and left out: %d. `warpeval run --resume` does the rest.",
                from->pending));
    plan_figures(&report, views, &plot_draft);
    plan_tables(&report, views);
    if (!write_drafts(&report, &plot_draft, &table_draft, error) ||
        !draft_check(&plot_draft, error) || !draft_check(&table_draft, error) ||
        !draft_commit(&plot_draft, error) || !draft_commit(&table_draft, error))
        return false;
    for (guint i = 0; i < omissions->len; i++)
        fprintf(stderr, "%s\n", (char *)g_ptr_array_index(omissions, i));
    fprintf(stderr,
            "Wrote %u figures to %s and the tables to %s.\nOpen %s/index.html to see them.\n",
            pages->len, plots_folder, tables_folder, plots_folder);
    return true;
}
