/* A report replaces the one of the same name. Figures and tables that the new one lacks are
 * removed, by their known names, so that no stale result stays and no file of the user's goes. */
#include "report/report.h"

#include "report/chart_script.h"
#include "report/documents.h"
#include "report/figures.h"
#include "report/files.h"
#include "report/gnuplot.h"
#include "report/tables.h"
#include "support/output_file.h"

enum { MOST_PAGES = 8 };

static void remove_figure(const char *folder, const char *name) {
    static const char *const extensions[] = {"gp", "csv", "pdf", "svg", "tex"};
    for (int number = 1; number <= MOST_PAGES; number++) {
        g_autofree char *page = chart_page_name(name, number);
        for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++)
            remove_from(folder, page, extensions[i]);
    }
}

static void plan_figures(const study *from, report_contents *report, const char *folder) {
    static figure_maker *const makers[] = {
        add_bar_figures, add_curve_figures,   add_winner_figure,  add_phase_figures,
        add_jit_figures, add_roofline_figure, add_ablation_figure};
    g_autoptr(GPtrArray) charts = g_ptr_array_new_with_free_func((GDestroyNotify)chart_free);
    for (size_t i = 0; i < G_N_ELEMENTS(makers); i++)
        makers[i](from, charts);
    for (guint i = 0; i < charts->len; i++) {
        const chart *figure = g_ptr_array_index(charts, i);
        remove_figure(folder, figure->name);
        if (!chart_has_results(figure))
            g_ptr_array_add(report->omissions, g_strdup_printf("No figure %s: it needs %s.",
                                                               figure->name, figure->needs));
        else if (!chart_add_pages(figure, MOST_PAGES, report->pages))
            g_ptr_array_add(report->omissions,
                            g_strdup_printf("The figure %s stops after %d pages: choose cells with "
                                            "--only to see the rest.",
                                            figure->name, MOST_PAGES));
    }
}

static bool draw_page(const report_contents *report, const chart_page *page, const char *folder,
                      GError **error) {
    gnuplot_figure figure = {page->name, page->height, page->commands, page->data};
    g_autofree char *latex = figure_as_latex(report, page);
    return gnuplot_draw(folder, &figure, error) &&
           write_into(folder, page->name, "tex", latex, error);
}

static bool draw_pages(const report_contents *report, const char *folder, GError **error) {
    guint count = report->pages->len;
    g_autofree GError **errors = g_new0(GError *, count + 1);
#pragma omp parallel for schedule(dynamic)
    for (guint i = 0; i < count; i++)
        draw_page(report, g_ptr_array_index(report->pages, i), folder, &errors[i]);
    bool drawn = true;
    for (guint i = 0; i < count; i++) {
        if (errors[i])
            g_propagate_error(drawn ? error : NULL, errors[i]);
        drawn &= !errors[i];
    }
    return drawn;
}

static bool write_table(const table *one, const char *report_name, const char *folder,
                        GError **error) {
    static const char *const extensions[] = {"tex", "md", "csv"};
    g_auto(GStrv) texts = g_memdup2((char *[]){table_as_latex(one, report_name),
                                               table_as_markdown(one), table_as_csv(one), NULL},
                                    4 * sizeof(char *));
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++) {
        if (table_rows(one) == 0)
            remove_from(folder, one->name, extensions[i]);
        else if (!write_into(folder, one->name, extensions[i], texts[i], error))
            return false;
    }
    return true;
}

static bool write_tables(const study *from, const report_contents *report, const char *folder,
                         GError **error) {
    if (!make_folder(folder, error))
        return false;
    for (guint i = 0; i < report->tables->len; i++)
        if (!write_table(g_ptr_array_index(report->tables, i), report->name, folder, error))
            return false;
    g_autofree char *macros = make_macros(from);
    g_autofree char *chapter = report_as_latex(report);
    return write_into(folder, "macros", "tex", macros, error) &&
           write_into(folder, "chapter", "tex", chapter, error);
}

bool write_report(const study *from, const report_options *options, GError **error) {
    g_autofree char *plots = g_build_filename(options->folder, "plots", options->name, NULL);
    g_autofree char *tables_folder =
        g_build_filename(options->folder, "thesis_tables", options->name, NULL);
    g_autoptr(GPtrArray) pages = g_ptr_array_new_with_free_func(chart_page_free);
    g_autoptr(GPtrArray) tables = make_tables(from);
    g_autoptr(GPtrArray) omissions = g_ptr_array_new_with_free_func(g_free);
    report_contents report = {options->name, pages, tables, omissions};

    if (!chart_prepare_folder(plots, options->extra_style, error))
        return false;
    if (from->pending)
        g_ptr_array_add(
            omissions,
            g_strdup_printf(
                "Cells not measured yet, and left out: %d. `warpeval run --resume` does the rest.",
                from->pending));
    plan_figures(from, &report, plots);
    if (!write_tables(from, &report, tables_folder, error) || !draw_pages(&report, plots, error))
        return false;
    g_autofree char *html = report_as_html(&report, plots, error);
    if (!html || !write_into(plots, "index", "html", html, error))
        return false;
    for (guint i = 0; i < omissions->len; i++)
        fprintf(stderr, "%s\n", (char *)g_ptr_array_index(omissions, i));
    fprintf(stderr,
            "Wrote %u figures to %s and the tables to %s.\nOpen %s/index.html to see them.\n",
            pages->len, plots, tables_folder, plots);
    return true;
}
