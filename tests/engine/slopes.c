/* Jacobians against differences in MPFR, which know nothing of the rules; and gradients against
 * Jacobians. */
#include "fitting.h"
#include "oracle.h"

#include <string.h>

enum { BITS = 400, STEP_EXPONENT = -120, MAX_NODES = 32, PARAMETERS = 3, VARIABLES = 2 };

static double *jacobian_of(test_job *job, we_output output) {
    we_error error;
    int64_t cells = job->parameters->len * job->rows, bytes = cells * value_bytes(job->precision);
    g_autofree uint8_t *raw = memset(g_malloc(bytes + 8), 0x7b, bytes + 8);
    void *on_card = NULL;
    if (output == WE_OUTPUT_DEVICE) {
        OK(we_device_allocate(job->engine, bytes + 8, &on_card, &error));
        OK(we_device_fill(job->engine, on_card, 0x7b, bytes + 8, &error));
    }
    OK(we_jacobian(job->batch, job->data, job_parameters(job), output, on_card ? on_card : raw,
                   &error));
    if (on_card) {
        OK(we_device_read(job->engine, raw, on_card, bytes + 8, &error));
        we_device_free(job->engine, on_card);
    }
    assert_int_equal(raw[bytes], 0x7b);
    double *wide = poisoned(cells);
    for (int64_t i = 0; i < cells; i++)
        wide[i] = job->precision == WE_FLOAT32 ? ((float *)raw)[i] : ((double *)raw)[i];
    return wide;
}

/* Postfix. A node is an oracle's index, or -1 - i for input i: the parameters, then the variables.
 */
typedef struct {
    int nodes[MAX_NODES], count;
} formula;

/* The value with one input moved by `direction` tiny steps. False if an intermediate result is so
 * large or small that Float64 would lose the slope's digits, or is 1, where some slopes are
 * infinite. */
static bool evaluate_exactly(const formula *f, const double *inputs, int moved, int direction,
                             mpfr_ptr result) {
    const operator_oracle *oracles = operator_oracles(WE_FLOAT64);
    mpfr_t stack[MAX_NODES + 1];
    int depth = 0;
    bool tame = true;
    for (int i = 0; i < f->count; i++) {
        int code = f->nodes[i];
        mpfr_init2(stack[depth], BITS);
        if (code < 0) {
            mpfr_set_si_2exp(stack[depth], -1 - code == moved ? direction : 0, STEP_EXPONENT,
                             MPFR_RNDN);
            mpfr_add_d(stack[depth], stack[depth], inputs[-1 - code], MPFR_RNDN);
            depth++;
            continue;
        }
        int first = depth - oracles[code].arity;
        apply_in_mpfr(code, stack[depth], stack[first], stack[depth - 1]);
        mpfr_swap(stack[first], stack[depth]);
        for (; depth > first; depth--)
            mpfr_clear(stack[depth]);
        double size = fabs(mpfr_get_d(stack[depth++], MPFR_RNDN));
        tame = tame && size < 1e2 && size > 1e-2 && size != 1;
    }
    mpfr_swap(result, stack[0]);
    mpfr_clear(stack[0]);
    return tame;
}

/* NaN where the value is not finite, or has a kink or a jump. */
static double exact_slope(const formula *f, const double *inputs, int parameter, bool *tame) {
    mpfr_set_emin(mpfr_get_emin_min()); /* the oracles narrow the range */
    mpfr_set_emax(mpfr_get_emax_max());
    mpfr_t values[3];
    for (int i = 0; i < 3; i++) {
        mpfr_init2(values[i], BITS);
        *tame = evaluate_exactly(f, inputs, parameter, i - 1, values[i]);
    }
    double sides[2];
    for (int i = 0; i < 2; i++) {
        mpfr_sub(values[i], values[i + 1], values[i], MPFR_RNDN);
        sides[i] = ldexp(mpfr_get_d(values[i], MPFR_RNDN), -STEP_EXPONENT);
    }
    for (int i = 0; i < 3; i++)
        mpfr_clear(values[i]);
    return fabs(sides[0] - sides[1]) <= 1e-15 * fabs(sides[0]) + 1e-30 ? sides[0] : NAN;
}

static char *text_of(const formula *f, const char *const *inputs) {
    const operator_oracle *oracles = operator_oracles(WE_FLOAT64);
    g_autoptr(GPtrArray) stack = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < f->count; i++) {
        int code = f->nodes[i], first = (int)stack->len - (code < 0 ? 0 : oracles[code].arity);
        char *text =
            code < 0 ? g_strdup(inputs[-1 - code])
                     : call_text(&oracles[code], stack->pdata[first], stack->pdata[stack->len - 1]);
        g_ptr_array_set_size(stack, first);
        g_ptr_array_add(stack, text);
    }
    return g_strdup(stack->pdata[0]);
}

/* With parameters of 1, the slopes of op(p1 * x1, p2 * x2) are the rules times the variables. */
static void every_rule_agrees_with_differences(void **state) {
    enum { ROWS = 96 };
    g_autoptr(test_job) job = job_new(ROWS, 2, PRECISION_IN(state));
    for (int i = 0; i < 2 * ROWS; i++)
        job->x[i] = rounded(g_rand_double_range(job->random, -1, 1) * (i % 3 == 0   ? 12
                                                                       : i % 3 == 1 ? 3
                                                                                    : 1),
                            job->precision);
    const operator_oracle *oracles = operator_oracles(WE_FLOAT64);
    for (int op = 0; op < ORACLE_COUNT; op++) {
        g_autofree char *text = call_text(&oracles[op], "(p1 * x1)", "(p2 * x2)");
        job_add(job, text, 2, (double[]){1, 1});
    }
    job_prepare_derivatives(job);
    g_autofree double *jacobian = jacobian_of(job, WE_OUTPUT_HOST);
    double tolerance = job->precision == WE_FLOAT64 ? 5e-14 : 2e-5;
    for (int op = 0; op < ORACLE_COUNT; op++) {
        formula call = oracles[op].arity == 1 ? (formula){{-1, op}, 2} : (formula){{-1, -2, op}, 3};
        int compared = 0;
        for (int i = 0; i < 2 * ROWS; i++) {
            bool tame;
            double inputs[2] = {job->x[i % ROWS], job->x[ROWS + i % ROWS]};
            double expected = exact_slope(&call, inputs, i / ROWS, &tame) * job->x[i];
            double actual = jacobian[2 * op * ROWS + i];
            /* Gamma's rule holds digamma, whose error does not shrink near its zeros. */
            double size = fabs(expected) +
                          (strcmp(oracles[op].name, "gamma") ? 1e-36 : fabs(tgamma(inputs[0])));
            compared += !isnan(expected);
            if (!isnan(expected) && !(fabs(actual - expected) <= tolerance * size))
                fail_msg("%s at (%.17g, %.17g): slope %d is %.17g, not %.17g", oracles[op].name,
                         inputs[0], inputs[1], i / ROWS + 1, actual, expected);
        }
        assert_true(compared >= ROWS / 4);
    }
}

static void grow(formula *f, GRand *random, int size) {
    const operator_oracle *oracles = operator_oracles(WE_FLOAT64);
    if (size < 3) {
        f->nodes[f->count++] = -1 - g_rand_int_range(random, 0, PARAMETERS + VARIABLES);
        return;
    }
    int op =
        g_rand_int_range(random, 0, g_rand_int_range(random, 0, 4) ? CORE_ORACLES : ORACLE_COUNT);
    int left = oracles[op].arity == 1 ? size - 1 : g_rand_int_range(random, 1, size - 1);
    grow(f, random, left);
    if (oracles[op].arity == 2)
        grow(f, random, size - 1 - left);
    f->nodes[f->count++] = op;
}

static void random_trees_agree_with_differences(void **state) {
    (void)state;
    enum { TREES = 400, ROWS = 3 };
    g_autoptr(test_job) job = job_new(ROWS, VARIABLES, WE_FLOAT64);
    g_autofree formula *trees = g_new0(formula, TREES);
    for (int i = 0; i < TREES; i++) {
        grow(&trees[i], job->random, 3 + i % 22);
        g_autofree char *text = text_of(&trees[i], (const char *[]){"p1", "p2", "p3", "x1", "x2"});
        job_add(job, text, PARAMETERS, NULL);
    }
    job->options.derivatives = true;
    job_prepare_for_many_rows(job);
    g_autofree double *jacobian = jacobian_of(job, WE_OUTPUT_HOST);
    int compared = 0;
    for (int i = 0; i < TREES * PARAMETERS * ROWS; i++) {
        int tree = i / (PARAMETERS * ROWS), row = i % ROWS;
        const double *own = job_parameters(job) + tree * PARAMETERS;
        double inputs[] = {own[0], own[1], own[2], job->x[row], job->x[ROWS + row]};
        bool tame;
        double expected = exact_slope(&trees[tree], inputs, i / ROWS % PARAMETERS, &tame);
        if (!tame || isnan(expected))
            continue;
        compared += expected != 0;
        if (!(fabs(jacobian[i] - expected) <= 1e-10 * (1 + fabs(expected))))
            fail_msg("%s: slope %d is %.17g, not %.17g", (char *)job->texts->pdata[tree],
                     i / ROWS % PARAMETERS + 1, jacobian[i], expected);
    }
    assert_true(compared > 2 * TREES);
}

static void awkward_points_have_their_slopes(void **state) {
    static const struct {
        const char *text;
        double x, parameters[2], slopes[2];
    } cases[] = {
        {"p1 * x1^p2", 0, {2, 0.5}, {0, 0}},
        {"sqrt(p1 * x1) + p2", 0, {4, 1}, {0, 1}},
        {"(x1 - p1)^2.0", -1, {0.5, 7}, {3, 0}},
        {"(x1 - p1)^-2 + (x1 * p2)^0", -1, {1, 0}, {-0.25, 0}},
        {"p1 / abs(log(x1))^p2", 0, {2, 1.5}, {0, 0}},
        {"abs(x1 - p1) + p2 - p2", 3, {3, 1}, {0, 0}},
        {"p1 * exp(p2 * x1)", 2, {3, 0}, {1, 6}},
        {"(x1 - p1)^p2", 2, {2, 1}, {-1, 0}},
        {"exp(-p1 * x1) + p2 * p2", INFINITY, {1, 3}, {0, 6}},
        {"(p1 + p2) * x1", 5, {1, 1}, {5, 5}},
        {"p2", 5, {1, 1}, {0, 1}},
    };
    g_autoptr(test_job) job = job_new(COUNT(cases), 1, PRECISION_IN(state));
    for (int i = 0; i < COUNT(cases); i++) {
        job_add(job, cases[i].text, 2, cases[i].parameters);
        job->x[i] = cases[i].x;
    }
    job_prepare_derivatives(job);
    g_autofree double *jacobian = jacobian_of(job, WE_OUTPUT_HOST);
    for (int i = 0; i < COUNT(cases); i++)
        for (int j = 0; j < 2; j++)
            if (jacobian[(2 * i + j) * job->rows + i] != cases[i].slopes[j])
                fail_msg("%s: slope %d is %g", cases[i].text, j + 1,
                         jacobian[(2 * i + j) * job->rows + i]);
}

/* Sums in long double over the Jacobian and the values that the engine stores. */
static void check_gradients(test_job *job, const double *weights) {
    we_error error;
    OK(we_data_set_weights(job->data, weights, &error));
    g_autofree double *jacobian = jacobian_of(job, WE_OUTPUT_HOST);
    g_autofree double *values = job_evaluate(job, WE_OUTPUT_HOST);
    g_autofree double *plain = job_evaluate(job, WE_OUTPUT_LOSS);
    g_autofree double *losses = poisoned(job_count(job)),
                      *gradients = poisoned(job->parameters->len);
    OK(we_gradient(job->batch, job->data, job_parameters(job), losses, gradients, &error));
    for (int64_t i = 0, at = 0; i < job_count(job); i++)
        for (int64_t j = -1; j < g_array_index(job->parameter_counts, int64_t, i); at += j++ >= 0) {
            long double sum = 0, size = 0, total = 0;
            for (int64_t row = 0; row < job->rows; row++) {
                double weight = weights ? weights[row] : 1;
                long double residual = values[i * job->rows + row] - job->target[row];
                long double term =
                    residual * (j < 0 ? residual : 2 * jacobian[at * job->rows + row]);
                sum += weight > 0 ? weight * term : 0;
                size += weight > 0 ? weight * fabsl(term) : 0;
                total += weight;
            }
            double expected = (double)(sum / total), scale = (double)(size / total);
            if (j < 0) {
                assert_close(losses[i], expected, 1e-13 * scale);
                assert_close(plain[i], expected, 1e-13 * scale);
            } else if (isfinite(losses[i]) && scale < 1e30) { /* a GPU weighs in Float32 */
                assert_close(gradients[at], expected,
                             (job->precision == WE_FLOAT32 ? 5e-7 : 1e-13) * scale);
            }
        }
}

static void gradients_are_the_jacobians_sums(void **state) {
    g_autoptr(test_job) job = job_new(1, 3, PRECISION_IN(state));
    add_random_trees(job, 24, 30, CORE);
    add_sharing_expressions(job, "exp(x3)");
    add_sum_of_terms(job, 9);
    add_sum_of_terms(job, 35);
    job_add(job, "x1", 2, NULL);
    job_add(job, "x1 +", 1, NULL);
    job->options = (we_batch_options){.derivatives = true, .skip_invalid = true};
    job_prepare_for_many_rows(job);
    static const int heights[] = {1, 7, 128, 362, 769, 9001};
    for (int i = 0; i < COUNT(heights); i++) {
        job_resize(job, heights[i]);
        job_upload(job);
        check_gradients(job, NULL);
        g_autofree double *weights = g_new0(double, job->rows);
        for (int64_t row = 0; row < job->rows; row++) {
            weights[row] = row % 5 == 1 ? 0 : g_rand_double_range(job->random, 0.1, 3);
            job->x[row] = row % 5 == 1 ? NAN : job->x[row];
        }
        job_upload(job);
        check_gradients(job, weights);
    }
}

/* More than any card's shared memory holds. */
static void a_long_chain_keeps_every_value_for_its_slope(void **state) {
    g_autoptr(test_job) job = job_new(300, 1, PRECISION_IN(state));
    g_autoptr(GString) text = g_string_new("p1 * x1");
    int links = COMPILES ? 40 : 600;
    for (int i = 0; i < links; i++)
        g_string_append(g_string_prepend(text, "abs("), i % 2 ? ") + 1" : ") - 1");
    job_add(job, text->str, 1, (double[]){1});
    job_add(job, "p1 * x1", 1, NULL);
    for (int row = 0; row < job->rows; row++)
        job->x[row] = row % 2 ? 2 + row : -2 - row;
    job_prepare_derivatives(job);
    g_autofree double *jacobian = jacobian_of(job, WE_OUTPUT_HOST);
    for (int row = 0; row < job->rows; row++)
        assert_true(jacobian[row] == 2 + row && jacobian[job->rows + row] == job->x[row]);
    check_gradients(job, NULL);
}

static void a_jacobian_comes_in_pieces_or_stays_on_the_card(void **state) {
    we_error error;
    we_engine_options options = subject.options;
    options.piece_bytes = 100000;
    g_autoptr(test_job) job = job_new(2501, 3, PRECISION_IN(state));
    add_random_trees(job, 20, 20, CORE);
    job_add(job, "p1 * x1", 3, NULL);
    job_prepare_derivatives(job);
    g_autofree double *whole = jacobian_of(job, ON_GPU ? WE_OUTPUT_DEVICE : WE_OUTPUT_HOST);
    job_release(job);
    OK(we_engine_create(&options, &job->engine, &error));
    job_prepare(job);
    g_autofree double *pieces = jacobian_of(job, WE_OUTPUT_HOST);
    int64_t cells = job->parameters->len * job->rows;
    for (int64_t i = 0; i < cells; i++)
        assert_true(same_bits(whole[i], pieces[i]) && (i < cells - 2 * job->rows || whole[i] == 0));
    job_release(job);
    we_engine_destroy(job->engine);
}

TEST_GROUP(slopes, IN_BOTH_PRECISIONS(every_rule_agrees_with_differences),
           cmocka_unit_test(random_trees_agree_with_differences),
           IN_BOTH_PRECISIONS(awkward_points_have_their_slopes),
           IN_BOTH_PRECISIONS(gradients_are_the_jacobians_sums),
           IN_BOTH_PRECISIONS(a_long_chain_keeps_every_value_for_its_slope),
           IN_BOTH_PRECISIONS(a_jacobian_comes_in_pieces_or_stays_on_the_card))
