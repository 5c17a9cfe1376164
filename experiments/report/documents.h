/* The pages that gather a report's figures (chart_page) and tables. */
#ifndef REPORT_DOCUMENTS_H
#define REPORT_DOCUMENTS_H

#include "report/chart_page.h"
#include "report/study.h"

typedef struct {
    const study *from;
    const char *name, *macro_prefix;
    GPtrArray *pages;
    GPtrArray *tables;    /* those without rows are passed over */
    GPtrArray *omissions; /* sentences on what was left out */
} report_contents;

/* A figure environment, for a document with plots/ on its \graphicspath. */
char *figure_as_latex(const report_contents *report, const chart_page *page);

/* A whole document, to be compiled in the tables' folder. */
char *report_as_latex(const report_contents *report);

/* One file that needs no other: it embeds the SVG files of `figure_folder`. */
char *report_as_html(const report_contents *report, const char *figure_folder, GError **error);

#endif
