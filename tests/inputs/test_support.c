#include "support/csv_field.h"
#include "support/numbers.h"
#include "support/output_file.h"

#include <math.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

static void numbers_are_spelt_briefly(void **state) {
    (void)state;
    const struct {
        double value;
        const char *text;
    } cases[] = {{3, "3"},
                 {0, "0"},
                 {-0.0, "-0.0"},
                 {0.1, "0.1"},
                 {-12.5, "-12.5"},
                 {0.1 + 0.2, "0.30000000000000004"},
                 {1e-20, "1e-20"},
                 {1e100, "1e+100"},
                 {1.5e-5, "1.5e-05"},
                 {5e-324, "5e-324"},
                 {0.1 + 0.7, "0.7999999999999999"},
                 {NAN, "NaN"},
                 {INFINITY, "Inf"},
                 {-INFINITY, "-Inf"}};
    char text[NUMBER_BYTES];
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_int_equal(format_double(text, cases[i].value), strlen(cases[i].text));
        assert_string_equal(text, cases[i].text);
    }
    format_float(text, 0.1F);
    assert_string_equal(text, "0.1");
}

static void assert_reads_back(double value) {
    char text[NUMBER_BYTES];
    format_double(text, value);
    if (strtod(text, NULL) != value)
        fail_msg("%a became %s", value, text);
    format_float(text, (float)value);
    if (strtof(text, NULL) != (float)value || (float)strtod(text, NULL) != (float)value)
        fail_msg("the float %a became %s", (float)value, text);
}

static void numbers_read_back_to_the_same_bits(void **state) {
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int exponent = -1074; exponent <= 1023; exponent++) {
        double power = ldexp(1, exponent);
        assert_reads_back(power);
        assert_reads_back(nextafter(power, 0));
        assert_reads_back(nextafter(power, INFINITY));
        assert_reads_back(nextafterf((float)power, 0));
        for (int i = 0; i < (10); i++)
            assert_reads_back(-power * g_rand_double_range(random, 1, 2));
    }
}

static void only_whole_decimal_numbers_parse(void **state) {
    (void)state;
    double value;
    const char *refused[] = {"",       " 1",  "1 ",  "1e", "0x10", "1e999", "0X1p9999",
                             "nan(1)", "1,5", "--1", ".",  "-",    "1.2.3"};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
        assert_false(parse_double(refused[i], &value));
    assert_true(parse_double("-inf", &value) && value == -INFINITY);
    int64_t count;
    assert_true(parse_count("1e6", &count) && count == 1000000);
    assert_true(parse_count("010", &count) && count == 10);
    assert_false(parse_count("1.5", &count) || parse_count("-1", &count));
    assert_false(parse_count("nan", &count) || parse_count("1e19", &count));
}

static void text_stays_text_in_csv(void **state) {
    (void)state;
    g_autoptr(GString) out = g_string_new(NULL);
    append_csv_text(out, "plain");
    append_csv_text(out, "a,\"b\"");
    append_csv_text(out, "=1+1");
    assert_string_equal(out->str, "plain\"a,\"\"b\"\"\"'=1+1");
}

static void an_unfinished_file_replaces_nothing(void **state) {
    (void)state;
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "file", NULL);
    assert_true(write_whole_file(path, "old", 3, NULL));
    output_file file;
    assert_true(output_open(&file, path, NULL));
    fputs("new", file.stream);
    output_close(&file);
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    assert_string_equal(text, "old");
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir(folder), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(numbers_are_spelt_briefly),
                                       cmocka_unit_test(numbers_read_back_to_the_same_bits),
                                       cmocka_unit_test(only_whole_decimal_numbers_parse),
                                       cmocka_unit_test(text_stays_text_in_csv),
                                       cmocka_unit_test(an_unfinished_file_replaces_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
