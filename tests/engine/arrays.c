/* Expressions as arrays of nodes give what their text gives. */
#include <string.h>

#include "reading.h"

#define X(position)                                                                                \
    { WE_NODE_VARIABLE, .index = (position) }
#define P(position)                                                                                \
    { WE_NODE_PARAMETER, .index = (position) }
#define NUMBER(number)                                                                             \
    { WE_NODE_NUMBER, .value = (number) }
#define INTEGER(number)                                                                            \
    { WE_NODE_INTEGER, .value = (number) }
#define NAME(spelt, count)                                                                         \
    { WE_NODE_NAME, count, .name = (spelt) }
#define NODES(...)                                                                                 \
    .count = 1, .nodes = (we_node[]){__VA_ARGS__}, .node_starts = (int64_t[]) {                    \
        0, COUNT(((we_node[]){__VA_ARGS__}))                                                       \
    }
#define POSTFIX(...) ((we_expressions){NODES(__VA_ARGS__)})
#define PREFIX(...) ((we_expressions){NODES(__VA_ARGS__), .order = WE_PREFIX})

typedef struct {
    GRand *random;
    GString *text;
    GArray *nodes[2]; /* by we_order */
} drawing;

static void add_node(drawing *tree, we_order order, we_node added) {
    g_array_append_val(tree->nodes[order], added);
}

static void draw_leaf(drawing *tree) {
    int kind = g_rand_int_range(tree->random, 0, 4), number = g_rand_int_range(tree->random, 0, 6);
    we_node leaves[] = {X(number), P(number), NUMBER(number - 2.5), INTEGER(number - 2)};
    if (kind < 2)
        g_string_append_printf(tree->text, "%c%d", "xp"[kind], number + 1);
    else
        g_string_append_printf(tree->text, "%g", leaves[kind].value);
    add_node(tree, WE_PREFIX, leaves[kind]);
    add_node(tree, WE_POSTFIX, leaves[kind]);
}

static void draw(drawing *tree, int depth) {
    static const we_node named[] = {NAME("+", 4),  NAME("*", 3), NAME("max", 3),  NAME("-", 1),
                                    NAME("aq", 2), NAME("^", 2), NAME("relu", 1), NAME("atan", 2)};
    if (depth == 0) {
        draw_leaf(tree);
        return;
    }
    int code = g_rand_int_range(tree->random, 0, 64);
    const we_operator *listed = we_operator_at(code);
    we_node root = listed ? (we_node){.code = (int16_t)code} : named[code % COUNT(named)];
    add_node(tree, WE_PREFIX, root);
    g_string_append_printf(tree->text, "%s(", listed ? listed->name : root.name);
    for (int i = listed ? listed->arity : root.arguments; i > 0; i--) {
        draw(tree, g_rand_int_range(tree->random, 0, depth));
        g_string_append_c(tree->text, i > 1 ? ',' : ')');
    }
    add_node(tree, WE_POSTFIX, root);
}

static char *formatted(we_expressions expressions) {
    we_error error;
    char *text;
    OK(we_format(&expressions, VARIABLES, NULL, false, &text, &error));
    assert_non_null(text);
    return text;
}

static void random_trees_equal_their_text(void **state) {
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 2000; i++) {
        g_autoptr(GString) text = g_string_new("");
        g_autoptr(GArray) postfix = g_array_new(false, false, sizeof(we_node));
        g_autoptr(GArray) prefix = g_array_new(false, false, sizeof(we_node));
        drawing tree = {random, text, {postfix, prefix}};
        draw(&tree, i % 8);
        g_autofree char *expected = formatted(JULIA(text->str));
        double value = value_of(JULIA(text->str), VARIABLES);
        assert_value(JULIA(expected), VARIABLES, value);
        for (we_order order = WE_POSTFIX; order <= WE_PREFIX; order++) {
            we_expressions array = {.count = 1,
                                    .nodes = (void *)tree.nodes[order]->data,
                                    .node_starts = (int64_t[]){0, prefix->len},
                                    .order = order};
            g_autofree char *found = formatted(array);
            assert_string_equal(found, expected);
            assert_value(array, VARIABLES, value);
        }
    }
}

static void names_mean_what_they_do_in_text(void **state) {
    (void)state;
    assert_value(POSTFIX(X(0), P(1), X(2), X(3), NAME("+", 4), X(1), NAME("-", 2)), VARIABLES, 211);
    assert_value(
        POSTFIX(NUMBER(1), INTEGER(0), INTEGER(-1), INTEGER(2), NAME("*", 3), NAME("/", 2)), 1,
        INFINITY);
    assert_value(PREFIX(NAME("^", 2), NUMBER(-0.0), INTEGER(0)), 1, 1);
    assert_value(PREFIX(NAME("^", 2), NAME("ℯ", 0), NUMBER(300.5)), 1,
                 value_of(JULIA("exp(300.5)"), 1));
    assert_value(POSTFIX({WE_NODE_NAME, .index = 3, .name = "x"}), VARIABLES, 3);
    assert_value(
        (we_expressions){NODES(NAME("X1", 0), INTEGER(0), NAME("div", 2)), .dialect = "gplearn"}, 2,
        1);
    assert_value((we_expressions){NODES(NAME("flow rate", 0), NAME("f", 1)),
                                  .variable_names = LIST("a", "flow rate"),
                                  .definitions = LIST("f(a) = 2a")},
                 2, 6);
    we_expressions doubtful = {NODES(NAME("x1", 0)),
                               .variable_names = (const char *[VARIABLES]){"x0", "x1"}};
    assert_int_equal(error_of(doubtful, "set naming").status, WE_ERROR_AMBIGUOUS);
}

static void assert_malformed(we_expressions array, const char *mention, we_status status,
                             int node) {
    we_error error = error_of(array, mention);
    assert_int_equal(error.status, status);
    assert_int_equal(error.expression, 0);
    assert_int_equal(error.column, node);
}

static void malformed_arrays_name_the_node(void **state) {
    (void)state;
    assert_malformed(POSTFIX(X(0), NAME("+", 2)), "lacks an operand", WE_ERROR_SYNTAX, 2);
    assert_malformed(POSTFIX(X(0), X(1)), "without an operator", WE_ERROR_SYNTAX, 2);
    assert_malformed(PREFIX(NAME("+", 2), NAME("abs", 1), X(0)), "lacks", WE_ERROR_SYNTAX, 1);
    assert_malformed(PREFIX(X(0), NAME("abs", 1), X(1)), "without an operator", WE_ERROR_SYNTAX, 2);
    assert_malformed(POSTFIX({.code = 999}), "unknown code", WE_ERROR_SYNTAX, 1);
    assert_malformed(POSTFIX({.code = -6}), "unknown code", WE_ERROR_SYNTAX, 1);
    assert_malformed(POSTFIX(X(VARIABLES)), "has 6 variables", WE_ERROR_MISSING_INPUT, 1);
    assert_malformed(POSTFIX(X(-1)), "negative", WE_ERROR_SYNTAX, 1);
    assert_malformed(POSTFIX(P(-1)), "negative", WE_ERROR_SYNTAX, 1);
    assert_malformed(POSTFIX(P(INT32_MAX)), "at most", WE_ERROR_LIMIT, 1);
    assert_malformed(POSTFIX(INTEGER(0.5)), "whole", WE_ERROR_SYNTAX, 1);
    assert_malformed(POSTFIX(NAME(NULL, 0)), "NULL", WE_ERROR_ARGUMENT, 1);
    assert_malformed(POSTFIX(NAME("", 0)), "unknown name", WE_ERROR_SYNTAX, 1);
    assert_malformed(POSTFIX(X(0), NAME("foo", 1)), "unknown function", WE_ERROR_SYNTAX, 2);
    assert_malformed(PREFIX(NAME("exp", 2), X(0), X(0)), "takes 1", WE_ERROR_SYNTAX, 1);
    assert_malformed(
        (we_expressions){NODES(X(0), P(1), NAME("+", 2)), .parameter_counts = (int64_t[]){1}},
        "no p2", WE_ERROR_MISSING_INPUT, 2);
    we_expressions array = POSTFIX(X(0));
    array.node_starts = (int64_t[]){0, 0};
    assert_malformed(array, "empty", WE_ERROR_SYNTAX, 0);
    array.node_starts = (int64_t[]){1, 0};
    assert_malformed(array, "node_starts", WE_ERROR_ARGUMENT, 0);
}

static void texts_and_arrays_share_a_batch(void **state) {
    (void)state;
    we_error error;
    we_expressions mixed = {3, (const char *[]){NULL, "x2", NULL},
                            .nodes = (we_node[]){X(0), X(2), X(3)},
                            .node_starts = (int64_t[]){0, 1, 1, 2}};
    double results[3];
    OK(we_evaluate_cpu(subject.engine, &mixed, &row_of_primes, NULL, results, &error));
    assert_memory_equal(results, ((double[]){2, 3, 5}), sizeof results);
    g_autofree char *program = NULL;
    OK(we_show(&mixed, VARIABLES, 2, WE_FLOAT64, WE_SHOW_PROGRAM, &program, &error));
    assert_non_null(strstr(program, "x3"));
    mixed.node_starts = (int64_t[]){0, 1, 1, 3};
    EXPECT(WE_ERROR_SYNTAX,
           we_evaluate_cpu(subject.engine, &mixed, &row_of_primes, NULL, results, &error));
    assert_int_equal(error.expression, 2);
}

static void the_node_limit_holds(void **state) {
    (void)state;
    g_autofree we_node *nodes = g_new(we_node, WE_MAX_NODES + 1);
    for (int i = 0; i < WE_MAX_NODES; i++)
        nodes[i] = (we_node)NAME("-", 1);
    nodes[WE_MAX_NODES] = (we_node)X(0);
    we_expressions array = {.count = 1, .nodes = nodes, .order = WE_PREFIX};
    array.node_starts = (int64_t[]){1, WE_MAX_NODES + 1};
    assert_value(array, 1, -2);
    array.node_starts = (int64_t[]){0, WE_MAX_NODES + 1};
    assert_malformed(array, "at most", WE_ERROR_LIMIT, 0);
}

TEST_GROUP(arrays, cmocka_unit_test(random_trees_equal_their_text),
           cmocka_unit_test(names_mean_what_they_do_in_text),
           cmocka_unit_test(malformed_arrays_name_the_node),
           cmocka_unit_test(texts_and_arrays_share_a_batch), cmocka_unit_test(the_node_limit_holds))
