#include "measurement/summary.h"

#include <math.h>
#include <stdio.h>

void print_plan(const result_set *plan) {
    printf("%10s %10s  %s\n", "host MB", "device MB", "cell");
    for (guint i = 0; i < plan->cells->len; i++) {
        const cell_record *cell = CELL_AT(plan, i);
        printf("%10.1f %10.1f  %s", (double)MAX(cell->host_bytes, 0) / 1e6,
               (double)MAX(cell->device_bytes, 0) / 1e6, axes_key(&cell->axes));
        if (cell->reason)
            printf("  %s: %s", cell_status_names[cell->status], cell->reason);
        putchar('\n');
    }
}

/* What a time must not be read without. */
static void print_caveats(const cell_record *cell, double steady) {
    if (cell_accuracy(cell) > 0)
        printf(" accuracy=%g", cell_accuracy(cell));
    if (cell->axes.output != OUTPUT_FIT)
        return;
    printf("  %.0f fits/s, loss ratio %.3g", cell_fits_per_second(cell, steady), cell->loss_ratio);
    if (!isnan(cell->reached))
        printf(", %.1f%% reached", 100 * cell->reached);
}

void print_times(const result_set *results) {
    printf("%12s %12s %10s  %s\n", "first ms", "steady ms", "Gnodes/s", "cell");
    for (guint i = 0; i < results->cells->len; i++) {
        const cell_record *cell = CELL_AT(results, i);
        if (!cell_has_times(cell))
            continue;
        double steady = cell_time(cell, SAMPLE_STEADY, TIME_WALL).value;
        printf("%12.4f %12.4f %10.2f  %s", 1e3 * cell_time(cell, SAMPLE_FIRST, TIME_WALL).value,
               1e3 * steady, cell_gnodes_per_second(cell, steady), axes_key(&cell->axes));
        print_caveats(cell, steady);
        putchar('\n');
    }
    fflush(stdout);
}

static const char *skip_reason(const cell_record *cell) {
    return cell->status == CELL_SKIPPED ? cell->reason : NULL;
}

static const char *missing_profile(const cell_record *cell) {
    return g_strcmp0(cell->profile, PROFILE_OK) == 0 ? NULL : cell->profile;
}

/* Each distinct reason once, with its cell or with the number and evaluators of its cells. */
static void print_reasons(const result_set *results, const char *what,
                          const char *(*reason_of)(const cell_record *)) {
    g_autoptr(GHashTable) groups =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < results->cells->len; i++) {
        void *reason = (void *)reason_of(CELL_AT(results, i));
        if (reason && !g_hash_table_contains(groups, reason))
            g_hash_table_insert(groups, reason, g_ptr_array_new());
        if (reason)
            g_ptr_array_add(g_hash_table_lookup(groups, reason), &CELL_AT(results, i)->axes);
    }
    for (guint i = 0; i < results->cells->len; i++) {
        const char *reason = reason_of(CELL_AT(results, i));
        const GPtrArray *group = g_hash_table_lookup(groups, reason);
        if (!group || group->pdata[0] != &CELL_AT(results, i)->axes)
            continue;
        g_autoptr(GString) evaluators = g_string_new(NULL);
        bool named[MAX_EVALUATORS] = {false};
        for (guint member = 0; member < group->len; member++) {
            const cell_axes *axes = group->pdata[member];
            if (!named[axes->evaluator])
                g_string_append_printf(evaluators, "%s%s", evaluators->len ? ", " : "",
                                       axis_text(axes, AXIS_EVALUATOR));
            named[axes->evaluator] = true;
        }
        if (group->len == 1)
            fprintf(stderr, "%s %s: %s\n", what, axes_key(group->pdata[0]), reason);
        else
            fprintf(stderr, "%s %u cells (%s): %s\n", what, group->len, evaluators->str, reason);
    }
}

void print_outcome(const result_set *results) {
    print_reasons(results, "skipped", skip_reason);
    print_reasons(results, "no counters for", missing_profile);
    fprintf(stderr, "%u cell%s", results->cells->len, results->cells->len == 1 ? "" : "s");
    const char *separator = ":";
    for (int status = 0; cell_status_names[status]; status++) {
        guint count = 0;
        for (guint i = 0; i < results->cells->len; i++)
            count += CELL_AT(results, i)->status == status;
        if (count > 0) {
            fprintf(stderr, "%s %u %s", separator, count, cell_status_names[status]);
            separator = ",";
        }
    }
    fputc('\n', stderr);
}

int outcome_exit_code(const result_set *results) {
    int code = EXIT_FINE;
    for (guint i = 0; i < results->cells->len; i++) {
        const cell_record *cell = CELL_AT(results, i);
        if (cell->status == CELL_WRONG)
            return EXIT_REGRESSION_OR_WRONG;
        if (cell->status == CELL_FAILED || (cell->status == CELL_COUNTED && missing_profile(cell)))
            code = EXIT_BAD_INPUT;
    }
    return code;
}
