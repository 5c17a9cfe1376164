/* Which evaluator finishes a whole job first, over N and the number of steps. A tile is measured
 * if the two fastest ran a job of just that length, and otherwise extrapolated. */
#include "report/digits.h"
#include "report/figures.h"
#include "report/metrics.h"
#include "report/wording.h"

#include <math.h>

enum { LARGEST_DECADE = 6 };

static bool has_contest(const GPtrArray *workload) {
    g_autoptr(GPtrArray) timed = points_where(workload, has_times);
    key_set varying = varying_keys(timed);
    return varying & KEY(AXIS_EVALUATOR) && varying & (KEY(AXIS_ROWS) | KEY(AXIS_STEPS));
}

/* A lead below this would be printed as 1.0. */
static const double SMALLEST_LEAD = 1.05;

typedef struct {
    const study_point *point;
    estimate time; /* NaN if it has no result */
    bool measured;
} contestant;

/* `own` are one evaluator's points for a job, with the fewest steps first. */
static contestant enter_contestant(const GPtrArray *own, int64_t steps) {
    for (guint i = 0; i < own->len; i++)
        if (POINT_AT(own, i)->key[AXIS_STEPS] == steps)
            return (contestant){POINT_AT(own, i), POINT_AT(own, i)->time[SAMPLE_JOB], true};
    const study_point *point = POINT_AT(own, 0);
    return (contestant){point, predicted_job_time(point, (double)steps), steps == 1};
}

/* By evaluator: the first letter of its name that no earlier one has, or else its number. */
static void choose_letters(const GPtrArray *points, const char *letters[static MAX_EVALUATORS]) {
    bool taken[128] = {false};
    g_autoptr(GPtrArray) evaluators = group_points(points, KEY(AXIS_EVALUATOR));
    for (guint i = 0; i < evaluators->len; i++) {
        const study_point *point = POINT_AT(GROUP_AT(evaluators, i), 0);
        const char *at = point->evaluator;
        while (*at && (!g_ascii_isalpha(*at) || taken[(int)g_ascii_toupper(*at)]))
            at++;
        taken[(int)g_ascii_toupper(*at)] = true;
        letters[point->key[AXIS_EVALUATOR]] =
            *at ? interned("%c", g_ascii_toupper(*at)) : interned("#%u", i + 1);
    }
}

static void add_tile(chart *figure, int panel, const GPtrArray *job, int64_t steps,
                     const char *const *letters) {
    contestant best = {.time.value = INFINITY}, second = best;
    const char *gap = "";
    g_autoptr(GPtrArray) evaluators = group_points(job, KEY(AXIS_EVALUATOR));
    for (guint i = 0; i < evaluators->len; i++) {
        contestant entry = enter_contestant(GROUP_AT(evaluators, i), steps);
        if (isnan(entry.time.value))
            gap = "*";
        if (entry.time.value < best.time.value) {
            second = best;
            best = entry;
        } else if (entry.time.value < second.time.value) {
            second = entry;
        }
    }
    chart_mark tile = {panel, 0, (double)POINT_AT(job, 0)->key[AXIS_ROWS], exactly((double)steps),
                       "*"};
    if (!best.point || !second.point) {
        tile.series = chart_add_series(figure, "no winner", COLOUR_GUIDE, SERIES_TINT);
        chart_add_mark(figure, tile);
        return;
    }
    int64_t winner = best.point->key[AXIS_EVALUATOR], next = second.point->key[AXIS_EVALUATOR];
    double lead = second.time.value / best.time.value;
    if (lead < SMALLEST_LEAD || best.time.high >= second.time.low) {
        tile.series = chart_add_series(figure, "no winner", COLOUR_GUIDE, SERIES_TINT);
        tile.note = chart_text(figure, "%s≈%s%s", letters[MIN(winner, next)],
                               letters[MAX(winner, next)], gap);
    } else {
        bool measured = best.measured && second.measured;
        const char *label = chart_text(figure, "%s, %s", describe(best.point, KEY(AXIS_EVALUATOR)),
                                       measured ? "measured" : "extrapolated");
        tile.series = chart_add_series(figure, label, point_colour(best.point),
                                       measured ? SERIES_FILL : SERIES_TINT);
        tile.note = chart_text(figure, "%s %s%s", letters[winner], significant(lead, 2).text, gap);
    }
    chart_add_mark(figure, tile);
}

static GArray *steps_to_draw(const GPtrArray *points) {
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(int64_t));
    for (int decade = 0; decade <= LARGEST_DECADE; decade++)
        g_array_append_vals(steps, &(int64_t){llround(pow(10, decade))}, 1);
    g_autoptr(GPtrArray) measured = group_points(points, KEY(AXIS_STEPS));
    for (guint i = 0; i < measured->len; i++) {
        int64_t count = POINT_AT(GROUP_AT(measured, i), 0)->key[AXIS_STEPS];
        bool known = false;
        for (int decade = 0; decade <= LARGEST_DECADE; decade++)
            known |= g_array_index(steps, int64_t, decade) == count;
        if (!known)
            g_array_append_val(steps, count);
    }
    return steps;
}

static bool may_enter(const study_point *point) {
    return point->usual && !is_fit(point);
}

/* The points of workloads with a contest, but for evaluators that were skipped throughout one. */
static GPtrArray *contestants_of(const study *from) {
    g_autoptr(GPtrArray) usual = points_where(from->points, may_enter);
    g_autoptr(GPtrArray) workloads = group_points(usual, WORKLOAD_KEYS);
    GPtrArray *points = g_ptr_array_new();
    for (guint i = 0; i < workloads->len; i++) {
        g_autoptr(GPtrArray) evaluators = group_points(GROUP_AT(workloads, i), KEY(AXIS_EVALUATOR));
        guint count = has_contest(GROUP_AT(workloads, i)) ? evaluators->len : 0;
        for (guint at = 0; at < count; at++)
            if (any_point(GROUP_AT(evaluators, at), was_tried))
                g_ptr_array_extend(points, GROUP_AT(evaluators, at), NULL, NULL);
    }
    return points;
}

static void explain_letters(chart *figure, const GPtrArray *points, const char *const *letters) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) methods = group_points(points, METHOD_KEYS);
    for (guint i = 0; i < methods->len; i++) {
        const study_point *point = POINT_AT(GROUP_AT(methods, i), 0);
        g_string_append_printf(text, "%s:\u00a0%s. ", letters[point->key[AXIS_EVALUATOR]],
                               describe(point, METHOD_KEYS));
    }
    figure->conditions = chart_text(
        figure, "%s≈:\u00a0level. %s%s", text->str,
        any_point(points, has_problem) ? "*:\u00a0an evaluator has no valid result. " : "",
        figure->conditions);
}

void add_winner_figure(const study *from, GPtrArray *charts) {
    chart *figure = start_figure(
        charts, "winner", LAYOUT_MAP,
        "The fastest evaluator from text to the last result. A tile gives the winner and how "
        "many times as long the next takes. In strong tiles those two ran the whole job; pale ones "
        "add steady-state evaluations to the first call. Two are level if their intervals "
        "overlap or they are within 5%.",
        "two evaluators at two or more values of `rows` or `steps`");
    figure->x = (chart_axis){.label = "Rows N", SCALE_COUNT};
    figure->y = (chart_axis){.label = "Evaluations of the batch (steps)", SCALE_COUNT};
    g_autoptr(GPtrArray) points = contestants_of(from);
    key_set varying = state_conditions(from, figure, points, METHOD_KEYS);
    const char *letters[MAX_EVALUATORS] = {NULL};
    choose_letters(points, letters);
    explain_letters(figure, points, letters);

    g_autoptr(GArray) steps = steps_to_draw(points);
    g_autoptr(GPtrArray) panels = group_points(points, WORKLOAD_KEYS);
    for (guint i = 0; i < panels->len; i++) {
        const GPtrArray *members = GROUP_AT(panels, i);
        const char *title = describe(POINT_AT(members, 0), varying & WORKLOAD_KEYS);
        int panel = chart_add_panel(figure, title);
        g_autoptr(GPtrArray) jobs = group_points(members, KEY(AXIS_ROWS));
        for (guint job = 0; job < jobs->len; job++)
            for (guint at = 0; at < steps->len; at++)
                add_tile(figure, panel, GROUP_AT(jobs, job), g_array_index(steps, int64_t, at),
                         letters);
    }
}
