/* Holds the cost model behind `--evaluator auto` to the recorded times of the reference study. The
 * model is compiled into this test, and is shown the study's machine in place of this one. */
#include "store/results.h"

#include "unit.h"

#include <math.h>

static const char *study_path;
static const run_record *machine;

void we_describe_cpu(we_cpu_info *info) {
    *info = (we_cpu_info){.threads = (int)machine->cpu_threads, .simd = machine->cpu_simd};
}

we_status we_describe_gpu(int ordinal, we_gpu_info *info, we_error *error) {
    (void)ordinal, (void)error;
    const we_ceilings *rates = &machine->gpu_ceilings;
    *info = (we_gpu_info){.multiprocessors = (int)machine->gpu_multiprocessors,
                          .fp32_lanes = 128,
                          .clock_khz = (int)machine->gpu_clock_khz,
                          .memory_clock_khz = (int)machine->gpu_memory_clock_khz,
                          .memory_bus_bits = (int)machine->gpu_memory_bus_bits,
                          .fp32_to_fp64_ratio =
                              (int)lround(rates->fp32_per_second / rates->fp64_per_second)};
    return WE_OK;
}

static bool has_default_tuning(const cell_record *cell) {
    for (axis_id axis = AXIS_FIRST_TUNING; axis < AXIS_COUNT; axis++)
        if (axis_number(&cell->axes, axis) > 0)
            return false;
    return true;
}

static bool is_same_job(const cell_record *a, const cell_record *b) {
    for (axis_id axis = 0; axis < AXIS_FIRST_TUNING; axis++)
        if (axis != AXIS_EVALUATOR && axis_text(&a->axes, axis) != axis_text(&b->axes, axis))
            return false;
    return true;
}

/* The chosen evaluator's time for the whole job over the best one's. */
static double regret(const result_set *study, const cell_record *cell) {
    we_job job = {cell->axes.expressions, cell->workload.nodes,     cell->workload.work,
                  cell->axes.rows,        cell->workload.variables, cell->axes.steps,
                  cell->axes.precision,   cell->axes.output,        .cuda_started = true};
    we_evaluator chosen = we_choose_evaluator(&job, NULL);
    double best = INFINITY, taken = INFINITY;
    for (guint i = 0; i < study->cells->len; i++) {
        const cell_record *rival = CELL_AT(study, i);
        if (!has_default_tuning(rival) || !is_same_job(cell, rival))
            continue;
        double seconds = cell_time(rival, SAMPLE_JOB, TIME_WALL).value;
        best = fmin(best, seconds);
        taken = rival->axes.evaluator == chosen ? seconds : taken;
    }
    return taken / best;
}

static void the_choice_is_within_a_quarter_of_the_best(void **state) {
    (void)state;
    g_autoptr(result_set) study = results_read(study_path, NULL);
    assert_non_null(study);
    machine = RUN_AT(study, 0);
    int jobs = 0;
    double worst = 0;
    for (guint i = 0; i < study->cells->len; i++) {
        const cell_record *cell = CELL_AT(study, i);
        if (cell->axes.evaluator != WE_INTERPRETER || !has_default_tuning(cell))
            continue;
        double ratio = regret(study, cell);
        g_autofree char *label = axes_label(&cell->axes);
        if (!(ratio <= 1.25))
            fail_msg("%s: the choice takes %.2f times the best", label, ratio);
        worst = fmax(worst, ratio);
        jobs++;
    }
    print_message("%d jobs; the worst choice takes %.2f times the best\n", jobs, worst);
    assert_true(jobs > 40);
}

/* The study's `poly` repays its compile after some hundreds of steps, and `gp` after thousands. */
static void plain_arithmetic_repays_a_compile_first(void **state) {
    (void)state;
    g_autoptr(result_set) study = results_read(study_path, NULL);
    assert_non_null(study);
    machine = RUN_AT(study, 0);
    we_job poly = {256, 7134, 3226, 1000000, 5, 1000, .output = WE_OUTPUT_LOSS}, gp = poly;
    gp.nodes = 7920;
    gp.work = 21061;
    assert_int_equal(we_choose_evaluator(&poly, NULL), WE_TRANSPILER);
    assert_int_equal(we_choose_evaluator(&gp, NULL), WE_INTERPRETER);
    poly.steps = 100;
    gp.steps = 10000;
    assert_int_equal(we_choose_evaluator(&poly, NULL), WE_INTERPRETER);
    assert_int_equal(we_choose_evaluator(&gp, NULL), WE_TRANSPILER);
}

/* The card does not repay its start for one evaluation of this batch, but it does for a fit. */
static void a_fit_costs_more_than_an_evaluation(void **state) {
    (void)state;
    g_autoptr(result_set) study = results_read(study_path, NULL);
    assert_non_null(study);
    machine = RUN_AT(study, 0);
    we_job job = {100000, 1100000, 7000000, 2700, 1, 1, .output = WE_OUTPUT_LOSS};
    assert_int_equal(we_choose_evaluator(&job, NULL), WE_CPU);
    int64_t plain_bytes = we_device_bytes(&job);
    job.parameters = 200000;
    job.iterations = 100;
    assert_int_equal(we_choose_evaluator(&job, NULL), WE_INTERPRETER);
    assert_true(we_device_bytes(&job) > plain_bytes);
    job = (we_job){10, 110, 700, 2700, 1, 1, .parameters = 20, .iterations = 100};
    assert_int_equal(we_choose_evaluator(&job, NULL), WE_CPU);
}

int main(int argc, char **argv) {
    study_path = argv[argc - 1];
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_choice_is_within_a_quarter_of_the_best),
                                       cmocka_unit_test(plain_arithmetic_repays_a_compile_first),
                                       cmocka_unit_test(a_fit_costs_more_than_an_evaluation)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
