/* A chart cut into figures that each fit a page, with the script and data that draw them. */
#ifndef REPORT_CHART_PAGE_H
#define REPORT_CHART_PAGE_H

#include "report/chart.h"

typedef struct {
    const char *chart_name;
    char *name;
    char *caption;
    char *commands, *data;
    double height;
} chart_page;

/* The chart's name, and from the second page on its number: time-2. */
char *chart_page_name(const char *chart_name, int number);

/* Appends at most `most` pages to a list that frees them with chart_page_free. Returns whether
 * that was all of the chart. */
bool chart_add_pages(const chart *whole, int most, GPtrArray *pages);
void chart_page_free(void *page);

#endif
