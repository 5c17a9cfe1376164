/* A test's inputs, and the steps from them to a checked result. Every step fails the test if the
 * library does. */
#ifndef TESTS_ENGINE_JOB_H
#define TESTS_ENGINE_JOB_H

#include "suite.h"

typedef struct {
    GRand *random;
    GPtrArray *texts;
    GArray *parameter_counts; /* int64_t */
    GArray *parameters;       /* double */
    const char *dialect;
    const char *const *variable_names;
    int64_t rows, variables;
    double *x;      /* [variables][rows] */
    double *target; /* [rows] */
    we_precision precision;
    we_batch_options options;
    int result_offset; /* elements by which the result is moved off its alignment */
    we_engine *engine; /* the subject's, unless the test changes it before job_prepare */
    we_data *data;
    we_batch *batch;
} test_job;

/* Enough for the engine to turn on whatever it does only for tall data. */
enum { MANY_ROWS = 1 << 17 };

/* A job without expressions, on seeded data that is mostly positive. */
test_job *job_new(int64_t rows, int64_t variables, we_precision precision);
void job_free(test_job *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(test_job, job_free)

/* Draws new data of another height. The batch stays. */
void job_resize(test_job *job, int64_t rows);
/* Replaces about one value of X in `period` with a zero, an infinity, a NaN or an extreme. */
void job_add_special_values(test_job *job, int period);

/* With NULL for `parameters`, they are drawn at random. */
void job_add(test_job *job, const char *text, int64_t parameter_count, const double *parameters);
void job_draw_parameters(test_job *job);

int64_t job_count(const test_job *job);
double *job_parameters(const test_job *job);
we_expressions job_expressions(const test_job *job);
we_matrix job_matrix(const test_job *job);

/* Each replaces the job's handle: the data; the data and the batch. */
void job_upload(test_job *job);
void job_prepare(test_job *job);
/* Prepares the batch for MANY_ROWS, to be run on the job's own data. */
void job_prepare_for_many_rows(test_job *job);
void job_release(test_job *job);

/* The result as doubles, for g_free. Checks that nothing around it was written. */
double *job_evaluate(test_job *job, we_output output);
double *job_widen(const test_job *job, const void *result);

/* The reference's cells and its own values, shaped like a result, for g_free. */
we_reference_cell *job_reference_cells(const test_job *job);
double *job_reference_values(const test_job *job);
/* Whether the reference allows every cell. If not, prints the first expression at fault. */
bool job_agrees(const test_job *job, const double *result);
/* Evaluates, after preparing if there is no batch, and checks against the reference. */
void job_check(test_job *job, we_output output);
/* Checks the fused losses against those of the stored result. */
void job_check_losses(test_job *job);
void job_assert_same(const test_job *job, const double *expected, const double *result);

#endif
