/* All grouping is a sort followed by a scan, so a study costs n log n in its cells. */
#include "report/points.h"

static int compare_on(const study_point *a, const study_point *b, key_set keys) {
    static const key_set precedence[] = {
        KEY(AXIS_SET),  KEY(AXIS_MIX),       KEY(AXIS_SIZE),  WORKLOAD_KEYS & (KEY(AXIS_COUNT) - 1),
        KEY(AXIS_ROWS), KEY(AXIS_EVALUATOR), KEY(AXIS_STEPS), ALL_KEYS};
    key_set differing = differing_keys(a, b) & keys;
    for (size_t i = 0; i < G_N_ELEMENTS(precedence); i++) {
        int key = g_bit_nth_lsf(differing & precedence[i], -1);
        if (key >= 0)
            return a->key[key] < b->key[key] ? -1 : 1;
    }
    return 0;
}

static int compare_points(const void *a, const void *b, void *keys) {
    const study_point *left = *(study_point *const *)a, *right = *(study_point *const *)b;
    int order = compare_on(left, right, GPOINTER_TO_UINT(keys));
    return order ? order : compare_on(left, right, ALL_KEYS);
}

GPtrArray *sorted_points(const GPtrArray *points, key_set keys) {
    GPtrArray *list = g_ptr_array_sized_new(points->len);
    g_ptr_array_extend(list, (GPtrArray *)points, NULL, NULL);
    g_ptr_array_sort_with_data(list, compare_points, GUINT_TO_POINTER(keys));
    return list;
}

GPtrArray *group_points(const GPtrArray *points, key_set keys) {
    g_autoptr(GPtrArray) list = sorted_points(points, keys);
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < list->len; i++) {
        if (i == 0 || compare_on(POINT_AT(list, i - 1), POINT_AT(list, i), keys))
            g_ptr_array_add(groups, g_ptr_array_new());
        g_ptr_array_add(GROUP_AT(groups, groups->len - 1), POINT_AT(list, i));
    }
    return groups;
}

static int compare_groups(const void *a, const void *b) {
    return compare_on(POINT_AT(*(GPtrArray *const *)a, 0), POINT_AT(*(GPtrArray *const *)b, 0),
                      ALL_KEYS);
}

GPtrArray *group_points_as_met(const GPtrArray *points, key_set keys) {
    GPtrArray *groups = group_points(points, keys);
    g_ptr_array_sort(groups, compare_groups);
    return groups;
}

GPtrArray *points_where(const GPtrArray *points, point_test *test) {
    GPtrArray *kept = g_ptr_array_new();
    for (guint i = 0; i < points->len; i++)
        if (test(POINT_AT(points, i)))
            g_ptr_array_add(kept, POINT_AT(points, i));
    return kept;
}

bool any_point(const GPtrArray *points, point_test *test) {
    for (guint i = 0; i < points->len; i++)
        if (test(POINT_AT(points, i)))
            return true;
    return false;
}

bool has_problem(const study_point *point) {
    return point->cell->status >= CELL_SKIPPED || (point->sets && !point->members);
}

bool has_times(const study_point *point) {
    return cell_has_times(point->cell) && !has_problem(point);
}

bool is_listed(const study_point *point) {
    const GArray *sweeps = point->cell->sweeps;
    bool listed = sweeps->len == 0;
    for (guint i = 0; i < sweeps->len; i++)
        listed |= g_array_index(sweeps, sweep_record, i).step == ABSENT;
    return listed;
}

int64_t ablation_step(const study_point *point, const char *name) {
    for (guint i = 0; i < point->cell->sweeps->len; i++) {
        const sweep_record *sweep = &g_array_index(point->cell->sweeps, sweep_record, i);
        if (name ? sweep->name == name : sweep->step != ABSENT)
            return sweep->step;
    }
    return ABSENT;
}

bool is_on_gpu(const study_point *point) {
    return cell_on_gpu(point->cell);
}

bool is_fit(const study_point *point) {
    return point->key[AXIS_OUTPUT] == OUTPUT_FIT;
}

bool was_tried(const study_point *point) {
    return point->cell->status != CELL_SKIPPED;
}

bool is_representative(const study_point *point) {
    return point->usual && point->fewest_steps && is_listed(point) && !is_fit(point);
}

GPtrArray *points_swept_along(const GPtrArray *points, key_set keys) {
    g_autoptr(GPtrArray) groups = group_points(points, ALL_KEYS & ~keys);
    GPtrArray *kept = g_ptr_array_new();
    for (guint i = 0; i < groups->len; i++)
        if (varying_keys(GROUP_AT(groups, i)) & keys)
            g_ptr_array_extend(kept, GROUP_AT(groups, i), NULL, NULL);
    return kept;
}

GPtrArray *points_at_extreme_rows(const GPtrArray *points, bool fewest_too) {
    g_autoptr(GPtrArray) groups = group_points(points, ALL_KEYS & ~KEY(AXIS_ROWS));
    GPtrArray *kept = g_ptr_array_new();
    for (guint i = 0; i < groups->len; i++) {
        const GPtrArray *group = GROUP_AT(groups, i);
        if (fewest_too && group->len > 1)
            g_ptr_array_add(kept, POINT_AT(group, 0));
        /* A cell too large for the machine is kept to be marked, with the largest that ran. */
        for (guint at = group->len; at-- > (guint)(fewest_too && group->len > 1);) {
            g_ptr_array_add(kept, POINT_AT(group, at));
            if (POINT_AT(group, at)->cell->status != CELL_SKIPPED ||
                POINT_AT(group, 0)->cell->status == CELL_SKIPPED)
                break;
        }
    }
    return kept;
}

key_set differing_keys(const study_point *a, const study_point *b) {
    key_set keys = 0;
    for (int key = 0; key < KEY_COUNT; key++)
        keys |= a->key[key] != b->key[key] ? KEY(key) : 0;
    return keys;
}

key_set varying_keys(const GPtrArray *points) {
    key_set keys = 0;
    for (guint i = 1; i < points->len; i++)
        keys |= differing_keys(POINT_AT(points, 0), POINT_AT(points, i));
    return keys;
}

const study_point *rival_of(const study_point *point, const char *evaluator) {
    for (guint i = 0; i < point->rivals->len; i++)
        if (POINT_AT(point->rivals, i)->evaluator == evaluator)
            return POINT_AT(point->rivals, i);
    return NULL;
}
