#include "suite/workload.h"
#include "unit.h"

#include <math.h>

typedef struct {
    suite_config *config;
    workload_cache *cache;
    cell_axes axes;
    const expression_list *list;
} generated_set;

static generated_set generate(const char *set, int64_t rows, we_precision precision) {
    g_autofree char *text =
        g_strdup_printf("{mixes: {logs: {\"*\": 2, \"+\": 1, log: 1}}, sets: {name: s, %s}}", set);
    g_autoptr(GError) error = NULL;
    generated_set made = {
        .config = config_parse("test", text, &error),
        .axes = {.set = g_intern_string("s"), .rows = rows, .precision = precision}};
    made.cache = made.config ? workload_cache_new(made.config) : NULL;
    if (made.cache && workload_resolve(made.cache, &made.axes, &error))
        made.list = workload_expressions(made.cache, &made.axes, &error);
    if (!made.list) {
        fail_msg("%s", error->message);
        abort();
    }
    return made;
}

static void release(generated_set *made) {
    workload_cache_free(made->cache);
    config_free(made->config);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(generated_set, release)

static void expect_finite(const char *set, we_precision precision) {
    enum { ROWS = 64 };
    g_auto(generated_set) made = generate(set, ROWS, precision);
    const data_block *data = workload_data(made.cache, &made.axes, NULL);
    for (int64_t i = 0; i < made.axes.expressions; i++) {
        we_reference_cell cells[ROWS];
        assert_int_equal(we_reference(&made.list->expressions, i, &data->x,
                                      made.list->parameters + made.list->offsets[i], precision,
                                      cells, NULL),
                         WE_OK);
        for (int row = 0; row < ROWS; row++)
            if (!isfinite(cells[row].value))
                fail_msg("%s is not finite", made.list->expressions.texts[i]);
    }
}

static void expressions_stay_finite(void **state G_GNUC_UNUSED) {
    static const char *const sets[] = {
        "generate: {count: 300}",
        "generate: {count: 300, mix: all}, data: {distribution: normal, deviation: 3}",
        "generate: {count: 1000, mix: extended}, data: {distribution: normal, deviation: 3}",
        "generate: {count: 1000, mix: extended}",
        "generate: {count: 300, mix: trigonometric}, data: {low: -100, high: 100}",
        "generate: {count: 100, mix: logs}, data: {distribution: grid, low: 0, high: 1}",
        "generate: {count: 3, min_nodes: 3000, max_nodes: 3000, mix: all}",
        "generate: {count: 3, min_nodes: 3001, max_nodes: 3001, mix: arithmetic}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++) {
        expect_finite(sets[i], WE_FLOAT64);
        expect_finite(sets[i], WE_FLOAT32);
    }
}

static void sizes_are_as_asked(void **state G_GNUC_UNUSED) {
    for (int size = 1; size <= 64; size += size < 4 ? 1 : 20) {
        g_autofree char *set =
            g_strdup_printf("generate: {count: 50, min_nodes: %d, max_nodes: %d}", size, size);
        g_auto(generated_set) made = generate(set, 1, WE_FLOAT64);
        assert_int_equal(made.list->nodes, 50 * size);
    }
    g_auto(generated_set) odd = generate(
        "generate: {count: 50, min_nodes: 10, max_nodes: 12, mix: arithmetic}", 1, WE_FLOAT64);
    assert_int_equal(odd.list->nodes, 50 * 11);
}

static double occurrences(const expression_list *list, const char *word) {
    int count = 0;
    for (int64_t i = 0; i < list->expressions.count; i++)
        for (const char *at = list->expressions.texts[i]; (at = strstr(at, word)); at++)
            count++;
    return count;
}

static void operators_follow_the_mix(void **state G_GNUC_UNUSED) {
    g_auto(generated_set) made = generate("generate: {count: 2000}", 1, WE_FLOAT64);
    double sums = occurrences(made.list, " + ");
    assert_float_equal(occurrences(made.list, " * ") / sums, 6 / 5.0, 0.1);
    assert_float_equal(occurrences(made.list, " / ") / sums, 2 / 5.0, 0.04);
    assert_float_equal(occurrences(made.list, " ^ ") / sums, 1 / 5.0, 0.03);
    assert_float_equal(occurrences(made.list, "log(") / sums, 1 / 5.0, 0.04);
}

static void every_operator_of_the_language_is_generated(void **state G_GNUC_UNUSED) {
    g_auto(generated_set) made = generate("generate: {count: 500, mix: extended}", 1, WE_FLOAT64);
    for (int i = 0; we_operator_at(i); i++) {
        const char *name = we_operator_at(i)->name;
        g_autofree char *written = g_strconcat(name, g_ascii_isalpha(*name) ? "(" : " ", NULL);
        if (occurrences(made.list, strcmp(name, "neg") == 0 ? "(-" : written) == 0)
            fail_msg("%s is never generated", name);
    }
}

static void a_seed_fixes_each_expression_and_row(void **state G_GNUC_UNUSED) {
    g_auto(generated_set) few = generate("generate: {count: 10, seed: 7}", 100, WE_FLOAT64);
    g_auto(generated_set) many = generate("generate: {count: 500, seed: 7}", 100000, WE_FLOAT64);
    g_auto(generated_set) other = generate("generate: {count: 10, seed: 8}", 100, WE_FLOAT64);
    assert_string_equal(few.list->expressions.texts[9], many.list->expressions.texts[9]);
    assert_string_not_equal(few.list->hash, other.list->hash);
    assert_memory_equal(workload_data(few.cache, &few.axes, NULL)->x.values,
                        workload_data(many.cache, &many.axes, NULL)->x.values,
                        500 * sizeof(double));
}

static void a_grid_is_the_midpoints(void **state G_GNUC_UNUSED) {
    data_recipe recipe = {.distribution = DATA_GRID, .low = 0, .high = 4, .variables = 2};
    double values[8];
    generate_variables(&recipe, 4, values);
    assert_memory_equal(values, ((double[]){1, 1, 3, 1, 1, 3, 3, 3}), sizeof values);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expressions_stay_finite),
        cmocka_unit_test(sizes_are_as_asked),
        cmocka_unit_test(operators_follow_the_mix),
        cmocka_unit_test(every_operator_of_the_language_is_generated),
        cmocka_unit_test(a_seed_fixes_each_expression_and_row),
        cmocka_unit_test(a_grid_is_the_midpoints),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
