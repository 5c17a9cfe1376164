/* One cell set up in a worker: the steps that timing, counting and profiling all take.
 *
 * A function that returns false has set the cell's status and reason: skipped if memory ran out or
 * the entrant cannot run it, wrong if a check failed, else failed. */
#ifndef MEASUREMENT_TRIAL_H
#define MEASUREMENT_TRIAL_H

#include "measurement/workbench.h"

typedef struct {
    workbench *bench;
    cell_record *cell;
    int64_t round;
    const expression_list *list;
    const data_block *block;
    entrant_job job;
    we_engine *engine; /* on the card that the evaluator uses in this process, if it does */
    bool is_graded;    /* the cell has this round's quality of its fits */
    int64_t step;      /* whose parameters the job holds */
    /* Unless it is NULL, the times of trial_prepare and trial_evaluate are added to it. */
    sample_record *sample;
} cell_trial;

/* Readies all that is not timed, and opens an NVTX range named for the cell. */
bool trial_open(cell_trial *trial, workbench *bench, cell_record *cell, int64_t round);
void trial_close(cell_trial *trial);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cell_trial, trial_close)

/* Uploads the data and makes the batch; trial_release must come between two calls. */
bool trial_prepare(cell_trial *trial);
void trial_release(cell_trial *trial);

/* The untimed work before an evaluation: the step's parameters, and the flush if the cell asks. */
bool trial_ready(cell_trial *trial, int64_t step);
bool trial_evaluate(cell_trial *trial);

/* A check is trial_poison, evaluations that end with the same step, and trial_check. */
bool trial_poison(cell_trial *trial, int64_t step);
bool trial_check(cell_trial *trial);

/* One evaluation, checked, which also records the cell's launches. */
bool trial_inspect(cell_trial *trial, int64_t step);

#endif
