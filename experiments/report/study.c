#include "report/study.h"

#include "suite/filter.h"
#include "support/names.h"

#include <math.h>

study *study_new(void) {
    study *self = g_new(study, 1);
    *self =
        (study){.files = g_ptr_array_new_with_free_func((GDestroyNotify)results_free),
                .points = g_ptr_array_new_with_free_func(g_free),
                .baselines = g_ptr_array_new(),
                .rival_lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
                .ranks = g_hash_table_new(NULL, NULL)};
    return self;
}

void study_free(study *self) {
    g_ptr_array_unref(self->points);
    g_ptr_array_unref(self->files);
    g_ptr_array_unref(self->baselines);
    g_ptr_array_unref(self->rival_lists);
    g_hash_table_unref(self->ranks);
    g_free(self);
}

/* ---- Evaluators ----------------------------------------------------------------------------- */

const char *study_find_evaluator(const study *self, const char *text, GError **error) {
    g_autoptr(GPtrArray) groups = group_points(self->points, KEY(AXIS_EVALUATOR));
    g_autofree const char **names = g_new0(const char *, groups->len + 1);
    for (guint i = 0; i < groups->len; i++)
        names[i] = POINT_AT(GROUP_AT(groups, i), 0)->evaluator;
    int index = 0;
    return parse_name(names, "evaluator", text, &index, error) ? names[index] : NULL;
}

const study_point *study_baseline(const study *self, const study_point *point) {
    for (guint i = 0; i < self->baselines->len; i++) {
        const study_point *rival = rival_of(point, g_ptr_array_index(self->baselines, i));
        if (rival && was_tried(rival))
            return rival;
    }
    return NULL;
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

static study_point *new_point(study *self, const result_set *results, const cell_record *cell,
                              const char *source) {
    study_point *point = g_new(study_point, 1);
    *point = (study_point){.results = results,
                           .run = RUN_AT(results, MAX(cell->run, 0)),
                           .cell = cell,
                           .source = source,
                           .evaluator = axis_text(&cell->axes, AXIS_EVALUATOR)};
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        point->key[axis] = MAX(axis_number(&cell->axes, axis), 0);
    point->key[AXIS_SET] = rank_of(self, AXIS_SET, cell->axes.set);
    /* The default mix counts as none, so that generated sets stand beside those from files. */
    if (g_strcmp0(cell->axes.mix, DEFAULT_MIX) != 0)
        point->key[AXIS_MIX] = rank_of(self, AXIS_MIX, cell->axes.mix);
    point->key[KEY_SOURCE] = rank_of(self, KEY_SOURCE, source);
    for (int kind = 0; kind < SAMPLE_KIND_COUNT; kind++)
        point->time[kind] = cell_time(cell, kind, TIME_WALL);
    return point;
}

/* Results in a CPU's memory are both on the host and in place. */
static bool is_wanted(const cell_record *cell, const GArray *filters) {
    cell_axes in_place = cell->axes;
    if (!cell_on_gpu(cell) && in_place.output == WE_OUTPUT_HOST)
        in_place.output = WE_OUTPUT_DEVICE;
    return filters_match(filters, &cell->axes, cell->sweeps) ||
           filters_match(filters, &in_place, cell->sweeps);
}

void study_add(study *self, result_set *results, const char *label, const GArray *filters) {
    g_ptr_array_add(self->files, results);
    const char **sources = g_new0(const char *, results->runs->len);
    for (guint i = 0; i < results->cells->len; i++) {
        const cell_record *cell = CELL_AT(results, i);
        if (!is_wanted(cell, filters))
            continue;
        self->pending += cell->status == CELL_PENDING;
        if (cell->status == CELL_PENDING)
            continue;
        int64_t run = MAX(cell->run, 0);
        if (!sources[run])
            sources[run] = source_of(results, RUN_AT(results, run), label);
        g_ptr_array_add(self->points, new_point(self, results, cell, sources[run]));
    }
    g_free(sources);
}

/* ---- Relating the points -------------------------------------------------------------------- */

static void place_cpu_beside_gpu(study *self, const GPtrArray *workload) {
    bool to_host = false, in_place = false;
    for (guint i = 0; i < workload->len; i++) {
        const study_point *point = POINT_AT(workload, i);
        to_host |= is_on_gpu(point) && point->key[AXIS_OUTPUT] == WE_OUTPUT_HOST;
        in_place |= is_on_gpu(point) && point->key[AXIS_OUTPUT] == WE_OUTPUT_DEVICE;
    }
    for (guint i = 0; i < workload->len && in_place; i++) {
        study_point *point = POINT_AT(workload, i);
        if (is_on_gpu(point) || point->key[AXIS_OUTPUT] != WE_OUTPUT_HOST)
            continue;
        if (to_host)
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

static void mark_usual(study *self G_GNUC_UNUSED, const GPtrArray *of_one_evaluator) {
    g_autoptr(GPtrArray) tunings = group_points(of_one_evaluator, TUNING_KEYS);
    const GPtrArray *usual = GROUP_AT(tunings, 0);
    bool is_default = !(differing_keys(POINT_AT(usual, 0), &(study_point){0}) & TUNING_KEYS);
    for (guint i = 1; i < tunings->len && !is_default; i++)
        if (is_better_tuning(GROUP_AT(tunings, i), usual))
            usual = GROUP_AT(tunings, i);
    for (guint i = 0; i < usual->len; i++)
        POINT_AT(usual, i)->usual = true;
}

static void find_rivals(study *self, const GPtrArray *job) {
    GPtrArray *rivals = g_ptr_array_new();
    g_ptr_array_add(self->rival_lists, rivals);
    g_autoptr(GPtrArray) evaluators = group_points(job, KEY(AXIS_EVALUATOR));
    for (guint i = 0; i < evaluators->len; i++) {
        const GPtrArray *own = GROUP_AT(evaluators, i);
        bool is_only_tuning = !(varying_keys(own) & TUNING_KEYS);
        for (guint at = 0; at < own->len; at++) {
            study_point *point = POINT_AT(own, at);
            point->rivals = rivals;
            if (point->fewest_steps && (point->usual || is_only_tuning))
                g_ptr_array_add(rivals, point);
        }
    }
}

static void mark_fewest_steps(study *self G_GNUC_UNUSED, const GPtrArray *alike) {
    POINT_AT(alike, 0)->fewest_steps = true;
}

static void for_each_group(study *self, key_set keys, void (*visit)(study *, const GPtrArray *)) {
    g_autoptr(GPtrArray) groups = group_points(self->points, keys);
    for (guint i = 0; i < groups->len; i++)
        visit(self, GROUP_AT(groups, i));
}

bool study_finish(study *self, const GPtrArray *baselines, GError **error) {
    for_each_group(self, WORKLOAD_KEYS & ~KEY(AXIS_OUTPUT), place_cpu_beside_gpu);
    for_each_group(self, ALL_KEYS & ~KEY(AXIS_STEPS), mark_fewest_steps);
    for_each_group(self, KEY(AXIS_EVALUATOR) | KEY(KEY_SOURCE), mark_usual);
    for_each_group(self, WORKLOAD_KEYS | KEY(AXIS_ROWS), find_rivals);
    g_autoptr(GPtrArray) sorted = sorted_points(self->points, ALL_KEYS);
    for (guint i = 0; i < sorted->len; i++)
        self->points->pdata[i] = sorted->pdata[i];

    for (const char **name = known_evaluators; baselines->len == 0 && *name; name++)
        g_ptr_array_add(self->baselines, (void *)g_intern_string(*name));
    for (guint i = 0; i < baselines->len; i++) {
        const char *name = study_find_evaluator(self, g_ptr_array_index(baselines, i), error);
        if (!name) {
            g_prefix_error(error, "--baseline: ");
            return false;
        }
        g_ptr_array_add(self->baselines, (void *)name);
    }
    return true;
}
