/* One suite for every evaluator. The command line picks the subject, and each file of this folder
 * that ends in a TEST_GROUP adds tests for it. */
#ifndef TESTS_ENGINE_SUITE_H
#define TESTS_ENGINE_SUITE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>
#include <math.h>
#include <warpeval.h>

/* How engines that start from now on see the card. Zero leaves a property as it is. */
typedef struct {
    int shared_bytes;       /* of a block */
    int watchdog_clock_khz; /* the card has a display's watchdog, and this clock */
} card_pretence;

enum { TURING_SHARED_BYTES = 64 << 10 };

typedef struct {
    we_engine_options options;
    card_pretence pretence;
    we_engine *engine;
    const char *conformance_folder;
} test_subject;

extern test_subject subject;

#define ON_GPU (subject.options.evaluator != WE_CPU)
/* A batch costs the transpiler tenths of a second, so tests give it fewer. */
#define COMPILES (subject.options.evaluator == WE_TRANSPILER)
#define COUNT(array) ((int)G_N_ELEMENTS(array))

#define TEST_GROUP(name, ...)                                                                      \
    int name##_tests(void) {                                                                       \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests_name(#name, tests, NULL, NULL);                              \
    }

/* The test twice; it reads its precision with PRECISION_IN(state). */
#define IN_PRECISION(test, name, precision)                                                        \
    { #test " in " name, test, NULL, NULL, &(we_precision){precision }, }
#define IN_BOTH_PRECISIONS(test)                                                                   \
    IN_PRECISION(test, "f64", WE_FLOAT64), IN_PRECISION(test, "f32", WE_FLOAT32)
#define PRECISION_IN(state) (*(we_precision *)*(state))

/* Checks a library call that is given `&error`, a we_error in scope. */
#define EXPECT(status, call) expect_status(status, call, &error, __FILE__, __LINE__)
#define OK(call) EXPECT(WE_OK, call)
void expect_status(we_status expected, we_status status, const we_error *error, const char *file,
                   int line);

/* Any NaN equals any NaN, and the sign of a zero counts. */
bool same_bits(double a, double b);
double rounded(double value, we_precision precision);
/* The number that lies `steps` floating-point numbers above `value`. */
double stepped(double value, int steps, we_precision precision);
int64_t value_bytes(we_precision precision);

/* The numbers of a comma-separated list, whatever the locale. */
GArray *parse_numbers(const char *list);
/* A literal that reads back as `value`, and never as an integer. */
char *literal_text(double value);

#endif
