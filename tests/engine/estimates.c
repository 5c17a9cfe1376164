/* What the GPU builds on its hardware's estimates, compiled here from the same source and held to
 * MPFR. Only the estimates are stood in for: like the card's, they flush subnormals to zero, and in
 * Float64 look at and give a high word alone. Compiled for each precision. */
#define ROWS 1
#include "cpu/plain_lanes.h"

#include <mpfr.h>
#include <string.h>

#include "oracle.h"

static real coarse(real a) {
    return fpclassify(a) == FP_SUBNORMAL ? LIBM(copysign)(0, a) : from_words(high_word(a), 0);
}
static real estimate_reciprocal(real a) {
    return coarse(1 / coarse(a));
}
static real estimate_reciprocal_root(real a) {
    return coarse((real)(1 / sqrt((double)coarse(a))));
}
/* PTX promises 2^r to within 2 ulp of the correctly rounded result, and exactly at 0. */
enum { EXP2_ULPS = 2 };
static int exp2_error;
__attribute__((unused)) static real estimate_exp2(real r) {
    return add_to_high_word((real)exp2((double)r), r == 0 ? 0 : exp2_error);
}

static float word_as_float(integer a) {
    return (union {
               integer bits;
               float value;
           }){a}
        .value;
}

#define HAS_ESTIMATES
#include "kernel/rows.h"

enum {
    LEAST_EXPONENT = BY_PRECISION(DBL_MIN_EXP, FLT_MIN_EXP) - DIGITS,
    MOST_EXPONENT = BY_PRECISION(DBL_MAX_EXP, FLT_MAX_EXP),
    CASES = 400000
};

static void assert_same(const char *name, real a, real b, real result, mpfr_t exact) {
    real expected = BY_PRECISION(mpfr_get_d, mpfr_get_flt)(exact, MPFR_RNDN);
    if (isnan(expected) ? !isnan(result)
                        : result != expected || has_sign(result) != has_sign(expected))
        fail_msg("%s at %a, %a gave %a, not %a", name, a, b, result, expected);
}

static void check(real a, real b) {
    /* Enough digits that rounding twice is rounding once. */
    MPFR_DECL_INIT(left, 3 * DIGITS);
    MPFR_DECL_INIT(exact, 3 * DIGITS);
    mpfr_set_d(left, a, MPFR_RNDN);
    mpfr_div_d(exact, left, b, MPFR_RNDN);
    assert_same("a / b", a, b, rows_DIVIDE((rows){{a}}, (rows){{b}}).row[0], exact);
    mpfr_ui_div(exact, 1, left, MPFR_RNDN);
    assert_same("1 / a", a, b, rows_INV((rows){{a}}).row[0], exact);
    mpfr_sqrt(exact, left, MPFR_RNDN);
    assert_same("sqrt(a)", a, b, rows_SQRT((rows){{a}}).row[0], exact);
}

/* Random digits, or ones a few steps from a power of two, at any exponent and of either sign. */
static real draw(GRand *random) {
    double steps = ldexp(g_rand_int_range(random, -3, 4), -DIGITS);
    double digits = g_rand_boolean(random) ? g_rand_double_range(random, 0.5, 1) : 1 + steps;
    return (real)ldexp(g_rand_boolean(random) ? digits : -digits,
                       g_rand_int_range(random, LEAST_EXPONENT, MOST_EXPONENT + 1));
}

static void the_whole_range_rounds_correctly(void **state) {
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < CASES; i++) {
        real a = draw(random);
        check(a, draw(random));
    }
}

/* Quotients that are odd multiples of half the least subnormal, but for the rounding of `a`. */
static void subnormal_quotients_round_once(void **state) {
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int i = 0; i < CASES; i++) {
        real b = (real)g_rand_double_range(random, 1, 2);
        real tie = (real)(2 * floor(ldexp(g_rand_double(random), i % DIGITS)) + 1);
        check(LIBM(ldexp)(tie * b, LEAST_EXPONENT + 2 * DIGITS),
              LIBM(ldexp)(i % 2 ? b : -b, 2 * DIGITS + 1));
    }
}

static void assert_within_bound(const operator_oracle *oracle, const operator_case *hard) {
    rows a = {{(real)hard->operands[0]}}, b = {{(real)hard->operands[1]}};
    real result = (oracle->arity == 1 ? rows_EXP(a) : rows_POWER(a, b)).row[0];
    if (case_error(hard, result, BY_PRECISION(WE_FLOAT64, WE_FLOAT32)) > oracle->ulps)
        fail_msg("%s at %a, %a gave %a, not %a", oracle->name, a.row[0], b.row[0], result,
                 hard->expected);
}

static void powers_keep_their_bound_with_the_worst_estimate(void **state) {
    (void)state;
    const operator_oracle *oracles = operator_oracles(BY_PRECISION(WE_FLOAT64, WE_FLOAT32));
    int found = 0;
    for (const operator_oracle *each = oracles; each < oracles + CORE_ORACLES; each++) {
        if (strcmp(each->name, "exp") != 0 && strcmp(each->name, "^") != 0)
            continue;
        found++;
        for (exp2_error = -EXP2_ULPS; exp2_error <= EXP2_ULPS; exp2_error += EXP2_ULPS)
            for (int i = 0; i < CASE_COUNT; i++)
                assert_within_bound(each, &each->cases[i]);
    }
    assert_int_equal(found, 2);
}

static void special_values_are_exact(void **state) {
    (void)state;
    const real specials[] = {0,
                             INFINITY,
                             NAN,
                             1,
                             3,
                             BY_PRECISION(DBL_TRUE_MIN, FLT_TRUE_MIN),
                             BY_PRECISION(DBL_MIN, FLT_MIN),
                             BY_PRECISION(DBL_MAX, FLT_MAX)};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(specials); i++)
        for (size_t j = 0; j < 2 * G_N_ELEMENTS(specials); j++)
            check(i % 2 ? -specials[i / 2] : specials[i / 2],
                  j % 2 ? -specials[j / 2] : specials[j / 2]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_whole_range_rounds_correctly),
        cmocka_unit_test(subnormal_quotients_round_once),
        cmocka_unit_test(powers_keep_their_bound_with_the_worst_estimate),
        cmocka_unit_test(special_values_are_exact)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
