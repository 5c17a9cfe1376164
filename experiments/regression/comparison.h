/* Two sets of results, judged cell by cell. */
#ifndef REGRESSION_COMPARISON_H
#define REGRESSION_COMPARISON_H

#include "regression/drift.h"

/* What is divided among the intervals of a comparison, at all looks. */
#define NOMINAL_ERROR 0.01

/* The chance that any of them misses its true ratio. Student's distribution only approximates a
 * trimmed mean's, and this far out in the tails it gives about half the true chance. */
#define FAMILY_ERROR (2 * NOMINAL_ERROR)

enum { BASE, NEW, SIDES };

/* The gravest first. */
typedef enum {
    VERDICT_WRONG,
    VERDICT_WORSE, /* its fits are, however long they took */
    VERDICT_SLOWER,
    VERDICT_MISSING, /* timed in the baseline; absent, skipped or failed since */
    VERDICT_NOT_COMPARABLE,
    VERDICT_FASTER,
    VERDICT_UNDECIDED,
    VERDICT_SAME,
    VERDICT_NEW,
    VERDICT_SKIPPED, /* in the baseline, and not timed since */
    VERDICT_COUNT
} verdict;

extern const char *const verdict_names[VERDICT_COUNT];

/* The smallest effects that count: 0.05 is 5%. First calls run mostly on the host, and vary far
 * more than a kernel does. */
typedef struct {
    double steady, first_call;
} thresholds;

double threshold_for(thresholds smallest, sample_kind kind);

typedef struct {
    thresholds smallest;
    int looks;   /* how often the growing results may be judged */
    bool paired; /* each round of one side was measured right beside that of the other */
} comparison_rule;

/* One time of one cell or, for a cell that has no ratio, the cell as a whole. */
typedef struct {
    const cell_record *cell[SIDES]; /* one may be NULL */
    verdict verdict;
    const char *reason; /* why there is no ratio or no decision, or NULL; interned */
    const char *time;   /* which was judged, or NULL if there is no ratio */
    sample_kind kind;
    double seconds[SIDES];
    estimate ratio;    /* new over base */
    drift_range drift; /* 1 to 1 for paired rounds, in which drift cancels */
    /* Undecided, but above the threshold, and above 1 by the evidence of this time alone. */
    bool suspect;
    bool looks_slower; /* undecided, but so much slower that the check must not pass */
    const char *phase; /* that moved most in the direction of the verdict, or NULL */
    double phase_seconds[SIDES];
} finding;

/* It points into the results, and lasts until they change. */
typedef struct {
    const result_set *results[SIDES];
    comparison_rule rule;
    double confidence; /* of each interval alone */
    GArray *findings;  /* in the baseline's order, then the new cells */
    size_t counts[VERDICT_COUNT];
    size_t look_slower; /* of the undecided */
} comparison;

#define FINDING_AT(compared, index) (&g_array_index((compared)->findings, finding, index))

comparison *compare_results(const result_set *base, const result_set *new, comparison_rule rule);
void comparison_free(comparison *compared);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(comparison, comparison_free)

int comparison_exit_code(const comparison *compared);

/* The cell of either side, for its axes. */
const cell_record *finding_cell(const finding *found);

/* Whether it is slower or faster. */
bool finding_has_moved(const finding *found);

/* The times that a cell is judged on: those that its config spends a budget on. Returns how many.
 */
int judged_kinds(const cell_record *cell, sample_kind kinds[static 2]);

/* "steady", "first call" or "job". */
const char *time_name(sample_kind kind);

/* All of the machine that the cell's time depends on, in words; interned. */
const char *cell_hardware(const result_set *results, const cell_record *cell);

#endif
