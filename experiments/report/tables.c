/* A table from its description. Print has a column for each evaluator, or for each value of other
 * keys, and a row for each job. CSV has the long form, with a row for each cell. */
#include "report/tables.h"

#include "report/selection.h"
#include "report/wording.h"

#include <math.h>

static const key_set COUNT_KEYS = KEY(AXIS_ROWS) | KEY(AXIS_STEPS);

typedef struct {
    const selection *chosen;
    key_set in_headings, in_columns;
    key_set in_labels; /* the first column's */
    key_set in_counts; /* those that have a column of numbers each */
} table_plan;

static bool has_intervals(const quantity *shown) {
    return !shown->metric.of_cell;
}

static bool is_time(const quantity *shown) {
    return g_strcmp0(shown->metric.unit, "s") == 0;
}

/* Times are printed in milliseconds. */
static const char *title_of(const selection *chosen, const quantity *shown) {
    return selection_title(chosen, shown, is_time(shown) ? "ms" : shown->metric.unit);
}

static void add_value(table *out, const quantity *shown, estimate value) {
    const metric *printed = &shown->metric;
    if (has_intervals(shown))
        table_add_estimate(out, value);
    else if (printed->is_count || printed->limit > 10)
        table_add_number(out, fixed(value.value, !printed->is_count));
    else
        table_add_number(out, significant(value.value, printed->digits ? printed->digits : 3));
}

/* ---- Print ---------------------------------------------------------------------------------- */

static table_plan plan_table(const selection *chosen) {
    const view *described = chosen->view;
    table_plan plan = {chosen, described->panels, .in_columns = described->series};
    if (!described->has_series)
        plan.in_columns = KEY(AXIS_EVALUATOR) & ~described->panels;
    if (!described->has_panels)
        plan.in_headings = WORKLOAD_KEYS & ~SET_KEYS;
    plan.in_headings = (plan.in_headings | KEY(KEY_BASELINE)) & ~plan.in_columns;
    key_set in_rows = chosen->varying & ~plan.in_headings & ~plan.in_columns;
    if (!(in_rows & ~COUNT_KEYS)) /* a row needs a name */
        in_rows |= KEY(AXIS_SET) & ~plan.in_headings & ~plan.in_columns;
    plan.in_counts = in_rows & COUNT_KEYS;
    plan.in_labels = in_rows & ~COUNT_KEYS;
    return plan;
}

/* The loosest accuracy among a column's points is the one to print. */
static const char *column_title(const table_plan *plan, const GPtrArray *column) {
    const study_point *named = POINT_AT(column, 0);
    for (guint i = 1; i < column->len; i++)
        if (cell_accuracy(POINT_AT(column, i)->cell) > cell_accuracy(named->cell))
            named = POINT_AT(column, i);
    const char *title = describe(named, plan->in_columns);
    return *title ? title : "defaults";
}

static const char *label_title(key_set keys) {
    if (!(keys & ~SET_KEYS))
        return "Set";
    if (!(keys & ~METHOD_KEYS))
        return keys & KEY(AXIS_EVALUATOR) ? "Evaluator" : "Tuning";
    return keys & METHOD_KEYS ? "Workload and method" : "Workload";
}

static void add_columns(table *out, const table_plan *plan, const GPtrArray *columns) {
    const selection *chosen = plan->chosen;
    if (plan->in_labels)
        table_add_column(out,
                         (table_column){.title = label_title(plan->in_labels), COLUMN_LONG_TEXT});
    if (plan->in_counts & KEY(AXIS_ROWS))
        table_add_column(out, (table_column){.title = "N", COLUMN_NUMBER});
    if (plan->in_counts & KEY(AXIS_STEPS))
        table_add_column(out, (table_column){.title = "Steps", COLUMN_NUMBER});
    for (guint i = 0; i < columns->len; i++) {
        for (int at = 0; at < chosen->quantity_count; at++) {
            const quantity *shown = &chosen->quantities[at];
            table_column column = {.title = title_of(chosen, shown),
                                   has_intervals(shown) ? COLUMN_ESTIMATE : COLUMN_NUMBER};
            if (plan->in_columns && chosen->quantity_count == 1) {
                column.group = column.title;
                column.title = column_title(plan, GROUP_AT(columns, i));
            } else if (plan->in_columns) {
                column.group = column_title(plan, GROUP_AT(columns, i));
            }
            table_add_column(out, column);
        }
    }
}

static void add_entries(table *out, const table_plan *plan, const GPtrArray *row,
                        const GPtrArray *column) {
    const study_point *point = NULL;
    for (guint i = 0; i < row->len; i++)
        if (!(differing_keys(POINT_AT(row, i), POINT_AT(column, 0)) & plan->in_columns))
            point = POINT_AT(row, i);
    for (int i = 0; i < plan->chosen->quantity_count; i++) {
        const quantity *shown = &plan->chosen->quantities[i];
        if (point && has_problem(point))
            table_add_word(out, reason_for_no_result(point));
        else
            add_value(out, shown,
                      scaled(point ? selection_value(plan->chosen, shown, point) : exactly(NAN),
                             is_time(shown) ? 1e3 : 1));
    }
}

static void add_rows(table *out, const table_plan *plan, const GPtrArray *columns) {
    g_autoptr(GPtrArray) points = g_ptr_array_new();
    for (guint i = 0; i < columns->len; i++)
        g_ptr_array_extend(points, GROUP_AT(columns, i), NULL, NULL);
    g_autoptr(GPtrArray) groups = group_points_as_met(points, plan->in_headings);
    for (guint i = 0; i < groups->len; i++) {
        table_set_heading(out, describe(POINT_AT(GROUP_AT(groups, i), 0),
                                        plan->chosen->varying & plan->in_headings));
        g_autoptr(GPtrArray) rows = group_points(GROUP_AT(groups, i), ALL_KEYS & ~plan->in_columns);
        for (guint at = 0; at < rows->len; at++) {
            const study_point *first = POINT_AT(GROUP_AT(rows, at), 0);
            const char *label = describe(first, plan->in_labels);
            if (plan->in_labels)
                table_add_text(out, *label ? label : "defaults");
            for (int key = 0; key < KEY_COUNT; key++)
                if (plan->in_counts & KEY(key))
                    table_add_number(out, fixed((double)first->key[key], 0));
            for (guint column = 0; column < columns->len; column++)
                add_entries(out, plan, GROUP_AT(rows, at), GROUP_AT(columns, column));
        }
    }
}

static table *make_parts(const table_plan *plan, const GPtrArray *columns, guint parts,
                         const char *remark) {
    const selection *chosen = plan->chosen;
    table *first = NULL, **link = &first;
    for (guint part = 0; part < parts; part++) {
        g_autoptr(GPtrArray) own = g_ptr_array_new();
        for (guint i = part * columns->len / parts; i < (part + 1) * columns->len / parts; i++)
            g_ptr_array_add(own, GROUP_AT(columns, i));
        *link = table_new(chosen->view->name);
        table_set_caption(*link, "%s%s%s %s", part ? "(Continued) " : "",
                          selection_caption(chosen, "Ranges in brackets"), remark,
                          selection_conditions(chosen));
        add_columns(*link, plan, own);
        add_rows(*link, plan, own);
        link = &(*link)->next;
    }
    return first;
}

/* Columns that do not fit the page's width go on in further parts, of about equal size. */
static table *make_print_form(const selection *chosen, const char *remark) {
    enum { MOST_THAT_COULD_FIT = 12 };
    table_plan plan = plan_table(chosen);
    g_autoptr(GPtrArray) columns = group_points(chosen->points, plan.in_columns);
    for (guint most = MIN(columns->len, MOST_THAT_COULD_FIT);; most--) {
        table *out = make_parts(&plan, columns, (columns->len + most - 1) / most, remark);
        if (most == 1 || table_fits_width(out))
            return out;
        table_free(out);
    }
}

/* ---- CSV ------------------------------------------------------------------------------------ */

static void add_long_columns(table *out, const selection *chosen) {
    static const table_column leading[] = {{"rows", "", .kind = COLUMN_NUMBER},
                                           {"steps", "", .kind = COLUMN_NUMBER},
                                           {"evaluator", "", .kind = COLUMN_TEXT},
                                           {"baseline", "", .kind = COLUMN_TEXT},
                                           {"status", "", .kind = COLUMN_TEXT}};
    for (size_t i = 0; i < G_N_ELEMENTS(leading); i++)
        table_add_column(out, leading[i]);
    for (int i = 0; i < chosen->quantity_count; i++) {
        const quantity *shown = &chosen->quantities[i];
        const char *key = shown->metric.name, *baseline = shown->baseline;
        table_add_column(
            out, (table_column){baseline ? interned("%s_%s", key, baseline) : key, "",
                                .kind = has_intervals(shown) ? COLUMN_ESTIMATE : COLUMN_NUMBER});
    }
}

static table *make_long_form(const selection *chosen) {
    table *out = table_new(chosen->view->name);
    add_long_columns(out, chosen);
    key_set in_group = (chosen->varying | KEY(AXIS_SET)) & WORKLOAD_KEYS & ~KEY(KEY_BASELINE);
    for (guint i = 0; i < chosen->points->len; i++) {
        const study_point *point = POINT_AT(chosen->points, i);
        table_set_heading(out, describe(point, in_group));
        table_add_number(out, fixed((double)point->key[AXIS_ROWS], 0));
        table_add_number(out, fixed((double)point->cell->axes.steps, 0));
        table_add_text(out, describe(point, METHOD_KEYS));
        table_add_text(
            out, point->baseline ? describe(rival_of(point, point->baseline), METHOD_KEYS) : "");
        table_add_text(out, has_problem(point) ? reason_for_no_result(point)
                                               : cell_status_names[point->cell->status]);
        for (int at = 0; at < chosen->quantity_count; at++)
            add_value(out, &chosen->quantities[at],
                      selection_value(chosen, &chosen->quantities[at], point));
    }
    return out;
}

/* A table that would pass a page gives up values of N, unless its description asks for them. */
table *make_described_table(const study *from, const view *described) {
    static const char *const remarks[] = {
        [ROWS_EXTREME] = " Only the smallest and largest N are shown; the CSV file has all.",
        [ROWS_LARGEST] = " Only the largest N is shown; the CSV file has all."};
    g_autoptr(selection) chosen = selection_new(from, described, MAX(described->at, ROWS_ALL));
    if (chosen->quantity_count == 0)
        return table_new(described->name);
    table *out = make_print_form(chosen, "");
    for (view_rows at = ROWS_EXTREME;
         described->at == ABSENT && at > ROWS_ALL && !table_fits_page(out); at--) {
        g_autoptr(selection) fewer = selection_new(from, described, at);
        if (fewer->quantity_count == 0 || fewer->points->len == chosen->points->len)
            continue;
        table_free(out);
        out = make_print_form(fewer, remarks[at]);
    }
    out->long_form = make_long_form(chosen);
    return out;
}
