/* Text to meaning: what the conformance files leave out. The parser serves every evaluator, so
 * this group runs on one. */
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "job.h"
#include "reading.h"

static void missing_inputs_are_named(void **state) {
    (void)state;
    assert_int_equal(error_of(JULIA("x1 + x7"), "x7").status, WE_ERROR_MISSING_INPUT);
    we_error error = error_of(TEXT("p1 * p3", .parameter_counts = (int64_t[]){2}), "p3");
    assert_int_equal(error.status, WE_ERROR_MISSING_INPUT);
    assert_int_equal(error.column, 6);
    /* Indices that would wrap round to 1. */
    error_of(JULIA("x4294967297"), "x4294967297");
    error_of(JULIA("x18446744073709551617"), "x1844");
    error_of(JULIA("p4294967297"), "");
    error_of(JULIA("x[4294967297]"), "");
}

/* The caret must stand under the `$`, which is the fault. */
static void assert_caret(const char *text) {
    we_error error = error_of(JULIA(text), "");
    assert_int_equal(error.status, WE_ERROR_SYNTAX);
    assert_int_equal(error.expression, 0);
    assert_int_equal(error.column, g_utf8_pointer_to_offset(text, strchr(text, '$')) + 1);
    assert_true(g_utf8_validate(error.message, -1, NULL));
    g_auto(GStrv) lines = g_strsplit(error.message, "\n", -1);
    assert_int_equal(g_strv_length(lines), 3);
    assert_int_equal(g_utf8_pointer_to_offset(lines[1], strchr(lines[1], '$')),
                     strchr(lines[2], '^') - lines[2]);
}

static void errors_carry_a_caret(void **state) {
    (void)state;
    assert_caret("$");
    assert_caret("x1 + $ * x2");
    assert_caret("√x1 − π * $");
    assert_caret("x1 +\n x2 * $");
    g_autoptr(GString) text = g_string_new("");
    for (int i = 0; i < 2000; i++)
        g_string_append(text, i == 1000 ? "$ + " : "√π + ");
    assert_caret(text->str);
    assert_int_equal(error_of(JULIA("x1 * foo(x2)"), "foo").column, 6);
}

static void a_malformed_token_is_blamed_first(void **state) {
    (void)state;
    static const struct {
        const char *text, *mention;
        int column;
    } cases[] = {{"x1 1.2.3", "malformed number", 4},
                 {"x7 1e400", "overflows", 4},
                 {"x[0xg]", "hexadecimal", 3},
                 {"exp() ++", "'++'", 7},
                 {"x1++x2", "'++'", 3},
                 {"y #= open", "unterminated", 3},
                 {"#= #= =#", "unterminated", 1},
                 {"x7 + 1.2.3", "no x7", 1}};
    for (int i = 0; i < COUNT(cases); i++)
        assert_int_equal(error_of(JULIA(cases[i].text), cases[i].mention).column, cases[i].column);
}

static void a_function_needs_its_whole_name(void **state) {
    (void)state;
    for (int op = 0; we_operator_at(op); op++) {
        const we_operator *function = we_operator_at(op);
        const char *arguments = function->arity == 2 ? "(x1, x2)" : "(x1)";
        g_autofree char *call = g_strconcat(function->name, arguments, NULL);
        value_of(JULIA(call), VARIABLES);
        for (int extra = 1; extra < 10 && g_ascii_isalpha(*call); extra++) {
            g_autofree char *longer = g_strdup_printf("%.*s%s", extra, "qqqqqqqqq", call);
            error_of(JULIA(longer), "unknown function");
        }
    }
}

static void broken_utf8_is_an_error(void **state) {
    (void)state;
    static const char *const texts[] = {"x1 + \xe2\x88", "\xff", "\x80x1", "x1\xcf"};
    for (int i = 0; i < COUNT(texts); i++) {
        g_autofree char *on_the_heap = g_strdup(texts[i]);
        error_of(JULIA(on_the_heap), "");
    }
}

static void inspection_counts_nodes_as_written(void **state) {
    (void)state;
    static const struct {
        const char *text;
        int64_t nodes, parameters;
    } cases[] = {{"x1", 1, 0},    {"-1.5", 1, 0}, {"-x1", 2, 0},           {"x1^2", 3, 0},
                 {"x1^-2", 3, 0}, {"2x3", 3, 0},  {"x1*p4 + x1*p4", 7, 4}, {"((exp(1 + 2)))", 4, 0},
                 {"x5 +", 0, 0}};
    g_autoptr(test_job) job = job_new(0, VARIABLES, WE_FLOAT64);
    for (int i = 0; i < COUNT(cases); i++)
        job_add(job, cases[i].text, 9, NULL);
    we_error error;
    we_expressions expressions = job_expressions(job);
    we_expression_info infos[COUNT(cases)];
    bool used[VARIABLES] = {true, true, true, true, true, true};
    OK(we_inspect(&expressions, VARIABLES, infos, used, &error));
    for (int i = 0; i < COUNT(cases); i++) {
        assert_int_equal(infos[i].status, cases[i].nodes ? WE_OK : WE_ERROR_SYNTAX);
        assert_int_equal(infos[i].nodes, cases[i].nodes);
        assert_int_equal(infos[i].parameters, cases[i].parameters);
    }
    assert_memory_equal(used, ((bool[VARIABLES]){true, false, true}), sizeof used);
    EXPECT(WE_ERROR_ARGUMENT, we_explain(&expressions, VARIABLES, COUNT(cases), &error));
}

static char *shown(const char *text, we_view view) {
    we_error error;
    char *result;
    OK(we_show(&JULIA(text), VARIABLES, 0, WE_FLOAT64, view, &result, &error));
    return result;
}

static int occurrences(const char *text, const char *word) {
    g_auto(GStrv) parts = g_strsplit(text, word, -1);
    return g_strv_length(parts) - 1;
}

static void views_show_the_expression(void **state) {
    (void)state;
    g_autofree char *postfix = shown("(x1 + 1.5) * exp(p2)", WE_SHOW_POSTFIX);
    assert_string_equal(g_strstrip(postfix), "x1 1.5 + p2 exp *");
    g_autofree char *program = shown("tanh(x1) / (1 + tanh(x1))", WE_SHOW_PROGRAM);
    assert_int_equal(occurrences(program, "tanh"), 1);
    g_autofree char *hoisted = shown("x1 * atan(p1 / p2)", WE_SHOW_PROGRAM);
    assert_int_equal(occurrences(hoisted, "atan"), 1);
}

/* The build makes the locale, and CTest points LOCPATH at it. */
static void a_german_locale_changes_nothing(void **state) {
    (void)state;
    we_view last = we_toolkit_version() ? WE_SHOW_PTX : WE_SHOW_PROGRAM;
    for (we_view view = WE_SHOW_POSTFIX; view <= last; view++) {
        const char *text = "max(x1, 1.5) + 0.1234567890123456789012e-30";
        g_autofree char *expected = shown(text, view);
        assert_non_null(setlocale(LC_ALL, "de_DE"));
        assert_string_equal(localeconv()->decimal_point, ",");
        g_autofree char *german = shown(text, view);
        assert_value(JULIA("x1+1.5"), VARIABLES, 3.5);
        assert_value(JULIA("max(1,5)"), VARIABLES, 5);
        assert_value(JULIA("0.1234567890123456789012e-30"), 1, 0.1234567890123456789012e-30);
        assert_string_equal(localeconv()->decimal_point, ",");
        assert_non_null(setlocale(LC_ALL, "C"));
        assert_string_equal(german, expected);
    }
}

/* A parser with a fast path for short literals must still round every one correctly. */
static void literals_round_correctly(void **state) {
    (void)state;
    g_autoptr(test_job) job = job_new(1, 0, WE_FLOAT64);
    enum { LITERALS = 20000 };
    g_autofree double *expected = g_new(double, LITERALS);
    for (int i = 0; i < LITERALS; i++) {
        g_autoptr(GString) text = g_string_new("");
        for (int digits = 1 + i % 24; digits > 0; digits--)
            g_string_append_c(text, '0' + g_rand_int_range(job->random, 0, 10));
        g_string_insert_c(text, g_rand_int_range(job->random, 0, text->len + 1), '.');
        if (i % 5 > 1)
            g_string_append_printf(text, "e%d",
                                   i % 5 == 2 ? g_rand_int_range(job->random, -340, 280)
                                              : g_rand_int_range(job->random, -30, 30));
        job_add(job, text->str, 0, NULL);
        expected[i] = g_ascii_strtod(text->str, NULL);
    }
    job_prepare(job);
    g_autofree double *result = job_evaluate(job, WE_OUTPUT_HOST);
    job_assert_same(job, expected, result);

    /* A tie, which only the last of many digits breaks. */
    g_autofree char *zeros = g_strnfill(100000, '0');
    g_autofree char *tie = g_strconcat(zeros, "9007199254740993.", zeros, NULL);
    g_autofree char *above = g_strconcat(tie, "1", NULL);
    assert_value(JULIA(tie), 1, 9007199254740992);
    assert_value(JULIA(above), 1, 9007199254740994);
}

TEST_GROUP(language, cmocka_unit_test(missing_inputs_are_named),
           cmocka_unit_test(errors_carry_a_caret),
           cmocka_unit_test(a_malformed_token_is_blamed_first),
           cmocka_unit_test(a_function_needs_its_whole_name),
           cmocka_unit_test(broken_utf8_is_an_error),
           cmocka_unit_test(inspection_counts_nodes_as_written),
           cmocka_unit_test(views_show_the_expression),
           cmocka_unit_test(a_german_locale_changes_nothing),
           cmocka_unit_test(literals_round_correctly))
