/* Where expressions get their parameter values. */
#ifndef INPUTS_PARAMETERS_H
#define INPUTS_PARAMETERS_H

#include "inputs/expression_file.h"
#include "inputs/reading_options.h"

#include <warpeval.h>

/* Gives an entry the values in a table's cell, which it cuts up. *bad tells whether a piece is no
 * number. False means out of memory. */
bool append_parameters(char *list, expression_file *file, expression_entry *entry, bool *bad);

/* Line i of the file holds the values of the i-th expression. *may_be_decimals tells whether each
 * line, such as 1,5, could also be one value with a decimal comma. */
bool read_parameter_file(const char *path, const reading_options *options, expression_file *file,
                         bool *may_be_decimals, GError **error);

/* For such a file: fails unless an expression that takes two values proves the commas to be
 * separators, or no expression reads a value that they cut. */
bool check_commas(const char *path, const expression_file *file, const we_expression_info *infos,
                  GError **error);

/* What follows "random:" in `source`, or NULL. */
const char *random_seed_of(const char *source);

/* Gives each expression as many values as it needs, uniform on [0.5, 2.5). */
bool draw_parameters(const char *seed, const we_expression_info *infos, expression_file *file,
                     GError **error);

#endif
