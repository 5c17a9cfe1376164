/* A warp's way through a fit's chunk of rows, the same for the interpreter and for generated code.
 *
 * The includer first defines a `program`, find_slopes, and run_slopes, which leaves the slopes and
 * the values of some rows in the region's first slots. */
#ifndef GPU_DEVICE_PASS_CUH
#define GPU_DEVICE_PASS_CUH

#include "gpu/device/region.cuh"

/* Turns the values in the slot into residuals, and adds their squares as a loss does. */
INLINE double take_residuals(pack *slot, const double *target, int64_t weight_distance, int left,
                             double squares) {
    rows values = load_packs(slot + lane_number()), residuals;
    UNROLLED for (int i = 0; i < ROWS; i += PAIR) {
        double2 pair = load_pair(target, i);
        residuals.row[i] = (scalar)(values.row[i] - pair.x);
        residuals.row[i + 1] = (scalar)(values.row[i + 1] - pair.y);
    }
    store_packs(slot + lane_number(), residuals);
    return weight_distance ? squares + any_squared_errors(target, weight_distance, values, left)
                           : add_squared_errors(squares, target, 0, values, left);
}

INLINE void store_jacobian(const pass_arguments *job, uint32_t expression, region at, int64_t row,
                           int left) {
    const entry *entries = job->items.entries;
    int64_t first = entries[expression].parameters;
    scalar *to =
        (scalar *)job->jacobian + (first - entries[job->first_expression].parameters) * job->rows;
    store_slopes(at, job->shapes + expression,
                 (uint32_t)(entries[expression + 1].parameters - first), to + row, job->rows,
                 min(left, PASS_ROWS));
}

INLINE void run_item(const traversal_arguments *items, uint32_t place, uint32_t chunk) {
    const pass_arguments *job = (const pass_arguments *)items;
    const fit_entry *own = job->fits + place;
    if (job->target
            ? job->finished[place]
            : own->expression < job->first_expression || own->expression >= job->end_expression)
        return;
    chunk += job->first_chunk;
    program code = find_slopes(job, place);
    uint32_t parameters = own->parameters;
    region at = region_of_warp(job), tiles = at + own->slots * SLOT_STRIDE;
    int64_t row = (int64_t)chunk * items->chunk_rows;
    int left = (int)min(job->rows - row, (int64_t)items->chunk_rows);
    uint32_t in_strip = (uint32_t)(row % STRIP_ROWS);
    const char *panel = items->columns + row / STRIP_ROWS * job->panel_bytes;
    double squares = 0;
    ROLLED for (bool fresh = true; left > 0; left -= PASS_ROWS, row += PASS_ROWS, fresh = false) {
        run_slopes(job, code, panel + (in_strip + first_row_of_lane()) * sizeof(scalar), at);
        if ((in_strip += PASS_ROWS) == STRIP_ROWS) {
            in_strip = 0;
            panel += job->panel_bytes;
        }
        if (!job->target) {
            store_jacobian(job, own->expression, at, row, left);
            continue;
        }
        const double *target = job->target + row + 2 * lane_number();
        int own_left = left - (int)first_row_of_lane();
        squares = take_residuals(slot_in(at, parameters), target, job->weight_distance, own_left,
                                 squares);
        if (job->weight_distance)
            weigh_columns(at, parameters,
                          (const double *)((const char *)target + job->weight_distance), own_left);
        add_products(at, tiles, parameters, job->only_gradient, left, fresh);
    }
    if (!job->target)
        return;
    double *out = job->chunk_sums ? job->chunk_sums + own->sums_before * job->all_chunks +
                                        (size_t)chunk * SUM_COUNT(parameters)
                                  : job->workspaces + own->workspace;
    write_sums(tiles, parameters, job->only_gradient, warp_total(squares), out,
               job->chunk_sums ? 1 : WARP_SIZE);
}

#include "gpu/device/items.cuh"

#endif
