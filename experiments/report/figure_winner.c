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

typedef struct {
    estimate time; /* NaN if it has no result */
    bool entered, measured;
} contestant;

static void enter_contestants(contestant entries[static EVALUATOR_COUNT], const GPtrArray *job,
                              int64_t steps) {
    for (guint i = 0; i < job->len; i++) {
        const study_point *point = POINT_AT(job, i);
        contestant *entry = &entries[point->key[AXIS_EVALUATOR]];
        if (point->key[AXIS_STEPS] == steps)
            *entry = (contestant){point->time[SAMPLE_JOB], true, true};
        else if (point->fewest_steps) /* it comes before the others of its evaluator */
            *entry = (contestant){predicted_job_time(point, (double)steps), true, steps == 1};
    }
}

static void add_tile(chart *figure, int panel, const GPtrArray *job, int64_t steps) {
    contestant entries[EVALUATOR_COUNT] = {0};
    enter_contestants(entries, job, steps);
    int best = -1, second = -1;
    bool complete = true;
    for (int i = 0; i < EVALUATOR_COUNT; i++) {
        if (!entries[i].entered || isnan(entries[i].time.value)) {
            complete &= !entries[i].entered;
            continue;
        }
        if (best < 0 || entries[i].time.value < entries[best].time.value) {
            second = best;
            best = i;
        } else if (second < 0 || entries[i].time.value < entries[second].time.value) {
            second = i;
        }
    }
    chart_mark tile = {panel, 0, (double)POINT_AT(job, 0)->key[AXIS_ROWS], exactly((double)steps),
                       "*"};
    if (second < 0) {
        tile.series = chart_add_series(figure, "no contest", COLOUR_GUIDE, SERIES_TINT);
    } else {
        bool measured = entries[best].measured && entries[second].measured;
        const char *label = chart_text(figure, "%s, %s", evaluator_title(best),
                                       measured ? "measured" : "extrapolated");
        tile.series = chart_add_series(figure, label, best, measured ? SERIES_FILL : SERIES_TINT);
        bool tied = entries[best].time.high >= entries[second].time.low;
        numeral lead = significant(entries[second].time.value / entries[best].time.value, 2);
        tile.note =
            chart_text(figure, "%c %s%s", "CIT"[best], tied ? "≈" : lead.text, complete ? "" : "*");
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

#define LEGEND                                                                                     \
    "A tile gives the winner and how many times as long the next takes; ≈ means that their 95% " \
    "intervals "                                                                                   \
    "overlap, and * that an evaluator has no valid result."

void add_winner_figure(const study *from, GPtrArray *charts) {
    chart *figure = start_figure(
        charts, "winner", LAYOUT_MAP,
        "The fastest evaluator from text to the last result. In strong tiles the two fastest ran "
        "the whole job; pale ones add steady-state evaluations to the first call.",
        "two evaluators at two or more values of `rows` or `steps`");
    figure->x = (chart_axis){.label = "Rows N", SCALE_COUNT};
    figure->y = (chart_axis){.label = "Evaluations of the batch (steps)", SCALE_COUNT};
    g_autoptr(GPtrArray) usual = points_where(from->points, is_usual);
    g_autoptr(GPtrArray) workloads = group_points(usual, WORKLOAD_KEYS);
    g_autoptr(GPtrArray) points = g_ptr_array_new();
    for (guint i = 0; i < workloads->len; i++)
        if (has_contest(GROUP_AT(workloads, i)))
            g_ptr_array_extend(points, GROUP_AT(workloads, i), NULL, NULL);
    key_set varying = state_conditions(from, figure, points, 0);
    figure->conditions = chart_text(figure, "%s %s%s", LEGEND, figure->conditions,
                                    describe_rivals(points, EVALUATOR_COUNT));

    g_autoptr(GArray) steps = steps_to_draw(points);
    g_autoptr(GPtrArray) panels = group_points(points, WORKLOAD_KEYS);
    for (guint i = 0; i < panels->len; i++) {
        const GPtrArray *members = GROUP_AT(panels, i);
        const char *title = describe(POINT_AT(members, 0), varying & WORKLOAD_KEYS);
        int panel = chart_add_panel(figure, title, 0);
        g_autoptr(GPtrArray) jobs = group_points(members, KEY(AXIS_ROWS));
        for (guint job = 0; job < jobs->len; job++)
            for (guint at = 0; at < steps->len; at++)
                add_tile(figure, panel, GROUP_AT(jobs, job), g_array_index(steps, int64_t, at));
    }
}
