/* The reference: a scalar walk of the tree by libm, sharing nothing with the evaluators.
 *
 * Beside each value it carries the range of results that the accuracy contract allows. Rounding
 * is monotonic, and between 0 and ±1 so is nearly every operator, so a range follows from applying
 * the operator to the ends of its operands' ranges and to those points. A library function's
 * range is then widened by its error bound. An ill-conditioned expression thus gets a wide range
 * and a well-conditioned one a few ulp, with no tolerance to choose.
 */
#include "base/arithmetic.h"
#include "base/matrix.h"
#include "language/language.h"
#include "language/meanings.h"

#include <float.h>
#include <string.h>

typedef we_reference_cell cell;

enum { MAX_SAMPLES = 7 };

static cell exactly(double value) {
    return (cell){value, value, value, isnan(value)};
}

/* A number's place among all numbers, with -0.0 below 0.0. It is read from the bits, since the
 * caller's floating-point mode may take subnormal numbers for zeros. */
static int64_t rank(double number) {
    int64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits < 0 ? bits ^ INT64_MAX : bits;
}

static bool at_most(double a, double b) {
    return !isunordered(a, b) && rank(a) <= rank(b);
}

static bool is_range(const cell *c) {
    return !isnan(c->low) && !at_most(c->high, c->low);
}

static void include(cell *c, double low, double high) {
    if (isnan(c->low) || at_most(low, c->low))
        c->low = low;
    if (isnan(c->high) || at_most(c->high, high))
        c->high = high;
}

static int sample(const cell *c, double *points) {
    static const double turning[] = {-1, -0.0, 0.0, 1};
    int count = 0;
    if (c->may_be_nan)
        points[count++] = NAN;
    if (!isnan(c->low))
        points[count++] = c->low;
    if (is_range(c)) {
        points[count++] = c->high;
        for (int i = 0; i < COUNT_OF(turning); i++)
            if (at_most(c->low, turning[i]) && at_most(turning[i], c->high))
                points[count++] = turning[i];
    }
    return count;
}

/* The contract's bound, plus libm's own error. That is under an ulp in Float32 and for the core
 * operators, and otherwise within the same bound. */
static int allowed_ulps(operation op, we_precision precision) {
#define BOUNDS(identifier, name, arity, work, ulps, ...) {UNBRACKET ulps},
    static const uint8_t bounds[OPERATOR_COUNT][2] = {OPERATORS(BOUNDS)};
    int bound = bounds[op][precision == WE_FLOAT32];
    return precision == WE_FLOAT32 || op < FIRST_LIBRARY_OPERATOR ? bound + (bound > 0) : 2 * bound;
}

/* A zero or an infinity is exact unless the true result lies at the edge of the range. */
static bool is_certain(operation op, double a, double b, double result, we_precision precision) {
    if (result != 0 && !isinf(result))
        return false;
    long double magnitude = fabsl(extended_meaning_of(op, a, b));
    bool single = precision == WE_FLOAT32;
    return magnitude * 16 < (single ? FLT_TRUE_MIN : DBL_TRUE_MIN) ||
           magnitude / 2 > (single ? FLT_MAX : DBL_MAX);
}

static double step(double value, double towards, int ulps, we_precision precision) {
    for (int i = 0; i < ulps; i++)
        value = precision == WE_FLOAT32 ? nextafterf((float)value, (float)towards)
                                        : nextafter(value, towards);
    return value;
}

static void include_result(cell *out, operation op, double a, double b, we_precision precision) {
    double result = round_to(precision, meaning_of(op, a, b));
    if (isnan(result)) {
        out->may_be_nan = true;
        return;
    }
    int ulps = allowed_ulps(op, precision);
    if (ulps > 0 && is_certain(op, a, b, result, precision))
        ulps = 0;
    if (op == OP_DIGAMMA && fabs(result) < digamma_scale(a)) {
        double scale = round_to(precision, digamma_scale(a));
        double slack = step(scale, INFINITY, ulps, precision) - scale;
        include(out, result - slack, result + slack);
        return;
    }
    bool negative = signbit(result); /* no error changes the sign */
    include(out, step(result, negative ? -INFINITY : 0.0, ulps, precision),
            step(result, negative ? -0.0 : INFINITY, ulps, precision));
}

/* Where the whole number of divisors may change, the remainder may be anything up to the divisor.
 */
static void include_wrapping(cell *out, const cell *a, const cell *b) {
    long double first = floorl((long double)a->low / b->low);
    bool wraps = false;
    for (int corner = 0; corner < 4; corner++) {
        long double quotient =
            (long double)(corner & 1 ? a->high : a->low) / (corner & 2 ? b->high : b->low);
        wraps |= isinf(quotient) || floorl(quotient * (1 - DBL_EPSILON)) != first ||
                 floorl(quotient * (1 + (long double)DBL_EPSILON)) != first;
    }
    if (wraps)
        include(out, signbit(b->low) ? b->low : 0.0, signbit(b->high) ? -0.0 : b->high);
}

/* Gamma and digamma have poles at 0, -1, -2, ... Between two, digamma rises, and gamma's magnitude
 * is least where digamma, the slope of its logarithm, is zero. */
static void include_poles(cell *out, operation op, const cell *a) {
    if (a->low < 0 && ceil(a->low) <= a->high) {
        out->may_be_nan |= a->low <= -1;
        include(out, -INFINITY, INFINITY);
    } else if (op == OP_GAMMA && digamma(a->low) < 0 && digamma(a->high) > 0) {
        double nearest = signbit(out->low) ? out->high : out->low;
        double steepest = (double)fmax(-digamma(a->low), digamma(a->high));
        double least = nearest * exp(-steepest * (a->high - a->low));
        include(out, least, least);
    }
}

/* What sampling misses: periodic functions, poles, and integer exponents of a negative base. */
static void include_turns(cell *out, operation op, const cell *a, const cell *b) {
    double width = a->high - a->low;
    if ((op == OP_SIN || op == OP_COS) && is_range(a)) {
        bool narrow = width < 1 && !isnan(out->low);
        include(out, narrow ? fmax(out->low - width, -1) : -1,
                narrow ? fmin(out->high + width, 1) : 1);
    } else if (op == OP_TAN && is_range(a)) {
        if (!(width < 1) || tan(a->low) > tan(a->high))
            include(out, -INFINITY, INFINITY);
    } else if ((op == OP_GAMMA || op == OP_DIGAMMA) && is_range(a)) {
        include_poles(out, op, a);
    } else if (op == OP_MOD && (is_range(a) || is_range(b)) && !isnan(a->low) && !isnan(b->low)) {
        include_wrapping(out, a, b);
    } else if (op == OP_POWER && is_range(b) && !isnan(a->low) && signbit(a->low)) {
        out->may_be_nan = true;
        if (floor(b->high) >= b->low)
            include(out, -INFINITY, INFINITY);
    }
}

static cell operate(operation op, cell a, cell b, we_precision precision) {
    cell out = {round_to(precision, meaning_of(op, a.value, b.value)), NAN, NAN, false};
    double left[MAX_SAMPLES], right[MAX_SAMPLES] = {0};
    int lefts = sample(&a, left), rights = arity_of(op) == 2 ? sample(&b, right) : 1;
    for (int i = 0; i < lefts; i++)
        for (int j = 0; j < rights; j++)
            include_result(&out, op, left[i], right[j], precision);
    include_turns(&out, op, &a, &b);
    return out;
}

static cell small_power(cell base, int exponent, we_precision precision) {
    if (exponent < 0)
        return small_power(operate(OP_INV, base, base, precision), -exponent, precision);
    if (exponent < 2)
        return exponent == 0 ? exactly(1) : base;
    if (exponent % 2)
        return operate(OP_MULTIPLY, small_power(base, exponent - 1, precision), base, precision);
    cell root = small_power(base, exponent / 2, precision);
    return operate(OP_SQUARE, root, root, precision);
}

/* Moves one end of a range outwards. An infinity may be the largest finite number, and a subnormal
 * number a zero. */
static double loosened_end(double end, double outwards, double accuracy, we_precision precision) {
    double smallest = precision == WE_FLOAT32 ? FLT_MIN : DBL_MIN;
    if (fabs(end) < smallest)
        return copysign(end == 0 ? 0 : smallest, outwards);
    double moved = isinf(end) ? end : round_to(precision, end + copysign(end * accuracy, outwards));
    return step(moved, outwards, 1, precision);
}

static void loosen(cell *c, double accuracy, we_precision precision) {
    if (accuracy > 0 && !isnan(c->low)) {
        c->low = loosened_end(c->low, -INFINITY, accuracy, precision);
        c->high = loosened_end(c->high, INFINITY, accuracy, precision);
        c->may_be_nan |= isinf(c->low) || isinf(c->high); /* as fast-math code divides by zero */
    }
}

static cell walk(const tree *expression, const we_matrix *x, int64_t row, const double *parameters,
                 we_precision precision, double accuracy, cell *stack) {
    cell *top = stack;
    for (int64_t i = 0; i < expression->nodes.count; i++) {
        const node *each = &expression->nodes.items[i];
        int arity = arity_of(each->op);
        top -= arity;
        if (arity == 0)
            *top = exactly(round_to(precision, each->op == OP_LITERAL ? each->value
                                               : each->op == OP_VARIABLE
                                                   ? matrix_at(x, row, each->index)
                                                   : parameters[each->index]));
        else if (is_small_power(each))
            *top = small_power(*top, (int)each[-1].value, precision);
        else if (each->op == OP_CUBE)
            *top = small_power(*top, 3, precision);
        else
            *top = operate(each->op, top[0], top[arity - 1], precision);
        if (each->integer)
            *top = exactly(top->value + 0.0);
        else if (each->op != OP_LITERAL)
            loosen(top, accuracy, precision);
        top++;
    }
    return stack[0];
}

we_status we_reference_within(const we_expressions *expressions, int64_t index, const we_matrix *x,
                              const double *parameters, we_precision precision, double accuracy,
                              we_reference_cell *cells, we_error *error) {
    USE_DEFAULT_ARITHMETIC;
    we_error failure;
    tree expression = {0};
    cell *stack = NULL;
    bool ok = check_matrix(x, &failure) && check_precision(precision, &failure) &&
              parse_alone(expressions, x->variables, index, &expression, &failure);
    if (ok && ((!parameters && expression.parameters > 0) || (!cells && x->rows > 0)))
        ok = FAIL(&failure, WE_ERROR_ARGUMENT, "the parameters or the cells are NULL");
    if (ok && !(accuracy >= 0 && accuracy < 1))
        ok = FAIL(&failure, WE_ERROR_ARGUMENT, "the accuracy must be at least 0 and below 1");
    if (ok && !(stack = calloc((size_t)expression.nodes.count, sizeof *stack)))
        ok = OUT_OF_MEMORY(&failure);
    for (int64_t row = 0; ok && row < x->rows; row++)
        cells[row] = walk(&expression, x, row, parameters ? parameters : &(double){0}, precision,
                          accuracy, stack);
    free(stack);
    free(expression.nodes.items);
    return conclude(ok, &failure, error);
}

we_status we_reference(const we_expressions *expressions, int64_t index, const we_matrix *x,
                       const double *parameters, we_precision precision, we_reference_cell *cells,
                       we_error *error) {
    return we_reference_within(expressions, index, x, parameters, precision, 0, cells, error);
}

bool we_reference_allows(const we_reference_cell *reference, double result) {
    return isnan(result) ? reference->may_be_nan
                         : at_most(reference->low, result) && at_most(result, reference->high);
}
