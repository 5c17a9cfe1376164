/* Each operator's hard cases, and what MPFR says of them. */
#ifndef TESTS_ENGINE_ORACLE_H
#define TESTS_ENGINE_ORACLE_H

#include "operands.h"

#include <mpfr.h>

/* The first SPECIAL_COUNT^2 cases pair every special value with every other. Then come two
 * general kinds, and 16 of the operator's own. */
enum { CASE_COUNT = (2 + 2 + 16) * KIND_LENGTH };

typedef struct {
    double operands[2];
    double expected; /* correctly rounded */
    double scale;    /* a smaller result has its error counted in ulps of this */
    bool special;    /* one of C99's special cases, which must be exact */
} operator_case;

typedef struct {
    const char *name; /* as we_operator_at has it */
    int arity;
    int ulps; /* allowed distance from the correctly rounded result */
    operator_case cases[CASE_COUNT];
} operator_oracle;

/* The first CORE_ORACLES are the design's core. The oracles are computed once, and kept. */
enum { CORE_ORACLES = 10, ORACLE_COUNT = 47 };
const operator_oracle *operator_oracles(we_precision precision);

/* Applies the oracle of this index, at the precision of `result`. */
void apply_in_mpfr(int index, mpfr_ptr result, mpfr_srcptr a, mpfr_srcptr b);

/* The operator applied to these texts, for g_free. */
char *call_text(const operator_oracle *oracle, const char *left, const char *right);

/* How far `result` is from the case's value, in ulps; infinite if it is wrong in kind. */
double case_error(const operator_case *test_case, double result, we_precision precision);

/* a^b, correctly rounded. */
double exact_power(double a, double b, we_precision precision);

#endif
