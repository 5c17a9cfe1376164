/* What `warpeval run` tells its user. */
#ifndef MEASUREMENT_SUMMARY_H
#define MEASUREMENT_SUMMARY_H

#include "store/results.h"

/* A line for each cell on standard output: the memory that it needs, and why it would not run. */
void print_plan(const result_set *plan);

/* A line for each timed cell on standard output. */
void print_times(const result_set *results);

/* On standard error: how many cells have each status, and what was left out and why. */
void print_outcome(const result_set *results);

/* 1 if a cell is wrong, 2 if one failed or has not got what the run was for, else 0. */
int outcome_exit_code(const result_set *results);

#endif
