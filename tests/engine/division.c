/* The GPU builds division and square roots from its hardware's estimates, so their last bit needs
 * a card (but see estimates.c) and many cases. The processor's own instructions are the oracle.
 * Rows change exponent slowly, so that whole warps lie on each side of a fast path's limit. */
#include "job.h"
#include "operands.h"

enum { ROWS_PER_EXPONENT = 512, DISTINCT = 1 << 17 };

typedef enum { NEARLY_TIED, NEARLY_TIED_ROOT, BELOW_A_POWER_OF_TWO } hardness;

/* [2][DISTINCT], each operand between 1/4 and 1. */
static double *hard_operands(const test_job *job, hardness kind) {
    double *operands = g_new(double, 2 * DISTINCT);
    const number_format *format = &number_formats[job->precision];
    for (int i = 0; i < DISTINCT; i++) {
        operand_request request = {.random = job->random, .format = format, .b = 1};
        (kind == NEARLY_TIED_ROOT ? nearly_tied_root : nearly_tied_quotient)(&request);
        if (kind == BELOW_A_POWER_OF_TWO) {
            request.b = 1 - ldexp(i % 2 ? 1 : i / 2 % 4096, -format->digits);
            request.a = i % 3 ? request.a : 1 - ldexp(i / 6 % 64, -format->digits);
        }
        operands[i] = request.a;
        operands[DISTINCT + i] = request.b;
    }
    return operands;
}

static void add_expressions(test_job *job) {
    job_add(job, "x1 / x2", 0, NULL);
    job_add(job, "1 / x2", 0, NULL);
    job_add(job, "sqrt(x1)", 0, NULL);
}

static void check(test_job *job) {
    if (job->batch)
        job_upload(job);
    else
        job_prepare(job);
    g_autofree double *result = job_evaluate(job, WE_OUTPUT_HOST);
    g_autofree double *expected = g_new(double, 3 * job->rows);
    for (int64_t row = 0; row < job->rows; row++) {
        double a = rounded(job->x[row], job->precision);
        double b = rounded(job->x[job->rows + row], job->precision);
        expected[row] = rounded(a / b, job->precision);
        expected[job->rows + row] = rounded(1 / b, job->precision);
        expected[2 * job->rows + row] = rounded(sqrt(a), job->precision);
    }
    job_assert_same(job, expected, result);
}

/* The operands' binary exponents, as multiples of the one that the rows sweep. */
static const struct {
    hardness kind;
    double of_a, of_b;
} sweeps[] = {{NEARLY_TIED, 1, 0},      {NEARLY_TIED, 0, 1},          {NEARLY_TIED, 1, 1},
              {NEARLY_TIED, 0.5, -0.5}, {BELOW_A_POWER_OF_TWO, 0, 0}, {BELOW_A_POWER_OF_TWO, 0, 1},
              {NEARLY_TIED_ROOT, 0, 0}, {NEARLY_TIED_ROOT, 1, 0}};

static void hard_cases_at_every_exponent(void **state) {
    const number_format *format = &number_formats[PRECISION_IN(state)];
    int exponents = format->overflow_exponent - format->least_exponent + 2;
    g_autoptr(test_job) job = job_new(exponents * ROWS_PER_EXPONENT, 2, PRECISION_IN(state));
    add_expressions(job);
    for (int i = 0; i < COUNT(sweeps); i++) {
        g_autofree double *operands = hard_operands(job, sweeps[i].kind);
        for (int64_t row = 0; row < job->rows; row++) {
            int exponent = format->least_exponent + row / ROWS_PER_EXPONENT;
            job->x[row] = ldexp(operands[row % DISTINCT], exponent * sweeps[i].of_a);
            job->x[job->rows + row] =
                ldexp(operands[DISTINCT + row % DISTINCT], exponent * sweeps[i].of_b);
        }
        check(job);
    }
}

/* Every Float32 from 1 to 4 as a divisor and under the root. */
static void every_float32_significand(void **state) {
    (void)state;
    enum { OCTAVE = 1 << 23, ROWS = 1 << 20 };
    g_autoptr(test_job) job = job_new(ROWS, 2, WE_FLOAT32);
    add_expressions(job);
    for (int first = 0; first < 2 * OCTAVE; first += ROWS) {
        for (int i = first; i < first + ROWS; i++) {
            job->x[i - first] = (1 + (double)(i % OCTAVE) / OCTAVE) * (i < OCTAVE ? 1 : 2);
            job->x[ROWS + i - first] = 1 + (double)(i * 5419LL % OCTAVE) / OCTAVE;
        }
        check(job);
    }
}

TEST_GROUP(division, IN_BOTH_PRECISIONS(hard_cases_at_every_exponent),
           cmocka_unit_test(every_float32_significand))
