#include "report/documents.h"

#include "report/escape.h"
#include "report/files.h"
#include "report/macros.h"
#include "report/metrics.h"
#include "report/outline.h"
#include "report/wording.h"

#include <math.h>

char *figure_as_latex(const report_contents *report, const chart_page *page) {
    g_autofree char *caption = latex_caption(page->caption);
    return g_strdup_printf(
        "%% Needs graphicx, with the folder above this one on the \\graphicspath.\n"
        "\\begin{figure}[htbp]\n\\centering\n"
        "\\includegraphics[width=\\linewidth,height=0.82\\textheight,keepaspectratio]{%s/%s.pdf}\n"
        "%s\n\\label{fig:%s:%s}\n\\end{figure}\n",
        report->name, page->name, caption, report->name, page->name);
}

/* The answer to the thesis question, as far as the study has one. @ stands for the macros' prefix.
 */
static void append_answer(GString *out, const report_contents *report) {
    const study_point *job = find_headline_jobs(report->from).largest;
    const study_point *own = job ? rival_of(job, g_intern_string(TRANSPILER_NAME)) : NULL;
    const char *rival = g_intern_string(INTERPRETER_NAME);
    estimate lead = own ? measure("speedup", own, rival) : exactly(NAN);
    if (isnan(lead.value))
        return;
    g_autoptr(GString) text =
        g_string_new("Is it faster to compile expressions than to interpret them? On the workload\n"
                     "\\emph{@Workload}, at $N = @RowsLarge$, the transpiler runs at @LeadLarge{} "
                     "times the speed of\n"
                     "the interpreter");
    if (!isnan(lead.low))
        g_string_append(text, " (95\\% interval @LeadLargeLow{} to @LeadLargeHigh{})");
    g_string_append(
        text, ":\n@TranspilerThroughputLarge{} against @InterpreterThroughputLarge{}~Gnodes/s.\n");
    if (measure("jit_seconds", own, NULL).value > 0)
        g_string_append(text, isinf(measure("break_even", own, rival).value)
                                  ? "Compiling takes @JitPerExpressionLarge{}~ms an expression, "
                                    "which it never repays here.\n"
                                  : "Compiling takes @JitPerExpressionLarge{}~ms an expression, "
                                    "which @BreakEvenLarge{}\n"
                                    "evaluations repay.\n");
    for (guint i = 0; i < report->pages->len; i++)
        if (g_str_equal(((chart_page *)g_ptr_array_index(report->pages, i))->name, "lead"))
            g_string_append_printf(
                text, "Figure~\\ref{fig:%s:lead} gives that ratio for each workload.\n",
                report->name);
    g_string_replace(text, "@", interned("\\%s", report->macro_prefix), 0);
    g_string_append(out, text->str);
}

static const char PREAMBLE[] =
    "% Every figure and table in one document, to copy from. Run pdflatex on it twice, here.\n"
    "\\documentclass[11pt,a4paper]{report}\n"
    "\\usepackage[T1]{fontenc}\n"
    "\\usepackage[textwidth=15cm,textheight=24cm]{geometry}\n"
    "\\usepackage{lmodern,booktabs,graphicx,longtable,siunitx}\n"
    "\\graphicspath{{../../plots/}}\n"
    "\\input{macros}\n"
    "% With no text to float past, figures and tables stay under their headings.\n"
    "\\makeatletter\n"
    "\\newenvironment{inplace}[1]{\\par\\noindent\\minipage{\\linewidth}\\def\\@captype{#1}}\n"
    "  {\\endminipage\\par\\addvspace{16pt}}\n"
    "\\makeatother\n"
    "\\renewenvironment{figure}[1][]{\\inplace{figure}}{\\endinplace}\n"
    "\\renewenvironment{table}[1][]{\\inplace{table}}{\\endinplace}\n"
    "\\raggedbottom\n"
    "\\begin{document}\n"
    "\\chapter{Evaluation}\n";

char *report_as_latex(const report_contents *report) {
    GString *out = g_string_new(PREAMBLE);
    append_answer(out, report);
    g_autoptr(GArray) items = outline_items(report->pages, report->tables);
    for (guint i = 0; i < items->len; i++) {
        const outline_item *item = &g_array_index(items, outline_item, i);
        if (item->section)
            g_string_append_printf(out, "\n%s{%s}\n",
                                   item->opens_appendix ? "\\appendix\n\\chapter" : "\\section",
                                   item->section);
        if (item->opens_appendix)
            g_string_append(
                out, "These tables hold the cells that the chapter passes over.\\par\\bigskip\n");
        if (item->page)
            g_string_append_printf(out, "\\input{../../plots/%s/%s.tex}\n", report->name,
                                   item->page->name);
        else
            g_string_append_printf(out, "\\input{./%s.tex}\n", item->table->name);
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

static void append_links(GString *out, const GArray *items) {
    g_string_append(out, "<nav>");
    for (guint i = 0; i < items->len; i++) {
        const outline_item *item = &g_array_index(items, outline_item, i);
        const char *name = item->page ? item->page->name : item->table->name;
        if (item->section)
            g_string_append_printf(out, "%s<b>%s:</b>\n", i ? "<br>" : "", item->section);
        g_string_append_printf(out, "<a href=\"#%s-%s\">%s%s</a>\n",
                               item->page ? "figure" : "table", name, name,
                               item->page ? "" : " (table)");
    }
    g_string_append(out, "</nav>\n");
}

char *report_as_html(const report_contents *report, const char *figure_folder, GError **error) {
    g_autoptr(GString) out = g_string_new(NULL);
    g_string_append_printf(out,
                           "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                           "<meta name=\"viewport\" content=\"width=device-width\">\n"
                           "<title>%s</title>\n<style>\n%s</style>\n<h1>%s</h1>\n",
                           report->name, STYLE_SHEET, report->name);
    g_autoptr(GArray) items = outline_items(report->pages, report->tables);
    append_links(out, items);
    for (guint i = 0; i < items->len; i++) {
        const outline_item *item = &g_array_index(items, outline_item, i);
        if (item->section)
            g_string_append_printf(out, "<h2>%s</h2>\n", item->section);
        if (item->page && !append_figure(out, item->page, figure_folder, error))
            return NULL;
        g_autofree char *html = item->page ? NULL : table_as_html(item->table);
        if (html)
            g_string_append_printf(out, "<h3 id=\"table-%s\">%s</h3>\n%s", item->table->name,
                                   item->table->name, html);
    }
    for (guint i = 0; i < report->omissions->len; i++) {
        g_autofree char *sentence = escape_html(g_ptr_array_index(report->omissions, i));
        g_string_append_printf(out, "%s<p>%s</p>\n", i ? "" : "<h2>Left out</h2>\n", sentence);
    }
    g_string_append(out, "</html>\n");
    return g_string_free(g_steal_pointer(&out), FALSE);
}
