/* Literals as parameters, and parameters written back as literals. */
#include <string.h>

#include "job.h"
#include "reading.h"

static void assert_formatted(we_expressions expression, const double *parameters, bool named,
                             const char *expected) {
    we_error error;
    g_autofree char *text = NULL;
    OK(we_format(&expression, VARIABLES, parameters, named, &text, &error));
    assert_non_null(text);
    assert_string_equal(text, expected);
}

static void literals_become_parameters_in_order(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"julia", "2.5x1 + p2 - -1", "((p3 * x1) + p2 - p4)"},
        {"julia", "x1^2 + x1^-1 + x1^2.0", "((x1 ^ 2) + (x1 ^ (-1)) + (x1 ^ p1))"},
        {"julia", "3^(1 + 1) / (2 * 3)", "((p1 ^ (1 + 1)) / (p2 * p3))"},
        {"julia", "pi * ℯ^2 * Inf", "((3.141592653589793 * exp(p1)) * Inf)"},
        {"julia", "aq(2, 3) + relu(4)", "((p1 / sqrt((1 + (p2 ^ 2)))) + cond(p3, p3))"},
        {"julia", "second(1, 2)", "(p1 * 0.5)"},
        {"esr", "pow(2, 3) * a0", "((abs(p2) ^ 3) * p1)"},
        {"heuristiclab", "POW(2, 3)", "(p1 ^ round(3))"},
        {"srtree", "t0 * 2 + t0", "((p1 * p3) + p2)"}};
    for (int i = 0; i < COUNT(cases); i++)
        assert_formatted(TEXT(cases[i][1], .dialect = cases[i][0], .free_literals = true,
                              .definitions = LIST("second(a, b) = b * 0.5")),
                         NULL, false, cases[i][2]);
}

static void literals_give_the_starts(void **state) {
    (void)state;
    we_error error;
    we_expressions file = {4, LIST("1.5 * x1^2 - 3", "x1 +", "p1 + -0.25", "x1"),
                           .free_literals = true};
    we_expression_info infos[4];
    OK(we_inspect(&file, 1, infos, NULL, &error));
    assert_true(infos[0].parameters == 2 && infos[0].literals == 2);
    assert_true(infos[2].parameters == 2 && infos[2].literals == 1);
    double starts[6] = {9, 9, 9, 9, 9, 9};
    OK(we_literal_values(&file, 1, starts, &error));
    assert_memory_equal(starts, ((double[]){1.5, 3, 9, -0.25, 9, 9}), sizeof starts);
    file.parameter_counts = (int64_t[]){3, 1, 2, 0};
    OK(we_literal_values(&file, 1, starts, &error));
    assert_memory_equal(starts, ((double[]){1.5, 3, 9, -0.25, 9, -0.25}), sizeof starts);
    char *texts[4];
    OK(we_format(&file, 1, starts, false, texts, &error));
    assert_null(texts[1]);
    assert_string_equal(texts[2], "(9.0 + (-0.25))");
    for (int i = 0; i < 4; i++)
        free(texts[i]);
    error_of(TEXT("p1 + 2", .free_literals = true, .parameter_counts = (int64_t[]){1}), "needs 2");
}

static void numbers_take_the_fewest_digits(void **state) {
    (void)state;
    static const struct {
        double value;
        const char *text;
    } cases[] = {{0.1, "0.1"},
                 {0.1 + 0.2, "0.30000000000000004"},
                 {1.0 / 3, "0.3333333333333333"},
                 {2, "2.0"},
                 {-0.0, "(-0.0)"},
                 {1e22, "1e+22"},
                 {5e-324, "5e-324"},
                 {-INFINITY, "(-Inf)"},
                 {NAN, "NaN"}};
    for (int i = 0; i < COUNT(cases); i++)
        assert_formatted(JULIA("p1"), &cases[i].value, false, cases[i].text);
    assert_formatted(JULIA("x1^-(2) + atan2(-x1, 1)"), NULL, false,
                     "((x1 ^ (- 2)) + atan((-x1), 1))");
}

static void variables_read_back_beside_the_same_names(void **state) {
    (void)state;
    static const char *const plain[VARIABLES] = {"mass", "a b", "x3", NULL, "p1"};
    static const char *const shifted[VARIABLES] = {"x0", "x1", "x2", "x3", "x4", "x5"};
    we_expressions by_name = TEXT("mass + 'a b' + x3 + x4 + 'p1'", .variable_names = plain);
    assert_formatted(by_name, NULL, true, "(mass + x[2] + x3 + x4 + x[5])");
    assert_formatted(by_name, NULL, false, "(x1 + x2 + x3 + x4 + x5)");
    assert_value(TEXT("(mass + x[2] + x3 + x4 + x[5])", .variable_names = plain), VARIABLES, 28);
    assert_formatted(
        TEXT("x0 * x2", .dialect = "pysr", .variable_names = (const char *[VARIABLES]){"a"}), NULL,
        true, "(x1 * x3)");
    assert_formatted(TEXT("x1", .dialect = "pysr", .variable_names = shifted), NULL, true, "x[2]");
    assert_formatted(TEXT("X2", .dialect = "operon", .variable_names = shifted), NULL, true,
                     "x[2]");
    assert_value(TEXT("x[2]", .variable_names = shifted), VARIABLES, 3);
}

/* Lowering treats a literal in ways that it cannot treat a parameter. Only one changes a bit: an
 * exponent of exactly 2 makes a product. */
static void written_values_give_the_same_bits(void **state) {
    static const char *const texts[] = {"x1^p1",
                                        "(x1 - 1.5)^p1",
                                        "p1^x1",
                                        "p1^p2 * x1",
                                        "x1 / p1",
                                        "p1 / x1",
                                        "x1 * (p1 / p2)",
                                        "x1 / -p1",
                                        "exp(p1) * x1 + sin(p2)",
                                        "min(p1, p2) / (p1 - p2)",
                                        "x1^(p1 + p2)",
                                        "cube(p1) + x1"};
    static const double values[] = {2, 1, 0, -0.0, -1, -2, 3, 4, 0.5, 0.1, -7.3, 1e300, INFINITY};
    g_autoptr(test_job) job = job_new(200, 1, PRECISION_IN(state));
    g_autoptr(test_job) written = job_new(200, 1, PRECISION_IN(state));
    for (int i = 0; i < COUNT(texts) * COUNT(values) * COUNT(values); i++) {
        int pair = i / COUNT(texts);
        double both[] = {values[pair % COUNT(values)], values[pair / COUNT(values)]};
        if (strchr(texts[i % COUNT(texts)], '^') &&
            (both[0] == 2 || both[1] == 2 || both[0] + both[1] == 2))
            continue;
        we_error error;
        g_autofree char *text = NULL;
        OK(we_format(&JULIA(texts[i % COUNT(texts)]), 1, both, false, &text, &error));
        job_add(job, texts[i % COUNT(texts)], 2, both);
        job_add(written, text, 0, NULL);
    }
    job_prepare(job);
    job_prepare(written);
    g_autofree double *expected = job_evaluate(job, WE_OUTPUT_HOST);
    g_autofree double *found = job_evaluate(written, WE_OUTPUT_HOST);
    job_assert_same(written, expected, found);
}

TEST_GROUP(literals, cmocka_unit_test(literals_become_parameters_in_order),
           cmocka_unit_test(literals_give_the_starts),
           cmocka_unit_test(numbers_take_the_fewest_digits),
           cmocka_unit_test(variables_read_back_beside_the_same_names),
           IN_BOTH_PRECISIONS(written_values_give_the_same_bits))
