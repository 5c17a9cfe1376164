/* Measuring the commits that a history lacks. */
#ifndef REGRESSION_FILL_H
#define REGRESSION_FILL_H

#include "regression/options.h"

/* Writes FOLDER/COMMIT.h5 for each commit of the range that has no results there yet. A commit that
 * does not build or cannot run the suite is named on standard error, and passed over. */
bool fill_history(const char *folder, const char *range, const shared_options *options,
                  GError **error);

#endif
