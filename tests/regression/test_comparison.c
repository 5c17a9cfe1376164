/* Verdicts and contests on simulated rounds, where the truth is known. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>
#include <gsl/gsl_randist.h>
#include <math.h>

#include "measurement/yardstick.h"
#include "regression/contest.h"
#include "regression/quality.h"
#include "store/tables.h"

enum { MOST_CELLS = 20, SAMPLES = 3 };

/* Two builds on one machine. A steady sample is 1 ms of kernel and 1 ms of download. */
typedef struct simulation {
    struct build {
        struct simulation *whole;
        result_set *results;
        double kernel_factor[MOST_CELLS], noise[MOST_CELLS];
    } side[SIDES];
    gsl_rng *random;
    double drift, load; /* the load changes after every second round */
    GString *turns;
} simulation;

static simulation *simulate(int cells, double noise, unsigned long seed) {
    simulation *whole = g_new0(simulation, 1);
    whole->random = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(whole->random, seed + 1);
    whole->turns = g_string_new(NULL);
    for (struct build *side = whole->side; side < whole->side + SIDES; side++) {
        *side = (struct build){.whole = whole, .results = results_new()};
        run_record *run = results_add_run(side->results);
        run->cpu_name = g_intern_string("a CPU");
        run->gpu_name = g_intern_string("a GPU");
        for (int i = 0; i < cells; i++) {
            cell_axes axes = {.set = g_intern_string("gp"), .rows = i + 1, .steps = 1};
            cell_record *cell = results_add_cell(side->results, &axes);
            cell->run = 0;
            cell->status = CELL_OK;
            cell->workload.hash = g_intern_string("a hash");
            cell->sampling = (sampling_rule){.seconds = 1};
            side->kernel_factor[i] = 1;
            side->noise[i] = noise;
        }
    }
    return whole;
}

static void simulation_free(simulation *whole) {
    results_free(whole->side[BASE].results);
    results_free(whole->side[NEW].results);
    gsl_rng_free(whole->random);
    g_string_free(whole->turns, TRUE);
    g_free(whole);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(simulation, simulation_free)

/* The samples of a round agree exactly: treating them as independent would find a change anywhere.
 */
static bool add_round(void *source, const bool *wanted, G_GNUC_UNUSED GError **error) {
    struct build *side = source;
    simulation *whole = side->whole;
    if (whole->turns->len % 2 == 0)
        whole->load = gsl_ran_lognormal(whole->random, 0, whole->drift);
    g_string_append_c(whole->turns, side == whole->side ? 'A' : 'B');
    for (guint i = 0; i < side->results->cells->len; i++) {
        if (wanted && !wanted[i])
            continue;
        double unit = 1e-3 * whole->load * gsl_ran_lognormal(whole->random, 0, side->noise[i]);
        round_record *round = cell_add_round(CELL_AT(side->results, i));
        for (int count = 0; count < SAMPLES; count++) {
            sample_record *sample = round_add_sample(round, SAMPLE_STEADY);
            sample->phase[WE_PHASE_KERNEL] = unit * side->kernel_factor[i];
            sample->phase[WE_PHASE_DOWNLOAD] = unit;
            sample->wall = unit * (1 + side->kernel_factor[i]);
            sample_record *first = round_add_sample(round, SAMPLE_FIRST);
            first->wall = 10 * unit * side->kernel_factor[i];
        }
    }
    return true;
}

static comparison *compare_after(simulation *whole, int rounds) {
    for (int turn = 0; turn < 2 * rounds; turn++)
        add_round(&whole->side[turn % 2], NULL, NULL);
    return compare_results(whole->side[BASE].results, whole->side[NEW].results,
                           (comparison_rule){.smallest = {0.05, 0.05}, .looks = 1});
}

static comparison *contest(simulation *whole, double threshold, double max_seconds) {
    const contender sides[SIDES] = {{whole->side[BASE].results, add_round, &whole->side[BASE]},
                                    {whole->side[NEW].results, add_round, &whole->side[NEW]}};
    contest_plan plan = {
        {threshold, threshold}, .first_look = 4, .max_rounds = 40, max_seconds, .quiet = true};
    comparison_rule rule;
    assert_true(hold_contest(sides, &plan, &rule, NULL));
    return compare_results(sides[BASE].results, sides[NEW].results, rule);
}

static void expect_verdicts(const comparison *compared, const char *expected, int code) {
    g_autoptr(GString) actual = g_string_new(NULL);
    for (guint i = 0; i < compared->findings->len; i++)
        g_string_append_printf(actual, "%s%s", i ? ", " : "",
                               verdict_names[FINDING_AT(compared, i)->verdict]);
    assert_string_equal(actual->str, expected);
    assert_int_equal(comparison_exit_code(compared), code);
}

static void each_verdict_and_the_phase_that_moved(G_GNUC_UNUSED void **state) {
    g_autoptr(simulation) whole = simulate(5, 0.002, 0);
    memcpy(whole->side[NEW].kernel_factor, (double[]){1, 1.2, 0.8, 1.06, 1.1}, 5 * sizeof(double));
    g_autoptr(comparison) compared = compare_after(whole, 6);
    expect_verdicts(compared, "same, slower, faster, same, undecided", 1);
    assert_string_equal(FINDING_AT(compared, 1)->phase, "kernel");
    assert_string_equal(FINDING_AT(compared, 2)->phase, "kernel");
    assert_true(FINDING_AT(compared, 1)->ratio.low < 1.1 &&
                FINDING_AT(compared, 1)->ratio.high > 1.1);
    assert_true(fabs(compared->confidence - 0.998) < 1e-12);
}

static void a_time_is_judged_if_it_has_a_budget(G_GNUC_UNUSED void **state) {
    g_autoptr(simulation) whole = simulate(2, 0.002, 0);
    whole->side[NEW].kernel_factor[0] = 1.07;
    CELL_AT(whole->side[BASE].results, 0)->sampling.first_seconds = 1;
    CELL_AT(whole->side[BASE].results, 1)->sampling = (sampling_rule){.first_seconds = 1};
    g_autoptr(comparison) compared = compare_after(whole, 8);
    expect_verdicts(compared, "same, slower, same", 1);
    assert_string_equal(FINDING_AT(compared, 1)->time, "first call");
    assert_string_equal(FINDING_AT(compared, 2)->time, "first call");
    g_autoptr(comparison) apart =
        compare_results(whole->side[BASE].results, whole->side[NEW].results,
                        (comparison_rule){{0.02, 0.1}, .looks = 1});
    expect_verdicts(apart, "slower, same, same", 1);
}

static void load_that_spares_a_sample_is_no_regression(G_GNUC_UNUSED void **state) {
    g_autoptr(simulation) whole = simulate(2, 0.002, 0);
    whole->side[NEW].kernel_factor[0] = whole->side[NEW].kernel_factor[1] = 9;
    comparison_free(compare_after(whole, 5));
    round_add_sample(ROUND_AT(CELL_AT(whole->side[NEW].results, 0), 2), SAMPLE_STEADY)->wall =
        2.1e-3;
    g_autoptr(comparison) compared = compare_after(whole, 0);
    expect_verdicts(compared, "undecided, slower", 1);
}

/* Gives the base rounds of 2 ms, and the new side the same times `factors`. */
static void expect_undecided(int rounds, const double *factors, int code) {
    g_autoptr(simulation) whole = simulate(1, 0.001, 0);
    for (int round = 0; round < rounds; round++) {
        whole->side[NEW].kernel_factor[0] = 2 * factors[round] - 1;
        comparison_free(compare_after(whole, 1));
    }
    g_autoptr(comparison) compared = compare_after(whole, 0);
    expect_verdicts(compared, "undecided", code);
}

static void undecided_times_that_look_slower_do_not_pass(G_GNUC_UNUSED void **state) {
    expect_undecided(1, (double[]){1.1}, 0);
    expect_undecided(1, (double[]){0.6}, 0);
    expect_undecided(4, (double[]){0.9, 1.4, 1, 1.2}, 0);
    expect_undecided(1, (double[]){10}, 2);
    expect_undecided(1, (double[]){1.3}, 2);
    expect_undecided(4, (double[]){3, 12, 4, 10}, 2);
    expect_undecided(4, (double[]){1, 9, 8, 10}, 2);
    expect_undecided(4, (double[]){1.15, 1.25, 1.12, 1.2}, 2);
}

static void add_reading(round_record *round, const char *part, double seconds) {
    *(yardstick_record *)table_add(TABLE_YARDSTICKS, round->yardsticks) =
        (yardstick_record){g_intern_string(part), seconds};
}

/* All zeros is a calm host without a card. */
typedef struct {
    double arithmetic, memory, handover; /* how much slower each part is: 0.3 is 30% */
    double waiting;                      /* a share of the round */
    double clock;                        /* of the card */
} machine_state;

static const machine_state calm = {0};

/* The new kernel is `factor` times as slow, and is half of the base's time. */
static void expect_on(machine_state before, machine_state after, double factor,
                      const char *expected, int code) {
    g_autoptr(simulation) whole = simulate(1, 0.002, 0);
    whole->side[NEW].kernel_factor[0] = factor;
    comparison_free(compare_after(whole, 6));
    for (int side = BASE; side < SIDES; side++) {
        machine_state machine = side == BASE ? before : after;
        cell_record *cell = CELL_AT(whole->side[side].results, 0);
        cell->axes.evaluator = machine.clock ? WE_INTERPRETER : WE_CPU;
        for (guint reading = 0; reading < 2 * cell->rounds->len; reading++) {
            round_record *round = ROUND_AT(cell, reading / 2);
            round->sm_clock_mhz = machine.clock ? machine.clock : NAN;
            add_reading(round, YARDSTICK_ARITHMETIC, 1 + machine.arithmetic);
            add_reading(round, YARDSTICK_HANDOVER, 1 + machine.handover);
            add_reading(round, YARDSTICK_MEMORY, 1 + machine.memory);
            add_reading(round, YARDSTICK_ELAPSED, 7.0 + reading);
            add_reading(round, YARDSTICK_WAITING, 3.0 + reading * machine.waiting);
        }
    }
    g_autoptr(comparison) compared = compare_after(whole, 0);
    expect_verdicts(compared, expected, code);
}

static void a_change_that_the_yardstick_explains_is_undecided(G_GNUC_UNUSED void **state) {
    const machine_state slow = {.arithmetic = 0.3}, busy = {.waiting = 0.3};
    expect_on(calm, calm, 1.2, "slower", 1);
    expect_on(calm, slow, 1.6, "undecided", 0);
    expect_on(calm, busy, 1.6, "undecided", 0);
    expect_on(busy, busy, 1.6, "undecided", 0);
    expect_on(calm, (machine_state){.memory = 0.8}, 1.6, "undecided", 0);
    expect_on(calm, (machine_state){.memory = 0.25}, 1.2, "slower", 1);
    expect_on(calm, (machine_state){.handover = 4}, 1.15, "undecided", 0);
    expect_on(calm, (machine_state){.handover = 4}, 1.25, "slower", 1);
    expect_on(calm, slow, 2.5, "slower", 1);
    expect_on(slow, calm, 1.2, "slower", 1);
    expect_on(slow, calm, 0.5, "undecided", 0);
    expect_on(calm, slow, 1, "same", 0);
    expect_on(slow, calm, 1, "undecided", 0);
    expect_on(calm, (machine_state){.waiting = 0.9}, 9, "undecided", 2);
}

static void only_the_cards_clock_explains_a_kernels_time(G_GNUC_UNUSED void **state) {
    const machine_state card = {.clock = 1980};
    expect_on(card, (machine_state){.clock = 1600}, 1.2, "undecided", 0);
    expect_on(card, (machine_state){.arithmetic = 0.1, .clock = 1980}, 1.2, "slower", 1);
    expect_on(card, (machine_state){.arithmetic = 0.2, .clock = 1980}, 1.2, "undecided", 0);
}

static void a_fit_that_got_worse_fails_however_fast(G_GNUC_UNUSED void **state) {
    const fit_quality after[] = {{0.1, 0.5},  {0.2, 0.5}, {0.1, 0.45}, {0.102, 0.49},
                                 {0.05, 0.6}, {0.2, NAN}, {NAN, NAN}};
    g_autoptr(simulation) whole = simulate(G_N_ELEMENTS(after), 0.002, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(after); i++) {
        cell_record *base = CELL_AT(whole->side[BASE].results, i);
        cell_record *new = CELL_AT(whole->side[NEW].results, i);
        base->loss_ratio = 0.1;
        base->reached = 0.5;
        new->loss_ratio = after[i].loss_ratio;
        new->reached = after[i].reached;
        whole->side[NEW].kernel_factor[i] = 0.2;
    }
    g_autoptr(comparison) compared = contest(whole, 0.05, INFINITY);
    expect_verdicts(compared, "faster, worse, worse, faster, faster, worse, not comparable", 1);
}

static void expect_statuses(cell_status base, cell_status new, const char *expected, int code) {
    g_autoptr(simulation) whole = simulate(2, 0, 0);
    CELL_AT(whole->side[BASE].results, 1)->status = base;
    CELL_AT(whole->side[NEW].results, 1)->status = new;
    g_autoptr(comparison) compared = compare_after(whole, 3);
    expect_verdicts(compared, expected, code);
}

static void cells_without_times_never_pass_unseen(G_GNUC_UNUSED void **state) {
    expect_statuses(CELL_OK, CELL_WRONG, "same, wrong", 1);
    expect_statuses(CELL_WRONG, CELL_WRONG, "same, wrong", 1);
    expect_statuses(CELL_SKIPPED, CELL_WRONG, "same, wrong", 1);
    expect_statuses(CELL_OK, CELL_FAILED, "same, missing", 2);
    expect_statuses(CELL_OK, CELL_SKIPPED, "same, missing", 2);
    expect_statuses(CELL_OK, CELL_PENDING, "same, missing", 2);
    expect_statuses(CELL_SKIPPED, CELL_FAILED, "same, missing", 2);
    expect_statuses(CELL_WRONG, CELL_OK, "same, not comparable", 2);
    expect_statuses(CELL_SKIPPED, CELL_SKIPPED, "same, skipped", 0);
    expect_statuses(CELL_SKIPPED, CELL_OK, "same, new", 0);
    expect_statuses(CELL_PARTIAL, CELL_OK, "same, same", 0);

    g_autoptr(simulation) whole = simulate(1, 0, 0);
    CELL_AT(whole->side[BASE].results, 0)->status = CELL_SKIPPED;
    CELL_AT(whole->side[NEW].results, 0)->status = CELL_SKIPPED;
    g_autoptr(comparison) nothing = compare_after(whole, 3);
    expect_verdicts(nothing, "skipped", 2);
}

static void other_cells_workloads_and_hardware(G_GNUC_UNUSED void **state) {
    g_autoptr(simulation) whole = simulate(4, 0, 0);
    result_set *new = whole->side[NEW].results;
    CELL_AT(new, 1)->axes.rows = 99;
    CELL_AT(new, 2)->workload.hash = g_intern_string("another hash");
    CELL_AT(new, 3)->axes.evaluator = WE_INTERPRETER;
    CELL_AT(whole->side[BASE].results, 3)->axes.evaluator = WE_INTERPRETER;
    RUN_AT(new, 0)->gpu_name = g_intern_string("another GPU");
    g_autoptr(comparison) compared = compare_after(whole, 3);
    expect_verdicts(compared, "same, missing, not comparable, not comparable, new", 2);
    RUN_AT(new, 0)->cpu_threads = 64;
    g_autoptr(comparison) elsewhere = compare_after(whole, 0);
    assert_int_equal(elsewhere->counts[VERDICT_NOT_COMPARABLE], 3);
}

static void only_undecided_cells_get_more_rounds(G_GNUC_UNUSED void **state) {
    g_autoptr(simulation) whole = simulate(3, 0.0005, 0);
    whole->side[NEW].noise[1] = 0.03;
    whole->side[NEW].kernel_factor[1] = 1.3;
    whole->side[NEW].noise[2] = 0.5;
    g_autoptr(comparison) compared = contest(whole, 0.05, INFINITY);
    expect_verdicts(compared, "same, slower, undecided", 1);
    assert_true(g_str_has_prefix(whole->turns->str, "ABBAABBA"));
    assert_int_equal(compared->rule.looks, 7); /* at 4, 6, 9, 14, 21, 32 and 40 */
    assert_int_equal(CELL_AT(whole->side[NEW].results, 0)->rounds->len, 4);
    assert_in_range(CELL_AT(whole->side[NEW].results, 1)->rounds->len, 6, 21);
    assert_int_equal(CELL_AT(whole->side[NEW].results, 2)->rounds->len, 40);
}

static void the_first_look_outlasts_the_time_limit(G_GNUC_UNUSED void **state) {
    g_autoptr(simulation) whole = simulate(1, 0.5, 0);
    g_autoptr(comparison) compared = contest(whole, 0.05, 0);
    expect_verdicts(compared, "undecided", 0);
    assert_int_equal(whole->turns->len, 8);
}

static void drift_cancels_in_pairs(G_GNUC_UNUSED void **state) {
    g_autoptr(simulation) whole = simulate(2, 0.01, 0);
    whole->drift = 0.4;
    whole->side[NEW].kernel_factor[1] = 1.2;
    g_autoptr(comparison) compared = contest(whole, 0.05, INFINITY);
    expect_verdicts(compared, "same, slower", 1);
}

/* With no threshold to help, the error control alone must hold: 2% of 300 suites is 6. */
static void identical_builds_rarely_differ(G_GNUC_UNUSED void **state) {
    int alarms = 0, doubts = 0;
    for (int trial = 0; trial < 300; trial++) {
        g_autoptr(simulation) whole = simulate(10, 0.05, trial);
        g_autoptr(comparison) compared = contest(whole, 0, INFINITY);
        alarms += compared->counts[VERDICT_SLOWER] || compared->counts[VERDICT_FASTER];
        doubts += compared->look_slower > 0;
    }
    assert_in_range(alarms, 0, 7);
    assert_in_range(doubts, 0, 3);
}

/* Ten rounds are the fewest to be trimmed, where Student's distribution fits worst. */
static void the_stated_confidence_holds_for_trimmed_rounds(G_GNUC_UNUSED void **state) {
    enum { SUITES = 20000, CELLS = 10, ROUNDS = 10 };
    g_autoptr(simulation) whole = simulate(CELLS, 0, 0);
    g_autoptr(comparison) compared = compare_after(whole, ROUNDS);
    int misses = 0;
    for (int cell = 0; cell < SUITES * CELLS; cell++) {
        double ratios[ROUNDS];
        for (int i = 0; i < ROUNDS; i++)
            ratios[i] = gsl_ran_lognormal(whole->random, 0, 0.05);
        estimate ratio = estimate_over_rounds(ratios, ROUNDS, compared->confidence);
        misses += ratio.low > 1 || ratio.high < 1;
    }
    assert_in_range(misses, (int)(SUITES * FAMILY_ERROR / 2), (int)(SUITES * FAMILY_ERROR));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_verdict_and_the_phase_that_moved),
        cmocka_unit_test(a_time_is_judged_if_it_has_a_budget),
        cmocka_unit_test(load_that_spares_a_sample_is_no_regression),
        cmocka_unit_test(undecided_times_that_look_slower_do_not_pass),
        cmocka_unit_test(a_change_that_the_yardstick_explains_is_undecided),
        cmocka_unit_test(only_the_cards_clock_explains_a_kernels_time),
        cmocka_unit_test(a_fit_that_got_worse_fails_however_fast),
        cmocka_unit_test(cells_without_times_never_pass_unseen),
        cmocka_unit_test(other_cells_workloads_and_hardware),
        cmocka_unit_test(only_undecided_cells_get_more_rounds),
        cmocka_unit_test(the_first_look_outlasts_the_time_limit),
        cmocka_unit_test(drift_cancels_in_pairs),
        cmocka_unit_test(identical_builds_rarely_differ),
        cmocka_unit_test(the_stated_confidence_holds_for_trimmed_rounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
