/* A comparison on standard output. */
#ifndef REGRESSION_PRESENTATION_H
#define REGRESSION_PRESENTATION_H

#include "regression/comparison.h"

typedef enum { FORMAT_TEXT, FORMAT_MARKDOWN, FORMAT_JSON } comparison_format;

/* Returns the exit code. `names` say where the sides came from: files, or revisions. */
int present_comparison(const comparison *compared, const char *const names[SIDES],
                       comparison_format format);

#endif
