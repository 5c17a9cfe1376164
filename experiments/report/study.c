/* All grouping is a sort followed by a scan, so a study costs n log n in its cells. */
#include "report/study.h"

#include "suite/filter.h"

#include <math.h>

study *study_new(void) {
    study *self = g_new(study, 1);
    *self = (study){.files = g_ptr_array_new_with_free_func((GDestroyNotify)results_free),
                    .points = g_ptr_array_new_with_free_func(g_free),
                    .ranks = g_hash_table_new(NULL, NULL)};
    return self;
}

void study_free(study *self) {
    g_ptr_array_unref(self->points);
    g_ptr_array_unref(self->files);
    g_hash_table_unref(self->ranks);
    g_free(self);
}

/* ---- Grouping ------------------------------------------------------------------------------- */

static int compare_on(const study_point *a, const study_point *b, key_set keys) {
    static const int leading[AXIS_FIRST_TUNING] = {AXIS_SET,         AXIS_MIX,       AXIS_SIZE,
                                                   AXIS_EXPRESSIONS, AXIS_PRECISION, AXIS_OUTPUT,
                                                   AXIS_ROWS,        AXIS_EVALUATOR, AXIS_STEPS};
    for (int i = 0; i < KEY_COUNT; i++) {
        int key = i < AXIS_FIRST_TUNING ? leading[i] : i;
        if (keys & KEY(key) && a->key[key] != b->key[key])
            return a->key[key] < b->key[key] ? -1 : 1;
    }
    return 0;
}

static int compare_points(const void *a, const void *b, void *keys) {
    const study_point *left = *(study_point *const *)a, *right = *(study_point *const *)b;
    int order = compare_on(left, right, GPOINTER_TO_UINT(keys));
    return order ? order : compare_on(left, right, ALL_KEYS);
}

static GPtrArray *sorted(const GPtrArray *points, key_set keys) {
    GPtrArray *list = g_ptr_array_sized_new(points->len);
    g_ptr_array_extend(list, (GPtrArray *)points, NULL, NULL);
    g_ptr_array_sort_with_data(list, compare_points, GUINT_TO_POINTER(keys));
    return list;
}

GPtrArray *group_points(const GPtrArray *points, key_set keys) {
    g_autoptr(GPtrArray) list = sorted(points, keys);
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < list->len; i++) {
        if (i == 0 || compare_on(POINT_AT(list, i - 1), POINT_AT(list, i), keys))
            g_ptr_array_add(groups, g_ptr_array_new());
        g_ptr_array_add(GROUP_AT(groups, groups->len - 1), POINT_AT(list, i));
    }
    return groups;
}

GPtrArray *points_where(const GPtrArray *points, point_test *test) {
    GPtrArray *kept = g_ptr_array_new();
    for (guint i = 0; i < points->len; i++)
        if (test(POINT_AT(points, i)))
            g_ptr_array_add(kept, POINT_AT(points, i));
    return kept;
}

bool is_compared(const study_point *point) {
    const GArray *sweeps = point->cell->sweeps;
    bool wanted = sweeps->len == 0;
    for (guint i = 0; i < sweeps->len; i++)
        wanted |= g_array_index(sweeps, sweep_record, i).step == ABSENT;
    return wanted && point->fewest_steps;
}

bool is_usual(const study_point *point) {
    return point->usual;
}

bool is_representative(const study_point *point) {
    return point->usual && is_compared(point);
}

GPtrArray *points_swept_along(const GPtrArray *points, key_set keys) {
    g_autoptr(GPtrArray) groups = group_points(points, ALL_KEYS & ~keys & ~KEY(AXIS_STEPS));
    GPtrArray *kept = g_ptr_array_new();
    for (guint i = 0; i < groups->len; i++)
        if (varying_keys(GROUP_AT(groups, i)) & keys)
            g_ptr_array_extend(kept, GROUP_AT(groups, i), NULL, NULL);
    return kept;
}

GPtrArray *points_at_extreme_rows(const GPtrArray *points, bool fewest_too) {
    g_autoptr(GPtrArray) groups =
        group_points(points, ALL_KEYS & ~KEY(AXIS_ROWS) & ~KEY(AXIS_STEPS));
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

/* ---- Adding files --------------------------------------------------------------------------- */

/* `text` is interned, and `key` keeps a set and a mix of one name apart. */
static int64_t rank_of(study *self, int key, const char *text) {
    if (!text)
        return 0;
    g_autofree char *tagged = g_strdup_printf("%d %s", key, text);
    void *name = (void *)g_intern_string(tagged);
    if (!g_hash_table_contains(self->ranks, name)) {
        g_hash_table_insert(self->ranks, name,
                            GUINT_TO_POINTER(g_hash_table_size(self->ranks) + 1));
        self->sources += key == KEY_SOURCE;
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(self->ranks, name));
}

static char *hardware_of(const run_record *run) {
    return g_strdup_printf("%s, %" G_GINT64_FORMAT " threads of %s",
                           run->gpu_name ? run->gpu_name : "no GPU", run->cpu_threads,
                           run->cpu_name ? run->cpu_name : "an unknown CPU");
}

/* The file's label, and the hardware too if a merge has put several kinds into it. */
static const char *source_of(const result_set *results, const run_record *run, const char *label) {
    g_autofree char *own = hardware_of(run);
    for (guint i = 0; i < results->runs->len; i++) {
        g_autofree char *other = hardware_of(RUN_AT(results, i));
        if (!g_str_equal(own, other)) {
            g_autofree char *longer = g_strdup_printf("%s (%s)", label, own);
            return g_intern_string(longer);
        }
    }
    return g_intern_string(label);
}

void study_add(study *self, result_set *results, const char *label, const GArray *filters) {
    g_ptr_array_add(self->files, results);
    const char **sources = g_new0(const char *, results->runs->len);
    for (guint i = 0; i < results->cells->len; i++) {
        const cell_record *cell = CELL_AT(results, i);
        if (!filters_match(filters, &cell->axes, cell->sweeps))
            continue;
        self->pending += cell->status == CELL_PENDING;
        if (cell->status == CELL_PENDING)
            continue;
        int64_t run = MAX(cell->run, 0);
        if (!sources[run])
            sources[run] = source_of(results, RUN_AT(results, run), label);
        study_point *point = g_new(study_point, 1);
        *point = (study_point){
            .results = results, .run = RUN_AT(results, run), .cell = cell, .source = sources[run]};
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            point->key[axis] = MAX(axis_number(&cell->axes, axis), 0);
        point->key[AXIS_SET] = rank_of(self, AXIS_SET, cell->axes.set);
        point->key[AXIS_MIX] = rank_of(self, AXIS_MIX, cell->axes.mix);
        point->key[KEY_SOURCE] = rank_of(self, KEY_SOURCE, point->source);
        for (int kind = 0; kind < SAMPLE_KIND_COUNT; kind++)
            point->time[kind] = cell_time(cell, kind, TIME_WALL);
        g_ptr_array_add(self->points, point);
    }
    g_free(sources);
}

/* ---- Relating the points -------------------------------------------------------------------- */

static void place_cpu_beside_gpu(study *self, const GPtrArray *workload) {
    bool on_gpu[WE_OUTPUT_LOSS + 1] = {false};
    for (guint i = 0; i < workload->len; i++)
        on_gpu[POINT_AT(workload, i)->key[AXIS_OUTPUT]] |=
            POINT_AT(workload, i)->key[AXIS_EVALUATOR] != WE_CPU;
    for (guint i = 0; i < workload->len && on_gpu[WE_OUTPUT_DEVICE]; i++) {
        study_point *point = POINT_AT(workload, i);
        if (point->key[AXIS_EVALUATOR] != WE_CPU || point->key[AXIS_OUTPUT] != WE_OUTPUT_HOST)
            continue;
        if (on_gpu[WE_OUTPUT_HOST])
            g_ptr_array_add(self->points, g_memdup2(point, sizeof *point));
        point->key[AXIS_OUTPUT] = WE_OUTPUT_DEVICE;
    }
}

/* The more cells the better, and then the faster: a weak baseline would flatter its rivals. */
static bool is_better_tuning(const GPtrArray *own, const GPtrArray *other) {
    if (own->len != other->len)
        return own->len > other->len;
    double logarithms = 0;
    for (guint i = 0; i < own->len; i++) {
        double ratio = POINT_AT(own, i)->time[SAMPLE_STEADY].value /
                       POINT_AT(other, i)->time[SAMPLE_STEADY].value;
        logarithms += isnan(ratio) ? 0 : log(ratio);
    }
    return logarithms < 0;
}

static void mark_usual(const GPtrArray *of_one_evaluator) {
    g_autoptr(GPtrArray) tunings = group_points(of_one_evaluator, TUNING_KEYS);
    const GPtrArray *usual = GROUP_AT(tunings, 0);
    bool is_default = !(differing_keys(POINT_AT(usual, 0), &(study_point){0}) & TUNING_KEYS);
    for (guint i = 1; i < tunings->len && !is_default; i++)
        if (is_better_tuning(GROUP_AT(tunings, i), usual))
            usual = GROUP_AT(tunings, i);
    for (guint i = 0; i < usual->len; i++)
        POINT_AT(usual, i)->usual = true;
}

static void find_rivals(const GPtrArray *job) {
    const study_point *rival[EVALUATOR_COUNT] = {NULL};
    int candidates[EVALUATOR_COUNT] = {0};
    for (guint i = 0; i < job->len; i++)
        candidates[POINT_AT(job, i)->key[AXIS_EVALUATOR]] += POINT_AT(job, i)->fewest_steps;
    for (guint i = 0; i < job->len; i++) {
        const study_point *point = POINT_AT(job, i);
        if (point->fewest_steps && (point->usual || candidates[point->key[AXIS_EVALUATOR]] == 1))
            rival[point->key[AXIS_EVALUATOR]] = point;
    }
    for (guint i = 0; i < job->len; i++)
        for (int evaluator = 0; evaluator < EVALUATOR_COUNT; evaluator++)
            POINT_AT(job, i)->rival[evaluator] = rival[evaluator];
}

static void mark_fewest_steps(const GPtrArray *alike) {
    POINT_AT(alike, 0)->fewest_steps = true;
}

static void for_each_group(const study *self, key_set keys, void (*visit)(const GPtrArray *)) {
    g_autoptr(GPtrArray) groups = group_points(self->points, keys);
    for (guint i = 0; i < groups->len; i++)
        visit(GROUP_AT(groups, i));
}

void study_finish(study *self) {
    g_autoptr(GPtrArray) workloads = group_points(self->points, WORKLOAD_KEYS & ~KEY(AXIS_OUTPUT));
    for (guint i = 0; i < workloads->len; i++)
        place_cpu_beside_gpu(self, GROUP_AT(workloads, i));
    for_each_group(self, ALL_KEYS & ~KEY(AXIS_STEPS), mark_fewest_steps);
    for_each_group(self, KEY(AXIS_EVALUATOR) | KEY(KEY_SOURCE), mark_usual);
    for_each_group(self, WORKLOAD_KEYS | KEY(AXIS_ROWS), find_rivals);
    g_ptr_array_sort_with_data(self->points, compare_points, GUINT_TO_POINTER(ALL_KEYS));
}
