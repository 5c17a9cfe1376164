/* Within its domain each operator is monotonic in each operand, or in its magnitude, so the
 * extremes lie at the corners. The sine and cosine are simply bounded. */
#include "suite/ranges.h"

#include <glib.h>
#include <math.h>

/* Results stay far from overflow even when squared; only a sum may grow past LARGE. */
#define LARGE 1e6
#define LARGEST_SUM 1e12
#define SMALL 1e-3
#define ROUNDING 1e-5 /* more than any operator's relative error in Float32 */

typedef enum { ANY, NOT_NEGATIVE, POSITIVE, NOT_ZERO, UNIT, MODERATE } operand_domain;
typedef enum { MONOTONIC, SUM, EVEN, WAVE } operator_shape;

typedef struct {
    const char *name;
    double (*unary)(double);
    double (*binary)(double, double);
    operator_shape shape;
    operand_domain domains[2];
} operator_rule;

static double add(double a, double b) {
    return a + b;
}
static double subtract(double a, double b) {
    return a - b;
}
static double multiply(double a, double b) {
    return a * b;
}
static double divide(double a, double b) {
    return a / b;
}
static double negate(double a) {
    return -a;
}
static double invert(double a) {
    return 1 / a;
}
static double square(double a) {
    return a * a;
}
static double cube(double a) {
    return a * a * a;
}

static const operator_rule rules[OPERATOR_COUNT] = {
    {"+", .binary = add, .shape = SUM},
    {"-", .binary = subtract, .shape = SUM},
    {"*", .binary = multiply},
    {"/", .binary = divide, .domains = {ANY, NOT_ZERO}},
    {"^", .binary = pow, .domains = {POSITIVE, MODERATE}},
    {"min", .binary = fmin, .shape = SUM},
    {"max", .binary = fmax, .shape = SUM},
    {"hypot", .binary = hypot, .shape = EVEN},
    {"neg", .unary = negate, .shape = SUM},
    {"abs", .unary = fabs, .shape = EVEN},
    {"log", .unary = log, .domains = {POSITIVE}},
    {"exp", .unary = exp, .domains = {MODERATE}},
    {"sqrt", .unary = sqrt, .domains = {NOT_NEGATIVE}},
    {"sin", .unary = sin, .shape = WAVE},
    {"cos", .unary = cos, .shape = WAVE},
    {"tan", .unary = tan, .domains = {UNIT}},
    {"asin", .unary = asin, .domains = {UNIT}},
    {"acos", .unary = acos, .domains = {UNIT}},
    {"atan", .unary = atan},
    {"tanh", .unary = tanh},
    {"floor", .unary = floor},
    {"ceil", .unary = ceil},
    {"log10", .unary = log10, .domains = {POSITIVE}},
    {"log2", .unary = log2, .domains = {POSITIVE}},
    {"log1p", .unary = log1p, .domains = {NOT_NEGATIVE}},
    {"cbrt", .unary = cbrt},
    {"inv", .unary = invert, .domains = {NOT_ZERO}},
    {"square", .unary = square, .shape = EVEN},
    {"cube", .unary = cube},
};

static void *list_names(void *list) {
    for (int i = 0; i < OPERATOR_COUNT; i++)
        ((const char **)list)[i] = rules[i].name;
    return list;
}

const char *const *operator_names(void) {
    static const char *names[OPERATOR_COUNT + 1];
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, list_names, names);
}

int operator_arity(int operation) {
    return rules[operation].binary ? 2 : 1;
}

static bool lies_in(value_range range, operand_domain domain) {
    switch (domain) {
    case NOT_NEGATIVE: return range.low >= 0;
    case POSITIVE: return range.low >= SMALL;
    case NOT_ZERO: return range.low >= SMALL || range.high <= -SMALL;
    case UNIT: return range.low >= -1 && range.high <= 1;
    case MODERATE: return range.low >= -20 && range.high <= 20;
    default: return true;
    }
}

static value_range magnitude(value_range range) {
    return (value_range){MAX(0, MAX(range.low, -range.high)), MAX(-range.low, range.high)};
}

bool operator_range(int operation, const value_range *operands, value_range *result) {
    const operator_rule *rule = &rules[operation];
    int arity = operator_arity(operation);
    value_range given[2] = {0};
    for (int i = 0; i < arity; i++) {
        if (!lies_in(operands[i], rule->domains[i]))
            return false;
        given[i] = rule->shape == EVEN ? magnitude(operands[i]) : operands[i];
    }
    value_range range =
        rule->shape == WAVE ? (value_range){-1, 1} : (value_range){INFINITY, -INFINITY};
    for (int corner = 0; corner < 2 * arity; corner++) {
        double a = corner & 1 ? given[0].high : given[0].low;
        double b = corner & 2 ? given[1].high : given[1].low;
        double value = rule->binary ? rule->binary(a, b) : rule->unary(a);
        range = (value_range){MIN(range.low, value), MAX(range.high, value)};
    }
    *result = range_widened(range, ROUNDING);
    return magnitude(*result).high <= (rule->shape == SUM ? LARGEST_SUM : LARGE);
}

value_range range_widened(value_range range, double share) {
    return (value_range){range.low - fabs(range.low) * share,
                         range.high + fabs(range.high) * share};
}
