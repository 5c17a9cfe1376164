/* Users' files as the engine takes them: expressions checked against the data's variables, with
 * their parameters. `eval` and a config's sets both come through here. */
#ifndef INPUTS_PROBLEM_H
#define INPUTS_PROBLEM_H

#include "inputs/reading_options.h"
#include "support/failure.h"

#include <warpeval.h>

typedef struct {
    const char *expressions; /* path */
    const char *parameters;  /* path, "random:SEED", or NULL for those in the expression file */
    bool fitting; /* the values are only starts: an expression that is given none gets NaNs */
    /* Path, FILE.h5:/DATASET, or NULL if the caller makes the data. The problem then has no rows,
     * and `variables` variables or, if that is 0, as many as the expressions need. */
    const char *data;
    int64_t variables;
    const char *target, *weights, *errors; /* a column's name or 1-based number, or NULL */
    const char *const *columns;            /* the same, ended by NULL; NULL means all the others */
    const char *const *definitions;        /* beside the file's own; ended by NULL, or NULL */
    reading_options options;
    /* Expressions past this line, or that need fewer or more parameters, are left out. 0 is no
     * bound. */
    int64_t last_line, min_parameters, max_parameters;
} problem_request;

typedef struct {
    /* The valid ones, at least one. `parameter_counts` is filled and `naming` resolved. */
    we_expressions expressions;
    int64_t *lines;            /* [count], in the expression file */
    we_expression_info *infos; /* [count] */
    double *parameters;        /* the vectors one after another */
    /* Row-major Float64. A variable that no expression reads may hold NaN where the file has text.
     */
    we_matrix x;
    double *target, *weights; /* [rows], or NULL */
    /* Whole lines for standard error: what was skipped, and how columns map to variables. */
    GString *notes;
    char *text;          /* storage behind expressions.texts */
    GStringChunk *words; /* behind its names and definitions */
} problem;

/* The error lists the first bad lines, and counts the others. */
problem *problem_read(const problem_request *request, GError **error);
void problem_free(problem *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(problem, problem_free)

#endif
