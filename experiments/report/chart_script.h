/* The gnuplot commands that draw a chart which fits one page. */
#ifndef REPORT_CHART_SCRIPT_H
#define REPORT_CHART_SCRIPT_H

#include "report/chart.h"

/* Sets the figure's height in centimetres. On a map it also gives each mark its place. */
char *chart_script(chart *page, double *height);

/* Whether a figure of this name would overwrite a script that all figures load. */
bool chart_is_shared_script(const char *name);

/* Makes the folder and copies the scripts that the commands load. */
bool chart_prepare_folder(const char *folder, const char *extra_style, GError **error);

#endif
