/* The order of a report's figures and tables, and its sections. */
#ifndef REPORT_OUTLINE_H
#define REPORT_OUTLINE_H

#include "report/chart_page.h"
#include "report/table.h"

typedef struct {
    const char *section; /* the title of the one that opens here, or NULL */
    bool opens_appendix;
    const chart_page *page; /* or else: */
    const table *table;
} outline_item;

/* A list of outline_item: every page, and every table that has rows. */
GArray *outline_items(const GPtrArray *pages, const GPtrArray *tables);

#endif
