/* Every timing is checked against the reference first, so it must allow each result within the
 * accuracy contract, and catch the rest. */
#include <string.h>

#include "oracle.h"
#include "trees.h"

static we_reference_cell cell_of(const char *text, double a, double b, we_precision precision) {
    we_error error;
    we_reference_cell cell;
    we_expressions expression = {.count = 1, .texts = &text};
    we_matrix x = {.values = (double[]){a, b}, .rows = 1, .variables = 2};
    OK(we_reference(&expression, 0, &x, NULL, precision, &cell, &error));
    return cell;
}

/* The result `ulps` steps from the case's, unless the contract rules that one out in kind. Far
 * out of range the reference may insist on the zero or the infinity. */
static double moved(const operator_case *test_case, int ulps, we_precision precision) {
    double result = stepped(test_case->expected, ulps, precision);
    bool movable = test_case->expected != 0 && isfinite(test_case->expected);
    return movable && isfinite(case_error(test_case, result, precision)) ? result
                                                                         : test_case->expected;
}

static void each_operator_is_allowed_its_bound_and_little_more(void **state) {
    we_precision precision = PRECISION_IN(state);
    for (int index = 0; index < ORACLE_COUNT; index++) {
        const operator_oracle *oracle = &operator_oracles(precision)[index];
        g_autofree char *text = call_text(oracle, "x1", "x2");
        /* Room for the error of the C library, on which the reference stands. */
        int too_far = oracle->ulps ? 4 * oracle->ulps + 4 : 1;
        int allowed = strcmp(oracle->name, "cube") == 0 ? 0 : oracle->ulps;
        for (int i = 0; i < CASE_COUNT; i += 3) {
            const operator_case *test_case = &oracle->cases[i];
            const double *operands = test_case->operands;
            we_reference_cell cell = cell_of(text, operands[0], operands[1], precision);
            bool right = case_error(test_case, cell.value, precision) <= oracle->ulps;
            for (int sign = -1; sign <= 1; sign += 2) {
                double near = moved(test_case, sign * allowed, precision);
                double far = stepped(test_case->expected, sign * too_far, precision);
                right &= allowed == 0 || we_reference_allows(&cell, near);
                right &= !isfinite(far) || fabs(far) < 2 * test_case->scale ||
                         !we_reference_allows(&cell, far);
            }
            if (fabs(test_case->expected) < test_case->scale)
                right &= !we_reference_allows(&cell, cell.value + 1e-5 * test_case->scale);
            if (!right || we_reference_allows(&cell, NAN) != !!isnan(test_case->expected))
                fail_msg("%s at %.17g, %.17g is %.17g; the reference has %.17g in [%.17g, %.17g]",
                         text, operands[0], operands[1], test_case->expected, cell.value, cell.low,
                         cell.high);
        }
    }
}

static void the_sign_of_a_zero_counts(void **state) {
    we_reference_cell cell = cell_of("x1 * x2", 0, -1, PRECISION_IN(state));
    assert_true(we_reference_allows(&cell, -0.0));
    assert_false(we_reference_allows(&cell, 0.0));
}

/* Rounding inside may legitimately decide whether these are NaN, or which integer they are. */
static void ill_conditioned_results_are_allowed(void **state) {
    we_reference_cell root = cell_of("sqrt(exp(log(x1)) - x2)", 3, 3, PRECISION_IN(state));
    assert_true(we_reference_allows(&root, NAN) && we_reference_allows(&root, 0));
    assert_false(we_reference_allows(&root, 0.1));
    we_reference_cell whole = cell_of("floor(exp(log(x1)))", 3, 3, PRECISION_IN(state));
    assert_true(we_reference_allows(&whole, 2) && we_reference_allows(&whole, 3));
    assert_false(we_reference_allows(&whole, 4));
}

/* Each of these has a jump, a pole or a turning point within the rounding of its operand. */
static void jumps_and_turns_are_allowed(void **state) {
    we_precision precision = PRECISION_IN(state);
    we_reference_cell rest = cell_of("mod(exp(log(x1)), x2)", 6, 3, precision);
    assert_true(we_reference_allows(&rest, 0) && we_reference_allows(&rest, 2.9999999));
    assert_false(we_reference_allows(&rest, -1e-9) || we_reference_allows(&rest, 3.1));
    rest = cell_of("mod(exp(log(x1)), x2)", 7, 3, precision);
    assert_false(we_reference_allows(&rest, 1.001));
    we_reference_cell pole = cell_of("gamma(-exp(log(x1)))", 3, 0, precision);
    assert_true(we_reference_allows(&pole, NAN) && we_reference_allows(&pole, -1e30));
    we_reference_cell turn = cell_of("gamma(floor(exp(log(x1))) - x2)", 3, 1, precision);
    assert_true(we_reference_allows(&turn, 0.8857));
    assert_false(we_reference_allows(&turn, 1.001));
}

/* A fused multiply-add gives 2^-60 where two roundings give 0. */
static void an_accuracy_loosens_each_operator(void **state) {
    (void)state;
    we_error error;
    we_reference_cell cell;
    we_expressions expression = {.count = 1, .texts = (const char *[]){"x1 * x1 - x2"}};
    we_matrix x = {.values = (double[]){1 + 0x1p-30, 1 + 0x1p-29}, .rows = 1, .variables = 2};
    OK(we_reference_within(&expression, 0, &x, NULL, WE_FLOAT64, 0, &cell, &error));
    assert_false(we_reference_allows(&cell, 0x1p-60));
    OK(we_reference_within(&expression, 0, &x, NULL, WE_FLOAT64, 1e-15, &cell, &error));
    assert_true(we_reference_allows(&cell, 0x1p-60));
    assert_false(we_reference_allows(&cell, 1e-13));
    EXPECT(WE_ERROR_ARGUMENT,
           we_reference_within(&expression, 0, &x, NULL, WE_FLOAT64, NAN, &cell, &error));
}

/* Allowances that grew too wide would pass anything. */
static void a_planted_error_is_caught(void **state) {
    we_precision precision = PRECISION_IN(state);
    double fault = precision == WE_FLOAT64 ? 1 + 1e-10 : 1.01;
    g_autoptr(test_job) job = job_new(50, 3, precision);
    add_random_trees(job, 500, 30, EVERY_OPERATOR);
    g_autofree we_reference_cell *cells = job_reference_cells(job);
    int planted = 0, caught = 0;
    for (int64_t i = 0; i < job_count(job) * job->rows; i++) {
        assert_true(we_reference_allows(&cells[i], cells[i].value));
        if (isnormal((float)cells[i].value)) {
            planted++;
            caught += !we_reference_allows(&cells[i], rounded(cells[i].value * fault, precision)) &&
                      !we_reference_allows(&cells[i], NAN);
        }
    }
    assert_true(planted > 10000);
    assert_in_range(caught, planted * 0.97, planted);
}

TEST_GROUP(reference, IN_BOTH_PRECISIONS(each_operator_is_allowed_its_bound_and_little_more),
           IN_BOTH_PRECISIONS(the_sign_of_a_zero_counts),
           IN_BOTH_PRECISIONS(ill_conditioned_results_are_allowed),
           IN_BOTH_PRECISIONS(jumps_and_turns_are_allowed),
           cmocka_unit_test(an_accuracy_loosens_each_operator),
           IN_BOTH_PRECISIONS(a_planted_error_is_caught))
