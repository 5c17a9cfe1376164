#include "report/digits.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

static void expect(double value, double low, double high, const char *expected) {
    rounded_estimate rounded = round_estimate((estimate){value, low, high});
    char text[sizeof rounded + 8];
    snprintf(text, sizeof text, "%s [%s, %s]", rounded.value.text, rounded.low.text,
             rounded.high.text);
    assert_string_equal(text, expected);
}

static void digits_follow_the_interval(void **state) {
    (void)state;
    expect(12.3456, 12.2956, 12.3956, "12.35 [12.29, 12.40]");
    expect(12.3456, 12.3336, 12.3576, "12.346 [12.333, 12.358]");
    expect(2345.6, 2291.1, 2401.2, "2350 [2290, 2410]");
    expect(1.2345678, 1.2345677, 1.2345679, "1.2346 [1.2345, 1.2346]");
    expect(123.4, 0.37, 4567, "120 [0.3, 4570]");
    expect(0.0012345, NAN, NAN, "0.00123 [, ]");
    expect(4321, 1234, INFINITY, "4300 [1200, Inf]");
    expect(INFINITY, 4321.5, INFINITY, "Inf [4300, Inf]");
    expect(NAN, NAN, NAN, " [, ]");
}

static void labels_are_short(void **state) {
    (void)state;
    assert_string_equal(significant(9.996, 3).text, "10.0");
    assert_string_equal(spell_count(1e6).text, "10⁶");
    assert_string_equal(spell_count(1250000).text, "1,250,000");
    assert_string_equal(spell_count(362).text, "362");
    assert_string_equal(spell_seconds(0.0009999).text, "1 ms");
    assert_string_equal(spell_seconds(2.5e-5).text, "25 µs");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(digits_follow_the_interval),
                                       cmocka_unit_test(labels_are_short)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
