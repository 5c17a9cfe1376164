/* One iteration of a fit: judge the pass at the last trial point, and choose the next.
 *
 * The method is Levenberg-Marquardt in Moré's form, where the damping is whatever keeps the step
 * inside a trust region. Parameters that enter linearly are not damped but solved for, as in
 * variable projection, and a trial point is judged by the loss that it has once they are. The sums
 * give that loss without another pass. What a fit returns is always a point that a pass has seen.
 *
 * One thread runs this for a fit, on the CPU and on the GPU.
 */
#ifndef FIT_STEP_H
#define FIT_STEP_H

#include "fit/workspace.h"

enum { STILL_RUNNING = -1, MAX_DAMPING_TRIALS = 3 };

#define FIRST_RADIUS 0.5    /* for each parameter that is not linear */
#define RADIUS_SLACK 0.3    /* a step this close to the radius needs no better damping */
#define SMALL_PARAMETER 0.1 /* below this, steps no longer shrink with the parameter */
#define CANCELLATION 1e-12  /* the sums cannot show a solved loss below this share of the loss */

/* A slope that is not finite holds its parameter still, and leaves the others free. Returns whether
 * there was one. Leaves the floors in `spare`. */
FIT_FUNCTION bool solve_linear(const fit *f, const fit_rule *rule) {
    bool frozen = false;
    for (int j = 0; j < f->count; j++) {
        if (!isfinite(AT(ROW(f->sums, j), j))) {
            frozen = true;
            for (int i = 0; i <= f->count; i++)
                *(i < j ? &AT(ROW(f->sums, j), i) : &AT(ROW(f->sums, i), j)) = 0;
        }
        AT(f->spare, j) = floor_share(rule) * AT(ROW(f->sums, j), j);
    }
    elimination linear = {0, f->linear, f->count, f->spare, rule->single, 0, NULL};
    if (f->linear > 0)
        eliminate(f->sums, f->sums, linear);
    return frozen;
}

FIT_FUNCTION void resize_region(fit_progress *state, double solved_loss) {
    double kept = (state->centre - solved_loss) / state->predicted;
    state->shrinking = !(kept >= 0.25);
    if (state->shrinking) {
        state->radius = fmin(state->length, (1 + RADIUS_SLACK) * state->radius) / 2;
        state->damping *= 2;
    } else if (kept >= 0.75 || state->damping == 0) {
        state->radius = fmax(state->radius, 2 * state->length);
        state->damping /= 2;
    }
}

/* A step is long if it changes a parameter by much of its size, or the values by much of the
 * residuals' size. */
FIT_FUNCTION void move_centre(const fit *f, const double *trial, double solved_loss) {
    for (int i = 0; i < SUM_COUNT(f->count); i++)
        AT(f->model, i) = AT(f->sums, i);
    for (int i = 0; i < f->count; i++) {
        int j = COLUMN_OF(f->linear_set, i);
        AT(f->centre, j) = trial[i];
        AT(f->floors, j) = AT(f->spare, j);
        if (j >= f->linear)
            AT(f->scales, j) = 1 / (trial[i] * trial[i] + SMALL_PARAMETER * SMALL_PARAMETER) +
                               fmax(AT(ROW(f->sums, j), j), AT(f->spare, j)) / solved_loss;
    }
}

/* Returns whether the trial point became the centre. */
FIT_FUNCTION bool judge_trial(const fit *f, const double *trial, fit_progress *state,
                              const fit_rule *rule) {
    double loss = sum_of_squares(f), solved_loss = INFINITY;
    bool frozen = false;
    if (isfinite(loss)) {
        frozen = solve_linear(f, rule);
        solved_loss = fmax(sum_of_squares(f), CANCELLATION * loss);
    }
    if (state->length > 0)
        resize_region(state, solved_loss);
    if (!(solved_loss < (state->length > 0 ? state->centre : INFINITY)))
        return false;
    move_centre(f, trial, solved_loss);
    state->centre = solved_loss;
    state->unsolved = loss - solved_loss;
    state->frozen = frozen;
    return true;
}

/* Solves for the parameters that are not linear, and notes the step's length and promise. */
FIT_FUNCTION void damped_step(const fit *f, fit_progress *state, const fit_rule *rule,
                              double damping) {
    elimination rest = {f->linear, f->count, f->count, f->floors, rule->single, damping, f->scales};
    eliminate(f->model, f->sums, rest);
    substitute_back(f->sums, f->linear, f->count, f->count, f->step);
    const double *gradient = ROW(f->sums, f->count);
    double squared = 0, fall = 0;
    for (int j = f->linear; j < f->count; j++) {
        squared += AT(f->scales, j) * AT(f->step, j) * AT(f->step, j);
        fall += AT(gradient, j) * AT(gradient, j);
    }
    state->damping = damping;
    state->length = sqrt(squared);
    state->predicted = fall + damping * squared;
}

/* Finds the damping whose step is about as long as the radius, by Newton's method on the reciprocal
 * of the length, kept between bounds. */
FIT_FUNCTION void shorten_step(const fit *f, fit_progress *state, const fit_rule *rule,
                               double damping) {
    const double *gradient = ROW(f->model, f->count);
    double low = 0, high = 0;
    for (int j = f->linear; j < f->count; j++)
        high += AT(f->scales, j) > 0 ? AT(gradient, j) / AT(f->scales, j) * AT(gradient, j) : 0;
    high = sqrt(high) / state->radius;
    for (int trials = 0;; trials++) {
        if (!(damping > low && damping < high))
            damping = fmax(1e-3 * high, sqrt(low) * sqrt(high));
        damped_step(f, state, rule, damping);
        double excess = state->length / state->radius - 1;
        if (fabs(excess) <= RADIUS_SLACK || trials == MAX_DAMPING_TRIALS)
            return;
        *(excess < 0 ? &high : &low) = damping;
        for (int j = f->linear; j < f->count; j++)
            AT(f->spare, j) = AT(f->scales, j) * AT(f->step, j);
        damping += excess * state->length * state->length /
                   substitute_forward(f->sums, f->linear, f->count, f->spare);
    }
}

/* Completes a step with its linear part, and returns its size over that of the centre, in the first
 * `columns`. Each parameter counts by its effect on the values. */
FIT_FUNCTION double complete_step(const fit *f, double *change, int columns) {
    substitute_back(f->model, 0, f->linear, f->count, change);
    double moved = 0, size = 0;
    for (int j = 0; j < columns; j++) {
        moved += AT(f->floors, j) * AT(change, j) * AT(change, j);
        size += AT(f->floors, j) * AT(f->centre, j) * AT(f->centre, j);
    }
    return moved == 0 ? 0 : sqrt(moved / size);
}

FIT_FUNCTION double linear_step(const fit *f, double *change) {
    for (int j = f->linear; j < f->count; j++)
        AT(change, j) = 0;
    return complete_step(f, change, f->linear);
}

/* The other slopes depend on the linear parameters, so they mislead while those are far off. */
FIT_FUNCTION bool is_far_from_solved(const fit *f, const fit_progress *state, bool accepted) {
    return f->linear > 0 &&
           (state->unsolved > 3 * state->centre || (!accepted && linear_step(f, f->spare) > 1));
}

typedef struct {
    bool accepted;
    bool lowered;     /* the least loss */
    bool only_linear; /* the step to it moved only linear parameters */
} trial_outcome;

/* Leaves the next step in `f->step` and returns STILL_RUNNING, or returns the fit's status. */
FIT_FUNCTION int choose_step(const fit *f, fit_progress *state, const fit_rule *rule,
                             trial_outcome last) {
    double negligible = rule->tolerance * state->least, former_damping = state->damping;
    double unclaimed = fmax(state->least - state->centre, 0.0); /* by solving the linear part */
    damped_step(f, state, rule, 0);
    double promised = state->predicted + unclaimed;
    int settled = state->frozen ? WE_FIT_STALLED : WE_FIT_CONVERGED;
    int left = rule->iterations - (state->passes - 1);
    if (promised <= negligible || left == 0)
        return promised <= negligible ? settled : WE_FIT_ITERATIONS;

    double full_size = complete_step(f, f->step, f->count), size = full_size;
    if (!(state->length <= (1 + RADIUS_SLACK) * state->radius)) {
        shorten_step(f, state, rule, former_damping);
        size = complete_step(f, f->step, f->count);
    }
    bool exhausted =
        !(state->length > 0 && state->length < INFINITY) ||
        (state->shrinking && (state->predicted <= negligible || size <= rule->tolerance));
    if (exhausted && (unclaimed <= negligible || (last.only_linear && !last.lowered))) {
        /* Rounding in the values hides the last of the promised fall. */
        double loose = sqrt(rule->tolerance);
        return promised <= loose * state->least || full_size <= loose ? settled : WE_FIT_STALLED;
    }
    if (exhausted || (left == 1 && unclaimed > 0.1 * state->predicted) ||
        (!last.only_linear && is_far_from_solved(f, state, last.accepted))) {
        linear_step(f, f->step);
        state->length = 0;
    }
    return STILL_RUNNING;
}

/* Takes the sums of a pass at `trial`. Keeps the best point so far in `best`, and either writes the
 * next point to `trial` and returns STILL_RUNNING, or returns the fit's status. */
FIT_FUNCTION int advance_fit(const fit *f, fit_progress *state, const fit_rule *rule, double *trial,
                             double *best) {
    double loss = sum_of_squares(f);
    bool first = state->passes++ == 0;
    trial_outcome last = {false, first || loss < state->least, !first && state->length == 0};
    if (last.lowered) {
        state->least = loss;
        for (int i = 0; i < f->count; i++)
            best[i] = trial[i];
    }
    if (!isfinite(loss) && state->length == 0)
        return first ? WE_FIT_NOT_FINITE : WE_FIT_STALLED;
    if (f->count == 0 || loss == 0)
        return f->count == 0 ? WE_FIT_NO_PARAMETERS : WE_FIT_CONVERGED;
    if (first)
        state->radius = FIRST_RADIUS * sqrt((double)(f->count - f->linear));
    last.accepted = judge_trial(f, trial, state, rule);
    int status = choose_step(f, state, rule, last);
    for (int i = 0; status == STILL_RUNNING && i < f->count; i++) {
        int j = COLUMN_OF(f->linear_set, i);
        trial[i] = AT(f->centre, j) + AT(f->step, j);
    }
    return status;
}

#endif
