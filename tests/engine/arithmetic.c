/* Arithmetic rounds once for each operator as written. The expected values here come from C, not
 * from the library's reference, and each operand takes every form that could become part of a
 * superinstruction or be folded. */
#include <string.h>

#include "trees.h"

static double apply(char sign, double a, double b, we_precision precision) {
    /* A Float64 result rounded again is the Float32 result, for these operators. */
    return rounded(sign == '+'   ? a + b
                   : sign == '-' ? a - b
                   : sign == '*' ? a * b
                                 : a / b,
                   precision);
}

static const double parameter = 1.2345678901234567, literal = 0.7654321098765433;
static const char *const operands[] = {"x1", "p1", "0.7654321098765433", "abs(x2)"};

static double operand_value(const test_job *job, int operand, int64_t row) {
    const double values[] = {job->x[row], parameter, literal, fabs(job->x[job->rows + row])};
    return rounded(values[operand], job->precision);
}

typedef struct {
    char inner, outer;
    int a, b, c; /* indices of operands */
    bool inner_first;
} operator_pair;

enum { PAIR_COUNT = 4 * 4 * 4 * 4 * 4 * 2 };

static operator_pair pair_at(int index) {
    return (operator_pair){"+-*/"[index & 3], "+-*/"[index >> 2 & 3], index >> 4 & 3,
                           index >> 6 & 3,    index >> 8 & 3,         index >> 10};
}

static void every_pair_of_operators_rounds_twice(void **state) {
    we_precision precision = PRECISION_IN(state);
    g_autoptr(test_job) job = job_new(257, 2, precision);
    job_add_special_values(job, 10);
    g_autofree double *expected = g_new(double, PAIR_COUNT * job->rows);
    for (int i = 0; i < PAIR_COUNT; i++) {
        operator_pair pair = pair_at(i);
        g_autofree char *inner =
            g_strdup_printf("(%s %c %s)", operands[pair.a], pair.inner, operands[pair.b]);
        const char *sides[] = {inner, operands[pair.c]};
        g_autofree char *text = g_strdup_printf("%s %c %s", sides[!pair.inner_first], pair.outer,
                                                sides[pair.inner_first]);
        job_add(job, text, 1, &parameter);
        for (int64_t row = 0; row < job->rows; row++) {
            double values[] = {apply(pair.inner, operand_value(job, pair.a, row),
                                     operand_value(job, pair.b, row), precision),
                               operand_value(job, pair.c, row)};
            expected[i * job->rows + row] =
                apply(pair.outer, values[!pair.inner_first], values[pair.inner_first], precision);
        }
    }
    job_prepare_for_many_rows(job);
    g_autofree double *result = job_evaluate(job, WE_OUTPUT_HOST);
    job_assert_same(job, expected, result);
}

/* x3 repeats x1, so that sharing equal subtrees cannot hide a fused multiply-add. */
static void nothing_is_fused(void **state) {
    static const char *const zeros[] = {
        "sqrt(x1*x2 - x1*x2)", "sqrt(x1*x2 - x3*x2)", "-(x1*x2) + x3*x2",    "p1*x1 - p2*x3",
        "x1^2 - x3*x1",        "1.1x1 + -1.1x3",      "abs2(x1) - abs2(x3)", "x1^3 - x3*x3*x3",
        "p1*p1 - p2*p2",       "x1/3 - x3/3",         "exp(x1) - exp(x3)",   "log(x1) - log(x3)",
        "x1^x2 - x3^x2",       "sin(x1) - sin(x3)",   "log2(x1) - log2(x3)", "tan(x1) - tan(x3)"};
    g_autoptr(test_job) job = job_new(1000, 3, PRECISION_IN(state));
    for (int64_t row = 0; row < job->rows; row++)
        job->x[row] = job->x[2 * job->rows + row] = fabs(job->x[row]);
    for (int i = 0; i < COUNT(zeros); i++)
        job_add(job, zeros[i], 2, (double[]){parameter, parameter});
    job_prepare(job);
    g_autofree double *result = job_evaluate(job, WE_OUTPUT_HOST);
    g_autofree double *expected = g_new0(double, COUNT(zeros) * job->rows);
    job_assert_same(job, expected, result);
}

static void random_arithmetic_matches_the_reference_bit_for_bit(void **state) {
    g_autoptr(test_job) job = job_new(362, 5, PRECISION_IN(state));
    job_add_special_values(job, 50);
    add_random_trees(job, 150, 40, POLYNOMIAL);
    add_random_trees(job, 250, 40, ARITHMETIC);
    job_prepare(job);
    g_autofree double *result = job_evaluate(job, WE_OUTPUT_HOST);
    g_autofree double *expected = job_reference_values(job);
    job_assert_same(job, expected, result);
}

static void small_literal_exponents_are_products(void **state) {
    static const char *const equals[][2] = {{"x1^-2", "inv(x2)*inv(x2)"},
                                            {"x1^-1", "1/x2"},
                                            {"x1^0", "1"},
                                            {"(-x1)^0", "1"},
                                            {"x1^1", "x2"},
                                            {"x1^2", "x2*x2"},
                                            {"x1^3", "x2*x2*x2"}};
    g_autoptr(test_job) job = job_new(500, 2, PRECISION_IN(state));
    job_add_special_values(job, 5);
    memcpy(job->x + job->rows, job->x, job->rows * sizeof(double));
    for (int i = 0; i < 2 * COUNT(equals); i++)
        job_add(job, equals[i / 2][i % 2], 0, NULL);
    job_prepare(job);
    g_autofree double *result = job_evaluate(job, WE_OUTPUT_HOST);
    for (int i = 0; i < COUNT(equals); i++)
        for (int64_t row = 0; row < job->rows; row++)
            if (!same_bits(result[2 * i * job->rows + row], result[(2 * i + 1) * job->rows + row]))
                fail_msg("%s is not %s at %.17g", equals[i][0], equals[i][1], job->x[row]);
}

static void each_row_follows_ieee_754_on_its_own(void **state) {
    static const struct {
        const char *text;
        double at_minus_one, at_zero;
    } cases[] = {{"exp(sqrt(x1))", NAN, 1},
                 {"x1^p1", -1, 0},
                 {"(-x1)^0", 1, 1},
                 {"1/(-0.0 - 0.0)", -INFINITY, -INFINITY},
                 {"log(x1)", NAN, -INFINITY},
                 {"0*x1", -0.0, 0},
                 {"x1/x1", 1, NAN}};
    g_autoptr(test_job) job = job_new(300, 1, PRECISION_IN(state));
    g_autofree double *expected = g_new(double, COUNT(cases) * job->rows);
    for (int i = 0; i < COUNT(cases); i++) {
        job_add(job, cases[i].text, 1, (double[]){3});
        for (int64_t row = 0; row < job->rows; row++) {
            job->x[row] = row % 67 == 5 ? -1 : 0;
            expected[i * job->rows + row] = job->x[row] ? cases[i].at_minus_one : cases[i].at_zero;
        }
    }
    job_prepare(job);
    g_autofree double *result = job_evaluate(job, WE_OUTPUT_HOST);
    job_assert_same(job, expected, result);
}

TEST_GROUP(arithmetic, IN_BOTH_PRECISIONS(every_pair_of_operators_rounds_twice),
           IN_BOTH_PRECISIONS(nothing_is_fused),
           IN_BOTH_PRECISIONS(random_arithmetic_matches_the_reference_bit_for_bit),
           IN_BOTH_PRECISIONS(small_literal_exponents_are_products),
           IN_BOTH_PRECISIONS(each_row_follows_ieee_754_on_its_own))
