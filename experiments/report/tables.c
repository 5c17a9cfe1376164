/* Tables with a row for each cell. They all stand under a heading for each workload, and begin
 * with N and the evaluator, whose tuning is spelt out wherever it is not the default. */
#include "report/tables.h"

#include "report/metrics.h"
#include "report/wording.h"

#include <math.h>

static estimate milliseconds(estimate seconds) {
    return scaled(seconds, 1e3);
}

static void fill_times(table *out, const study_point *point) {
    table_add_estimate(out, milliseconds(steady_time(point)));
    table_add_estimate(out, throughput(point));
}

static bool is_variant(const study_point *point) {
    return point->fewest_steps && !is_representative(point);
}

static void fill_variants(table *out, const study_point *point) {
    table_add_estimate(out, throughput(point));
    table_add_estimate(out, milliseconds(first_time(point)));
}

static bool is_job(const study_point *point) {
    return is_representative(point) || point->key[AXIS_STEPS] > 1;
}

static void fill_jobs(table *out, const study_point *point) {
    table_add_number(out, fixed((double)point->key[AXIS_STEPS], 0));
    table_add_estimate(out, milliseconds(point->time[SAMPLE_JOB]));
    table_add_number(out, fixed(has_times(point) ? point->cell->rounds->len : NAN, 0));
}

static bool has_baseline(const study_point *point) {
    return is_on_gpu(point) && is_representative(point) && point->rival[WE_CPU] &&
           point->cell->status != CELL_SKIPPED;
}

static void fill_speedups(table *out, const study_point *point) {
    table_add_estimate(out, steady_speedup(point));
    table_add_estimate(out, first_speedup(point));
}

static bool was_transpiled(const study_point *point) {
    return is_transpiled(point) && point->cell->status != CELL_SKIPPED;
}

static void fill_jit(table *out, const study_point *point) {
    g_autoptr(GArray) loads = module_times(point);
    table_add_number(out, fixed(loads->len ? loads->len : NAN, 0));
    table_add_estimate(out, milliseconds(module_time(point)));
    table_add_estimate(out, milliseconds(jit_time_per_expression(point)));
}

static bool has_occupancy(const study_point *point) {
    bool asked = point->cell->sampling.counters == 1 || is_representative(point);
    return asked && is_on_gpu(point) && !isnan(theoretical_occupancy(point).value);
}

static void fill_counters(table *out, const study_point *point) {
    int64_t registers = point->cell->registers;
    table_add_number(out, fixed(registers == ABSENT ? NAN : (double)registers, 0));
    table_add_number(out, fixed(theoretical_occupancy(point).value, 0));
    static const counter_id shown[] = {COUNTER_OCCUPANCY, COUNTER_THREADS_PER_INSTRUCTION,
                                       COUNTER_BRANCH_UNIFORMITY, COUNTER_FP64_UTILISATION,
                                       COUNTER_ISSUE_UTILISATION};
    for (size_t i = 0; i < G_N_ELEMENTS(shown); i++)
        table_add_number(out, fixed(counter_of(point, shown[i]).value, 1));
}

static bool has_rival(const study_point *point) {
    return was_transpiled(point) && is_compared(point) &&
           (point->rival[WE_CPU] || point->rival[WE_INTERPRETER]);
}

static void fill_break_even(table *out, const study_point *point) {
    table_add_estimate(out, break_even_with_interpreter(point));
    table_add_estimate(out, break_even_with_cpu(point));
}

static bool has_value(const study_point *point) {
    return !isnan(point->cell->value);
}

static void fill_values(table *out, const study_point *point) {
    table_add_number(out, significant(point->cell->value, 12));
    table_add_number(out, significant(point->cell->expected, 12));
}

static bool has_problem(const study_point *point) {
    return point->cell->status >= CELL_SKIPPED;
}

typedef struct {
    const char *name;
    point_test *applies;
    void (*fill)(table *out, const study_point *point); /* NULL: the reason follows the method */
    table_column columns[10];
    const char *caption;
    int rivals; /* as in describe_rivals */
} cell_table;

/* clang-format off */
#define LEADING {"rows", "N", COLUMN_NUMBER}, {"evaluator", "Evaluator", COLUMN_LONG_TEXT}

static const cell_table cell_tables[] = {
    {.name = "times", is_representative, fill_times,
     {LEADING, {"time_ms", "Time\n(ms)", COLUMN_ESTIMATE},
      {"gnodes_per_second", "Throughput\n(Gnodes/s)", COLUMN_ESTIMATE}},
     "Steady-state times. One evaluation of a prepared batch with new parameters: the geometric "
     "mean of the rounds' medians."},
    {.name = "jobs", is_job, fill_jobs,
     {LEADING, {"steps", "Steps", COLUMN_NUMBER}, {"time_ms", "Time\n(ms)", COLUMN_ESTIMATE},
      {"rounds", "Rounds", COLUMN_NUMBER}},
     "Times from text to the last result. They cover uploading the data, parsing, compiling and "
     "the given number of evaluations; one step is the first call."},
    {.name = "variants", is_variant, fill_variants,
     {LEADING, {"gnodes_per_second", "Throughput\n(Gnodes/s)", COLUMN_ESTIMATE},
      {"first_call_ms", "First call\n(ms)", COLUMN_ESTIMATE}},
     "Other tunings, and the steps of ablations. Throughput is that of the steady state."},
    {.name = "speedups", has_baseline, fill_speedups,
     {LEADING, {"steady", "Steady\nstate (×)", COLUMN_ESTIMATE},
      {"first_call", "First\ncall (×)", COLUMN_ESTIMATE}},
     "Speed-up over the CPU evaluator.", .rivals = 1},
    {.name = "jit", was_transpiled, fill_jit,
     {LEADING, {"loads", "Loads\ntimed", COLUMN_NUMBER},
      {"module_ms", "Module\n(ms)", COLUMN_ESTIMATE},
      {"expression_ms", "Expression\n(ms)", COLUMN_ESTIMATE}},
     "JIT cost. The compile and load time of the median module, and the batch's wall time for "
     "generating, compiling and loading, per expression."},
    {.name = "break-even", has_rival, fill_break_even,
     {LEADING, {"interpreter", "Against the\ninterpreter", COLUMN_ESTIMATE},
      {"cpu", "Against\nthe CPU", COLUMN_ESTIMATE}},
     "Evaluations that pay for the transpiler's compile. They are computed from the first-call "
     "and steady-state times, and are infinite where the transpiler never catches up.",
     .rivals = 2},
    {.name = "counters", has_occupancy, fill_counters,
     {LEADING, {"registers", "Regs.", COLUMN_NUMBER},
      {"theoretical_occupancy_percent", "Theor.\noccup.\n(%)", COLUMN_NUMBER},
      {"achieved_occupancy_percent", "Achiev.\noccup.\n(%)", COLUMN_NUMBER},
      {"threads_per_instruction", "Threads\nper\ninstr.", COLUMN_NUMBER},
      {"uniform_branches_percent", "Uniform\nbranches\n(%)", COLUMN_NUMBER},
      {"fp64_percent", "FP64\nbusy\n(%)", COLUMN_NUMBER},
      {"issue_percent", "Issue\nbusy\n(%)", COLUMN_NUMBER}},
     "GPU counters of one steady evaluation. Registers and theoretical occupancy come from the "
     "driver; a dash is a counter that was not collected."},
    {.name = "values", has_value, fill_values,
     {LEADING, {"value", "Computed", COLUMN_NUMBER}, {"expected", "Expected", COLUMN_NUMBER}},
     "Computed values beside those that the suite expects."},
    {.name = "problems", has_problem, NULL, {LEADING}, "Cells without a result."},
};
/* clang-format on */

static void add_row(table *out, const cell_table *spec, const study_point *point, key_set keys) {
    g_autoptr(GString) method = g_string_new(describe(point, keys));
    if (!spec->fill && point->key[AXIS_STEPS] > 1)
        g_string_append_printf(method, ", %s", describe(point, KEY(AXIS_STEPS)));
    if (has_problem(point))
        g_string_append_printf(method, " (%s)", reason_for_no_result(point));
    if (!spec->fill && point->cell->reason)
        g_string_append_printf(method, ": %s", point->cell->reason);
    table_add_number(out, fixed((double)point->key[AXIS_ROWS], 0));
    table_add_text(out, method->str);
    if (spec->fill)
        spec->fill(out, point);
}

static table *make_cell_table(const study *from, const cell_table *spec) {
    table *out = table_new(spec->name, spec->columns);
    g_autoptr(GPtrArray) points = points_where(from->points, spec->applies);
    if (points->len == 0)
        return out;
    key_set varying = varying_keys(points) | KEY(AXIS_SET) | KEY(AXIS_ROWS) | KEY(AXIS_EVALUATOR) |
                      (from->sources > 1 ? KEY(KEY_SOURCE) : 0);
    table_set_caption(out, "%s %s%s", spec->caption,
                      describe_conditions(POINT_AT(points, 0), varying),
                      describe_rivals(points, spec->rivals));
    for (guint i = 0; i < points->len; i++) {
        const study_point *point = POINT_AT(points, i);
        table_set_heading(out, describe(point, varying & WORKLOAD_KEYS & ~KEY(KEY_SOURCE)));
        add_row(out, spec, point, varying & (METHOD_KEYS | KEY(KEY_SOURCE)));
    }
    return out;
}

GPtrArray *make_tables(const study *from) {
    GPtrArray *tables = g_ptr_array_new_with_free_func((GDestroyNotify)table_free);
    g_ptr_array_add(tables, make_setup_table(from));
    g_ptr_array_add(tables, make_workload_table(from));
    for (size_t i = 0; i < G_N_ELEMENTS(cell_tables); i++)
        g_ptr_array_add(tables, make_cell_table(from, &cell_tables[i]));
    return tables;
}
