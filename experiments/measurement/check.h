/* Holds a result to the reference: all of it when that is cheap, else a seeded sample. */
#ifndef MEASUREMENT_CHECK_H
#define MEASUREMENT_CHECK_H

#include "measurement/job.h"

/* Written over a result before it is checked. In either precision it makes a huge finite number,
 * which unlike NaN is nobody's right answer. */
enum { POISON_BYTE = 0x5A };

typedef struct {
    const expression_list *list;
    const data_block *data;
    const double *parameters;
    double accuracy; /* as for we_reference_within */
    int64_t budget;  /* nodes x rows */
    int64_t seed, round;
    we_engine *witness;    /* for losses: the engine whose matrix they are held to; else NULL */
    bool has_witness_bits; /* the evaluator under test computes the witness's very values */
} check_request;

typedef struct {
    int64_t checked, nonfinite; /* values compared with the reference */
    double nonfinite_share;     /* of those or, if the result is losses, of all the losses */
    const char *fault;          /* interned; NULL if every result is allowed */
    int64_t expression;         /* at fault */
} check_outcome;

/* What the reference allows at the chosen places. It can be shared by every evaluator. */
typedef struct expected_results expected_results;

expected_results *expected_new(const check_request *request, GError **error);
void expected_free(expected_results *expected);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(expected_results, expected_free)
int64_t expected_bytes(const expected_results *expected);

/* Poisons at least what expected_compare will read of a matrix. */
bool expected_poison(const expected_results *expected, entrant_job *job, GError **error);

/* Poisons every other output. */
void poison_losses(const we_entrant_job *job);

/* `request` is the one that made `expected`. False only if the comparison cannot be made. */
bool expected_compare(const expected_results *expected, const check_request *request,
                      entrant_job *job, check_outcome *outcome, GError **error);

/* The mean of the first expression's column. */
bool first_column_mean(entrant_job *job, double *mean, GError **error);

#endif
