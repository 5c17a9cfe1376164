/* Everything that an evaluation chapter needs, from a study. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "report/study.h"

typedef struct {
    const char *folder;       /* plots/NAME and thesis_tables/NAME are made in it */
    const char *name;         /* letters, digits, '.', '_' and '-' */
    const char *macro_prefix; /* letters */
    GPtrArray *descriptions;  /* paths of the user's own figures and tables */
    const char *extra_style;  /* as in gnuplot_prepare */
} report_options;

/* The study needs at least one point. Says on standard error what it wrote and left out. */
bool write_report(const study *from, const report_options *options, GError **error);

#endif
