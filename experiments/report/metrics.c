/* Intervals come from the rounds. A mean over sets is taken round by round, since the sets of one
 * round share a process and a moment. Where a quantity adds or subtracts several times, its bounds
 * combine theirs in the least favourable way. */
#include "report/metrics.h"

#include "report/wording.h"
#include "statistics/median.h"
#include "store/tables.h"
#include "support/names.h"

#include <math.h>

static const estimate MISSING = {NAN, NAN, NAN};

estimate scaled(estimate value, double factor) {
    return (estimate){value.value * factor, value.low * factor, value.high * factor};
}

static GArray *new_values(void) {
    return g_array_new(FALSE, FALSE, sizeof(double));
}

static void add_value(GArray *values, double value) {
    g_array_append_val(values, value);
}

static double median_of(const GArray *values) {
    return median((double *)values->data, values->len);
}

static double field_value(const field_info *field, const void *record) {
    if (field_is_absent(field, record))
        return NAN;
    return field->type == FIELD_REAL ? FIELD_AT(double, field, record)
                                     : (double)FIELD_AT(int64_t, field, record);
}

/* ---- A value in each round ------------------------------------------------------------------ */

static double seconds(const metric *self, const study_point *point, const round_record *round) {
    /* The store's own median, of a cell that has only this round. */
    g_autoptr(GArray) rounds = g_array_new(FALSE, FALSE, sizeof *round);
    cell_record cell = *point->cell;
    cell.rounds = g_array_append_vals(rounds, round, 1);
    g_autofree double *medians = cell_round_medians(&cell, self->kind, self->time);
    return medians[0];
}

static double throughput(const metric *self, const study_point *point, const round_record *round) {
    return is_fit(point) ? NAN : cell_gnodes_per_second(point->cell, seconds(self, point, round));
}

static double fit_rate(const metric *self, const study_point *point, const round_record *round) {
    return cell_fits_per_second(point->cell, seconds(self, point, round));
}

static double share_of_limit(const metric *self, const study_point *point,
                             const round_record *round) {
    return cell_limit_of(point->results, point->cell).seconds / seconds(self, point, round);
}

/* Of the link or of the memory that the results go to. */
static double bandwidth_share(const metric *self, const study_point *point,
                              const round_record *round) {
    cell_limit limit = cell_limit_of(point->results, point->cell);
    if (!(limit.write + limit.link > 0))
        return NAN;
    return 100 * fmax(limit.write, limit.link) / seconds(self, point, round);
}

static double arithmetic_share(const metric *self, const study_point *point,
                               const round_record *round) {
    return 100 * cell_limit_of(point->results, point->cell).arithmetic /
           seconds(self, point, round);
}

static void add_module_times(GArray *times, const round_record *round) {
    for (guint i = 0; i < round->modules->len; i++) {
        const module_record *module = &g_array_index(round->modules, module_record, i);
        add_value(times, module->compile_seconds + module->load_seconds);
    }
}

GArray *module_times(const study_point *point) {
    GArray *times = new_values();
    for (guint i = 0; has_times(point) && i < point->cell->rounds->len; i++)
        add_module_times(times, ROUND_AT(point->cell, i));
    return times;
}

static double module_seconds(const metric *self G_GNUC_UNUSED,
                             const study_point *point G_GNUC_UNUSED, const round_record *round) {
    g_autoptr(GArray) times = new_values();
    add_module_times(times, round);
    return median_of(times);
}

/* The wall time of generating, compiling and loading, for each expression. */
static double jit_seconds(const metric *self G_GNUC_UNUSED, const study_point *point,
                          const round_record *round) {
    g_autoptr(GArray) times = new_values();
    for (guint i = 0; i < round->samples->len; i++) {
        const sample_record *sample = &g_array_index(round->samples, sample_record, i);
        if (sample->kind == SAMPLE_FIRST && sample->phase[WE_PHASE_COMPILE] > 0)
            add_value(times, sample->phase[WE_PHASE_GENERATE] + sample->phase[WE_PHASE_COMPILE] +
                                 sample->phase[WE_PHASE_LOAD]);
    }
    return median_of(times) / (double)point->cell->axes.expressions;
}

static double round_column(const metric *self, const study_point *point G_GNUC_UNUSED,
                           const round_record *round) {
    return field_value(self->field, round);
}

static double module_column(const metric *self, const study_point *point G_GNUC_UNUSED,
                            const round_record *round) {
    g_autoptr(GArray) values = new_values();
    for (guint i = 0; i < round->modules->len; i++)
        add_value(values,
                  field_value(self->field, &g_array_index(round->modules, module_record, i)));
    return median_of(values);
}

/* ---- One value a cell ----------------------------------------------------------------------- */

static double cell_column(const metric *self, const study_point *point) {
    return field_value(self->field, point->cell);
}

static double cupti_metric(const metric *self, const study_point *point) {
    for (guint i = 0; i < point->cell->metrics->len; i++)
        if (g_array_index(point->cell->metrics, metric_record, i).name == self->name)
            return g_array_index(point->cell->metrics, metric_record, i).value;
    return NAN;
}

static double percent_reached(const metric *self G_GNUC_UNUSED, const study_point *point) {
    return 100 * point->cell->reached;
}

static double round_count(const metric *self G_GNUC_UNUSED, const study_point *point) {
    return has_times(point) ? (double)point->cell->rounds->len : NAN;
}

static double load_count(const metric *self G_GNUC_UNUSED, const study_point *point) {
    g_autoptr(GArray) times = module_times(point);
    return times->len ? (double)times->len : NAN;
}

/* ---- Estimates, of a cell or of a mean over sets -------------------------------------------- */

static guint member_count(const study_point *point) {
    return point->members ? point->members->len : 1;
}

/* With a `rival`, that evaluator's point for the same set; it may be NULL. */
static const study_point *member_at(const study_point *point, guint index, const char *rival) {
    const study_point *member = point->members ? POINT_AT(point->members, index) : point;
    return rival ? rival_of(member, rival) : member;
}

/* The geometric mean of the members in each round that they all have. */
static GArray *round_values(const metric *self, const study_point *point, const char *rival) {
    GArray *values = new_values();
    guint count = member_count(point);
    for (guint round = 0;; round++) {
        double mean = 1;
        for (guint i = 0; i < count; i++) {
            const study_point *member = member_at(point, i, rival);
            if (!member || !has_times(member) || round >= member->cell->rounds->len)
                return values;
            mean *= pow(self->in_round(self, member, ROUND_AT(member->cell, round)), 1.0 / count);
        }
        add_value(values, mean);
    }
}

static estimate over_rounds(const metric *self, const study_point *point, const char *rival) {
    g_autoptr(GArray) values = round_values(self, point, rival);
    if (median_of(values) == 0)
        return exactly(0);
    return estimate_over_rounds((double *)values->data, values->len, DEFAULT_CONFIDENCE);
}

/* Counts and shares, which may be zero, are averaged arithmetically, and ratios geometrically. */
static estimate over_members(const metric *self, const study_point *point) {
    double arithmetic = 0, geometric = 1;
    for (guint i = 0; i < member_count(point); i++) {
        double value = self->of_cell(self, member_at(point, i, NULL));
        arithmetic += value / member_count(point);
        geometric *= pow(value, 1.0 / member_count(point));
    }
    return exactly(self->is_ratio ? geometric : arithmetic);
}

static bool is_baseline(const study_point *point, const char *baseline) {
    const study_point *rival = member_at(point, 0, baseline);
    return rival && rival->cell == member_at(point, 0, NULL)->cell;
}

static estimate speedup(const metric *self, const study_point *point, const char *baseline) {
    if (is_baseline(point, baseline))
        return has_times(point) ? exactly(1) : MISSING;
    metric time = {.in_round = seconds, .kind = self->kind};
    g_autoptr(GArray) theirs = round_values(&time, point, baseline);
    g_autoptr(GArray) own = round_values(&time, point, NULL);
    return estimate_ratio((double *)theirs->data, theirs->len, (double *)own->data, own->len,
                          DEFAULT_CONFIDENCE);
}

static double evaluations_to_repay(double debt, double saving) {
    if (isnan(debt) || isnan(saving))
        return NAN;
    return saving <= 0 ? INFINITY : 1 + fmax(debt, 0) / saving;
}

/* The number of evaluations from which on the point has taken less time than the baseline: at
 * least 1, and infinite if its steady state is no faster. */
static estimate break_even(const metric *self G_GNUC_UNUSED, const study_point *point,
                           const char *baseline) {
    if (is_baseline(point, baseline))
        return MISSING;
    metric first_call = {.in_round = seconds, .kind = SAMPLE_FIRST};
    metric evaluation = {.in_round = seconds, .kind = SAMPLE_STEADY};
    estimate first = over_rounds(&first_call, point, NULL);
    estimate steady = over_rounds(&evaluation, point, NULL);
    estimate their_first = over_rounds(&first_call, point, baseline);
    estimate their_steady = over_rounds(&evaluation, point, baseline);
    return (estimate){
        evaluations_to_repay(first.value - their_first.value, their_steady.value - steady.value),
        evaluations_to_repay(first.low - their_first.high, their_steady.high - steady.low),
        evaluations_to_repay(first.high - their_first.low, their_steady.low - steady.high)};
}

estimate predicted_job_time(const study_point *point, double steps) {
    estimate first = point->time[SAMPLE_FIRST];
    estimate rest = scaled(point->time[SAMPLE_STEADY], steps - 1);
    return (estimate){first.value + rest.value, first.low + rest.low, first.high + rest.high};
}

estimate metric_measure(const metric *self, const study_point *point, const char *baseline) {
    if (has_problem(point))
        return MISSING;
    if (self->against)
        return baseline ? self->against(self, point, baseline) : MISSING;
    return self->in_round ? over_rounds(self, point, NULL) : over_members(self, point);
}

estimate measure(const char *name, const study_point *point, const char *baseline) {
    metric found;
    bool known = metric_find(NULL, name, &found, NULL);
    g_assert(known);
    return metric_measure(&found, point, baseline);
}

/* ---- By name -------------------------------------------------------------------------------- */

#define STEADY .kind = SAMPLE_STEADY
#define FIRST .kind = SAMPLE_FIRST

/* clang-format off */
static const metric derived[] = {
    {"steady_seconds", "Time per evaluation", "s", SCALE_SECONDS, .in_round = seconds, STEADY},
    {"first_seconds", "First call", "s", SCALE_SECONDS, .in_round = seconds, FIRST},
    {"job_seconds", "Whole job", "s", SCALE_SECONDS, .in_round = seconds, .kind = SAMPLE_JOB,
     .per_job = true},
    {"gnodes_per_second", "Throughput", "Gnodes/s", SCALE_LOG, .in_round = throughput, STEADY},
    {"fits_per_second", "Fit rate", "fits/s", SCALE_COUNT, .in_round = fit_rate, STEADY},
    {"reached_percent", "Reached", "%", SCALE_LINEAR, 100, .of_cell = percent_reached,
     .quality = "A fit has reached its set's best loss if it ends within 1% of it."},
    {"speedup", "Speed-up", "×", SCALE_RATIO, .against = speedup, STEADY},
    {"first_speedup", "First-call speed-up", "×", SCALE_RATIO, .against = speedup, FIRST},
    {"break_even", "Evaluations to break even", NULL, SCALE_COUNT, .against = break_even,
     .bounds = "The bounds of a break-even point combine the least favourable ends of four "
               "intervals, so they are wider than a confidence interval."},
    {"module_seconds", "Compile and load of one module", "s", SCALE_SECONDS,
     .in_round = module_seconds},
    {"jit_seconds", "JIT wall time per expression", "s", SCALE_SECONDS, .in_round = jit_seconds},
    {"share_of_limit", "Share of the limit", NULL, SCALE_LINEAR, 1, .in_round = share_of_limit,
     STEADY},
    {"bandwidth_share", "Bandwidth", "% of ceiling", SCALE_LINEAR, 100,
     .in_round = bandwidth_share, STEADY},
    {"arithmetic_share", "Estimated arithmetic", "% of ceiling", SCALE_LINEAR, 100,
     .in_round = arithmetic_share, STEADY},
    {"rounds", "Rounds", .of_cell = round_count, .is_count = true},
    {"loads", "Loads timed", .of_cell = load_count, .is_count = true},
};

/* Stored columns that need more than their name and unit. */
static const metric titled[] = {
    {"theoretical_occupancy", "Theoretical occupancy", .is_ceiling = true},
    {"achieved_occupancy", .title = "Achieved occupancy"},
    {"threads_per_instruction", "Threads per instruction", .limit = 32},
    {"branch_uniformity", .title = "Uniform branches"},
    {"fp64_utilisation", .title = "FP64 pipe busy"},
    {"issue_utilisation", .title = "Issue slots busy"},
    {"l1_hit_rate", .title = "L1 hit rate"},
    {"l2_hit_rate", .title = "L2 hit rate"},
    {"loss_ratio", "Final over starting loss", .scale = SCALE_LOG, .is_ratio = true,
     .quality = "Final over starting loss is a geometric mean over the fits; lower is better."},
    {"mean_iterations", .title = "Mean iterations"},
    {"registers", .title = "Registers"},
    {"value", "Computed", .digits = 12},
    {"expected", "Expected", .digits = 12},
};
/* clang-format on */

static void add_phases(GArray *known, sample_kind kind) {
    for (int phase = 0; phase <= WE_PHASE_COUNT; phase++) {
        const char *name = phase < WE_PHASE_COUNT ? phase_names[phase] : "other";
        metric one = {interned("%s_%s", sample_kind_names[kind], name),
                      interned("%s: %s", kind == SAMPLE_FIRST ? "First call" : "Evaluation", name),
                      "s",
                      SCALE_SECONDS,
                      .in_round = seconds,
                      .kind = kind,
                      .time = phase < WE_PHASE_COUNT ? TIME_PHASE + phase : TIME_OTHER};
        g_array_append_val(known, one);
    }
}

static metric column_metric(const char *prefix, const field_info *field) {
    const char *name = interned("%s%s", prefix, field->name);
    metric one = {.name = name, .title = name};
    for (size_t i = 0; i < G_N_ELEMENTS(titled); i++)
        if (g_str_equal(titled[i].name, name))
            one = titled[i];
    one.field = field;
    one.unit = field->unit;
    one.is_count = field->type == FIELD_INTEGER;
    if (g_strcmp0(field->unit, "%") == 0)
        one.limit = 100;
    if (g_strcmp0(field->unit, "s") == 0)
        one.scale = SCALE_SECONDS;
    return one;
}

static void add_columns(GArray *known, table_id table, const char *prefix, metric reading) {
    const table_info *info = table_at(table);
    for (guint i = 0; i < info->fields->len; i++) {
        const field_info *field = TABLE_FIELD(info, i);
        metric one = column_metric(prefix, field);
        one.in_round = reading.in_round;
        one.of_cell = reading.of_cell;
        if (field->type == FIELD_INTEGER || field->type == FIELD_REAL)
            g_array_append_val(known, one);
    }
}

static const GArray *known_metrics(void) {
    static GArray *known;
    if (g_once_init_enter(&known)) {
        GArray *all = g_array_new(FALSE, FALSE, sizeof(metric));
        g_array_append_vals(all, derived, G_N_ELEMENTS(derived));
        add_phases(all, SAMPLE_FIRST);
        add_phases(all, SAMPLE_STEADY);
        add_columns(all, TABLE_CELLS, "", (metric){.of_cell = cell_column});
        add_columns(all, TABLE_ROUNDS, "", (metric){.in_round = round_column});
        add_columns(all, TABLE_MODULES, "modules_", (metric){.in_round = module_column});
        g_once_init_leave(&known, all);
    }
    return known;
}

bool metric_find(const study *from, const char *name, metric *found, GError **error) {
    const GArray *known = known_metrics();
    for (guint i = 0; i < known->len; i++) {
        *found = g_array_index(known, metric, i);
        if (g_ascii_strcasecmp(found->name, name) == 0)
            return true;
    }
    name = g_intern_string(name);
    *found = (metric){.name = name, .title = name, .of_cell = cupti_metric};
    for (guint i = 0; from && i < from->points->len; i++)
        if (!isnan(cupti_metric(found, POINT_AT(from->points, i))))
            return true;
    g_autoptr(GString) choices = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(derived); i++)
        g_string_append_printf(choices, "%s, ", derived[i].name);
    return FAIL(error,
                "unknown metric '%s': choose %sor a phase, counter or other numeric column that "
                "`warpeval export` prints",
                name, choices->str);
}
