/* The loop around an expression, the same for the interpreter and for generated code.
 *
 * The includer first defines a `program`, find_program and evaluate_rows.
 */
#ifndef GPU_DEVICE_TRAVERSAL_CUH
#define GPU_DEVICE_TRAVERSAL_CUH

#include "gpu/device/cursor.cuh"

INLINE void run_item(const traversal_arguments *job, uint32_t expression, uint32_t chunk) {
    program code = find_program(job, expression);
    cursor at = start_item(job, expression, chunk, first_row_of_lane());
    double sum = 0;
#pragma unroll 1
    do {
        rows values = evaluate_rows(job, code, at.columns);
        if (job->sums_per_expression)
            sum = add_to_loss(target_at(job, at.row_values), job->weight_distance, at.left, values,
                              sum);
        else
            store_results(at, values);
        at = after_pass(job, at);
    } while (at.left > 0);
    if (job->sums_per_expression)
        job->sums[at.sum] = warp_total(sum); /* the same in every lane */
}

#include "gpu/device/items.cuh"

#endif
