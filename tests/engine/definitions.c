/* The caller's own functions. */
#include <string.h>

#include "allocator.h"
#include "reading.h"

#define WITH(text, ...) TEXT(text, .definitions = LIST(__VA_ARGS__))

static void a_call_means_the_body(void **state) {
    (void)state;
    assert_value(WITH("f(x1 + 1, p1)^2", "f(a, b) = b - a"), 1, 97 * 97);
    assert_value(WITH("2f(f(x1, x2), f(x2, x3))", "f(a, b) = b * b - a"), 3, 2 * (22 * 22 - 7));
    assert_value(WITH("f(x1, x2)", "f(x2, x1) = x1 - x2 # its own names"), 2, 1);
    assert_value(WITH("1 + f(x1 * x1, 3)", "f(a, b,) = b"), 1, 4);
    assert_value(WITH("c() * x1", "c() = 2pi"), 1, 4 * G_PI);
    assert_value(WITH("f(1.1, 3)", "f(a, n) = a^n"), 1, 1.1 * 1.1 * 1.1);
    assert_value(WITH("1 / f(0)", "f(a) = -a"), 1, INFINITY);
    assert_value(WITH("f(x1)", "f(a) = 2g(a) + h(a)", "h(a) = g(a)", "g(a) = 10a"), 1, 60);
    assert_value(WITH("first_long_name(1) - other_long_name(1)", "first_long_name(a) = 3a",
                      "other_long_name(a) = a"),
                 1, 2);
    assert_value(TEXT("f(-9)", .dialect = "esr", .definitions = LIST("f(a) = sqrt(a)")), 1, 3);
}

static void a_definition_may_replace_a_function(void **state) {
    (void)state;
    assert_value(WITH("sqrt(-9) + f(-4)", "f(a) = sqrt(a)", "sqrt(a) = sqrt(abs(a))"), 1, 5);
    assert_value(WITH("aq(1, 2)", "aq(a, b) = a + b"), 1, 3);
    assert_value(WITH("sqrtabs(9)", "sqrt(a) = 0"), 1, 3);
    assert_value(JULIA("sqrt(-9)"), 1, NAN);
}

static void assert_fault(we_expressions expressions, const char *mention, int definition) {
    we_error error = error_of(expressions, mention);
    assert_int_equal(error.status, WE_ERROR_DEFINITION);
    assert_int_equal(error.expression, definition);
}

static void a_bad_definition_is_named(void **state) {
    (void)state;
    assert_fault(WITH("1", "g(a) = a", "f(a) = f(a) + 1"), "'f' is recursive", 1);
    assert_fault(WITH("1", "f(a) = 2g(a)", "g(a) = h(a)", "h(a) = f (a)"), "'f' is recursive", 2);
    assert_fault(WITH("1", "f(a) = a", "f(a, b) = b"), "twice", 1);
    assert_fault(WITH("1", "f(a, a) = a"), "two arguments", 0);
    assert_fault(WITH("1", "f(a) = a * x1"), "only its arguments", 0);
    assert_fault(WITH("1", "f(a) = a[1]"), "only its arguments", 0);
    assert_fault(WITH("1", "f(a) = g(a, a)", "g(a) = a"), "'g' takes 1 argument, not 2", 0);
    assert_fault(WITH("1", "f(a) = g(a)"), "unknown function 'g'", 0);
    assert_fault(WITH("1", "f(a) ="), "empty", 0);
    assert_fault(WITH("1", "f(a) = 1.2.3"), "malformed", 0);
    const char *const *heads = LIST("", "f", "f = 1", "f(1) = 1", "f(a b) = 1", "f(a", "f(a) a");
    for (; *heads; heads++)
        assert_fault(WITH("1", *heads), "is written as", 0);
    we_error error = error_of(WITH("1 + f(x1)", "f(a, b) = a"), "'f' takes 2 arguments, not 1");
    assert_int_equal(error.status, WE_ERROR_SYNTAX);
    assert_int_equal(error.column, 5);
}

/* f0, and `count` more that each call the one before, once or twice. The last comes first. */
static GStrv chain(int count, bool doubles) {
    GStrv all = g_new0(char *, count + 2);
    all[count] = g_strdup("f0(a) = a + a");
    for (int i = 1; i <= count; i++)
        all[count - i] = doubles ? g_strdup_printf("f%d(a) = f%d(f%d(a))", i, i - 1, i - 1)
                                 : g_strdup_printf("f%d(a) = f%d(a)", i, i - 1);
    return all;
}

static void expansion_is_bounded(void **state) {
    (void)state;
    g_auto(GStrv) growing = chain(40, true);
    assert_fault(TEXT("1", .definitions = (const char *const *)growing), "expanding 'f4'", 35);
    const char *const *first_five = (const char *const *)growing + 36;
    assert_value(TEXT("f4(f1(x1))", .definitions = first_five), 1, 1 << 19);
    we_error error = error_of(TEXT("f4(f2(x1))", .definitions = first_five), "expanding 'f4'");
    assert_int_equal(error.status, WE_ERROR_LIMIT);

    g_autoptr(GString) deep = g_string_new("f4(f1(x1))");
    for (int i = 0; i < 1000; i++)
        g_string_append_c(g_string_prepend(deep, "Id("), ')');
    error_of(TEXT(deep->str, .definitions = first_five), "nested so deeply");

    g_auto(GStrv) longest = chain(WE_MAX_DEFINITIONS - 1, false);
    assert_value(TEXT("f999(x1)", .definitions = (const char *const *)longest), 1, 4);
    g_auto(GStrv) too_long = chain(WE_MAX_DEFINITIONS, false);
    assert_fault(TEXT("1", .definitions = (const char *const *)too_long), "at most",
                 WE_MAX_DEFINITIONS);
}

static void arguments_are_bounded(void **state) {
    (void)state;
    g_autoptr(GString) names = g_string_new("");
    g_autoptr(GString) values = g_string_new("");
    for (int i = 1; i <= WE_MAX_ARGUMENTS; i++) {
        g_string_append_printf(names, "a%d,", i);
        g_string_append_printf(values, "%d,", i);
    }
    g_autofree char *widest = g_strdup_printf("f(%s) = a64 - a3", names->str);
    g_autofree char *call = g_strdup_printf("f(%s)", values->str);
    g_autofree char *too_wide = g_strdup_printf("f(%sb) = b", names->str);
    assert_value(WITH(call, widest), 1, 61);
    assert_fault(WITH("1", too_wide), "at most 64", 0);
}

static void a_call_is_one_node_as_written(void **state) {
    (void)state;
    we_error error;
    we_expression_info defined, plain;
    OK(we_inspect(&JULIA("aq(x1, x2 + 1)"), 2, &defined, NULL, &error));
    OK(we_inspect(&JULIA("x1 / sqrt(1 + (x2 + 1)^2)"), 2, &plain, NULL, &error));
    assert_int_equal(defined.nodes, 5);
    assert_true(defined.work == plain.work);
}

static void definitions_are_told_from_expressions(void **state) {
    (void)state;
    for (const char *const *text = LIST("f(a) = a", " f (a, b)=", "c() = 1", "f(1) = 2"); *text;
         text++)
        assert_true(we_is_definition(*text));
    for (const char *const *text =
             LIST("", "f(a)", "y = f(a)", "f(a) == 1", "f(g(a)) = 1", "f(a) # = 1");
         *text; text++)
        assert_false(we_is_definition(*text));
}

/* One call that takes every path on which reading allocates. */
static void each_allocation_may_fail(void **state) {
    (void)state;
    g_autoptr(GString) deep = g_string_new("f(a, 2.5) + p1");
    for (int i = 0; i < 100; i++)
        g_string_append_c(g_string_prepend(deep, "g("), ')');
    we_expressions file =
        TEXT(deep->str, .variable_names = LIST("a"), .free_literals = true,
             .definitions = LIST("f(a, b) = g(a) * b * a", "g(a) = 1 + 2 * 3 * a"));
    we_status status = WE_ERROR_MEMORY;
    for (int64_t failing = 0; status != WE_OK; failing++) {
        char *text = NULL;
        watch_allocations(failing);
        status = we_format(&file, 1, (double[]){1, 2}, true, &text, NULL);
        bool has_text = text != NULL;
        free(text);
        allocation_count count = stop_watching_allocations();
        assert_int_equal(status, failing < count.calls ? WE_ERROR_MEMORY : WE_OK);
        assert_int_equal(has_text, status == WE_OK);
        assert_int_equal(count.leaked, 0);
    }
}

TEST_GROUP(definitions, cmocka_unit_test(a_call_means_the_body),
           cmocka_unit_test(a_definition_may_replace_a_function),
           cmocka_unit_test(a_bad_definition_is_named), cmocka_unit_test(expansion_is_bounded),
           cmocka_unit_test(arguments_are_bounded), cmocka_unit_test(a_call_is_one_node_as_written),
           cmocka_unit_test(definitions_are_told_from_expressions),
           cmocka_unit_test(each_allocation_may_fail))
