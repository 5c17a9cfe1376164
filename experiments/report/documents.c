#include "report/documents.h"

#include "report/escape.h"
#include "report/files.h"
#include "report/table.h"

char *figure_as_latex(const report_contents *report, const chart_page *page) {
    g_autofree char *caption = latex_caption(page->caption);
    return g_strdup_printf(
        "%% Needs graphicx, with the folder above this one on the \\graphicspath.\n"
        "\\begin{figure}[htbp]\n\\centering\n"
        "\\includegraphics[width=\\linewidth,height=0.85\\textheight,keepaspectratio]{%s/%s.pdf}\n"
        "%s\n\\label{fig:%s:%s}\n\\end{figure}\n",
        report->name, page->name, caption, report->name, page->name);
}

char *report_as_latex(const report_contents *report) {
    GString *out = g_string_new(
        "% Every figure and table in one document, to copy from. Run pdflatex on it twice, here.\n"
        "\\documentclass[11pt,a4paper]{report}\n"
        "\\usepackage[T1]{fontenc}\n"
        "\\usepackage[textwidth=15cm,textheight=24cm]{geometry}\n"
        "\\usepackage{lmodern,booktabs,graphicx,longtable,siunitx}\n"
        "\\graphicspath{{../../plots/}}\n"
        "\\input{macros}\n"
        "\\begin{document}\n"
        "\\chapter{Evaluation}\n"
        "On the workload \\warpevalWorkload{}, at $N = \\warpevalRowsLarge$, the CPU evaluates\n"
        "\\warpevalCpuThroughputLarge{} Gnodes/s. The interpreter is\n"
        "\\warpevalInterpreterSpeedupLarge{} times as fast and the transpiler\n"
        "\\warpevalTranspilerSpeedupLarge{} times. Compiling takes\n"
        "\\warpevalJitPerExpressionLarge{}~ms an expression. In evaluations, the break-even\n"
        "point against the interpreter is \\warpevalBreakEvenLarge{}.\n\n");
    for (guint i = 0; i < report->pages->len; i++) {
        const chart_page *page = g_ptr_array_index(report->pages, i);
        /* LaTeX holds back only so many floats. */
        g_string_append_printf(out, "\\input{../../plots/%s/%s.tex}\n%s", report->name, page->name,
                               i % 16 == 15 ? "\\clearpage\n" : "");
    }
    g_string_append(out, "\\clearpage\n");
    for (guint i = 0; i < report->tables->len; i++) {
        const table *one = g_ptr_array_index(report->tables, i);
        if (table_rows(one))
            g_string_append_printf(out, "\\input{./%s.tex}\n", one->name);
    }
    g_string_append(out, "\\end{document}\n");
    return g_string_free(out, FALSE);
}

static const char STYLE_SHEET[] =
    "body{font:16px/1.45 sans-serif;max-width:54em;margin:2em auto;padding:0 1em;color:#222;"
    "background:#fff}\n"
    "nav a{margin-right:.7em;white-space:nowrap}figure{margin:0 0 3em}img{width:100%}\n"
    "figcaption,caption{font-size:.9em;text-align:left;color:#444;padding:.5em 0}\n"
    "table{border-collapse:collapse;width:100%;font-size:.85em;margin-bottom:3em;"
    "border-bottom:2px solid}\n"
    "thead th{position:sticky;top:0;background:#eee;vertical-align:bottom}\n"
    "td,th{padding:.15em .5em;text-align:left}tr:hover td{background:#f3f3f3}\n"
    ".n{text-align:right;font-variant-numeric:tabular-nums}td.n{white-space:nowrap}\n"
    ".group{padding-top:.9em;border-bottom:1px solid #bbb}\n";

static bool append_figure(GString *out, const chart_page *page, const char *folder,
                          GError **error) {
    g_autofree char *path = path_in(folder, page->name, "svg");
    g_autofree char *svg = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &svg, &size, error))
        return false;
    g_autofree char *encoded = g_base64_encode((guchar *)svg, size);
    g_autofree char *caption = escape_html(page->caption);
    g_string_append_printf(out,
                           "<figure id=\"figure-%s\"><h3>%s</h3>\n"
                           "<img alt=\"%s\" src=\"data:image/svg+xml;base64,%s\">\n"
                           "<figcaption>%s</figcaption></figure>\n",
                           page->name, page->name, caption, encoded, caption);
    return true;
}

static void append_links(GString *out, const report_contents *report) {
    g_string_append(out, "<nav><p>Figures:\n");
    for (guint i = 0; i < report->pages->len; i++) {
        const chart_page *page = g_ptr_array_index(report->pages, i);
        g_string_append_printf(out, "<a href=\"#figure-%s\">%s</a>\n", page->name, page->name);
    }
    g_string_append(out, "</p><p>Tables:\n");
    for (guint i = 0; i < report->tables->len; i++) {
        const table *one = g_ptr_array_index(report->tables, i);
        if (table_rows(one))
            g_string_append_printf(out, "<a href=\"#table-%s\">%s</a>\n", one->name, one->name);
    }
    g_string_append(out, "</p></nav>\n");
}

char *report_as_html(const report_contents *report, const char *figure_folder, GError **error) {
    g_autoptr(GString) out = g_string_new(NULL);
    g_string_append_printf(out,
                           "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                           "<meta name=\"viewport\" content=\"width=device-width\">\n"
                           "<title>%s</title>\n<style>\n%s</style>\n<h1>%s</h1>\n",
                           report->name, STYLE_SHEET, report->name);
    append_links(out, report);
    g_string_append(out, "<h2>Figures</h2>\n");
    for (guint i = 0; i < report->pages->len; i++)
        if (!append_figure(out, g_ptr_array_index(report->pages, i), figure_folder, error))
            return NULL;
    for (guint i = 0; i < report->omissions->len; i++) {
        g_autofree char *sentence = escape_html(g_ptr_array_index(report->omissions, i));
        g_string_append_printf(out, "<p>%s</p>\n", sentence);
    }
    g_string_append(out, "<h2>Tables</h2>\n");
    for (guint i = 0; i < report->tables->len; i++) {
        const table *one = g_ptr_array_index(report->tables, i);
        g_autofree char *html = table_as_html(one);
        if (table_rows(one))
            g_string_append_printf(out, "<h3 id=\"table-%s\">%s</h3>\n%s", one->name, one->name,
                                   html);
    }
    g_string_append(out, "</html>\n");
    return g_string_free(g_steal_pointer(&out), FALSE);
}
