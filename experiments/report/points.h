/* A cell as a report sees it, and lists of such points.
 *
 * A point's keys are the sweep's axes and two more. Its source is a file, or within a merged file
 * one kind of machine. Its baseline is the evaluator that its ratios are taken against. Whatever
 * keys differ among the points of a figure have to be spelt out in its titles and labels. */
#ifndef REPORT_POINTS_H
#define REPORT_POINTS_H

#include "store/results.h"

enum { KEY_SOURCE = AXIS_COUNT, KEY_BASELINE, KEY_COUNT };
G_STATIC_ASSERT(KEY_COUNT < 31);

/* A set of keys. */
typedef unsigned key_set;
#define KEY(key) (1U << (key))
enum {
    ALL_KEYS = KEY(KEY_COUNT) - 1,
    /* Fits are compared at equal iterations, so here those belong to the workload. */
    TUNING_KEYS = KEY(AXIS_COUNT) - KEY(AXIS_FIRST_TUNING) - KEY(AXIS_ITERATIONS),
    METHOD_KEYS = KEY(AXIS_EVALUATOR) | TUNING_KEYS,
    SET_KEYS = KEY(AXIS_SET) | KEY(AXIS_MIX) | KEY(AXIS_SIZE),
    EXPRESSION_KEYS = SET_KEYS | KEY(AXIS_EXPRESSIONS),
    /* What is computed, and on which machine; rows and steps apart. */
    WORKLOAD_KEYS = ALL_KEYS & ~METHOD_KEYS & ~KEY(AXIS_ROWS) & ~KEY(AXIS_STEPS)
};

typedef struct study_point {
    const result_set *results;
    const run_record *run;
    const cell_record *cell;
    const char *source;
    const char *evaluator; /* its name, interned */
    const char *baseline;  /* the same, or NULL where no ratio is taken */
    /* What orders the points. An option that does not apply counts as its default, 0. */
    int64_t key[KEY_COUNT];
    estimate time[SAMPLE_KIND_COUNT];
    /* It has the fewest steps of the cells that differ only in them, and so stands for all of
     * those wherever the number of steps makes no difference. */
    bool fewest_steps;
    /* Its tuning is the default or, if no cell of its evaluator has that, the most common; of
     * equally common ones, the fastest. */
    bool usual;
    /* Each evaluator's usual or only point for the same job. */
    const GPtrArray *rivals;
    /* Of a mean over sets: their names, and a point for each, unless the evaluator lacks one. */
    const char *sets;
    const GPtrArray *members;
} study_point;

#define POINT_AT(points, index) ((study_point *)g_ptr_array_index(points, index))
#define GROUP_AT(groups, index) ((GPtrArray *)g_ptr_array_index(groups, index))

/* NULL if that evaluator did not run the point's job. */
const study_point *rival_of(const study_point *point, const char *evaluator);

key_set differing_keys(const study_point *a, const study_point *b);
key_set varying_keys(const GPtrArray *points);

typedef bool point_test(const study_point *point);

point_test has_times, is_on_gpu, is_fit;

/* It was not skipped. */
point_test was_tried;

/* It is skipped, wrong or failed, or a mean that lacks a set. */
point_test has_problem;

/* Some sweep lists it, rather than only passing through it as a step of an ablation. */
point_test is_listed;

/* It is listed, usual, has the fewest steps and is no fit. */
point_test is_representative;

/* The step that the point is in a sweep's ablation, or in any if `name` is NULL; or ABSENT. */
int64_t ablation_step(const study_point *point, const char *name);

bool any_point(const GPtrArray *points, point_test *test);

/* ---- New lists, which the caller releases with g_ptr_array_unref ---------------------------- */

GPtrArray *points_where(const GPtrArray *points, point_test *test);

/* In the order of `keys`, and then of the other keys. */
GPtrArray *sorted_points(const GPtrArray *points, key_set keys);

/* A list of lists that are each alike on `keys`, all in the order of the keys. */
GPtrArray *group_points(const GPtrArray *points, key_set keys);

/* The same groups, in the order of their first points: the config's first set leads. */
GPtrArray *group_points_as_met(const GPtrArray *points, key_set keys);

/* Those that have a companion which differs from them on `keys` and on nothing else. */
GPtrArray *points_swept_along(const GPtrArray *points, key_set keys);

/* Those with the most rows, and if asked the fewest, among the points that differ only in rows. */
GPtrArray *points_at_extreme_rows(const GPtrArray *points, bool fewest_too);

#endif
