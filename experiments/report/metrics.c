/* Intervals come from the rounds. Where a quantity combines several times by adding or
 * subtracting, its bounds combine theirs in the least favourable way. */
#include "report/metrics.h"

#include "statistics/median.h"

#include <math.h>

static const estimate MISSING = {NAN, NAN, NAN};

bool has_times(const study_point *point) {
    return cell_has_times(point->cell);
}

bool has_fewest_steps(const study_point *point) {
    return point->fewest_steps;
}

bool is_on_gpu(const study_point *point) {
    return point->fewest_steps && point->key[AXIS_EVALUATOR] != WE_CPU;
}

bool is_transpiled(const study_point *point) {
    return point->fewest_steps && point->key[AXIS_EVALUATOR] == WE_TRANSPILER;
}

bool has_values(const GPtrArray *points, point_metric *metric) {
    for (guint i = 0; i < points->len; i++)
        if (!isnan(metric(POINT_AT(points, i)).value))
            return true;
    return false;
}

estimate scaled(estimate value, double factor) {
    return (estimate){value.value * factor, value.low * factor, value.high * factor};
}

static estimate per_second(double amount, estimate time) {
    return (estimate){amount / time.value, amount / time.high, amount / time.low};
}

estimate steady_time(const study_point *point) {
    return point->time[SAMPLE_STEADY];
}

estimate first_time(const study_point *point) {
    return point->time[SAMPLE_FIRST];
}

estimate throughput(const study_point *point) {
    return per_second(cell_gnodes_per_second(point->cell, 1), steady_time(point));
}

static estimate speedup(const study_point *point, sample_kind kind) {
    const study_point *cpu = point->rival[WE_CPU];
    if (!cpu || !cell_has_times(cpu->cell) || !cell_has_times(point->cell))
        return MISSING;
    g_autofree double *baseline = cell_round_medians(cpu->cell, kind, TIME_WALL);
    g_autofree double *own = cell_round_medians(point->cell, kind, TIME_WALL);
    return estimate_ratio(baseline, cpu->cell->rounds->len, own, point->cell->rounds->len,
                          DEFAULT_CONFIDENCE);
}

estimate steady_speedup(const study_point *point) {
    return speedup(point, SAMPLE_STEADY);
}

estimate first_speedup(const study_point *point) {
    return speedup(point, SAMPLE_FIRST);
}

/* ---- JIT ------------------------------------------------------------------------------------ */

static void add_module_times(GArray *times, const round_record *round) {
    for (guint i = 0; i < round->modules->len; i++) {
        const module_record *module = &g_array_index(round->modules, module_record, i);
        double seconds = module->compile_seconds + module->load_seconds;
        g_array_append_val(times, seconds);
    }
}

GArray *module_times(const study_point *point) {
    GArray *times = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; cell_has_times(point->cell) && i < point->cell->rounds->len; i++)
        add_module_times(times, ROUND_AT(point->cell, i));
    return times;
}

static void add_jit_walls(GArray *times, const round_record *round) {
    for (guint i = 0; i < round->samples->len; i++) {
        const sample_record *sample = &g_array_index(round->samples, sample_record, i);
        double seconds = sample->phase[WE_PHASE_GENERATE] + sample->phase[WE_PHASE_COMPILE] +
                         sample->phase[WE_PHASE_LOAD];
        if (sample->kind == SAMPLE_FIRST)
            g_array_append_val(times, seconds);
    }
}

static estimate over_rounds(const cell_record *cell, void (*add)(GArray *, const round_record *)) {
    if (!cell_has_times(cell))
        return MISSING;
    double *medians = g_new(double, cell->rounds->len);
    for (guint i = 0; i < cell->rounds->len; i++) {
        g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
        add(times, ROUND_AT(cell, i));
        medians[i] = median((double *)times->data, times->len);
    }
    estimate result = estimate_over_rounds(medians, cell->rounds->len, DEFAULT_CONFIDENCE);
    g_free(medians);
    return result;
}

estimate module_time(const study_point *point) {
    return over_rounds(point->cell, add_module_times);
}

estimate jit_time_per_expression(const study_point *point) {
    return scaled(over_rounds(point->cell, add_jit_walls),
                  1.0 / (double)point->cell->axes.expressions);
}

/* ---- Limits and counters -------------------------------------------------------------------- */

estimate bandwidth_share(const study_point *point) {
    if (!has_times(point) || point->key[AXIS_OUTPUT] == WE_OUTPUT_LOSS)
        return MISSING;
    cell_limit limit = cell_limit_of(point->results, point->cell);
    double seconds = isnan(limit.write + limit.link) ? NAN : fmax(limit.write, limit.link);
    return per_second(100 * seconds, steady_time(point));
}

estimate arithmetic_share(const study_point *point) {
    if (!has_times(point))
        return MISSING;
    cell_limit limit = cell_limit_of(point->results, point->cell);
    return per_second(100 * limit.arithmetic, steady_time(point));
}

static estimate if_checked(const study_point *point, double value) {
    bool checked = cell_has_times(point->cell) || point->cell->status == CELL_COUNTED;
    return (estimate){checked ? value : NAN, NAN, NAN};
}

estimate counter_of(const study_point *point, counter_id counter) {
    return if_checked(point, point->cell->counters[counter]);
}

estimate theoretical_occupancy(const study_point *point) {
    return if_checked(point, point->cell->theoretical_occupancy);
}

estimate achieved_occupancy(const study_point *point) {
    return counter_of(point, COUNTER_OCCUPANCY);
}

estimate threads_per_instruction(const study_point *point) {
    return counter_of(point, COUNTER_THREADS_PER_INSTRUCTION);
}

estimate fp64_utilisation(const study_point *point) {
    return counter_of(point, COUNTER_FP64_UTILISATION);
}

/* ---- Repeated evaluation -------------------------------------------------------------------- */

estimate predicted_job_time(const study_point *point, double steps) {
    estimate first = first_time(point), rest = scaled(steady_time(point), steps - 1);
    return (estimate){first.value + rest.value, first.low + rest.low, first.high + rest.high};
}

static double evaluations_to_repay(double debt, double saving) {
    if (isnan(debt) || isnan(saving))
        return NAN;
    return saving <= 0 ? INFINITY : 1 + fmax(debt, 0) / saving;
}

estimate break_even(const study_point *point, we_evaluator rival) {
    if (!point->rival[rival])
        return MISSING;
    estimate first = first_time(point), their_first = first_time(point->rival[rival]);
    estimate steady = steady_time(point), their_steady = steady_time(point->rival[rival]);
    return (estimate){
        evaluations_to_repay(first.value - their_first.value, their_steady.value - steady.value),
        evaluations_to_repay(first.low - their_first.high, their_steady.high - steady.low),
        evaluations_to_repay(first.high - their_first.low, their_steady.low - steady.high)};
}

estimate break_even_with_interpreter(const study_point *point) {
    return break_even(point, WE_INTERPRETER);
}

estimate break_even_with_cpu(const study_point *point) {
    return break_even(point, WE_CPU);
}
