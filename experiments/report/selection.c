/* A view's points pass through a row of sieves: its filters, the mean over sets, the quantities
 * that they have, the sweep along its x, and the choice of N. */
#include "report/selection.h"

#include "report/wording.h"
#include "suite/filter.h"

#include <math.h>

static void replace_points(selection *self, GPtrArray *points) {
    g_ptr_array_unref(self->points);
    self->points = points;
}

static study_point *add_copy(selection *self, GPtrArray *list, const study_point *point) {
    study_point *copy = g_memdup2(point, sizeof *point);
    g_ptr_array_add(self->owned_points, copy);
    g_ptr_array_add(list, copy);
    return copy;
}

/* ---- Values --------------------------------------------------------------------------------- */

estimate selection_value(const selection *self, const quantity *shown, const study_point *point) {
    /* The report's baseline may be one that another of the quantities names. */
    for (int i = 0; !shown->baseline && point->baseline && i < self->view->quantity_count; i++) {
        const quantity *other = &self->view->quantities[i];
        if (other->baseline == point->baseline && other->metric.name == shown->metric.name)
            return exactly(NAN);
    }
    return metric_measure(&shown->metric, point,
                          shown->baseline ? shown->baseline : point->baseline);
}

bool selection_has(const selection *self, const quantity *shown, const GPtrArray *points) {
    for (guint i = 0; i < points->len; i++)
        if (!isnan(selection_value(self, shown, POINT_AT(points, i)).value))
            return true;
    return false;
}

/* ---- Filters -------------------------------------------------------------------------------- */

static bool has_tuning(const study_point *point, view_tunings tunings) {
    switch (tunings) {
    case TUNINGS_LISTED: return is_listed(point);
    case TUNINGS_USUAL: return is_listed(point) && point->usual;
    case TUNINGS_OTHER: return !is_listed(point) || !point->usual;
    case TUNINGS_ALL: break;
    }
    return true;
}

static bool passes_filters(const view *described, const study_point *point) {
    cell_axes axes = point->cell->axes;
    axes.output = point->key[AXIS_OUTPUT];
    if (described->draw == DRAW_ABLATION && ablation_step(point, NULL) == ABSENT)
        return false;
    return has_tuning(point, described->tunings) && (described->with_fits || !is_fit(point)) &&
           filters_match(described->filters, &axes, point->cell->sweeps) &&
           (described->files->len == 0 || g_ptr_array_find(described->files, point->source, NULL));
}

static bool depends_on_steps(const view *described) {
    bool depends = (described->x | described->series | described->panels) & KEY(AXIS_STEPS) ||
                   described->draw == DRAW_ABLATION;
    for (int i = 0; i < described->quantity_count; i++)
        depends |= described->quantities[i].metric.per_job;
    return depends;
}

static bool uses_report_baseline(const view *described) {
    for (int i = 0; i < described->quantity_count; i++)
        if (described->quantities[i].metric.against && !described->quantities[i].baseline)
            return true;
    return false;
}

/* Where steps make no difference, the cell with the fewest stands for them all. */
static void take_filtered(selection *self) {
    g_autoptr(GPtrArray) passed = g_ptr_array_new();
    for (guint i = 0; i < self->from->points->len; i++)
        if (passes_filters(self->view, POINT_AT(self->from->points, i)))
            g_ptr_array_add(passed, POINT_AT(self->from->points, i));
    bool by_steps = depends_on_steps(self->view);
    g_autoptr(GPtrArray) alike = group_points(passed, ALL_KEYS & ~(by_steps ? 0 : KEY(AXIS_STEPS)));
    for (guint i = 0; i < alike->len; i++) {
        study_point *point = add_copy(self, self->points, POINT_AT(GROUP_AT(alike, i), 0));
        point->key[AXIS_STEPS] *= by_steps;
    }
}

static void choose_baselines(selection *self) {
    for (guint i = 0; i < self->points->len; i++) {
        study_point *point = POINT_AT(self->points, i);
        const study_point *baseline = study_baseline(self->from, point);
        point->baseline = baseline ? baseline->evaluator : NULL;
        point->key[KEY_BASELINE] = baseline ? baseline->key[AXIS_EVALUATOR] : ABSENT;
    }
}

/* ---- Means over sets ------------------------------------------------------------------------ */

/* A mean that lacks one of the job's sets would not be comparable with the others, so it has no
 * members and no result. Only a usual tuning is kept to say so. */
static void add_mean(selection *self, GPtrArray *means, const GPtrArray *own, const GPtrArray *sets,
                     const char *set_names) {
    GPtrArray *members = g_ptr_array_new();
    g_ptr_array_add(self->owned_lists, members);
    const study_point *shown = POINT_AT(own, 0);
    for (guint i = 0; i < sets->len; i++) {
        for (guint at = 0; at < own->len; at++) {
            study_point *point = POINT_AT(own, at);
            if (point->key[AXIS_SET] != POINT_AT(GROUP_AT(sets, i), 0)->key[AXIS_SET])
                continue;
            if (members->len == 0 || has_problem(point))
                shown = point;
            g_ptr_array_add(members, point);
        }
    }
    if (members->len < sets->len && !shown->usual)
        return;
    study_point *mean = add_copy(self, means, shown);
    mean->sets = set_names;
    mean->members = members->len == sets->len ? members : NULL;
    mean->key[AXIS_SET] = g_quark_from_string(set_names);
}

/* A job's sets are those that some evaluator has times for. */
static void take_means(selection *self) {
    GPtrArray *means = g_ptr_array_new();
    g_autoptr(GPtrArray) jobs =
        group_points(self->points, ALL_KEYS & ~METHOD_KEYS & ~KEY(AXIS_SET));
    for (guint i = 0; i < jobs->len; i++) {
        g_autoptr(GPtrArray) timed = points_where(GROUP_AT(jobs, i), has_times);
        g_autoptr(GPtrArray) sets = group_points(timed, KEY(AXIS_SET));
        if (sets->len < 2)
            continue;
        g_autoptr(GString) names = g_string_new(NULL);
        for (guint at = 0; at < sets->len; at++)
            g_string_append_printf(names, "%s%s",
                                   !at                  ? ""
                                   : at + 1 < sets->len ? ", "
                                                        : " and ",
                                   describe(POINT_AT(GROUP_AT(sets, at), 0), KEY(AXIS_SET)));
        g_autoptr(GPtrArray) methods = group_points(GROUP_AT(jobs, i), METHOD_KEYS);
        for (guint at = 0; at < methods->len; at++)
            add_mean(self, means, GROUP_AT(methods, at), sets, g_intern_string(names->str));
    }
    replace_points(self, means);
}

/* ---- Points with something to show ---------------------------------------------------------- */

/* What was skipped at every N is left to the table of problems. */
static void keep_tried(selection *self) {
    GPtrArray *kept = g_ptr_array_new();
    key_set along = KEY(AXIS_ROWS) | (self->view->draw == DRAW_CURVES ? self->view->x : 0);
    g_autoptr(GPtrArray) groups = group_points(self->points, ALL_KEYS & ~along);
    for (guint i = 0; i < groups->len; i++)
        if (any_point(GROUP_AT(groups, i), was_tried))
            g_ptr_array_extend(kept, GROUP_AT(groups, i), NULL, NULL);
    replace_points(self, kept);
}

/* Among ratios alone, the baseline's own 1 says nothing, and a job without a baseline has none. */
static bool has_comparison(const selection *self, const study_point *point) {
    for (int i = 0; i < self->view->quantity_count; i++) {
        const quantity *shown = &self->view->quantities[i];
        const study_point *rival =
            rival_of(point, shown->baseline ? shown->baseline : point->baseline);
        if (!shown->metric.against ||
            (rival && was_tried(rival) && differing_keys(rival, point) & METHOD_KEYS))
            return true;
    }
    return false;
}

static void keep_compared(selection *self) {
    GPtrArray *kept = g_ptr_array_new();
    for (guint i = 0; i < self->points->len; i++)
        if (has_comparison(self, POINT_AT(self->points, i)))
            g_ptr_array_add(kept, POINT_AT(self->points, i));
    replace_points(self, kept);
}

static void keep_quantities(selection *self) {
    self->quantity_count = 0;
    for (int i = 0; i < self->view->quantity_count; i++)
        if (selection_has(self, &self->view->quantities[i], self->points))
            self->quantities[self->quantity_count++] = self->view->quantities[i];
}

/* An evaluator that only failed stays, to be marked, unless the view asks what it has. */
static bool takes_part(const selection *self, const GPtrArray *own) {
    const quantity having = {.metric = self->view->having};
    if (having.metric.name && !selection_has(self, &having, own))
        return false;
    return !any_point(own, has_times) || self->quantities[0].metric.against ||
           selection_has(self, &self->quantities[0], own);
}

/* A point needs the first quantity, or a problem to be marked; a ratio, only a baseline. */
static void keep_with_values(selection *self) {
    GPtrArray *kept = g_ptr_array_new();
    g_autoptr(GPtrArray) evaluators = group_points(self->points, KEY(AXIS_EVALUATOR));
    const quantity *first = &self->quantities[0];
    for (guint i = 0; self->quantity_count && i < evaluators->len; i++) {
        const GPtrArray *own = GROUP_AT(evaluators, i);
        guint count = takes_part(self, own) ? own->len : 0;
        for (guint at = 0; at < count; at++) {
            study_point *point = POINT_AT(own, at);
            if (first->metric.against || has_problem(point) ||
                !isnan(selection_value(self, first, point).value))
                g_ptr_array_add(kept, point);
        }
    }
    replace_points(self, kept);
}

/* ---- Sweeps --------------------------------------------------------------------------------- */

static void keep_placed(selection *self) {
    int x = g_bit_nth_lsf(self->view->x, -1);
    GPtrArray *kept = g_ptr_array_new();
    for (guint i = 0; i < self->points->len; i++) {
        study_point *point = POINT_AT(self->points, i);
        if (point->key[x] > 0 ||
            (KEY(x) & TUNING_KEYS && axis_number(&point->cell->settings, x) > 0))
            g_ptr_array_add(kept, point);
    }
    replace_points(self, kept);
}

/* Beside the curves of a job stand the usual tunings that were measured at one value only: along a
 * tuning option, the swept evaluator's default; along another axis, the other evaluators. */
static void keep_swept(selection *self) {
    key_set x = self->view->x;
    key_set job_keys = ALL_KEYS & ~x & ~(x & TUNING_KEYS ? TUNING_KEYS : METHOD_KEYS);
    GPtrArray *kept = g_ptr_array_new();
    g_autoptr(GPtrArray) jobs = group_points(self->points, job_keys);
    for (guint i = 0; i < jobs->len; i++) {
        g_autoptr(GPtrArray) swept = points_swept_along(GROUP_AT(jobs, i), x);
        g_autoptr(GPtrArray) curves = group_points(GROUP_AT(jobs, i), ALL_KEYS & ~x);
        for (guint at = 0; swept->len && at < curves->len; at++) {
            GPtrArray *curve = GROUP_AT(curves, at);
            if (curve->len > 1 || (self->view->draw == DRAW_CURVES && POINT_AT(curve, 0)->usual))
                g_ptr_array_extend(kept, curve, NULL, NULL);
        }
    }
    replace_points(self, kept);
}

/* Where one evaluator stops at a smaller N, the others are shown at that N too. */
static void keep_extreme_rows(selection *self, bool fewest_too) {
    g_autoptr(GPtrArray) extreme = points_at_extreme_rows(self->points, fewest_too);
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < extreme->len; i++)
        g_hash_table_add(wanted, POINT_AT(extreme, i));
    GPtrArray *kept = g_ptr_array_new();
    g_autoptr(GPtrArray) jobs = group_points(self->points, ALL_KEYS & ~KEY(AXIS_EVALUATOR));
    for (guint i = 0; i < jobs->len; i++) {
        bool is_wanted = false;
        for (guint at = 0; at < GROUP_AT(jobs, i)->len; at++)
            is_wanted |= g_hash_table_contains(wanted, POINT_AT(GROUP_AT(jobs, i), at));
        if (is_wanted)
            g_ptr_array_extend(kept, GROUP_AT(jobs, i), NULL, NULL);
    }
    replace_points(self, kept);
}

static void add_quantity(selection *self, const char *name) {
    for (int i = 0; i < self->quantity_count; i++)
        if (g_str_equal(self->quantities[i].metric.name, name))
            return;
    quantity *added = &self->quantities[self->quantity_count++];
    *added = (quantity){0};
    metric_find(self->from, name, &added->metric, NULL);
}

/* A fit can be made fast by making it poor, so none is shown without its quality: the share reached
 * or, where a set has no best losses to reach, the fall in the loss. */
static void add_quality(selection *self) {
    bool has_share = false, lacks_share = false;
    for (guint i = 0; self->quantity_count && i < self->points->len; i++) {
        const study_point *point = POINT_AT(self->points, i);
        if (is_fit(point) && has_times(point))
            *(isnan(measure("reached_percent", point, NULL).value) ? &lacks_share : &has_share) =
                true;
    }
    if (has_share)
        add_quantity(self, "reached_percent");
    if (lacks_share)
        add_quantity(self, "loss_ratio");
}

selection *selection_new(const study *from, const view *described, view_rows at) {
    selection *self = g_new(selection, 1);
    *self = (selection){.from = from,
                        .view = described,
                        .points = g_ptr_array_new(),
                        .owned_points = g_ptr_array_new_with_free_func(g_free),
                        .owned_lists =
                            g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref)};
    take_filtered(self);
    if (described->mean)
        take_means(self);
    if (uses_report_baseline(described))
        choose_baselines(self);
    keep_tried(self);
    keep_compared(self);
    if (described->draw == DRAW_CURVES)
        keep_placed(self);
    keep_quantities(self);
    keep_with_values(self);
    if (described->swept)
        keep_swept(self);
    if (at != ROWS_ALL)
        keep_extreme_rows(self, at == ROWS_EXTREME);
    replace_points(self, sorted_points(self->points, ALL_KEYS));
    keep_quantities(self);
    add_quality(self);
    self->varying = varying_keys(self->points) | KEY(AXIS_EVALUATOR) |
                    (described->x & ~TUNING_KEYS) | (from->sources > 1 ? KEY(KEY_SOURCE) : 0);
    return self;
}

void selection_free(selection *self) {
    g_ptr_array_unref(self->points);
    g_ptr_array_unref(self->owned_points);
    g_ptr_array_unref(self->owned_lists);
    g_free(self);
}

/* ---- Words ---------------------------------------------------------------------------------- */

const char *selection_baseline(const selection *self, const quantity *shown) {
    if (!shown->metric.against || shown->baseline)
        return shown->baseline;
    return self->varying & KEY(KEY_BASELINE) ? NULL : POINT_AT(self->points, 0)->baseline;
}

const char *selection_title(const selection *self, const quantity *shown, const char *unit) {
    const char *title = shown->label ? shown->label : shown->metric.title;
    const char *baseline = selection_baseline(self, shown);
    if (baseline && !(shown->label && shown->baseline))
        title = interned("%s against %s", title, evaluator_title(baseline));
    return unit ? interned("%s (%s)", title, unit) : title;
}

const char *selection_caption(const selection *self, const char *marks) {
    g_autoptr(GString) text = g_string_new(self->view->caption);
    if (!self->view->caption) {
        for (int i = 0; i < self->quantity_count; i++)
            g_string_append_printf(text, "%s%s", i ? "; " : "",
                                   selection_title(self, &self->quantities[i], NULL));
        g_string_append_c(text, '.');
    }
    bool has_intervals = false;
    const char *bounds = NULL;
    for (int i = 0; i < self->quantity_count; i++) {
        const quantity *shown = &self->quantities[i];
        bounds = bounds ? bounds : shown->metric.bounds;
        for (guint at = 0; !shown->metric.bounds && !has_intervals && at < self->points->len; at++)
            has_intervals = !isnan(selection_value(self, shown, POINT_AT(self->points, at)).low);
    }
    for (int i = 0; i < self->quantity_count; i++)
        if (self->quantities[i].metric.quality)
            g_string_append_printf(text, " %s", self->quantities[i].metric.quality);
    if (has_intervals)
        g_string_append_printf(text, " %s are 95%% confidence intervals over rounds.", marks);
    if (bounds)
        g_string_append_printf(text, " %s", bounds);
    return g_intern_string(text->str);
}

const char *selection_conditions(const selection *self) {
    const study_point *first = POINT_AT(self->points, 0);
    g_autoptr(GString) text = g_string_new(NULL);
    if (first->key[AXIS_STEPS] > 1 && !(self->varying & KEY(AXIS_STEPS)))
        g_string_append_printf(text, "%s. ", describe(first, KEY(AXIS_STEPS)));
    g_string_append(text, describe_conditions(first, self->varying));
    for (int i = 0; i < self->quantity_count; i++) {
        const quantity *shown = &self->quantities[i];
        const char *rivals = describe_rivals(self->points, shown->baseline);
        if (shown->metric.against && !strstr(text->str, rivals))
            g_string_append(text, rivals);
    }
    return g_intern_string(text->str);
}
