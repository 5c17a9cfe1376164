/* The one rule for variables. */
#include <string.h>

#include "reading.h"

typedef struct {
    const char *texts;  /* split by ; */
    const char *header; /* split by , with ? for no name; the names after a | are not variables */
    double value;       /* of the first text, on 2, 3, 5 ... */
    const char *dialect;
    we_naming naming;
    const char *stop; /* part of the message, if it must stop */
} example;

static void check_stop(const example *each, const we_expressions *file, int variables) {
    we_error error;
    we_naming naming;
    we_matrix row = {.values = row_of_primes.values, .rows = 1, .variables = variables};
    we_expression_info infos[4];
    we_data *data;
    we_batch *batch;
    if (we_resolve_naming(file, variables, &naming, &error) != WE_ERROR_AMBIGUOUS)
        fail_msg("%s on %s did not stop", each->texts, each->header);
    if (!strstr(error.message, each->stop) || !strstr(error.message, "set naming to") ||
        !g_str_has_suffix(error.message, "^"))
        fail_msg("%s on %s: %s", each->texts, each->header, error.message);
    EXPECT(WE_ERROR_AMBIGUOUS, we_inspect(file, variables, infos, NULL, &error));
    OK(we_data_create(subject.engine, &row, NULL, WE_FLOAT64, &data, &error));
    EXPECT(WE_ERROR_AMBIGUOUS,
           we_batch_create(data, file, &(we_batch_options){.skip_invalid = true}, &batch, &error));
    we_data_destroy(data);
}

/* Once the answer is stated, the first text alone must give the same value. */
static void check(const example *each) {
    g_auto(GStrv) texts = g_strsplit(each->texts, ";", -1);
    g_auto(GStrv) halves = g_strsplit(each->header, "|", 2);
    g_auto(GStrv) given = g_strsplit(halves[0], ",", -1);
    g_auto(GStrv) others = halves[1] ? g_strsplit(halves[1], ",", -1) : NULL;
    int variables = (int)g_strv_length(given);
    const char *names[VARIABLES];
    for (int i = 0; i < variables; i++)
        names[i] = *given[i] == '?' ? NULL : given[i];
    we_expressions file = {g_strv_length(texts),     (const char *const *)texts,
                           .dialect = each->dialect, .variable_names = names,
                           .naming = each->naming,   .other_names = (const char *const *)others};
    if (each->stop) {
        check_stop(each, &file, variables);
        return;
    }
    assert_value(file, variables, each->value);
    we_error error;
    we_naming naming;
    OK(we_resolve_naming(&file, variables, &naming, &error));
    file.naming = naming;
    file.count = 1;
    assert_value(file, variables, each->value);
}

#define CHECK_ALL(examples)                                                                        \
    for (int i = 0; i < COUNT(examples); i++)                                                      \
    check(&(examples)[i])

static void what_the_texts_prove_needs_no_option(void **state) {
    (void)state;
    static const example examples[] = {{"x1 - x2", "a,b", .value = -1},
                                       {"b / 2A", "a,b", .value = 0.75},
                                       {"x1 - x0", "x0,x1,y", .value = 1},
                                       {"x1 * foo", "x1,x2,foo", .value = 10},
                                       {"x1 * x3", "x1,x2,foo", .value = 10},
                                       {"x2 - x1", "X1,X2", .value = 1},
                                       {"θ - x2 + x[1]", "a,?,θ", .value = 4},
                                       {"x + x1", "a", .value = 4},
                                       {"x", "a,x", .value = 3},
                                       {"'flow rate' * 'x1'", "x1,a,flow rate", .value = 10},
                                       {"x1 * x2;x0", "x1,x2,x3", 15, .dialect = "pysr"},
                                       {"x1 * x2;x3", "x1,x2,x3", 6, .dialect = "pysr"},
                                       {"x1 * x0", "x0,x1", 6, .dialect = "pysr"},
                                       {"X0 + 10 * X1", "X0,X1,X2", 32, .dialect = "operon"},
                                       {"X1", "x1,x2", 2, .dialect = "operon"},
                                       {"X1", "x1,x2", 3, .dialect = "gplearn"},
                                       {"x1;x0", "a,b", 3, "pysr", .naming = WE_NAMING_ANY_BASE},
                                       {"x1;x2", "?,?", 2, "pysr", .naming = WE_NAMING_ANY_BASE},
                                       {"b", "a,b", 3, "pysr", .naming = WE_NAMING_ANY_BASE},
                                       {"x_1;x_0", "?,?", .value = 3},
                                       {"x_1;x1", "?,?", .value = 2},
                                       {"y = x₀ + 10x₁", "a,b", .value = 32},
                                       {"x_1", "x_0,x_1", .value = 3},
                                       {"x₁", "a,b", 2, .dialect = "symbolicregression"},
                                       {"E * x1", "x1,e", .value = 2 * G_E},
                                       {"E * x1", "x1,E", .value = 6},
                                       {"E * x0", "a,E", 2 * G_E, .dialect = "pysr"},
                                       {"E;x0", "a,E", G_E, .dialect = "pysr"},
                                       {"p1 * v", "P1,v", .value = 300},
                                       {"x1 * x0", "x1,x2|x0", 6, .dialect = "pysr"}};
    CHECK_ALL(examples);
}

static void two_readings_stop(void **state) {
    (void)state;
    static const example examples[] = {
        {"x1 - x2", "x0,x1,y", .stop = "'x1' is a variable's name and 'x2' is not"},
        {"x2;x1", "x0,x1,y", .stop = "'x1' is a variable's name and 'x2' is not"},
        {"x1", "x2,x1", .stop = "names or from-1"},
        {"x1", "X0,X1", .stop = "names or from-1"},
        {"a * x2", "a,b", .stop = "'x2' is no variable's name, and 'a' is no position"},
        {"a;b;x2", "a,b", .stop = "one way"},
        {"x1 * x2", "x1,x2,x3", .dialect = "pysr", .stop = "names or from-0"},
        {"x0;x3", "x1,x2,x3", .dialect = "pysr", .stop = "one way"},
        {"x1 * 3.0", "a,b", 0, "pysr", WE_NAMING_ANY_BASE, "from-0 or from-1"},
        {"x0;x2", "?,?", 0, "pysr", WE_NAMING_ANY_BASE, "one way"},
        {"x_1", "?,?", .stop = "from-0 or from-1"},
        {"x_0;x1", "?,?", .stop = "one way"},
        {"x1;x_0", "?,?", .stop = "one way"},
        {"p1 * v", "p1,v", .stop = "a parameter"},
        {"v;p1", "p1,v", .stop = "a parameter"},
        {"E * x1", "a,E", .stop = "one way"},
        {"E * a", "a|E", .stop = "not a variable"},
        {"x1", "x2|x1", .stop = "not a variable"}};
    CHECK_ALL(examples);
}

static void the_option_settles_it(void **state) {
    (void)state;
    static const example examples[] = {
        {"x1 - x2", "x0,x1,y", -1, .naming = WE_NAMING_FROM_1},
        {"x1 - x2", "x0,x1,y", -2, .naming = WE_NAMING_FROM_0},
        {"x1 * x2", "x1,x2,x3", 6, "pysr", .naming = WE_NAMING_NAMES},
        {"x1 * x2", "x1,x2,x3", 15, "pysr", .naming = WE_NAMING_FROM_0},
        {"a * x2", "a,b", 6, .naming = WE_NAMING_FROM_1},
        {"p1 * v", "p1,v", 6, .naming = WE_NAMING_NAMES},
        {"p1 * v", "p1,v", 300, .naming = WE_NAMING_FROM_1},
        {"E", "E", G_E, .naming = WE_NAMING_FROM_1},
        {"x1", "x2|x1", 2, .naming = WE_NAMING_FROM_1}};
    CHECK_ALL(examples);
}

static void a_parameter_without_a_value_leaves_the_column(void **state) {
    (void)state;
    assert_value(
        TEXT("p1 * v", .variable_names = LIST("p1", "v"), .parameter_counts = (int64_t[]){0}), 2,
        6);
}

static void a_name_that_no_reading_has_fails_its_own_expression(void **state) {
    (void)state;
    static const char *const names[VARIABLES] = {"x1", "x2", "mass", "a", "a"};
    error_of(TEXT("a", .variable_names = names), "several");
    error_of(TEXT("mas", .variable_names = names), "mas");
    error_of(TEXT("''", .variable_names = names), "no variable is named");
    error_of(TEXT("'mass", .variable_names = names), "quote");
    error_of(TEXT("abs(X1)", .variable_names = names), "operon, gplearn");
    error_of(TEXT("x3", .variable_names = names, .naming = WE_NAMING_NAMES),
             "no variable is named");
    error_of(TEXT("y", .other_names = LIST("y")), "not a variable");

    we_error error;
    we_expression_info infos[3];
    we_expressions file = {3, LIST("x9", "x3 +", "mass"), .variable_names = names};
    OK(we_inspect(&file, VARIABLES, infos, NULL, &error));
    assert_int_equal(infos[0].status, WE_ERROR_MISSING_INPUT);
    assert_int_equal(infos[1].status, WE_ERROR_SYNTAX);
    assert_int_equal(infos[2].status, WE_OK);
}

static void a_resolved_naming_keeps_the_real_fault(void **state) {
    (void)state;
    static const char *const names[VARIABLES] = {"a", "x0"};
    for (const char *const *text = LIST("x1 + foo(1)", "x0 + foo(1)", "a + foo(1)"); *text;
         text++) {
        we_error error;
        we_expressions file = {2, LIST(*text, "1"), .variable_names = names};
        OK(we_resolve_naming(&file, VARIABLES, &file.naming, &error));
        error_of(file, "unknown function");
    }
}

/* The proof, or the conflict, comes many threads' shares later. */
static void the_last_line_decides_for_the_first(void **state) {
    (void)state;
    enum { LINES = 5000 };
    g_autofree const char **texts = g_new(const char *, LINES);
    g_autofree double *results = g_new(double, LINES);
    for (int i = 0; i < LINES; i++)
        texts[i] = "x1";
    we_error error;
    we_matrix row = {.values = row_of_primes.values, .rows = 1, .variables = 2};
    we_expressions file = {LINES, texts, .dialect = "pysr", .variable_names = LIST("x1", "x2")};
    for (int by_name = 0; by_name < 2; by_name++) {
        texts[LINES - 1] = by_name ? "x2" : "x0";
        OK(we_evaluate_cpu(subject.engine, &file, &row, NULL, results, &error));
        for (int i = 0; i < LINES - 1; i++)
            assert_true(results[i] == (by_name ? 2 : 3));
    }
    texts[0] = "x0";
    EXPECT(WE_ERROR_AMBIGUOUS, we_evaluate_cpu(subject.engine, &file, &row, NULL, results, &error));
    assert_int_equal(error.expression, LINES - 1);
}

/* Shortcuts apply once the reading is known, so the order of the texts must not matter. */
static void the_order_of_the_texts_changes_nothing(void **state) {
    (void)state;
    static const char *const words[] = {"x0",  "x1", "x2", "x3", "X1",  "X2",
                                        "x_1", "a",  "E",  "p1", "x[1]"};
    static const char *const dialects[] = {"julia", "pysr", "operon"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    we_matrix row = {.values = row_of_primes.values, .rows = 1, .variables = 3};
    int accepted = 0;
    for (int trial = 0; trial < 4000; trial++) {
        const char *texts[2][3], *names[3];
        for (int i = 0; i < 3; i++) {
            texts[0][i] = texts[1][2 - i] = words[g_rand_int_range(random, 0, COUNT(words))];
            int name = g_rand_int_range(random, -4, COUNT(words) - 1);
            names[i] = name < 0 ? NULL : words[name];
        }
        we_expressions file = {3,
                               texts[0],
                               (int64_t[]){1, 1, 1},
                               dialects[trial % 3],
                               names,
                               .naming = trial % 4 ? WE_NAMING_AUTO : WE_NAMING_ANY_BASE};
        double results[3][3];
        we_status statuses[3];
        for (int way = 0; way < 3; way++) {
            file.texts = texts[way % 2];
            if (way == 2)
                we_resolve_naming(&file, 3, &file.naming, NULL);
            statuses[way] = we_evaluate_cpu(subject.engine, &file, &row, (double[]){9, 9, 9},
                                            results[way], NULL);
        }
        assert_int_equal(statuses[0] == WE_OK, statuses[1] == WE_OK);
        for (int i = 0; i < 3 && statuses[0] == WE_OK; i++)
            if (statuses[2] != WE_OK || results[0][i] != results[1][2 - i] ||
                results[0][i] != results[2][i])
                fail_msg("trial %d: %s; %s; %s on %s, %s, %s", trial, texts[0][0], texts[0][1],
                         texts[0][2], names[0], names[1], names[2]);
        accepted += statuses[0] == WE_OK;
    }
    assert_in_range(accepted, 200, 3800);
}

TEST_GROUP(naming, cmocka_unit_test(what_the_texts_prove_needs_no_option),
           cmocka_unit_test(two_readings_stop), cmocka_unit_test(the_option_settles_it),
           cmocka_unit_test(a_parameter_without_a_value_leaves_the_column),
           cmocka_unit_test(a_name_that_no_reading_has_fails_its_own_expression),
           cmocka_unit_test(a_resolved_naming_keeps_the_real_fault),
           cmocka_unit_test(the_last_line_decides_for_the_first),
           cmocka_unit_test(the_order_of_the_texts_changes_nothing))
