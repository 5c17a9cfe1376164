/* Some of a checked list's expressions, evaluated by an engine of the harness's own. */
#ifndef MEASUREMENT_WITNESS_H
#define MEASUREMENT_WITNESS_H

#include "measurement/check.h"

typedef struct {
    we_data *data;
    we_batch *batch;
    int64_t *offsets;   /* [count + 1], of each chosen expression's vector */
    double *parameters; /* the request's, for the chosen expressions */
} witness_batch;

/* On the request's witness, for the expressions at indices[count]. */
witness_batch *witness_new(const check_request *request, const int64_t *indices, int64_t count,
                           we_precision precision, GError **error);
void witness_free(witness_batch *witness);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(witness_batch, witness_free)

bool witness_evaluate(witness_batch *witness, const double *parameters, we_output output,
                      void *result, GError **error);

#endif
