/* The cells of one or more results files, as figures and tables select, group and name them.
 *
 * A point's keys are the sweep's axes and one more, its source: a file, or within a merged file
 * one kind of machine. No two points are ever combined into one number, so whatever keys differ
 * among the points of a figure have to be spelt out in its titles and labels. */
#ifndef REPORT_STUDY_H
#define REPORT_STUDY_H

#include "store/results.h"

enum { KEY_SOURCE = AXIS_COUNT, KEY_COUNT, EVALUATOR_COUNT = WE_TRANSPILER + 1 };

/* A set of keys. */
typedef unsigned key_set;
#define KEY(key) (1U << (key))
enum {
    ALL_KEYS = KEY(KEY_COUNT) - 1,
    TUNING_KEYS = KEY(AXIS_COUNT) - KEY(AXIS_FIRST_TUNING),
    METHOD_KEYS = KEY(AXIS_EVALUATOR) | TUNING_KEYS,
    EXPRESSION_KEYS = KEY(AXIS_SET) | KEY(AXIS_MIX) | KEY(AXIS_SIZE) | KEY(AXIS_EXPRESSIONS),
    /* What is computed, and on which machine; rows and steps apart. */
    WORKLOAD_KEYS = EXPRESSION_KEYS | KEY(AXIS_PRECISION) | KEY(AXIS_OUTPUT) | KEY(KEY_SOURCE)
};

typedef struct study_point {
    const result_set *results;
    const run_record *run;
    const cell_record *cell;
    const char *source;
    /* What orders the points. An option that does not apply counts as its default, 0. */
    int64_t key[KEY_COUNT];
    estimate time[SAMPLE_KIND_COUNT];
    /* It has the fewest steps of the cells that differ only in them, and so stands for all of
     * those wherever the number of steps makes no difference. */
    bool fewest_steps;
    /* Its tuning is the default or, if no cell of its evaluator has that, the most common; of
     * equally common ones, the fastest. */
    bool usual;
    /* Each evaluator's usual or only cell for the same job, or NULL. */
    const struct study_point *rival[EVALUATOR_COUNT];
} study_point;

#define POINT_AT(points, index) ((study_point *)g_ptr_array_index(points, index))
#define GROUP_AT(groups, index) ((GPtrArray *)g_ptr_array_index(groups, index))

typedef struct {
    GPtrArray *files; /* result_set */
    /* A CPU cell that writes its results is here once for each of the outputs `host` and `device`
     * that the GPU was measured with. Cells that no run has reached are left out. */
    GPtrArray *points;
    GHashTable *ranks; /* of sets, mixes and sources, by first appearance */
    int sources;
    int pending; /* cells left out because no run has reached them */
} study;

study *study_new(void);
void study_free(study *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(study, study_free)

/* Takes over `results`. Different files need different labels. `filters` are from filters_parse. */
void study_add(study *self, result_set *results, const char *label, const GArray *filters);

/* Call once, after the last file. */
void study_finish(study *self);

/* ---- Lists of points, which the caller releases with g_ptr_array_unref ---------------------- */

typedef bool point_test(const study_point *point);

GPtrArray *points_where(const GPtrArray *points, point_test *test);

point_test is_usual;

/* It has the fewest steps, and is not there only as a step of an ablation. */
point_test is_compared;

/* That, and usual too. */
point_test is_representative;

/* A list of lists that are each alike on `keys`, all in the order of the keys. */
GPtrArray *group_points(const GPtrArray *points, key_set keys);

/* Those that have a companion which differs from them on `keys` and on nothing else, steps apart.
 */
GPtrArray *points_swept_along(const GPtrArray *points, key_set keys);

/* Those with the most rows, and if asked the fewest, among the points that differ only in rows. */
GPtrArray *points_at_extreme_rows(const GPtrArray *points, bool fewest_too);

key_set differing_keys(const study_point *a, const study_point *b);
key_set varying_keys(const GPtrArray *points);

#endif
