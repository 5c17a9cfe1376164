/* Where `eval` puts its results: CSV, or HDF5 if the file's name says so. */
#ifndef COMMANDS_EVAL_OUTPUT_H
#define COMMANDS_EVAL_OUTPUT_H

#include "inputs/problem.h"
#include "support/output_file.h"

typedef struct {
    output_file file;
    bool hdf5;
    const problem *input;
    we_precision precision;
} eval_output;

/* A NULL path means standard output. Nothing is written yet. */
bool open_results(eval_output *output, const char *path, GError **error);

/* Comes before the first block of a result matrix. */
bool begin_matrix(eval_output *output, GError **error);

/* `block` is [expressions][rows], as the engine fills it. */
bool write_block(eval_output *output, const void *block, int64_t rows, GError **error);

bool write_losses(eval_output *output, const double *losses, GError **error);

#endif
