/* What `fit` found, and how it is written: CSV, or HDF5 if the file's name says so. */
#ifndef COMMANDS_FIT_OUTPUT_H
#define COMMANDS_FIT_OUTPUT_H

#include "commands/task.h"
#include "support/hdf5_id.h"

typedef struct {
    task *task;
    we_fit_result found; /* for all the task's expressions */
    int64_t *offsets;    /* [expressions + 1], of each one's vector in found.parameters */
    int64_t *order;      /* [rows], the expression that each row of the output shows */
    int64_t rows, written;
    hdf5_id hdf5_file;
} fit_output;

/* Writes the rows from `written` up to `end`. The last one completes the file. */
bool write_fits(fit_output *output, int64_t end, GError **error);

#endif
