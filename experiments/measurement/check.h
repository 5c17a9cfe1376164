/* Holds a result to the reference: all of it when that is cheap, else a seeded sample. */
#ifndef MEASUREMENT_CHECK_H
#define MEASUREMENT_CHECK_H

#include "suite/workload.h"

/* Written over a result before it is checked. In either precision it makes a huge finite number,
 * which unlike NaN is nobody's right answer. */
enum { POISON_BYTE = 0x5A };

typedef struct {
    const expression_list *list;
    const data_block *data;
    const double *parameters;
    int64_t budget; /* nodes x rows */
    int64_t seed, round;
    /* For a loss: an engine whose matrix has the same bits as the one under test; else NULL. */
    we_engine *witness;
} check_request;

typedef struct {
    we_engine *device; /* whose memory holds it; NULL means the host's */
    void *memory;
} result_place;

typedef struct {
    int64_t checked, nonfinite;
    const char *fault;  /* interned; NULL if every result is allowed */
    int64_t expression; /* at fault */
} check_outcome;

/* What the reference allows at the chosen places. It can be shared by every evaluator. */
typedef struct expected_results expected_results;

expected_results *expected_new(const check_request *request, GError **error);
void expected_free(expected_results *expected);
int64_t expected_bytes(const expected_results *expected);

/* Poisons at least what expected_compare will read. */
bool expected_poison(const expected_results *expected, result_place result, GError **error);

/* False only if the result cannot be read. */
bool expected_compare(const expected_results *expected, result_place result, check_outcome *outcome,
                      GError **error);

/* The mean of the first expression's column. */
bool first_column_mean(result_place result, const we_matrix *x, double *mean, GError **error);

/* Turns an engine's failure into a GError whose code is the we_status. */
bool engine_succeeded(we_status status, const we_error *failure, GError **error);

#endif
