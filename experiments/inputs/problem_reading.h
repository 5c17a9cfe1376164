/* A problem while it is read: what problem.c shares with bad_lines.c. */
#ifndef INPUTS_PROBLEM_READING_H
#define INPUTS_PROBLEM_READING_H

#include "inputs/expression_file.h"
#include "inputs/variables.h"

typedef struct {
    const problem_request *request;
    expression_file file;
    bool parameters_may_be_decimals;
    table data;
    variable_map map;
    /* Every line as the engine is to judge it: literals are fixed, and parameters that will be
     * drawn are not counted. It borrows the result's arrays. */
    we_expressions written;
    bool *used; /* [WE_MAX_VARIABLES] */
    problem *result;
} problem_reading;

/* For a call of the engine that failed as a whole: sets the error with its place, and is false. */
bool refuse_file(const problem_reading *self, const we_error *failure, GError **error);

/* Fails on the lines that `infos` marks as invalid or, if they are to be skipped, notes them. */
bool judge_lines(const problem_reading *self, GError **error);

#endif
