/* Cells are matched by their labels. The allowed error is divided evenly among all times and looks
 * (Bonferroni), which holds however the cells' noise is related. A verdict needs the whole interval
 * on one side of the threshold, so a small bias between two builds raises no alarm either. Between
 * separate files, the interval must also lie beyond what the machine's drift could explain. */
#include "regression/comparison.h"

#include "regression/quality.h"
#include "statistics/median.h"
#include "support/names.h"

#include <inttypes.h>
#include <math.h>

/* Ratios that are plain to see, however few and noisy the rounds. */
#define PLAIN_LOW 1.05  /* of its own interval, however small the threshold */
#define PLAIN_GAP 1.25  /* the new side's fastest round over the base's slowest */
#define PLAIN_RATIO 2.0 /* of the estimates */
#define PLAIN_FASTEST                                                                              \
    2.5 /* of the fastest samples; losing half of the processors stays below it                    \
         */

const char *const verdict_names[VERDICT_COUNT] = {
    "wrong",  "worse",     "slower", "missing", "not comparable",
    "faster", "undecided", "same",   "new",     "skipped"};

static const char *intern(char *owned) {
    g_autofree char *text = owned;
    return g_intern_string(text);
}

const char *cell_hardware(const result_set *results, const cell_record *cell) {
    const run_record *run = RUN_AT(results, cell->run);
    /* A GPU cell parses, compiles and copies on the host. */
    g_autofree char *host =
        g_strdup_printf("%s, %" PRId64 " threads", run->cpu_name, run->cpu_threads);
    if (!cell_on_gpu(cell))
        return g_intern_string(host);
    return intern(g_strdup_printf("%s, %" PRId64 " multiprocessors, with %s", run->gpu_name,
                                  run->gpu_multiprocessors, host));
}

int judged_kinds(const cell_record *cell, sample_kind kinds[static 2]) {
    bool first = cell->sampling.first_seconds > 0;
    int count = 0;
    if (cell->sampling.seconds > 0 || !first)
        kinds[count++] = SAMPLE_STEADY;
    if (first)
        kinds[count++] = cell->axes.steps > 1 ? SAMPLE_JOB : SAMPLE_FIRST;
    return count;
}

double threshold_for(thresholds smallest, sample_kind kind) {
    return kind == SAMPLE_STEADY ? smallest.steady : smallest.first_call;
}

const char *time_name(sample_kind kind) {
    return kind == SAMPLE_FIRST ? "first call" : sample_kind_names[kind];
}

const cell_record *finding_cell(const finding *found) {
    return found->cell[found->cell[BASE] ? BASE : NEW];
}

bool finding_has_moved(const finding *found) {
    return found->verdict == VERDICT_SLOWER || found->verdict == VERDICT_FASTER;
}

/* ---- Which cells can be compared ------------------------------------------------------------ */

static const char *explain_status(const cell_record *cell, const char *side) {
    if (!cell)
        return intern(g_strdup_printf("not in the %s", side));
    return intern(g_strdup_printf("%s in the %s%s%s", cell_status_names[cell->status], side,
                                  cell->reason ? ": " : "", cell->reason ? cell->reason : ""));
}

static bool rule_out(finding *found, verdict outcome, const char *reason) {
    found->verdict = outcome;
    found->reason = reason;
    return false;
}

static bool is_comparable(const comparison *compared, finding *found) {
    const cell_record *base = found->cell[BASE], *new = found->cell[NEW];
    bool timed = new &&cell_has_times(new);
    if (new &&new->status == CELL_WRONG)
        return rule_out(found, VERDICT_WRONG, new->reason);
    if (!base || base->status == CELL_SKIPPED) {
        if (new &&new->status == CELL_FAILED)
            return rule_out(found, VERDICT_MISSING, explain_status(new, "new results"));
        if (timed)
            return rule_out(found, VERDICT_NEW, explain_status(base, "baseline"));
        return rule_out(found, VERDICT_SKIPPED, finding_cell(found)->reason);
    }
    if (!cell_has_times(base))
        return rule_out(found, VERDICT_NOT_COMPARABLE, explain_status(base, "baseline"));
    if (!timed)
        return rule_out(found, VERDICT_MISSING, explain_status(new, "new results"));
    if (base->workload.hash != new->workload.hash)
        return rule_out(found, VERDICT_NOT_COMPARABLE,
                        "another workload: the expressions, parameters or data differ");
    if (!isnan(base->loss_ratio) != !isnan(new->loss_ratio))
        return rule_out(found, VERDICT_NOT_COMPARABLE, "one side lacks the quality of its fits");
    const char *before = cell_hardware(compared->results[BASE], base);
    const char *after = cell_hardware(compared->results[NEW], new);
    if (before != after)
        return rule_out(found, VERDICT_NOT_COMPARABLE,
                        intern(g_strdup_printf("other hardware: %s, then %s", before, after)));
    return true;
}

static void add_findings(comparison *compared, const cell_record *base, const cell_record *new) {
    finding found = {
        .cell = {base, new}, .seconds = {NAN, NAN}, .ratio = {NAN, NAN, NAN}, .drift = {NAN, NAN}};
    if (!is_comparable(compared, &found)) {
        g_array_append_val(compared->findings, found);
        return;
    }
    sample_kind kinds[2];
    for (int i = 0, count = judged_kinds(finding_cell(&found), kinds); i < count; i++) {
        found.kind = kinds[i];
        found.time = time_name(kinds[i]);
        g_array_append_val(compared->findings, found);
    }
}

static void match_cells(comparison *compared) {
    const result_set *base = compared->results[BASE], *new = compared->results[NEW];
    g_autoptr(GHashTable) unmatched = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < new->cells->len; i++)
        g_hash_table_insert(unmatched, (char *)axes_key(&CELL_AT(new, i)->axes), CELL_AT(new, i));
    for (guint i = 0; i < base->cells->len; i++) {
        const char *key = axes_key(&CELL_AT(base, i)->axes);
        add_findings(compared, CELL_AT(base, i), g_hash_table_lookup(unmatched, key));
        g_hash_table_remove(unmatched, key);
    }
    for (guint i = 0; i < new->cells->len; i++)
        if (g_hash_table_contains(unmatched, axes_key(&CELL_AT(new, i)->axes)))
            add_findings(compared, NULL, CELL_AT(new, i));
}

/* ---- Judging a time ------------------------------------------------------------------------- */

static estimate ratio_of(const finding *found, bool paired, double confidence) {
    g_autofree double *base = cell_round_medians(found->cell[BASE], found->kind, TIME_WALL);
    g_autofree double *new = cell_round_medians(found->cell[NEW], found->kind, TIME_WALL);
    size_t base_count = found->cell[BASE]->rounds->len, new_count = found->cell[NEW]->rounds->len;
    if (!paired)
        return estimate_ratio(new, new_count, base, base_count, confidence);
    /* What slows the machine for longer than a pair of rounds cancels in their ratio. */
    size_t pairs = MIN(base_count, new_count);
    for (size_t i = 0; i < pairs; i++)
        new[i] /= base[i];
    return estimate_over_rounds(new, pairs, confidence);
}

static verdict verdict_of(estimate ratio, double threshold) {
    double upper = 1 + threshold, lower = 1 / upper;
    if (ratio.low > upper)
        return VERDICT_SLOWER;
    if (ratio.high < lower)
        return VERDICT_FASTER;
    return ratio.low >= lower && ratio.high <= upper ? VERDICT_SAME : VERDICT_UNDECIDED;
}

static double fastest_sample(const cell_record *cell, sample_kind kind) {
    double fastest = INFINITY;
    for (guint round = 0; round < cell->rounds->len; round++) {
        const GArray *samples = ROUND_AT(cell, round)->samples;
        for (guint i = 0; i < samples->len; i++)
            if (g_array_index(samples, sample_record, i).kind == kind)
                fastest = fmin(fastest, g_array_index(samples, sample_record, i).wall);
    }
    return fastest;
}

static double ratio_of_fastest(const finding *found) {
    return fastest_sample(found->cell[NEW], found->kind) /
           fastest_sample(found->cell[BASE], found->kind);
}

/* Load that lasts for a whole file slows every round, so no interval over rounds shows it. Returns
 * why the verdict may be the machine's doing, or NULL. */
static const char *find_doubt(const finding *found, double threshold) {
    bool slower = found->verdict == VERDICT_SLOWER, faster = found->verdict == VERDICT_FASTER;
    if (slower && found->ratio.low <= found->drift.high)
        return "the new side's machine was slower or busy, which could explain it";
    if (faster && found->ratio.high >= found->drift.low)
        return "the base's machine was slower or busy, which could explain it";
    if (found->verdict == VERDICT_SAME && found->ratio.value / found->drift.low > 1 + threshold)
        return "the base's machine was slower or busy, which could hide a slowdown";
    /* Load spares the odd sample, which slower code does not. */
    if ((slower || faster) && log(ratio_of_fastest(found)) / log(found->ratio.value) < 0.5)
        return "the fastest samples hardly moved: the load may differ";
    return NULL;
}

static double round_quantile(const finding *found, int side, double fraction) {
    g_autofree double *medians = cell_round_medians(found->cell[side], found->kind, TIME_WALL);
    return quantile(medians, found->cell[side]->rounds->len, fraction);
}

static void weigh_undecided(finding *found, bool paired, double threshold) {
    if (!(found->ratio.value > 1 + threshold))
        return;
    double own_low = ratio_of(found, paired, DEFAULT_CONFIDENCE).low;
    double limit = fmax(fmax(1 + threshold, PLAIN_LOW), found->drift.high);
    double gap = round_quantile(found, NEW, 0) / round_quantile(found, BASE, 1);
    /* The last holds whatever the yardstick says: a machine that slowed even the fastest sample so
     * much cannot vouch for the code. */
    found->looks_slower = own_low > limit || gap > PLAIN_GAP * found->drift.high ||
                          found->ratio.value > PLAIN_RATIO * found->drift.high ||
                          fmin(found->ratio.value, ratio_of_fastest(found)) > PLAIN_FASTEST;
    found->suspect = found->looks_slower || own_low > found->drift.high;
}

static void find_moved_phase(finding *found) {
    double direction = found->verdict == VERDICT_SLOWER ? 1 : -1, largest = 0;
    for (int time = TIME_OTHER; time < TIME_BUSY; time++) {
        double before = cell_time(found->cell[BASE], found->kind, time).value;
        double after = cell_time(found->cell[NEW], found->kind, time).value;
        if (direction * (after - before) > largest) {
            largest = direction * (after - before);
            found->phase = time == TIME_OTHER ? "other" : phase_names[time - TIME_PHASE];
            found->phase_seconds[BASE] = before;
            found->phase_seconds[NEW] = after;
        }
    }
}

static void judge(const comparison *compared, finding *found) {
    const cell_record *base = found->cell[BASE], *new = found->cell[NEW];
    bool paired = compared->rule.paired;
    for (int side = BASE; side < SIDES; side++)
        found->seconds[side] = cell_time(found->cell[side], found->kind, TIME_WALL).value;
    double threshold = threshold_for(compared->rule.smallest, found->kind);
    found->ratio = ratio_of(found, paired, compared->confidence);
    found->verdict = verdict_of(found->ratio, threshold);
    found->drift = paired ? (drift_range){1, 1} : machine_drift(base, new, found->kind);
    const char *doubt = paired ? NULL : find_doubt(found, threshold);
    if (quality_fell(quality_of(base), quality_of(new), compared->rule.smallest.steady))
        found->verdict = VERDICT_WORSE;
    else if (isnan(found->ratio.value))
        rule_out(found, VERDICT_NOT_COMPARABLE, "one side has no samples of this time");
    else if (isnan(found->ratio.low))
        found->reason = "an interval needs at least two rounds on each side";
    else if (doubt)
        rule_out(found, VERDICT_UNDECIDED, doubt);
    else if (finding_has_moved(found))
        find_moved_phase(found);
    if (found->verdict == VERDICT_UNDECIDED)
        weigh_undecided(found, paired, threshold);
}

comparison *compare_results(const result_set *base, const result_set *new, comparison_rule rule) {
    comparison *compared = g_new(comparison, 1);
    *compared = (comparison){.results = {base, new},
                             .rule = rule,
                             .findings = g_array_new(FALSE, FALSE, sizeof(finding))};
    match_cells(compared);
    size_t times = 0;
    for (guint i = 0; i < compared->findings->len; i++)
        times += FINDING_AT(compared, i)->time != NULL;
    compared->confidence = 1 - NOMINAL_ERROR / (double)MAX(times, 1) / rule.looks;
    for (guint i = 0; i < compared->findings->len; i++) {
        finding *found = FINDING_AT(compared, i);
        if (found->time)
            judge(compared, found);
        compared->counts[found->verdict]++;
        compared->look_slower += found->looks_slower;
    }
    return compared;
}

void comparison_free(comparison *compared) {
    if (compared)
        g_array_unref(compared->findings);
    g_free(compared);
}

int comparison_exit_code(const comparison *compared) {
    const size_t *counts = compared->counts;
    if (counts[VERDICT_WRONG] || counts[VERDICT_WORSE] || counts[VERDICT_SLOWER])
        return EXIT_REGRESSION_OR_WRONG;
    bool any = counts[VERDICT_FASTER] || counts[VERDICT_UNDECIDED] || counts[VERDICT_SAME];
    bool lacking = counts[VERDICT_MISSING] || counts[VERDICT_NOT_COMPARABLE];
    return any && !lacking && !compared->look_slower ? EXIT_FINE : EXIT_BAD_INPUT;
}
