#include "measurement/witness.h"

witness_batch *witness_new(const check_request *request, const int64_t *indices, int64_t count,
                           we_precision precision, GError **error) {
    const expression_list *list = request->list;
    g_autoptr(witness_batch) witness = g_new0(witness_batch, 1);
    g_autofree const char **texts = g_new(const char *, count);
    g_autofree int64_t *counts = g_new(int64_t, count);
    witness->offsets = g_new0(int64_t, count + 1);
    for (int64_t i = 0; i < count; i++) {
        texts[i] = list->expressions.texts[indices[i]];
        counts[i] = list->expressions.parameter_counts[indices[i]];
        witness->offsets[i + 1] = witness->offsets[i] + counts[i];
    }
    witness->parameters = g_new(double, witness->offsets[count] + 1);
    for (int64_t i = 0; i < count; i++)
        memcpy(witness->parameters + witness->offsets[i],
               request->parameters + list->offsets[indices[i]], counts[i] * sizeof(double));
    we_expressions chosen = list->expressions;
    chosen.count = count;
    chosen.texts = texts;
    chosen.parameter_counts = counts;
    we_error failure;
    we_status status = we_data_create(request->witness, &request->data->x, request->data->target,
                                      precision, &witness->data, &failure);
    if (status == WE_OK)
        status = we_batch_create(witness->data, &chosen, NULL, &witness->batch, &failure);
    return engine_succeeded(status, &failure, error) ? g_steal_pointer(&witness) : NULL;
}

void witness_free(witness_batch *witness) {
    if (!witness)
        return;
    we_batch_destroy(witness->batch);
    we_data_destroy(witness->data);
    g_free(witness->offsets);
    g_free(witness->parameters);
    g_free(witness);
}

bool witness_evaluate(witness_batch *witness, const double *parameters, we_output output,
                      void *result, GError **error) {
    we_error failure;
    return engine_succeeded(
        we_evaluate(witness->batch, witness->data, parameters, output, result, &failure), &failure,
        error);
}
