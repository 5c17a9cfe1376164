/* One round of one cell:
 *
 *   first calls   from text to result, each followed by the rest of the cell's steps; the first
 *                 one is checked
 *   inspection    an evaluation with other parameters, checked, which starts the warm-up
 *   warm-up, then steady samples
 *   for an entrant, one more checked evaluation
 *
 * The yardstick is read after each check, and again after the samples that follow it.
 * Only calls into the evaluator are timed. Perturbing, poisoning, flushing and checking are not. */
#include "measurement/timing.h"

#include "measurement/nvml.h"
#include "measurement/trial.h"
#include "measurement/yardstick.h"
#include "statistics/median.h"

#include <unistd.h>

typedef struct {
    const sampling_rule *rule;
    int64_t fewest;
    double deadline;
    GArray *times;
    guint next_look; /* a look costs time in proportion to the samples, so looks grow apart */
} stopping_rule;

static stopping_rule stopping_start(const sampling_rule *rule, int64_t fewest, double seconds) {
    return (stopping_rule){rule, fewest, seconds_now() + seconds,
                           g_array_new(false, false, sizeof(double)), 0};
}

static void stopping_clear(stopping_rule *stopping) {
    g_array_unref(stopping->times);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(stopping_rule, stopping_clear)

/* Takes a sample's time. Returns a stop_reason, or ABSENT to go on. */
static int64_t should_stop(stopping_rule *stopping, double seconds) {
    g_array_append_val(stopping->times, seconds);
    guint count = stopping->times->len;
    if (count < stopping->fewest)
        return ABSENT;
    if (count >= stopping->next_look) {
        stopping->next_look = count + count / 4;
        estimate middle =
            estimate_median((const void *)stopping->times->data, count, DEFAULT_CONFIDENCE);
        if (relative_half_width(middle) <= stopping->rule->tolerance)
            return STOP_TIGHT;
    }
    if (count >= stopping->rule->max_samples)
        return STOP_SAMPLES;
    return seconds_now() >= stopping->deadline ? STOP_TIME : ABSENT;
}

/* Adds to `sample` the evaluation of one step and, if there is no batch yet, its making. */
static bool time_step(cell_trial *trial, int64_t step, const char *range, sample_record *sample) {
    if (!trial_ready(trial, step))
        return false;
    range_enter(range);
    trial->sample = sample;
    bool done = (trial->job.is_prepared || trial_prepare(trial)) && trial_evaluate(trial);
    trial->sample = NULL;
    range_leave();
    return done;
}

/* Steps count down, so that every job ends on the set's own parameters, whatever its length. */
static bool time_job(cell_trial *trial, round_record *round, double *seconds) {
    sample_record sample = {.kind = SAMPLE_FIRST};
    trial_release(trial);
    for (int64_t step = trial->cell->axes.steps - 1; step >= 0; step--) {
        if (!time_step(trial, step, sample_kind_names[sample.kind], &sample))
            return false;
        if (sample.kind == SAMPLE_FIRST)
            g_array_append_val(round->samples, sample);
        sample.kind = SAMPLE_JOB;
    }
    g_array_append_val(round->samples, sample);
    *seconds = sample.wall;
    return true;
}

static bool time_first_calls(cell_trial *trial, round_record *round) {
    if (!trial_poison(trial, 0))
        return false;
    const sampling_rule *rule = &trial->cell->sampling;
    event_timeline *timeline = &trial->bench->timeline;
    g_auto(stopping_rule) stopping = stopping_start(rule, 1, rule->first_seconds);
    for (timeline->call = 0; round->first_stop == ABSENT; timeline->call++) {
        double seconds;
        timeline->modules = round->modules;
        bool done = time_job(trial, round, &seconds);
        timeline->modules = NULL;
        if (!done || (timeline->call == 0 && !trial_check(trial)))
            return false;
        if (timeline->call == 0)
            yardstick_read(round);
        round->first_stop = should_stop(&stopping, seconds);
    }
    yardstick_read(round);
    return true;
}

static bool warm_up(cell_trial *trial, round_record *round) {
    sample_record spent = {0};
    trial->sample = &spent;
    bool is_right = trial_inspect(trial, 1);
    trial->sample = NULL;
    if (!is_right)
        return false;
    yardstick_read(round);
    if (!trial->cell->sampling.phases)
        trial->job.public.observer = NULL;
    double seconds = trial->cell->sampling.warmup_seconds;
    /* Exchanges with another process are not in `spent`, and may be most of the time. */
    double deadline = seconds_now() + 2 * seconds;
    for (round->warmups = 1; spent.wall < seconds && seconds_now() < deadline; round->warmups++)
        if (!time_step(trial, round->warmups, "warm-up", &spent))
            return false;
    return true;
}

static bool time_steady_state(cell_trial *trial, round_record *round) {
    const sampling_rule *rule = &trial->cell->sampling;
    g_auto(stopping_rule) stopping = stopping_start(rule, rule->min_samples, rule->seconds);
    for (int64_t step = 2; round->steady_stop == ABSENT; step++) {
        sample_record sample = {.kind = SAMPLE_STEADY};
        if (!time_step(trial, step, sample_kind_names[SAMPLE_STEADY], &sample))
            return false;
        if (rule->phases)
            g_array_append_val(round->samples, sample);
        else
            round_add_sample(round, SAMPLE_STEADY)->wall = sample.wall;
        round->steady_stop = should_stop(&stopping, sample.wall);
    }
    return true;
}

/* An entrant that went wrong or idle after its first calls must not keep the times that followed.
 * The engine's own tests cover that for the built-in evaluators. */
static bool check_again(cell_trial *trial) {
    return trial->job.context.by->has_engine_bits ||
           (trial_poison(trial, 0) && trial_evaluate(trial) && trial_check(trial));
}

void time_cell(workbench *bench, cell_record *cell, int64_t number) {
    round_record *round = cell_add_round(cell);
    round->number = number;
    round->process = getpid();
    round->started = (double)g_get_real_time() / G_USEC_PER_SEC;
    /* Starting NVML is slow, and the card must be read before it idles. */
    const gpu_monitor *monitor = cell_on_gpu(cell) ? nvml_monitor() : NULL;
    g_auto(cell_trial) trial = {0};
    bool timed = trial_open(&trial, bench, cell, number) && time_first_calls(&trial, round) &&
                 warm_up(&trial, round) && time_steady_state(&trial, round);
    if (timed && monitor)
        nvml_read(monitor, round);
    if (timed)
        yardstick_read(round);
    if (timed && check_again(&trial))
        cell->status = number + 1 >= cell->sampling.rounds ? CELL_OK : CELL_PARTIAL;
    else
        g_array_set_size(cell->rounds, cell->rounds->len - 1);
}
