/* Prints the size of each struct that the Julia package copies, and where its last field lies. */
#include <stddef.h>
#include <stdio.h>
#include <warpeval.h>

#define LAYOUT(name, type, last) printf("%s %zu %zu\n", name, sizeof(type), offsetof(type, last))

int main(void) {
    LAYOUT("CError", we_error, message);
    LAYOUT("CExpressions", we_expressions, order);
    LAYOUT("CExpressionInfo", we_expression_info, literals);
    LAYOUT("CEngineOptions", we_engine_options, piece_bytes);
    LAYOUT("CMatrix", we_matrix, type);
    LAYOUT("CBatchOptions", we_batch_options, derivatives);
    LAYOUT("CNode", we_node, value);
    LAYOUT("CArray", we_array, on_device);
    LAYOUT("CJob", we_job, iterations);
    LAYOUT("CFitOptions", we_fit_options, first_expression);
    LAYOUT("CFitResult", we_fit_result, standard_errors);
}
