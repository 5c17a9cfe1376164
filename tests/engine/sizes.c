/* Seeded random batches against the reference, at the sizes where indexing goes wrong. */
#include "trees.h"

static void awkward_row_counts(void **state) {
    static const int rows[] = {362, 0, 1, 31, 32, 33, 255, 257, 1023, 1025, 4099};
    g_autoptr(test_job) job = job_new(rows[0], 3, PRECISION_IN(state));
    add_random_trees(job, 40, 30, EVERY_OPERATOR);
    add_random_trees(job, 41, 30, CORE);
    for (int i = 0; i < COUNT(rows); i++) {
        job_resize(job, rows[i]);
        job_add_special_values(job, 100);
        /* The batch was tuned for the size before, and must run on this one too. */
        job_upload(job);
        job_check(job, WE_OUTPUT_HOST);
        if (!COMPILES || rows[i] == 0 || rows[i] == 33) {
            job_prepare(job);
            job_check(job, WE_OUTPUT_HOST);
        }
        job_check_losses(job);
    }
}

static void random_batches(void **state) {
    for (int seed = 0; seed < (COMPILES ? 1 : 2 * FAMILY_COUNT); seed++) {
        g_autoptr(test_job) job = job_new(100 + 37 * seed, 1 + seed, PRECISION_IN(state));
        job_add_special_values(job, 60);
        add_random_trees(job, 300, 60, EVERY_OPERATOR - seed % FAMILY_COUNT);
        job_check(job, WE_OUTPUT_HOST);
    }
}

/* Few variables, so that the expressions have much in common. */
static void a_large_batch_tuned_for_many_rows(void **state) {
    g_autoptr(test_job) job = job_new(301, 2, PRECISION_IN(state));
    job_add_special_values(job, 60);
    add_random_trees(job, 700, 20, CORE);
    job_prepare_for_many_rows(job);
    for (int step = 0; step < 2; step++) {
        job_check(job, WE_OUTPUT_HOST);
        job_draw_parameters(job);
    }
}

static void many_rows(void **state) {
    g_autoptr(test_job) job = job_new(MANY_ROWS + 1, 2, PRECISION_IN(state));
    add_sharing_expressions(job, "x2 / x1");
    job_add(job, "x2", 0, NULL);
    job_add(job, "exp(p1)", 1, NULL);
    job_check(job, WE_OUTPUT_HOST);
    job_check_losses(job);
}

static void no_expressions_and_no_variables(void **state) {
    g_autoptr(test_job) job = job_new(5, 0, PRECISION_IN(state));
    job_check(job, WE_OUTPUT_HOST);
    job_check_losses(job);
    job_add(job, "2 + 3", 0, NULL);
    job_add(job, "exp(p2)", 2, NULL);
    job_prepare(job);
    job_check(job, WE_OUTPUT_HOST);
    job_check_losses(job);
}

/* More than a 16-bit index or a grid's second dimension holds. No two results are alike. */
static void seventy_thousand_expressions(void **state) {
    (void)state;
    static const char *const texts[] = {"x1 + p1", "p1 * x2", "p1", "x2 - p1 * p1"};
    g_autoptr(test_job) job = job_new(3, 2, WE_FLOAT64);
    for (int i = 0; i < 70000; i++)
        job_add(job, i % 1000 == 999 ? "exp(p1) / x1" : texts[i % COUNT(texts)], 1, NULL);
    if (COMPILES) /* the quickest to compile */
        job->options = (we_batch_options){.rows_per_thread = 1, .expressions_per_module = 300};
    job_check(job, WE_OUTPUT_HOST);
    job_check_losses(job);
}

static void two_hundred_variables(void **state) {
    g_autoptr(test_job) job = job_new(333, 200, PRECISION_IN(state));
    add_random_trees(job, 100, 30, CORE);
    add_long_sum(job, 4 * 200);
    job_add(job, "x200", 0, NULL);
    job_check(job, WE_OUTPUT_HOST);
}

static void more_variables_and_parameters_than_16_bits_count(void **state) {
    (void)state;
    g_autoptr(test_job) job = job_new(33, 70000, WE_FLOAT64);
    job_add(job, "x70000 * p70000 - x65537 / p65537", 70000, NULL);
    job_add(job, "x65536 + p1", 1, NULL);
    job_check(job, WE_OUTPUT_HOST);
    job_check_losses(job);
}

static void ten_thousand_nodes(void **state) {
    (void)state;
    g_autoptr(test_job) job = job_new(33, 5, WE_FLOAT64);
    job_add(job, "x1", 0, NULL);
    add_long_sum(job, 10000);
    job_add(job, "x2 / p1", 1, NULL);
    job_check(job, WE_OUTPUT_HOST);
}

/* Each batch needs more spill slots than the last; the final one more than any fast memory has. */
static void more_live_values_than_spill_slots(void **state) {
    g_autoptr(test_job) job = job_new(362, 4, PRECISION_IN(state));
    int deepest = COMPILES ? 10 : 11;
    for (int depth = COMPILES ? deepest : 2; depth <= deepest; depth++) {
        add_balanced_tree(job, depth + 1);
        add_tree_of_repeats(job, depth - 1);
        add_random_trees(job, 2, 20, CORE);
        job_prepare(job);
        job_check(job, WE_OUTPUT_HOST);
    }
    job_check_losses(job);
}

TEST_GROUP(sizes, IN_BOTH_PRECISIONS(awkward_row_counts), IN_BOTH_PRECISIONS(random_batches),
           IN_BOTH_PRECISIONS(a_large_batch_tuned_for_many_rows), IN_BOTH_PRECISIONS(many_rows),
           IN_BOTH_PRECISIONS(no_expressions_and_no_variables),
           cmocka_unit_test(seventy_thousand_expressions),
           IN_BOTH_PRECISIONS(two_hundred_variables),
           cmocka_unit_test(more_variables_and_parameters_than_16_bits_count),
           cmocka_unit_test(ten_thousand_nodes),
           IN_BOTH_PRECISIONS(more_live_values_than_spill_slots))
