/* Where `eval` puts its results: CSV, or HDF5 if the file's name says so. */
#ifndef COMMANDS_EVAL_OUTPUT_H
#define COMMANDS_EVAL_OUTPUT_H

#include "commands/task.h"

/* Comes before the first block of a result matrix. */
bool begin_matrix(task *output, GError **error);

/* `block` is [expressions][rows], as the engine fills it. */
bool write_block(task *output, const void *block, int64_t rows, GError **error);

bool write_losses(task *output, const double *losses, GError **error);

#endif
