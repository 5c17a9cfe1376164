/* Each tool's spelling and meaning. */
#include <string.h>

#include "reading.h"

static void dialects_spell_variables_and_parameters(void **state) {
    (void)state;
    assert_string_equal(we_dialect_at(0)->name, "julia");
    assert_value(TEXT("x1 + p2", .dialect = "julia"), VARIABLES, 202);
    assert_value(TEXT("X1 * X6", .dialect = "operon"), VARIABLES, 26);
    assert_value(TEXT("mul(X0, X5)", .dialect = "gplearn"), VARIABLES, 26);
    assert_value(TEXT("x0 * x5", .dialect = "pysr"), VARIABLES, 26);
    assert_value(TEXT("y₁ = x₀ * x_5", .dialect = "pysr"), VARIABLES, 26);
    assert_value(TEXT("speed = x1 * x6", .dialect = "symbolicregression"), VARIABLES, 26);
    assert_value(TEXT("x0 * t1 + t0", .dialect = "srtree"), VARIABLES, 500);
    assert_value(TEXT("t0 + x0 * t0 - t0 / x2", .dialect = "srtree"), VARIABLES, 440);
    assert_value(TEXT("relu(t0) - relu(t0)", .dialect = "srtree"), VARIABLES, -100);
    assert_value(TEXT("a0 + pow(Abs(a1), 2) / x", .dialect = "esr"), 1, 20100);
    assert_value(TEXT("a0 + a0", .dialect = "esr"), 1, 200);
    error_of(JULIA("x + x1"), "x");
    error_of(JULIA("x0"), "pysr");
    error_of(JULIA("div(7, 2)"), "gplearn");
    error_of(TEXT("x6", .dialect = "pysr"), "x6");
    error_of(TEXT("X0", .dialect = "operon"), "X0");
}

/* Each line is an operator and the other names for it. */
static void aliases_work_in_every_dialect(void **state) {
    (void)state;
    static const char *const lines[] = {"abs Abs ABS",
                                        "sqrt Sqrt SQRT safe_sqrt",
                                        "cbrt Cbrt cuberoot CUBEROOT",
                                        "inv Recip",
                                        "square abs2 sqr Square SQR",
                                        "cube Cube CUBE",
                                        "ceil ceiling",
                                        "exp Exp EXP",
                                        "log ln Log LOG safe_log",
                                        "log2 safe_log2",
                                        "log10 safe_log10",
                                        "log1p safe_log1p",
                                        "sin Sin SIN",
                                        "cos Cos COS",
                                        "tan Tan TAN",
                                        "sinh Sinh",
                                        "cosh Cosh",
                                        "tanh Tanh TANH",
                                        "asin ASin arcsin safe_asin",
                                        "acos ACos arccos safe_acos",
                                        "atan ATan arctan",
                                        "asinh ASinh arcsinh",
                                        "acosh ACosh arccosh safe_acosh",
                                        "atanh ATanh arctanh safe_atanh",
                                        "erf ERF",
                                        "gamma GAMMA",
                                        "digamma PSI",
                                        "+ Id"};
    for (int i = 0; i < COUNT(lines); i++) {
        g_auto(GStrv) names = g_strsplit(lines[i], " ", -1);
        const char *argument = strcmp(names[0], "acosh") == 0 ? "(1.3)" : "(0.3)";
        g_autofree char *plain = g_strconcat(names[0], argument, NULL);
        double expected = value_of(JULIA(plain), 1);
        for (char **alias = names + 1; *alias; alias++) {
            g_autofree char *text = g_strconcat(*alias, argument, NULL);
            for (int index = 0; we_dialect_at(index); index++)
                assert_value(TEXT(text, .dialect = we_dialect_at(index)->name), 1, expected);
        }
    }
}

/* A text, and text of the default dialect that means the same. */
typedef const char *const equality[2];

static void assert_equalities(const char *dialect, const equality *pairs, int count) {
    for (int i = 0; i < count; i++)
        assert_value(TEXT(pairs[i][0], .dialect = dialect), 1, value_of(JULIA(pairs[i][1]), 1));
}

#define EQUAL_IN(dialect, ...)                                                                     \
    assert_equalities(dialect, (equality[]){__VA_ARGS__}, COUNT(((equality[]){__VA_ARGS__})))

static void every_dialect_has_the_common_forms(void **state) {
    (void)state;
    static equality pairs[] = {{"2**3**2", "512"},
                               {"-2**2", "-4"},
                               {"--3", "3"},
                               {"1--3", "4"},
                               {"abs (-3)", "3"},
                               {"pow(1.5, 2)", "2.25"},
                               {"1\xc2\xa0+ 2.*3", "7"},
                               {"Max(1, 3, 2)", "3"},
                               {"Min(2, 1)", "1"},
                               {"add(sub(5, 3), mul(2, 4))", "10"},
                               {"plus(1, mult(2, 3))", "7"},
                               {"Mod(-1, 3)", "2"},
                               {"rem(-4, 3)", "-1"},
                               {"trunc(-1.5)", "-1"},
                               {"exp2(3)", "8"},
                               {"exp10(2)", "100"},
                               {"atan(1, -2)", "atan2(1, -2)"},
                               {"arctan2(1, -2)", "atan2(1, -2)"},
                               {"E", "ℯ"},
                               {"E**2.5", "exp(2.5)"},
                               {"^(ℯ, 2.5)", "exp(2.5)"},
                               {"-oo", "-Inf"},
                               {"nan", "NaN"},
                               {"Infinity", "inf"},
                               {"aq(5, 0.75)", "4"},
                               {"AQ(5, 0.75)", "4"},
                               {"logabs(-2)", "log(2)"},
                               {"log_abs(-2)", "LogAbs(2)"},
                               {"sqrt_abs(-9)", "3"},
                               {"SqrtAbs(-9)", "sqrtabs(9)"},
                               {"pow_abs(-2, 3)", "8"},
                               {"powabs(-4, 0.5)", "4^0.5"},
                               {"log2_abs(-8)", "log2(8)"},
                               {"log10_abs(-8)", "log10(8)"},
                               {"log1p_abs(-8)", "log1p(8)"},
                               {"acosh_abs(-1)", "acosh(2)"},
                               {"atanh_clip(2.5)", "atanh(0.5)"},
                               {"relu(-2)", "-0.0"},
                               {"relu(2)", "2"},
                               {"less(1, 2)", "1"},
                               {"less_equal(2, 2)", "1"},
                               {"greater_equal(1, 2)", "0"},
                               {"greater_equal(NaN, 2)", "0"},
                               {"logical_or(-1, 2)", "1"},
                               {"logical_and(-1, 2)", "0"},
                               {"safe_log(0)", "NaN"},
                               {"safe_log1p(-1)", "NaN"},
                               {"safe_pow(0, -1)", "NaN"},
                               {"safe_pow(0, 0)", "1"},
                               {"safe_pow(-0.0, 3)", "-0.0"},
                               {"safe_pow(-2, -1)", "-0.5"}};
    for (int index = 0; we_dialect_at(index); index++)
        assert_equalities(we_dialect_at(index)->name, pairs, COUNT(pairs));
}

static void dialects_carry_their_tools_meaning(void **state) {
    (void)state;
    EQUAL_IN("julia", {"(-1.5 ^ 2.0)", "-2.25"}, {"log(0)", "-Inf"}, {"pow(-2, 3)", "-8"});
    EQUAL_IN("operon", {"((-1.5) ^ 2)", "2.25"}, {"div(1, 0)", "Inf"}, {"max(-3, NaN)", "-3"},
             {"min(3, NaN)", "3"}, {"max(NaN, 3)", "NaN"}, {"min(NaN, 3)", "NaN"},
             {"max(-3, -2)", "-2"}, {"min(3, -Inf)", "-Inf"}, {"min(3, Inf)", "3"},
             {"max(3, Inf)", "Inf"});
    EQUAL_IN("srtree", {"(-1.5 ^ 2.0)", "2.25"}, {"-1.5 ** 2.0", "-2.25"},
             {"(1 - 1.5 ^ 2.0)", "-1.25"}, {"(1 - -1.5 ^ 2.0)", "-1.25"}, {"Log(0)", "-Inf"});
    for (int i = 0; i < 2; i++)
        EQUAL_IN(i ? "pysr" : "symbolicregression", {"-1.5 ^ 2.0", "2.25"}, {"-1.5**2.0", "-2.25"},
                 {"1 / log(0)", "NaN"}, {"log2(0)", "NaN"}, {"log10(0)", "NaN"},
                 {"log1p(-1)", "NaN"}, {"0 ^ -1.0", "NaN"}, {"0 ** -1.0", "Inf"},
                 {"gamma(0)", "NaN"}, {"gamma(2.5)", "gamma(2.5)"}, {"sqrt(-1)", "NaN"},
                 {"div(7, 2)", "3.5"});
    EQUAL_IN("esr", {"pow(-2, 3)", "8"}, {"sqrt(-3 * 3)", "3"}, {"log(3 - 4)", "0"},
             {"(-2)**3", "-8"}, {"tenexp(2)", "100"}, {"inv(0)", "Inf"});
    EQUAL_IN("gplearn", {"div(7, -2)", "-3.5"}, {"div(7, 0.001)", "1"}, {"div(-7, 0)", "1"},
             {"div(7, 0.0011)", "7 / 0.0011"}, {"div(NaN, 0)", "1"}, {"div(7, NaN)", "1"},
             {"log(-2)", "log(2)"}, {"log(-0.001)", "0"}, {"log(0)", "0"}, {"inv(-4)", "-0.25"},
             {"inv(-0.001)", "0"}, {"sqrt(-9)", "3"}, {"neg(2)", "-2"});
    EQUAL_IN("heuristiclab", {"(-1.5 ^ 2.4)", "2.25"}, {"POW(3, 2.5)", "9"}, {"pow(3, 2.5)", "9"},
             {"ROOT(4, 1.6)", "4^0.5"}, {"root(4, 2)", "4^0.5"}, {"NORM(0)", "0.5"},
             {"IF(0, NaN, 3)", "3"}, {"if(1, 2, Inf)", "2"}, {"GT(1, 1)", "-1"}, {"LT(1, 2)", "1"},
             {"gt(2, 1) + lt(2, 1)", "0"}, {"NOT(2) + 2not(0)", "1"}, {"psi(2)", "digamma(2)"});
}

TEST_GROUP(dialects, cmocka_unit_test(dialects_spell_variables_and_parameters),
           cmocka_unit_test(aliases_work_in_every_dialect),
           cmocka_unit_test(every_dialect_has_the_common_forms),
           cmocka_unit_test(dialects_carry_their_tools_meaning))
