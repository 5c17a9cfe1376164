/* The options that say how the engine reads a text: dialect, naming and constants. */
#ifndef INPUTS_LANGUAGE_OPTIONS_H
#define INPUTS_LANGUAGE_OPTIONS_H

#include "inputs/reading_options.h"
#include "support/failure.h"

#include <warpeval.h>

/* Looks a dialect up by name, in any letter case; NULL means the default. */
const we_dialect *find_dialect(const char *name, GError **error);

/* Sets `dialect`, `naming` and `free_literals`. */
bool apply_language_options(const reading_options *options, we_expressions *expressions,
                            GError **error);

/* The highest variable that valid expressions without `variable_names` read; at least 1. */
bool count_needed_variables(const we_expressions *expressions, int64_t *variables, GError **error);

/* Follows the engine's message for WE_ERROR_AMBIGUOUS. */
#define NAMING_HINT "the option is --naming: names, from-0 or from-1"

#endif
