/* What becomes of a pass's sums: the next iteration, or the results that the caller asked for. */
#ifndef FIT_OUTCOME_H
#define FIT_OUTCOME_H

#include "fit/step.h"

/* Marks in `f->scales` the parameters that can move together without changing the values, and
 * returns the rank. `f->model` holds the factor. */
FIT_FUNCTION int mark_undetermined(const fit *f) {
    int rank = 0;
    for (int k = 0; k < f->count; k++) {
        bool dropped = AT(ROW(f->model, k), k) == 0;
        AT(f->scales, k) = dropped;
        rank += !dropped;
        if (dropped)
            substitute_back(f->model, 0, k, k, f->step);
        for (int j = 0; dropped && j < k; j++)
            if (AT(f->floors, j) * AT(f->step, j) * AT(f->step, j) > 1e-10 * AT(f->floors, k))
                AT(f->scales, j) = 1;
    }
    return rank;
}

FIT_FUNCTION void find_standard_errors(const fit *f, const fit_rule *rule, double *errors) {
    bool finite = isfinite(sum_of_squares(f));
    for (int j = 0; j < f->count; j++) {
        AT(f->floors, j) = floor_share(rule) * AT(ROW(f->sums, j), j);
        finite = finite && isfinite(AT(f->floors, j));
    }
    elimination all = {0, f->count, f->count - 1, f->floors, true, 0, NULL};
    eliminate(f->sums, f->model, all);
    double freedom = rule->rows - mark_undetermined(f);
    double variance = freedom > 0 ? sum_of_squares(f) / freedom : NAN;
    for (int i = 0; i < f->count; i++) {
        int j = COLUMN_OF(f->linear_set, i);
        for (int k = j; k < f->count; k++)
            AT(f->spare, k) = k == j;
        double error = sqrt(variance * substitute_forward(f->model, j, f->count, f->spare));
        errors[i] = !finite ? NAN : AT(f->scales, j) != 0 ? INFINITY : error;
    }
}

/* One expression's place among the outputs, and its two vectors of parameters. */
typedef struct {
    int64_t expression, first_parameter, end_parameter;
    double *trial, *best;
} fit_place;

/* With `rule->iterations` of 0 there is one pass, which gives gradients and standard errors. If the
 * fit is not `finished` after this, it wants another pass at `at.trial`. */
FIT_FUNCTION void take_pass(const fit *f, fit_progress *state, const fit_rule *rule, fit_place at,
                            const fit_outputs *out) {
    if (rule->iterations == 0) {
        state->least = sum_of_squares(f);
        for (int i = 0; out->gradients && i < f->count; i++)
            out->gradients[at.first_parameter + i] =
                2 * AT(ROW(f->sums, f->count), COLUMN_OF(f->linear_set, i)) / rule->total_weight;
        for (int64_t spare = at.first_parameter + f->count; spare < at.end_parameter; spare++) {
            if (out->gradients)
                out->gradients[spare] = 0;
            if (out->standard_errors)
                out->standard_errors[spare] = NAN;
        }
        if (out->standard_errors)
            find_standard_errors(f, rule, out->standard_errors + at.first_parameter);
    } else {
        int status = advance_fit(f, state, rule, at.trial, at.best);
        if (status == STILL_RUNNING)
            return;
        if (out->statuses)
            out->statuses[at.expression] = (we_fit_status)status;
        if (out->iterations)
            out->iterations[at.expression] = state->passes - 1;
    }
    if (out->losses)
        out->losses[at.expression] = state->least / rule->total_weight;
    state->finished = true;
}

#endif
