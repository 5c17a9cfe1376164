/* Just inside each stated limit an expression works; past it, it is refused. */
#include <pthread.h>

#include "job.h"

/* `before` and `after`, each `count` times, around `middle`. */
static char *nested(const char *before, const char *middle, const char *after, int count) {
    GString *text = g_string_new("");
    for (int i = 0; i < count; i++)
        g_string_append(text, before);
    g_string_append(text, middle);
    for (int i = 0; i < count; i++)
        g_string_append(text, after);
    return g_string_free(text, false);
}

/* Each takes the text over. */
static void assert_works(char *text, int64_t parameters) {
    g_autoptr(test_job) job = job_new(2, 2, WE_FLOAT64);
    job_add(job, text, parameters, NULL);
    g_free(text);
    job_check(job, WE_OUTPUT_HOST);
}

static void assert_refused(char *text) {
    we_error error;
    we_expressions expression = {.count = 1, .texts = (const char *[]){text}};
    EXPECT(WE_ERROR_LIMIT, we_explain(&expression, 2, 0, &error));
    g_free(text);
}

static void nesting(void **state) {
    (void)state;
    static const char *const shapes[][2] = {{"(", ")"}, {"abs(", ")"}, {"- ", ""},
                                            {"√", ""},  {"x2^", ""},   {"+(x2, ", ")"}};
    for (int i = 0; i < COUNT(shapes); i++) {
        assert_works(nested(shapes[i][0], "x1", shapes[i][1], WE_MAX_NESTING - 1), 0);
        assert_refused(nested(shapes[i][0], "x1", shapes[i][1], WE_MAX_NESTING + 1));
        assert_refused(nested(shapes[i][0], "x1", shapes[i][1], 10 * WE_MAX_NESTING));
    }
}

static void *parse_on_thread(void *text) {
    we_expressions expression = {.count = 1, .texts = (const char *[]){text}};
    return we_explain(&expression, 2, 0, NULL) == WE_OK ? text : NULL;
}

/* These shapes keep the most operators open at each level. */
static void nesting_fits_the_stated_stack(void **state) {
    (void)state;
    static const char *const openings[] = {"x1 + x1*(", "x1 + x1*2abs(", "x1 + x1*-("};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    assert_int_equal(pthread_attr_setstacksize(&attributes, 128 << 10), 0);
    for (int i = 0; i < COUNT(openings); i++) {
        g_autofree char *text = nested(openings[i], "x1", ")", WE_MAX_NESTING - 1);
        pthread_t thread;
        void *parsed;
        assert_int_equal(pthread_create(&thread, &attributes, parse_on_thread, text), 0);
        pthread_join(thread, &parsed);
        assert_non_null(parsed);
    }
    pthread_attr_destroy(&attributes);
}

static void nodes(void **state) {
    (void)state;
    assert_works(nested("", "-x1", " - x2", WE_MAX_NODES / 2 - 1), 0);
    assert_refused(nested("", "x1", " - x2", WE_MAX_NODES / 2));
}

static void text_bytes(void **state) {
    (void)state;
    assert_works(nested("", "x1", " ", WE_MAX_TEXT_BYTES - 2), 0);
    assert_refused(nested("", "x1", " ", WE_MAX_TEXT_BYTES - 1));
}

static void parameters(void **state) {
    (void)state;
    assert_works(g_strdup_printf("p%d", WE_MAX_PARAMETERS), WE_MAX_PARAMETERS);
    assert_refused(g_strdup_printf("p%d", WE_MAX_PARAMETERS + 1));
}

static void variables_and_expressions(void **state) {
    (void)state;
    g_autoptr(test_job) job = job_new(1, WE_MAX_VARIABLES, WE_FLOAT64);
    job_add(job, "x" G_STRINGIFY(WE_MAX_VARIABLES), 0, NULL);
    job_check(job, WE_OUTPUT_HOST);

    we_error error;
    we_data *data;
    we_batch *batch;
    we_matrix x = {.values = job->x, .variables = WE_MAX_VARIABLES + 1};
    EXPECT(WE_ERROR_LIMIT, we_data_create(job->engine, &x, NULL, WE_FLOAT64, &data, &error));
    we_expressions expressions = job_expressions(job);
    expressions.count = WE_MAX_EXPRESSIONS + 1;
    EXPECT(WE_ERROR_LIMIT, we_batch_create(job->data, &expressions, NULL, &batch, &error));
}

TEST_GROUP(limits, cmocka_unit_test(nesting), cmocka_unit_test(nesting_fits_the_stated_stack),
           cmocka_unit_test(nodes), cmocka_unit_test(text_bytes), cmocka_unit_test(parameters),
           cmocka_unit_test(variables_and_expressions))
