/* Where expressions get their parameter values. */
#ifndef INPUTS_PARAMETERS_H
#define INPUTS_PARAMETERS_H

#include "inputs/expression_file.h"

#include <warpeval.h>

/* Gives an entry the values in `list`, which it cuts up. *bad is NULL, or the first piece that is
 * no number. False means out of memory. */
bool append_parameters(char *list, expression_file *file, expression_entry *entry,
                       const char **bad);

/* Line i of the file holds the values of the i-th expression. */
bool read_parameter_file(const char *path, expression_file *file, GError **error);

/* What follows "random:" in `source`, or NULL. */
const char *random_seed_of(const char *source);

/* Gives each expression as many values as it needs, uniform on [0.5, 2.5). */
bool draw_parameters(const char *seed, const we_expression_info *infos, expression_file *file,
                     GError **error);

#endif
