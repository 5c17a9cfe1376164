/* Drawing with gnuplot. A figure is NAME.gp and NAME.csv in a folder that also holds the shared
 * scripts; running `gnuplot NAME.gp` there makes NAME.pdf and NAME.svg. */
#ifndef REPORT_GNUPLOT_H
#define REPORT_GNUPLOT_H

#include "support/failure.h"

typedef struct {
    const char *name; /* letters, digits and hyphens: it is written into the script */
    double height;    /* in centimetres; style.gp sets the width */
    /* Commands that run once for each format, after style.gp. They find the data file's name in
     * the variable `data`. Users' text must have passed through escape_gnuplot. */
    const char *commands;
    const char *data; /* comma-separated, with one header line */
} gnuplot_figure;

/* Makes the folder and copies style.gp there. `extra_style` is a file of the user's own
 * commands, to be added to style.gp, or NULL. */
bool gnuplot_prepare(const char *folder, const char *extra_style, GError **error);

/* Copies plots/scripts/NAME.gp too, for figures that load it. */
bool gnuplot_add_script(const char *folder, const char *name, GError **error);

/* Writes the figure's script and data and runs gnuplot. Safe to call from several threads. */
bool gnuplot_draw(const char *folder, const gnuplot_figure *figure, GError **error);

#endif
