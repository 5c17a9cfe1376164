/* The terminal and Markdown get the same table, the gravest verdicts first. */
#include "regression/presentation.h"

#include "regression/evidence.h"
#include "regression/json.h"
#include "regression/quality.h"
#include "regression/wording.h"
#include "report/escape.h"

#include <math.h>
#include <stdio.h>

enum { VERDICT, CELL, TIME, BASE_TIME, NEW_TIME, RATIO, ROUNDS, REMARKS, COLUMNS };

static const char *const headings[COLUMNS] = {"verdict", "cell",  "time",   "base",
                                              "new",     "ratio", "rounds", "remarks"};

static void start_remark(GString *remarks) {
    if (remarks->len)
        g_string_append(remarks, "; ");
}

/* A count that did not change is worth a remark only beside a time that did. */
static void remark_on_evidence(GString *remarks, const finding *found) {
    bool moved = finding_has_moved(found);
    for (int i = 0; i < EVIDENCE_COUNT; i++) {
        double before = cell_evidence(found->cell[BASE], i);
        double after = cell_evidence(found->cell[NEW], i);
        if (isnan(before + after) || (before == after && (!moved || before == 0)))
            continue;
        start_remark(remarks);
        g_string_append_printf(remarks, "%s %.0f", evidence_names[i], before);
        if (before == after)
            g_string_append(remarks, " (unchanged)");
        else
            g_string_append_printf(remarks, " to %.0f", after);
    }
}

static char *word_remarks(const finding *found) {
    GString *remarks = g_string_new(found->looks_slower ? "looks slower"
                                    : found->suspect    ? "may be slower"
                                                        : NULL);
    if (found->reason) {
        start_remark(remarks);
        g_string_append(remarks, found->reason);
    }
    if (found->phase) {
        g_autofree char *before = word_seconds(found->phase_seconds[BASE]);
        g_autofree char *after = word_seconds(found->phase_seconds[NEW]);
        g_string_append_printf(remarks, "%s %s to %s", found->phase, before, after);
    }
    if (found->time && !isnan(found->cell[BASE]->loss_ratio)) {
        g_autofree char *qualities =
            word_qualities(quality_of(found->cell[BASE]), quality_of(found->cell[NEW]));
        start_remark(remarks);
        g_string_append(remarks, qualities);
    }
    if (found->time)
        remark_on_evidence(remarks, found);
    return g_string_free(remarks, FALSE);
}

static void add_row(GPtrArray *table, const cell_namer *namer, const finding *found) {
    char *row[COLUMNS] = {[VERDICT] = g_strdup(verdict_names[found->verdict]),
                          [CELL] = namer_name(namer, &finding_cell(found)->axes),
                          [TIME] = g_strdup(found->time),
                          [REMARKS] = word_remarks(found)};
    if (!isnan(found->ratio.value)) {
        guint before = found->cell[BASE]->rounds->len, after = found->cell[NEW]->rounds->len;
        row[BASE_TIME] = word_seconds(found->seconds[BASE]);
        row[NEW_TIME] = word_seconds(found->seconds[NEW]);
        row[RATIO] = word_ratio(found->ratio);
        row[ROUNDS] = g_strdup_printf("%u+%u", before, after);
    }
    for (int column = 0; column < COLUMNS; column++)
        g_ptr_array_add(table, row[column] ? row[column] : g_strdup(""));
}

/* [rows x COLUMNS] texts, the headings first. Skipped cells are only counted. */
static GPtrArray *tabulate(const comparison *compared) {
    cell_namer namer = {0};
    for (guint i = 0; i < compared->findings->len; i++)
        if (FINDING_AT(compared, i)->verdict != VERDICT_SKIPPED)
            namer_add(&namer, &finding_cell(FINDING_AT(compared, i))->axes);
    GPtrArray *table = g_ptr_array_new_with_free_func(g_free);
    for (int column = 0; column < COLUMNS; column++)
        g_ptr_array_add(table, g_strdup(headings[column]));
    for (verdict outcome = 0; outcome < VERDICT_SKIPPED; outcome++)
        for (guint i = 0; i < compared->findings->len; i++)
            if (FINDING_AT(compared, i)->verdict == outcome)
                add_row(table, &namer, FINDING_AT(compared, i));
    return table;
}

static void print_aligned(const GPtrArray *table) {
    long widths[COLUMNS] = {0};
    for (guint i = 0; i < table->len; i++) {
        g_autofree char *text = escape_plain(table->pdata[i]);
        widths[i % COLUMNS] = MAX(widths[i % COLUMNS], g_utf8_strlen(text, -1));
    }
    for (guint start = 0; start < table->len; start += COLUMNS) {
        g_autoptr(GString) line = g_string_new(NULL);
        for (int column = 0; column < COLUMNS; column++) {
            g_autofree char *text = escape_plain(table->pdata[start + column]);
            g_string_append_printf(line, "%s%*s  ", text,
                                   (int)(widths[column] - g_utf8_strlen(text, -1)), "");
        }
        puts(g_strchomp(line->str));
    }
}

static void print_markdown(const GPtrArray *table) {
    for (guint i = 0; i < table->len; i++) {
        guint column = i % COLUMNS;
        bool from_user = column == CELL || column == REMARKS;
        g_autofree char *text = (from_user ? escape_markdown : escape_plain)(table->pdata[i]);
        printf("| %s %s", text, column == REMARKS ? "|\n" : "");
        if (i == REMARKS)
            puts("| --- | --- | --- | ---: | ---: | --- | ---: | --- |");
    }
}

static char *word_side(const result_set *results, const char *name) {
    const run_record *run = RUN_AT(results, 0);
    return g_strdup_printf("%s (%.*s%s)", name, SHORT_COMMIT,
                           run->commit ? run->commit : "no commit",
                           run->dirty == 1 ? ", with changes" : "");
}

static const char *headline(const comparison *compared) {
    int code = comparison_exit_code(compared);
    if (code == EXIT_REGRESSION_OR_WRONG)
        return "Failed";
    if (compared->look_slower)
        return "Could not decide, and times look slower";
    if (code != EXIT_FINE)
        return "Could not compare the baseline";
    return compared->counts[VERDICT_UNDECIDED] ? "Could not decide" : "No regression found";
}

static char *word_outcome(const comparison *compared) {
    GString *text = g_string_new(headline(compared));
    const char *separator = ":";
    for (int outcome = 0; outcome < VERDICT_COUNT; outcome++)
        if (compared->counts[outcome]) {
            g_string_append_printf(text, "%s %zu %s", separator, compared->counts[outcome],
                                   verdict_names[outcome]);
            separator = ",";
        }
    return g_string_free(text, FALSE);
}

static void print_table(const comparison *compared, const char *const names[SIDES], bool markdown) {
    char *(*escape)(const char *) = markdown ? escape_markdown : escape_plain;
    g_autofree char *base = word_side(compared->results[BASE], names[BASE]);
    g_autofree char *new = word_side(compared->results[NEW], names[NEW]);
    g_autofree char *sides = g_strdup_printf("Base: %s. New: %s.", base, new);
    g_autofree char *title = escape(sides), *outcome = word_outcome(compared);
    if (markdown)
        printf("**%s.**\n\n", outcome);
    thresholds smallest = compared->rule.smallest;
    printf("%s\nRatios are new over base. The smallest effect is %g%%", title,
           100 * smallest.steady);
    if (smallest.first_call != smallest.steady)
        printf(" (first calls: %g%%)", 100 * smallest.first_call);
    printf("; all intervals hold together with %g%% confidence.\n\n", 100 * (1 - FAMILY_ERROR));
    g_autoptr(GPtrArray) table = tabulate(compared);
    (markdown ? print_markdown : print_aligned)(table);
    g_auto(GStrv) notes = comparison_notes(compared);
    for (char **note = notes; *note; note++) {
        g_autofree char *text = escape(*note);
        printf("\n%s\n", text);
    }
    if (!markdown)
        printf("\n%s.\n", outcome);
}

int present_comparison(const comparison *compared, const char *const names[SIDES],
                       comparison_format format) {
    if (format == FORMAT_JSON)
        print_json(compared, names);
    else
        print_table(compared, names, format == FORMAT_MARKDOWN);
    return comparison_exit_code(compared);
}
