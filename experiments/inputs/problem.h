/* Users' files as the engine takes them: expressions checked against the data's variables, with
 * their parameters. `eval` and a config's sets both come through here. */
#ifndef INPUTS_PROBLEM_H
#define INPUTS_PROBLEM_H

#include "support/failure.h"

#include <warpeval.h>

typedef struct {
    const char *expressions; /* path */
    const char *parameters;  /* path, "random:SEED", or NULL for those in the expression file */
    /* Path, FILE.h5:/DATASET, or NULL if the caller makes the data. The problem then has no rows,
     * and `variables` variables or, if that is 0, as many as the expressions need. */
    const char *data;
    int64_t variables;
    const char *dialect;        /* NULL means the default */
    const char *target;         /* a column's name or 1-based number, or NULL */
    const char *const *columns; /* the same, ended by NULL; NULL means all but the target */
    bool skip_invalid;
} problem_request;

typedef struct {
    we_expressions expressions; /* the valid ones, at least one; parameter_counts is filled */
    int64_t *lines;             /* [count], in the expression file */
    we_expression_info *infos;  /* [count] */
    double *parameters;         /* the vectors one after another */
    int64_t skipped;            /* invalid lines that were left out */
    /* Row-major Float64. A variable that no expression reads may hold NaN where the file has text.
     */
    we_matrix x;
    double *target; /* [rows], or NULL */
    /* Whole lines for standard error: skipped lines, and how columns map to variables. */
    GString *notes;
    char *text; /* storage behind expressions.texts */
} problem;

/* The error lists every bad line. */
problem *problem_read(const problem_request *request, GError **error);
void problem_free(problem *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(problem, problem_free)

/* Looks a dialect up by name, in any letter case; NULL means the default. */
const we_dialect *find_dialect(const char *name, GError **error);
#define DIALECT_HELP "julia (default), operon, pysr, srtree or esr"

/* The highest variable that valid expressions without `variable_names` read; at least 1. */
bool count_needed_variables(const we_expressions *expressions, int64_t *variables, GError **error);

#endif
