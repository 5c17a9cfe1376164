#include "language/slopes.h"

/* Digamma's slope is too long for the table. It reflects to x = max(a, 1 - a), recurs to x + 12 and
 * sums the asymptotic series there. Lowering computes the repeated parts once. */
/* clang-format off */
#define OVER(k) "inv(max(a, 1 - a) + " #k ")"
#define TERM(k) OVER(k) "^2 + "
#define THEN(coefficient) OVER(12) "^2 * (" #coefficient " + "
#define TRIGAMMA_TEXT                                                                              \
    "cond(0.5 - a, (pi / sin(pi * (a - round(a))))^2) + (1 - 2 * greater(0.5, a)) * ("             \
    TERM(0) TERM(1) TERM(2) TERM(3) TERM(4) TERM(5) TERM(6) TERM(7) TERM(8) TERM(9) TERM(10)       \
    TERM(11) OVER(12) " * (1 + 0.5 * " OVER(12) " + "                                              \
    THEN(1/6) THEN(-1/30) THEN(1/42) THEN(-1/30) THEN(5/66) THEN(-691/2730) "0))))))))"
/* clang-format on */

/* Each takes as many rules as the operator has operands, so a forgotten one does not compile. */
#define TEXTS_1(first) first, "0",
#define TEXTS_2(first, second) first, second,
#define TEXTS(identifier, name, arity, work, ulps, safe, slopes, ...) TEXTS_##arity slopes
static const char *const texts[] = {OPERATORS(TEXTS)};

bool read_slope_rules(slope_rules *rules, we_error *error) {
    static const char *const names[RULE_ARGUMENTS] = {"a", "b", "v"};
    we_expressions all = {COUNT_OF(texts), texts, .variable_names = names,
                          .naming = WE_NAMING_NAMES};
    ARRAY_OF(node) nodes = {0};
    int64_t ends[COUNT_OF(texts)];
    source input;
    tree rule = {0};
    bool ok = open_source(&input, &all, RULE_ARGUMENTS, error);
    for (int i = 0; ok && i < COUNT_OF(texts); i++) {
        ok = parse_expression(&input, i, &rule, error) &&
             (RESERVE(nodes, nodes.count + rule.nodes.count) || OUT_OF_MEMORY(error));
        for (int64_t j = 0; ok && j < rule.nodes.count; j++)
            nodes.items[nodes.count++] = rule.nodes.items[j];
        ends[i] = nodes.count;
    }
    for (int i = 0; ok && i < COUNT_OF(texts); i++)
        rules->roots[i / 2][i % 2] = nodes.items + ends[i] - 1;
    rules->nodes = nodes.items;
    free(rule.nodes.items);
    close_source(&input);
    return ok;
}
