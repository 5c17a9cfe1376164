/* Every operator on all of a thread's rows at once, as `rows_ADD` and so on. A costly operator
 * checks the rows together and then runs without a branch, so that their latencies overlap.
 * Include a header of lanes first. */
#ifndef KERNEL_ROWS_H
#define KERNEL_ROWS_H

#include "kernel/bundle.h"
#include "kernel/digamma.h"
#include "kernel/exponential.h"

typedef struct {
    rows high, low;
} rows_of_two_words;

#define UNARY_BY_ROW(function, formula)                                                            \
    INLINE rows function(rows all) {                                                               \
        EACH_ROW (i) {                                                                             \
            real a = all.row[i];                                                                   \
            all.row[i] = (formula);                                                                \
        }                                                                                          \
        return all;                                                                                \
    }
#define BINARY_BY_ROW(function, formula)                                                           \
    INLINE rows function(rows left, rows right) {                                                  \
        EACH_ROW (i) {                                                                             \
            real a = left.row[i], b = right.row[i];                                                \
            left.row[i] = (formula);                                                               \
        }                                                                                          \
        return left;                                                                               \
    }

INLINE rows shifted(rows all, real last) {
    UNROLLED for (int i = 1; i < ROWS; i++) all.row[i - 1] = all.row[i];
    all.row[ROWS - 1] = last;
    return all;
}

/* For long formulas that seldom run: one copy of the code, past which the rows are shifted, since
 * registers cannot be indexed. */
#define UNARY_IN_TURN(function, formula)                                                           \
    RARE rows function(rows all) {                                                                 \
        ROLLED for (int turn = 0; turn < ROWS; turn++) {                                           \
            real a = all.row[0];                                                                   \
            all = shifted(all, formula);                                                           \
        }                                                                                          \
        return all;                                                                                \
    }
#define BINARY_IN_TURN(function, formula)                                                          \
    RARE rows function(rows left, rows right) {                                                    \
        ROLLED for (int turn = 0; turn < ROWS; turn++) {                                           \
            real a = left.row[0], b = right.row[0];                                                \
            left = shifted(left, formula);                                                         \
            right = shifted(right, b);                                                             \
        }                                                                                          \
        return left;                                                                               \
    }

/* Julia's order for min and max: NaN wins, and -0.0 is below 0.0. */
INLINE real pick(real a, real b, real if_a_first, real if_b_first) {
    condition ordered = (a <= b) | (b < a);
    return choose(ordered, choose((a < b) | ((a == b) & has_sign(a)), if_a_first, if_b_first),
                  a + b);
}

INLINE real times_or_zero(real a, real b) {
    real zero = splat(0);
    return choose((a == zero) | (b == zero), zero, a * b);
}

/* The sign of a NaN differs between processors, so it does not count. */
INLINE real zero_like(real a) {
    real zero = splat(0);
    return choose(has_sign(a) & (a <= zero), -zero, zero);
}

/* Julia's mod, which has the sign of the divisor. */
INLINE real modulo(real a, real b) {
    real rest = library_fmod(a, b), zero = splat(0);
    return choose(rest == zero, zero_like(b), choose((rest > zero) ^ (b > zero), rest + b, rest));
}

BINARY_BY_ROW(rows_ADD, a + b)
BINARY_BY_ROW(rows_SUBTRACT, a - b)
BINARY_BY_ROW(rows_MULTIPLY, (a) * (b))
BINARY_BY_ROW(any_times_or_zero_rows, times_or_zero(a, b))
BINARY_BY_ROW(rows_GREATER, choose(a > b, splat(1), splat(0)))
BINARY_BY_ROW(rows_COND, choose(a > splat(0), b, zero_like(b)))
BINARY_BY_ROW(rows_MOD, modulo(a, b))
BINARY_BY_ROW(rows_MIN, pick(a, b, a, b))
BINARY_BY_ROW(rows_MAX, pick(a, b, b, a))
UNARY_BY_ROW(rows_NEGATE, -a)
UNARY_BY_ROW(rows_ABS, absolute(a))
UNARY_BY_ROW(rows_SQUARE, (a) * (a))
UNARY_BY_ROW(rows_FLOOR, round_down(a))
UNARY_BY_ROW(rows_CEIL, round_up(a))
UNARY_BY_ROW(rows_CUBE, (a) * (a) * (a))
UNARY_BY_ROW(rows_ROUND, round_to_even(a))
UNARY_BY_ROW(rows_SIGN, choose(a > splat(0), splat(1), choose(a < splat(0), splat(-1), a)))
UNARY_BY_ROW(rows_DIGAMMA, digamma_of(a))

#define LIBRARY_ROWS_1(identifier, function) UNARY_BY_ROW(rows_##identifier, library_##function(a))
#define LIBRARY_ROWS_2(identifier, function)                                                       \
    BINARY_BY_ROW(rows_##identifier, library_##function(a, b))
#define LIBRARY_ROWS(identifier, name, arity, work, ulps, safe, slopes, function, ...)             \
    LIBRARY_ROWS_##arity(identifier, function)
LIBRARY_OPERATORS(LIBRARY_ROWS)

#if defined HAS_ESTIMATES && PRECISION == 64
INLINE bool are_unordered(float a, float b) {
    return !(a < b || a >= b);
}

/* With finite operands it is a product, to which adding zero gives a zero its sign. The high word
 * of an infinity or a NaN is a Float32 NaN, so one comparison tests both operands. */
INLINE rows rows_TIMES_OR_ZERO(rows a, rows b) {
    bool unusual = false;
    EACH_ROW (i)
        unusual |=
            are_unordered(word_as_float(high_word(a.row[i])), word_as_float(high_word(b.row[i])));
    if (!USUALLY(!any_lane(unusual)))
        return any_times_or_zero_rows(a, b);
    EACH_ROW (i)
        a.row[i] = fused(a.row[i], b.row[i], 0);
    return a;
}
#else
#define rows_TIMES_OR_ZERO any_times_or_zero_rows
#endif

/* Whether every row is positive and finite, with an exponent field of at least `lowest`. */
INLINE bool all_positive_from(rows x, int lowest) {
    integer worst = {0};
    EACH_ROW (i)
        worst = unsigned_max(worst, wrapping_add(high_word(x.row[i]), -(lowest << EXPONENT_SHIFT)));
    return !any_at_least(worst, (2U * EXPONENT_BIAS + 1 - lowest) << EXPONENT_SHIFT);
}

#ifdef HAS_ESTIMATES
#include "kernel/division.h"
#else
BINARY_BY_ROW(rows_DIVIDE, a / b)
UNARY_BY_ROW(rows_INV, splat(1) / a)
UNARY_BY_ROW(rows_SQRT, square_root(a))
#endif

/* Whether every result is well inside the normal range. A NaN anywhere makes it false. */
INLINE bool all_in_range(rows_of_two_words log2, rows y) {
    /* The high word of 1008, or in Float32 of 124, without its sign. */
    const uint32_t limit = BY_PRECISION(0x408f8000U, 0x42f80000U) << 1;
    integer worst = {0};
    EACH_ROW (i) {
        two_words each = {log2.high.row[i], log2.low.row[i]};
        worst = unsigned_max(worst, shift_left(high_word(rounded_exponent(each, y.row[i])), 1));
    }
    return !any_at_least(worst, limit);
}

INLINE rows ordinary_raise_rows(rows_of_two_words log2, rows y) {
    EACH_ROW (i) {
        two_words each = {log2.high.row[i], log2.low.row[i]};
        y.row[i] = ordinary_raise(each, y.row[i], splat(0));
    }
    return y;
}

UNARY_IN_TURN(any_exp_rows, any_exp(a))
UNARY_IN_TURN(any_log_rows, any_log(a))

/* Slow lookups overlap only if all rows start theirs before any starts its polynomial. */
#ifdef HAS_SLOW_LOOKUPS
enum { GROUP = ROWS };
#else
enum { GROUP = 1 };
#endif
/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is declared */
#define EACH_GROUP(first) UNROLLED for (int first = 0; first < ROWS; first += GROUP)
#define EACH_MEMBER(i) UNROLLED for (int i = 0; i < GROUP; i++)
/* NOLINTEND(bugprone-macro-parentheses) */

INLINE void reduce_group(const real *x, reduced parts[GROUP]) {
    EACH_MEMBER (i)
        parts[i] = reduce_ordinary(x[i]);
}

INLINE rows ordinary_log_rows(rows x) {
    EACH_GROUP (first) {
        reduced parts[GROUP];
        reduce_group(x.row + first, parts);
        EACH_MEMBER (i)
            x.row[first + i] = log_of(parts[i]);
    }
    return x;
}

INLINE rows rows_EXP(rows y) {
    rows_of_two_words log2 = {on_every_row(log2_of_e().high), on_every_row(log2_of_e().low)};
    return USUALLY(all_in_range(log2, y)) ? ordinary_raise_rows(log2, y) : any_exp_rows(y);
}

INLINE rows rows_LOG(rows x) {
    return USUALLY(all_positive_from(x, 1)) ? ordinary_log_rows(x) : any_log_rows(x);
}

INLINE rows_of_two_words log2_rows(rows x) {
    rows_of_two_words log2 = {on_every_row(splat(NAN)), x}; /* deferred to any_raise */
    if (USUALLY(all_positive_from(x, 1)))
        EACH_GROUP (first) {
            reduced parts[GROUP];
            reduce_group(x.row + first, parts);
            EACH_MEMBER (i) {
                two_words each = log2_of(parts[i]);
                log2.high.row[first + i] = each.high;
                log2.low.row[first + i] = each.low;
            }
        }
    return log2;
}

RARE rows any_raise_rows(rows high, rows low, rows y) {
    ROLLED for (int turn = 0; turn < ROWS; turn++) {
        y = shifted(y, any_raise(high.row[0], low.row[0], y.row[0]));
        high = shifted(high, splat(0));
        low = shifted(low, splat(0));
    }
    return y;
}

INLINE rows rows_RAISE(rows y, rows_of_two_words log2) {
    return USUALLY(all_in_range(log2, y)) ? ordinary_raise_rows(log2, y)
                                          : any_raise_rows(log2.high, log2.low, y);
}

INLINE rows rows_POWER(rows x, rows y) {
    return rows_RAISE(y, log2_rows(x));
}

#endif
