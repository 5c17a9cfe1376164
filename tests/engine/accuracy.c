/* Every operator against MPFR. The engine treats an operand differently when it is a parameter, a
 * literal or a subtree that many expressions share, so the same cases run in each of these forms.
 * Row i holds case i of every operator, two columns for each, and then a column of ones. An
 * expression with a fixed operand is checked on the rows whose case has that operand. */
#include <string.h>

#include "job.h"
#include "oracle.h"

typedef enum { VARIABLE, SUBTREE, PARAMETER, LITERAL } operand_form;

typedef struct {
    int operator_index;
    operand_form forms[2];
    int fixed_case; /* where its parameters or literals come from */
} probe;

typedef struct {
    const operator_oracle *oracles;
    test_job *job;
    GArray *probes;
    int first_case; /* in the job's first row */
    int64_t checked, failures;
    double worst[ORACLE_COUNT];
} trial;

enum { ONES = 2 * ORACLE_COUNT + 1, COPIES = 32 };

static trial begin_trial(we_precision precision, int rows) {
    return (trial){.oracles = operator_oracles(precision),
                   .job = job_new(rows, ONES, precision),
                   .probes = g_array_new(false, false, sizeof(probe))};
}

static void end_trial(trial *run) {
    job_free(run->job);
    g_array_unref(run->probes);
    assert_true(run->checked >= CASE_COUNT / 2);
    assert_int_equal(run->failures, 0);
}

static void load_cases(trial *run, int first_case) {
    test_job *job = run->job;
    run->first_case = first_case;
    for (int column = 0; column < ONES; column++)
        for (int row = 0; row < job->rows; row++)
            job->x[column * job->rows + row] =
                column == ONES - 1
                    ? 1
                    : run->oracles[column / 2].cases[first_case + row].operands[column % 2];
}

static char *operand_text(const trial *run, const probe *added, int side) {
    int column = 2 * added->operator_index + side + 1;
    const operator_case *cases = run->oracles[added->operator_index].cases;
    switch (added->forms[side]) {
    case VARIABLE: return g_strdup_printf("x%d", column);
    case SUBTREE: return g_strdup_printf("x%d * x%d", column, ONES);
    case PARAMETER: return g_strdup_printf("p%d", side + 1);
    default: return literal_text(cases[added->fixed_case].operands[side]);
    }
}

/* Copies after the first are multiplied by a parameter of 1, each by another, so that they are
 * different expressions with a common subtree. */
static void add_probe(trial *run, probe added, int copy) {
    const operator_oracle *oracle = &run->oracles[added.operator_index];
    g_autofree char *left = operand_text(run, &added, 0), *right = operand_text(run, &added, 1);
    g_autofree char *call = call_text(oracle, left, right);
    g_autofree char *text = copy ? g_strdup_printf("%s * p%d", call, 2 + copy) : g_strdup(call);
    double ones[2 + COPIES];
    for (int i = 0; i < COUNT(ones); i++)
        ones[i] = 1;
    job_add(run->job, text, COUNT(ones), ones);
    g_array_append_val(run->probes, added);
}

/* Adds every pairing of `fixed` with itself and with `varying`. */
static void add_mixed_probes(trial *run, int index, operand_form fixed, operand_form varying,
                             int fixed_case) {
    add_probe(run, (probe){index, {fixed, fixed}, fixed_case}, 0);
    if (run->oracles[index].arity == 2) {
        add_probe(run, (probe){index, {fixed, varying}, fixed_case}, 0);
        add_probe(run, (probe){index, {varying, fixed}, fixed_case}, 0);
    }
}

static bool probe_meets(const probe *used, const operator_oracle *oracle, int index) {
    for (int side = 0; side < oracle->arity; side++)
        if (used->forms[side] >= PARAMETER &&
            !same_bits(oracle->cases[index].operands[side],
                       oracle->cases[used->fixed_case].operands[side]))
            return false;
    return true;
}

static void check_probes(trial *run) {
    test_job *job = run->job;
    g_autofree double *result = job_evaluate(job, WE_OUTPUT_HOST);
    for (unsigned i = 0; i < run->probes->len; i++) {
        const probe *used = &g_array_index(run->probes, probe, i);
        const operator_oracle *oracle = &run->oracles[used->operator_index];
        double *worst = &run->worst[used->operator_index];
        for (int row = 0; row < job->rows; row++) {
            if (!probe_meets(used, oracle, run->first_case + row))
                continue;
            const operator_case *test_case = &oracle->cases[run->first_case + row];
            double value = result[i * job->rows + row];
            double ulps = case_error(test_case, value, job->precision);
            run->checked++;
            run->failures += ulps > oracle->ulps;
            if (ulps > oracle->ulps && ulps > *worst)
                print_error("%s with operands %.17g, %.17g gave %.17g, %g ulp from %.17g\n",
                            (char *)job->texts->pdata[i], test_case->operands[0],
                            test_case->operands[1], value, ulps, test_case->expected);
            *worst = MAX(*worst, ulps);
        }
    }
}

static void every_operator_has_an_oracle(void **state) {
    (void)state;
    const operator_oracle *oracles = operator_oracles(WE_FLOAT64);
    for (int index = 0; we_operator_at(index); index++) {
        const we_operator *listed = we_operator_at(index);
        int found = 0;
        for (int i = 0; i < ORACLE_COUNT; i++)
            found +=
                strcmp(oracles[i].name, listed->name) == 0 && oracles[i].arity == listed->arity;
        if (found != 1)
            fail_msg("%s has no oracle", listed->name);
    }
}

/* The core operators run alone first, since a batch's operators may choose its kernel. */
static void operands_are_variables(void **state) {
    trial run = begin_trial(PRECISION_IN(state), CASE_COUNT);
    load_cases(&run, 0);
    for (int index = 0; index < ORACLE_COUNT; index++) {
        add_probe(&run, (probe){.operator_index = index}, 0);
        if (index + 1 == CORE_ORACLES || index + 1 == ORACLE_COUNT) {
            job_prepare(run.job);
            check_probes(&run);
        }
    }
    print_message("worst ulps:");
    for (int index = 0; index < ORACLE_COUNT; index++)
        if (run.oracles[index].ulps > 0)
            print_message(" %s %g", run.oracles[index].name, run.worst[index]);
    print_message("\n");
    end_trial(&run);
}

/* One batch, tuned for tall data, moves through the cases COPIES rows at a time. */
static void operands_are_parameters_or_shared(void **state) {
    trial run = begin_trial(PRECISION_IN(state), COPIES);
    for (int index = 0; index < ORACLE_COUNT; index++)
        for (int copy = 0; copy < COPIES; copy++) {
            add_mixed_probes(&run, index, PARAMETER, copy % 2 ? SUBTREE : VARIABLE, copy);
            if (index < CORE_ORACLES || copy < 4)
                add_probe(&run, (probe){index, {SUBTREE, SUBTREE}, copy}, copy);
        }
    job_prepare_for_many_rows(run.job);
    for (int first_case = 0; first_case < CASE_COUNT; first_case += COPIES) {
        load_cases(&run, first_case);
        for (unsigned i = 0; i < run.probes->len; i++) {
            probe *used = &g_array_index(run.probes, probe, i);
            used->fixed_case = first_case + used->fixed_case % COPIES;
            memcpy(job_parameters(run.job) + i * (2 + COPIES),
                   run.oracles[used->operator_index].cases[used->fixed_case].operands,
                   2 * sizeof(double));
        }
        job_upload(run.job);
        check_probes(&run);
    }
    end_trial(&run);
}

/* Each special value as a literal, against all of them as variables; then a few hard cases. */
static void operands_are_literals(void **state) {
    enum { PAIRS = SPECIAL_COUNT * SPECIAL_COUNT, STRIDE = CASE_COUNT / 16 };
    trial run = begin_trial(PRECISION_IN(state), PAIRS);
    for (int index = 0; index < ORACLE_COUNT; index++) {
        for (int special = 0; special < SPECIAL_COUNT; special++)
            add_mixed_probes(&run, index, LITERAL, VARIABLE, special * (SPECIAL_COUNT + 1));
        for (int hard = PAIRS; hard < CASE_COUNT && index < CORE_ORACLES; hard += STRIDE)
            add_mixed_probes(&run, index, LITERAL, VARIABLE, hard + index);
    }
    load_cases(&run, 0);
    job_prepare_for_many_rows(run.job);
    check_probes(&run);
    job_resize(run.job, CORE_ORACLES);
    for (int hard = PAIRS; hard < CASE_COUNT; hard += STRIDE) {
        load_cases(&run, hard);
        job_upload(run.job);
        check_probes(&run);
    }
    end_trial(&run);
}

/* Outside -2 to 5 an integer exponent is a true power: repeated multiplication would miss. */
static void other_literal_exponents_are_powers(void **state) {
    static const double exponents[] = {-8, -3, 6, 7, 8, 16, 31, 0.5, -0.5, 1.5, 0.25};
    we_precision precision = PRECISION_IN(state);
    g_autoptr(test_job) job = job_new(1024, 1, precision);
    for (int i = 0; i < COUNT(exponents); i++) {
        g_autofree char *text = g_strdup_printf("x1^%g", exponents[i]);
        job_add(job, text, 0, NULL);
    }
    job_add_special_values(job, 8);
    job_prepare(job);
    g_autofree double *result = job_evaluate(job, WE_OUTPUT_HOST);
    for (int i = 0; i < COUNT(exponents) * job->rows; i++) {
        double base = rounded(job->x[i % job->rows], precision), power = exponents[i / job->rows];
        operator_case test_case = {.expected = exact_power(base, power, precision)};
        if (case_error(&test_case, result[i], precision) > (precision == WE_FLOAT64 ? 2 : 4))
            fail_msg("%.17g^%g gave %.17g, not %.17g", base, power, result[i], test_case.expected);
    }
}

TEST_GROUP(accuracy, cmocka_unit_test(every_operator_has_an_oracle),
           IN_BOTH_PRECISIONS(operands_are_variables),
           IN_BOTH_PRECISIONS(operands_are_parameters_or_shared),
           IN_BOTH_PRECISIONS(operands_are_literals),
           IN_BOTH_PRECISIONS(other_literal_exponents_are_powers))
