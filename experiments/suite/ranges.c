/* Within its domain each operator is monotonic in each operand, or in its magnitude, so the
 * extremes lie at the corners. The few that are not are simply bounded. */
#include "suite/ranges.h"

#include "language/meanings.h"

#include <glib.h>

/* Results stay far from overflow even when squared; only a sum may grow past LARGE. */
#define LARGE 1e6
#define LARGEST_SUM 1e12
#define SMALL 1e-3
#define ROUNDING 1e-5 /* more than any operator's relative error in Float32 */

/* The words of the `safe` column in language/operator_table.h. */
typedef enum { ANY, NOT_NEGATIVE, POSITIVE, FROM_ONE, NOT_ZERO, UNIT, MODERATE } operand_domain;
typedef enum {
    MONOTONIC,
    SUM,       /* monotonic, and may grow past LARGE */
    EVEN,      /* monotonic in the magnitudes */
    VALLEY,    /* falls and then rises, and stays positive */
    WAVE,      /* between -1 and 1 */
    ANGLE,     /* between -pi and pi */
    REMAINDER, /* between 0 and the second operand */
} operator_shape;

typedef struct {
    const char *name;
    int arity;
    double (*meaning)(double, double);
    operator_shape shape;
    operand_domain first, second;
} operator_rule;

#define MEANING(identifier, expression)                                                            \
    static double meaning_of_##identifier(double a, G_GNUC_UNUSED double b) {                      \
        return (double)(expression);                                                               \
    }
EVERY_MEANING

#define RULE(identifier, text, arity, work, ulps, safe, ...)                                       \
    {.name = (text), (arity), meaning_of_##identifier, UNBRACKET safe},
static const operator_rule table[OPERATOR_COUNT] = {OPERATORS(RULE)};

/* What a seed generates depends on the order of a mix's operators. These come first and in this
 * order, so that a change to the table leaves their sets as they are. */
static const char *const leading[LEADING_OPERATORS + 1] = {
    "+",     "-",    "*",     "/",    "^",     "min",  "max",  "hypot",  "neg",  "abs",
    "log",   "exp",  "sqrt",  "sin",  "cos",   "tan",  "asin", "acos",   "atan", "tanh",
    "floor", "ceil", "log10", "log2", "log1p", "cbrt", "inv",  "square", "cube", NULL};

typedef struct {
    const operator_rule *rules[OPERATOR_COUNT];
    const char *names[OPERATOR_COUNT + 1];
} operator_order;

static void *put_in_order(void *empty) {
    operator_order *order = empty;
    int next = LEADING_OPERATORS;
    for (const operator_rule *rule = table; rule < table + OPERATOR_COUNT; rule++) {
        int place = 0;
        while (leading[place] && strcmp(leading[place], rule->name) != 0)
            place++;
        place = leading[place] ? place : next++;
        order->rules[place] = rule;
        order->names[place] = rule->name;
    }
    return order;
}

static const operator_order *ordered(void) {
    static operator_order order;
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, put_in_order, &order);
}

const char *const *operator_names(void) {
    return ordered()->names;
}

int operator_arity(int operation) {
    return ordered()->rules[operation]->arity;
}

static bool lies_in(value_range range, operand_domain domain) {
    switch (domain) {
    case NOT_NEGATIVE: return range.low >= 0;
    case POSITIVE: return range.low >= SMALL;
    case FROM_ONE: return range.low >= 1;
    case NOT_ZERO: return range.low >= SMALL || range.high <= -SMALL;
    case UNIT: return range.low >= -1 && range.high <= 1;
    case MODERATE: return range.low >= -20 && range.high <= 20;
    case ANY: break;
    }
    return true;
}

static value_range magnitude(value_range range) {
    return (value_range){MAX(0, MAX(range.low, -range.high)), MAX(-range.low, range.high)};
}

/* What the result may reach away from the corners. */
static value_range interior(operator_shape shape, value_range second) {
    switch (shape) {
    case VALLEY: return (value_range){0, 0};
    case WAVE: return (value_range){-1, 1};
    case ANGLE: return (value_range){-G_PI, G_PI};
    case REMAINDER: return (value_range){MIN(second.low, 0), MAX(second.high, 0)};
    case MONOTONIC:
    case SUM:
    case EVEN: break;
    }
    return (value_range){INFINITY, -INFINITY};
}

bool operator_range(int operation, const value_range *operands, value_range *result) {
    const operator_rule *rule = ordered()->rules[operation];
    int arity = rule->arity;
    value_range given[2] = {0};
    for (int i = 0; i < arity; i++) {
        if (!lies_in(operands[i], i == 0 ? rule->first : rule->second))
            return false;
        given[i] = rule->shape == EVEN ? magnitude(operands[i]) : operands[i];
    }
    value_range range = interior(rule->shape, given[1]);
    for (int corner = 0; corner < 2 * arity; corner++) {
        double a = corner & 1 ? given[0].high : given[0].low;
        double b = corner & 2 ? given[1].high : given[1].low;
        double value = rule->meaning(a, b);
        range = (value_range){MIN(range.low, value), MAX(range.high, value)};
    }
    *result = range_widened(range, ROUNDING);
    double largest = rule->shape == SUM ? LARGEST_SUM : LARGE;
    return result->low >= -largest && result->high <= largest;
}

value_range range_widened(value_range range, double share) {
    return (value_range){range.low - fabs(range.low) * share,
                         range.high + fabs(range.high) * share};
}
