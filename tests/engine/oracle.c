/* MPFR rounds each result once to the format's own precision and exponent range, subnormals
 * included, so an error is a whole number of steps between floating-point numbers. */
#include "oracle.h"

#include <string.h>

typedef int unary_function(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
typedef int binary_function(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

static int inverse(mpfr_ptr result, mpfr_srcptr a, mpfr_rnd_t rounding) {
    return mpfr_ui_div(result, 1, a, rounding);
}

static int cube(mpfr_ptr result, mpfr_srcptr a, mpfr_rnd_t rounding) {
    return mpfr_pow_ui(result, a, 3, rounding);
}

/* Julia's min and max propagate NaN, where MPFR's drop it. */
static int minimum(mpfr_ptr result, mpfr_srcptr a, mpfr_srcptr b, mpfr_rnd_t rounding) {
    return (mpfr_unordered_p(a, b) ? mpfr_add : mpfr_min)(result, a, b, rounding);
}

static int maximum(mpfr_ptr result, mpfr_srcptr a, mpfr_srcptr b, mpfr_rnd_t rounding) {
    return (mpfr_unordered_p(a, b) ? mpfr_add : mpfr_max)(result, a, b, rounding);
}

static int signum(mpfr_ptr result, mpfr_srcptr a, mpfr_rnd_t rounding) {
    return mpfr_regular_p(a) || mpfr_inf_p(a) ? mpfr_set_si(result, mpfr_sgn(a), rounding)
                                              : mpfr_set(result, a, rounding);
}

static int greater(mpfr_ptr result, mpfr_srcptr a, mpfr_srcptr b, mpfr_rnd_t rounding) {
    return mpfr_set_si(result, mpfr_greater_p(a, b) != 0, rounding);
}

static int cond(mpfr_ptr result, mpfr_srcptr a, mpfr_srcptr b, mpfr_rnd_t rounding) {
    if (mpfr_sgn(a) > 0)
        return mpfr_set(result, b, rounding);
    mpfr_set_zero(result, mpfr_signbit(b) && !mpfr_nan_p(b) ? -1 : 1);
    return 0;
}

static int times_or_zero(mpfr_ptr result, mpfr_srcptr a, mpfr_srcptr b, mpfr_rnd_t rounding) {
    return mpfr_zero_p(a) || mpfr_zero_p(b) ? mpfr_set_si(result, 0, rounding)
                                            : mpfr_mul(result, a, b, rounding);
}

/* The remainder is exact, so only the sum rounds. */
static int modulo(mpfr_ptr result, mpfr_srcptr a, mpfr_srcptr b, mpfr_rnd_t rounding) {
    mpfr_fmod(result, a, b, rounding);
    if (mpfr_zero_p(result))
        return mpfr_copysign(result, result, b, rounding);
    return !mpfr_signbit(result) == !mpfr_signbit(b) ? 0 : mpfr_add(result, result, b, rounding);
}

typedef struct {
    const char *name;
    unary_function *unary;
    binary_function *binary;
    int ulps[2]; /* by we_precision */
    operand_source *hard_operands;
} definition;

static const definition definitions[ORACLE_COUNT] = {
    {"+", NULL, mpfr_add, {0, 0}, cancelling_operands},
    {"-", NULL, mpfr_sub, {0, 0}, cancelling_operands},
    {"*", NULL, mpfr_mul, {0, 0}, product_operands},
    {"/", NULL, mpfr_div, {0, 0}, quotient_operands},
    {"^", NULL, mpfr_pow, {2, 4}, power_operands},
    {"neg", mpfr_neg, NULL, {0, 0}, any_operands},
    {"abs", mpfr_abs, NULL, {0, 0}, any_operands},
    {"sqrt", mpfr_sqrt, NULL, {0, 0}, root_operands},
    {"exp", mpfr_exp, NULL, {2, 4}, exponential_operands},
    {"log", mpfr_log, NULL, {2, 4}, logarithm_operands},
    {"sin", mpfr_sin, NULL, {4, 4}, angle_operands},
    {"cos", mpfr_cos, NULL, {4, 4}, angle_operands},
    {"tan", mpfr_tan, NULL, {4, 4}, angle_operands},
    {"asin", mpfr_asin, NULL, {4, 4}, unit_operands},
    {"acos", mpfr_acos, NULL, {4, 4}, unit_operands},
    {"atan", mpfr_atan, NULL, {4, 4}, unit_operands},
    {"tanh", mpfr_tanh, NULL, {4, 4}, exponential_operands},
    {"floor", mpfr_rint_floor, NULL, {0, 0}, integer_operands},
    {"ceil", mpfr_rint_ceil, NULL, {0, 0}, integer_operands},
    {"log10", mpfr_log10, NULL, {4, 4}, logarithm_operands},
    {"log2", mpfr_log2, NULL, {4, 4}, logarithm_operands},
    {"log1p", mpfr_log1p, NULL, {4, 4}, unit_operands},
    {"cbrt", mpfr_cbrt, NULL, {4, 4}, logarithm_operands},
    {"inv", inverse, NULL, {0, 0}, logarithm_operands},
    {"abs2", mpfr_sqr, NULL, {0, 0}, any_operands},
    {"square", mpfr_sqr, NULL, {0, 0}, any_operands},
    {"cube", cube, NULL, {2, 2}, any_operands},
    {"min", NULL, minimum, {0, 0}, cancelling_operands},
    {"max", NULL, maximum, {0, 0}, cancelling_operands},
    {"hypot", NULL, mpfr_hypot, {4, 4}, cancelling_operands},
    {"sinh", mpfr_sinh, NULL, {4, 4}, exponential_operands},
    {"cosh", mpfr_cosh, NULL, {4, 4}, exponential_operands},
    {"asinh", mpfr_asinh, NULL, {4, 4}, unit_operands},
    {"acosh", mpfr_acosh, NULL, {4, 4}, logarithm_operands},
    {"atanh", mpfr_atanh, NULL, {4, 4}, unit_operands},
    {"atan2", NULL, mpfr_atan2, {4, 4}, quotient_operands},
    {"expm1", mpfr_expm1, NULL, {4, 4}, exponential_operands},
    {"erf", mpfr_erf, NULL, {4, 4}, error_function_operands},
    {"erfc", mpfr_erfc, NULL, {6, 6}, error_function_operands},
    {"gamma", mpfr_gamma, NULL, {10, 10}, gamma_operands},
    {"digamma", mpfr_digamma, NULL, {8, 8}, gamma_operands},
    {"sign", signum, NULL, {0, 0}, any_operands},
    {"round", mpfr_rint_roundeven, NULL, {0, 0}, integer_operands},
    {"mod", NULL, modulo, {0, 0}, remainder_operands},
    {"greater", NULL, greater, {0, 0}, cancelling_operands},
    {"cond", NULL, cond, {0, 0}, any_operands},
    {"times0", NULL, times_or_zero, {0, 0}, product_operands},
};

static void solve(const definition *entry, we_precision precision, operator_case *test_case) {
    const number_format *format = &number_formats[precision];
    mpfr_set_emin(format->least_exponent + 1);
    mpfr_set_emax(format->overflow_exponent);
    mpfr_t a, b, result;
    mpfr_inits2(format->digits, a, b, result, NULL);
    mpfr_set_d(a, test_case->operands[0], MPFR_RNDN);
    mpfr_set_d(b, test_case->operands[1], MPFR_RNDN);
    unary_function *unary = entry->unary;
    binary_function *binary = entry->binary;
    int inexact = unary ? unary(result, a, MPFR_RNDN) : binary(result, a, b, MPFR_RNDN);
    inexact = mpfr_subnormalize(result, inexact, MPFR_RNDN);
    test_case->expected = mpfr_get_d(result, MPFR_RNDN);
    test_case->special = !mpfr_regular_p(a) || (binary && !mpfr_regular_p(b)) ||
                         (!inexact && !mpfr_regular_p(result)) ||
                         (binary == mpfr_pow && test_case->operands[0] == 1);
    test_case->scale = unary == mpfr_digamma ? log(16 + fabs(test_case->operands[0])) : 0;
    mpfr_clears(a, b, result, NULL);
}

double exact_power(double a, double b, we_precision precision) {
    operator_case test_case = {.operands = {a, b}};
    solve(&(definition){.binary = mpfr_pow}, precision, &test_case);
    return test_case.expected;
}

/* Cases of a kind stand together: an evaluator may leave its fast path for a whole vector or warp
 * when one row is unusual, and that path has to be tested too. */
static void draw_case(const definition *entry, int index, operand_request *request) {
    enum { PAIRS = SPECIAL_COUNT * SPECIAL_COUNT };
    int run = index / KIND_LENGTH;
    request->kind = run;
    request->index = index % KIND_LENGTH;
    if (index < PAIRS) {
        request->a = special_value(index % SPECIAL_COUNT, request->format);
        request->b = special_value(index / SPECIAL_COUNT, request->format);
    } else if (run == PAIRS / KIND_LENGTH) {
        any_operands(request);
    } else if (run == PAIRS / KIND_LENGTH + 1) {
        ordinary_operands(request);
    } else {
        entry->hard_operands(request);
    }
}

static void fill(const definition *entry, we_precision precision, operator_oracle *oracle) {
    g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(entry->name));
    oracle->name = entry->name;
    oracle->arity = entry->unary ? 1 : 2;
    oracle->ulps = entry->ulps[precision];
    for (int i = 0; i < CASE_COUNT; i++) {
        operand_request request = {.random = random, .format = &number_formats[precision]};
        draw_case(entry, i, &request);
        oracle->cases[i].operands[0] = rounded(request.a, precision);
        oracle->cases[i].operands[1] = rounded(request.b, precision);
        solve(entry, precision, &oracle->cases[i]);
    }
    mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE);
}

const operator_oracle *operator_oracles(we_precision precision) {
    static operator_oracle oracles[2][ORACLE_COUNT];
    if (!oracles[precision][0].name) {
#pragma omp parallel for schedule(dynamic)
        for (int i = 0; i < ORACLE_COUNT; i++)
            fill(&definitions[i], precision, &oracles[precision][i]);
    }
    return oracles[precision];
}

char *call_text(const operator_oracle *oracle, const char *left, const char *right) {
    const char *name = strcmp(oracle->name, "neg") == 0 ? "-" : oracle->name;
    return oracle->arity == 1 ? g_strdup_printf("%s(%s)", name, left)
                              : g_strdup_printf("%s(%s, %s)", name, left, right);
}

/* The place of |value| among the format's numbers; infinity follows the largest. */
static int64_t rank(double value, we_precision precision) {
    union {
        double value;
        int64_t bits;
    } wide = {fabs(value)};
    union {
        float value;
        int32_t bits;
    } narrow = {fabsf((float)value)};
    return precision == WE_FLOAT32 ? narrow.bits : wide.bits;
}

double case_error(const operator_case *test_case, double result, we_precision precision) {
    double expected = test_case->expected;
    if (same_bits(result, expected))
        return 0;
    if (fabs(expected) < test_case->scale && isfinite(result))
        return fabs(result - expected) /
               ldexp(1, ilogb(test_case->scale) + 1 - number_formats[precision].digits);
    if (test_case->special || isnan(result) || isnan(expected) ||
        !signbit(result) != !signbit(expected))
        return INFINITY;
    return fabs((double)(rank(result, precision) - rank(expected, precision)));
}

void apply_in_mpfr(int index, mpfr_ptr result, mpfr_srcptr a, mpfr_srcptr b) {
    if (definitions[index].unary)
        definitions[index].unary(result, a, MPFR_RNDN);
    else
        definitions[index].binary(result, a, b, MPFR_RNDN);
}
