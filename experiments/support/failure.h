/* How the program fails: a function returns false or NULL and sets a GError whose message is
 * ready for the user ("FILE:LINE: cause"). Only commands print it and choose the exit code. */
#ifndef SUPPORT_FAILURE_H
#define SUPPORT_FAILURE_H

#include <glib.h>
#include <stdbool.h>

enum { EXIT_FINE = 0, EXIT_REGRESSION_OR_WRONG = 1, EXIT_BAD_INPUT = 2 };

enum { LISTED_FAULTS = 10 }; /* a message lists so many faults of one kind, and counts the rest */

void set_failure(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Sets the error and is false, in a way that static analysis can see: `return FAIL(error, ...)`. */
#define FAIL(error, ...) (set_failure(error, __VA_ARGS__), false)

/* Prints the error to standard error and returns EXIT_BAD_INPUT. */
int report_failure(const GError *error);

#endif
