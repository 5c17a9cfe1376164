/* The figure of one series: its times along git order, with its levels and steps. */
#ifndef REGRESSION_HISTORY_PLOT_H
#define REGRESSION_HISTORY_PLOT_H

#include "regression/history.h"

/* The figure's file name without an extension; the same from run to run. */
char *history_plot_name(const history_series *series);

/* The folder must have had gnuplot_prepare, and the series must have points. */
bool history_plot(const char *folder, const history *past, const history_series *series,
                  GError **error);

#endif
