/* The figures that follow from a cell's samples, computed in one way for every command. */
#include "store/results.h"

#include "statistics/median.h"

#include <math.h>

bool cell_on_gpu(const cell_record *cell) {
    return (cell->device == ABSENT ? built_in_device(cell->axes.evaluator) : cell->device) ==
           DEVICE_GPU;
}

double cell_accuracy(const cell_record *cell) {
    return isnan(cell->accuracy) ? 0 : cell->accuracy;
}

int64_t cell_worker_group(const cell_record *cell) {
    const cell_axes *axes = &cell->axes;
    return evaluator_is_built_in(axes->evaluator) ? axes->jit_cache > 0 : axes->evaluator;
}

bool cell_has_times(const cell_record *cell) {
    return cell->status == CELL_OK || cell->status == CELL_PARTIAL;
}

static double sample_time(const sample_record *sample, time_id time) {
    if (time >= TIME_BUSY)
        return sample->busy[time - TIME_BUSY];
    if (time >= TIME_PHASE)
        return sample->phase[time - TIME_PHASE];
    return time == TIME_WALL ? sample->wall : sample->other;
}

double *cell_round_medians(const cell_record *cell, sample_kind kind, time_id time) {
    double *medians = g_new(double, cell->rounds->len + 1);
    for (guint round = 0; round < cell->rounds->len; round++) {
        const GArray *samples = ROUND_AT(cell, round)->samples;
        g_autofree double *times = g_new(double, samples->len + 1);
        size_t count = 0;
        for (guint i = 0; i < samples->len; i++)
            if (g_array_index(samples, sample_record, i).kind == kind)
                times[count++] = sample_time(&g_array_index(samples, sample_record, i), time);
        medians[round] = median(times, count);
    }
    return medians;
}

estimate cell_time(const cell_record *cell, sample_kind kind, time_id time) {
    size_t rounds = cell_has_times(cell) ? cell->rounds->len : 0;
    g_autofree double *medians = cell_round_medians(cell, kind, time);
    if (median(medians, rounds) == 0)
        return (estimate){0, 0, 0};
    return estimate_over_rounds(medians, rounds, DEFAULT_CONFIDENCE);
}

double cell_gnodes_per_second(const cell_record *cell, double seconds) {
    return (double)cell->workload.nodes * (double)cell->axes.rows / seconds / 1e9;
}

double cell_fits_per_second(const cell_record *cell, double seconds) {
    return cell->axes.output == OUTPUT_FIT ? (double)cell->axes.expressions / seconds : NAN;
}

cell_limit cell_limit_of(const result_set *results, const cell_record *cell) {
    const cell_axes *axes = &cell->axes;
    const run_record *run = RUN_AT(results, cell->run);
    if (axes->output == OUTPUT_GRADIENT || axes->output == OUTPUT_FIT)
        return (cell_limit){NAN, NAN, NAN, NAN};
    bool on_gpu = cell_on_gpu(cell);
    const we_ceilings *ceilings = on_gpu ? &run->gpu_ceilings : &run->cpu_ceilings;
    double rate =
        axes->precision == WE_FLOAT64 ? ceilings->fp64_per_second : ceilings->fp32_per_second;
    double bytes = (double)axes_result_bytes(axes);
    cell_limit limit = {.arithmetic = cell->workload.work * (double)axes->rows / rate};
    if (axes_give_matrix(axes))
        limit.write = bytes / ceilings->write_bytes_per_second;
    if (axes->output == WE_OUTPUT_HOST && on_gpu)
        limit.link = bytes / ceilings->link_bytes_per_second;
    limit.seconds = isnan(limit.arithmetic + limit.write + limit.link)
                        ? NAN
                        : fmax(limit.arithmetic, fmax(limit.write, limit.link));
    return limit;
}
