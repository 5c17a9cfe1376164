/* What `eval` and `fit` both do first: read the files, open the output and start an engine. */
#ifndef COMMANDS_TASK_H
#define COMMANDS_TASK_H

#include "commands/task_options.h"
#include "support/output_file.h"

typedef struct {
    problem *input;
    we_precision precision;
    output_file file;
    bool hdf5; /* the results are HDF5, at file.temporary; otherwise CSV, to file.stream */
    we_evaluator evaluator;
    we_engine *engine;
    we_data *data;
    we_batch *batch;
} task;

/* Prints the notes on the input. Nothing is written to the output yet. */
bool task_open(task *self, const task_options *options, GError **error);

/* For a cost model: one evaluation of all the expressions. */
we_job task_size(const task *self);

/* On the evaluator that was stated, or else on the best for a task of this size. */
bool task_start_engine(task *self, const task_options *options, const we_job *size, GError **error);

/* Replaces `data` by these rows of the input. */
bool task_load_rows(task *self, int64_t first, int64_t rows, GError **error);

void task_clear(task *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(task, task_clear)

#endif
