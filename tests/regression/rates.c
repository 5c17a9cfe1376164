/* Estimates how often `regress` raises an alarm, by replaying recorded rounds through its own
 * procedure, in 1,000 random splits.
 *
 *     regression_rates THRESHOLD FIRST_CALL_THRESHOLD FIRST_LOOK MAX_ROUNDS POOL.h5 [CHANGED.h5]
 *
 * The pools come from `warpeval regress --save`. Rounds are drawn in pairs that were measured side
 * by side, without replacement. With one pool, a pair is two neighbouring rounds, and a coin gives
 * each its side. */
#include "regression/contest.h"
#include "support/numbers.h"

#include <math.h>
#include <stdio.h>

enum { SPLITS = 1000 };

typedef struct {
    const result_set *pool;
    result_set results; /* borrows all from the pool but its lists of cells and rounds */
    guint *order;       /* of the pool's rounds */
    guint used;
} replay;

static void replay_open(replay *side, const result_set *pool, guint pairs) {
    *side = (replay){.pool = pool, .results = *pool, .order = g_new(guint, pairs)};
    side->results.cells = g_array_copy(pool->cells);
    for (guint i = 0; i < pool->cells->len; i++)
        CELL_AT(&side->results, i)->rounds = g_array_new(FALSE, FALSE, sizeof(round_record));
}

static void replay_rewind(replay *side) {
    side->used = 0;
    for (guint i = 0; i < side->results.cells->len; i++)
        g_array_set_size(CELL_AT(&side->results, i)->rounds, 0);
}

static void replay_close(replay *side) {
    for (guint i = 0; i < side->results.cells->len; i++)
        g_array_unref(CELL_AT(&side->results, i)->rounds);
    g_array_unref(side->results.cells);
    g_free(side->order);
}

static bool replay_round(void *source, const bool *wanted, G_GNUC_UNUSED GError **error) {
    replay *side = source;
    guint round = side->order[side->used++];
    for (guint i = 0; i < side->pool->cells->len; i++)
        if (cell_has_times(CELL_AT(side->pool, i)) && (!wanted || wanted[i]))
            g_array_append_vals(CELL_AT(&side->results, i)->rounds,
                                ROUND_AT(CELL_AT(side->pool, i), round), 1);
    return true;
}

/* The rounds that every timed cell has. */
static guint pool_size(const result_set *pool) {
    guint rounds = G_MAXUINT;
    for (guint i = 0; i < pool->cells->len; i++)
        if (cell_has_times(CELL_AT(pool, i)))
            rounds = MIN(rounds, CELL_AT(pool, i)->rounds->len);
    return rounds == G_MAXUINT ? 0 : rounds;
}

static void draw_split(replay sides[SIDES], guint pairs, GRand *random) {
    bool one_pool = sides[BASE].pool == sides[NEW].pool;
    for (guint pair = 0; pair < pairs; pair++) {
        guint place = g_rand_int_range(random, 0, (int)pair + 1), coin = g_rand_boolean(random);
        for (guint side = BASE; side < SIDES; side++) {
            if (place < pair)
                sides[side].order[pair] = sides[side].order[place];
            sides[side].order[place] = one_pool ? 2 * pair + (side ^ coin) : pair;
        }
    }
    replay_rewind(&sides[BASE]);
    replay_rewind(&sides[NEW]);
}

static void print_counts(const comparison *last, int (*counts)[VERDICT_COUNT]) {
    puts("slower faster   same undecided");
    for (guint i = 0; i < last->findings->len; i++) {
        const finding *found = FINDING_AT(last, i);
        g_autofree char *label = axes_label(&finding_cell(found)->axes);
        if (found->time)
            printf("%6d %6d %6d %9d  %s, %s\n", counts[i][VERDICT_SLOWER],
                   counts[i][VERDICT_FASTER], counts[i][VERDICT_SAME], counts[i][VERDICT_UNDECIDED],
                   label, found->time);
    }
}

static void run_splits(replay sides[SIDES], guint pairs, const contest_plan *plan) {
    const contender contenders[SIDES] = {{&sides[BASE].results, replay_round, &sides[BASE]},
                                         {&sides[NEW].results, replay_round, &sides[NEW]}};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(comparison) compared = NULL;
    size_t most_findings = 2 * (sides[BASE].pool->cells->len + sides[NEW].pool->cells->len);
    int(*counts)[VERDICT_COUNT] = g_malloc0_n(most_findings, sizeof *counts);
    int failures = 0, changes = 0;
    double rounds = 0;
    for (int split = 0; split < SPLITS; split++) {
        draw_split(sides, pairs, random);
        comparison_rule rule;
        hold_contest(contenders, plan, &rule, NULL);
        comparison_free(compared);
        compared = compare_results(&sides[BASE].results, &sides[NEW].results, rule);
        for (guint i = 0; i < compared->findings->len; i++)
            counts[i][FINDING_AT(compared, i)->verdict]++;
        failures += comparison_exit_code(compared) != EXIT_FINE;
        changes += compared->counts[VERDICT_SLOWER] || compared->counts[VERDICT_FASTER];
        rounds += sides[BASE].used;
    }
    printf("%d splits of %u pairs: %d fail, %d find any change; %.1f rounds a side on average\n",
           SPLITS, pairs, failures, changes, rounds / SPLITS);
    print_counts(compared, counts);
    g_free(counts);
}

int main(int argc, char **argv) {
    contest_plan plan = {.max_seconds = INFINITY, .quiet = true};
    double steady = 0, first_call = 0;
    if (argc < 6 || argc > 7 || !parse_double(argv[1], &steady) ||
        !parse_double(argv[2], &first_call) || !parse_count(argv[3], &plan.first_look) ||
        !parse_count(argv[4], &plan.max_rounds)) {
        fputs("usage: regression_rates THRESHOLD FIRST_CALL_THRESHOLD FIRST_LOOK MAX_ROUNDS "
              "POOL.h5 [CHANGED.h5]\n",
              stderr);
        return EXIT_BAD_INPUT;
    }
    plan.smallest = (thresholds){steady / 100, first_call / 100};
    g_autoptr(GError) error = NULL;
    g_autoptr(result_set) pool = results_read(argv[5], &error);
    g_autoptr(result_set) changed = pool && argc == 7 ? results_read(argv[6], &error) : NULL;
    if (!pool || error)
        return report_failure(error);
    guint pairs = changed ? MIN(pool_size(pool), pool_size(changed)) : pool_size(pool) / 2;
    if (pairs < plan.max_rounds) {
        set_failure(&error, "the pool has only %u pairs of rounds", pairs);
        return report_failure(error);
    }
    replay sides[SIDES];
    replay_open(&sides[BASE], pool, pairs);
    replay_open(&sides[NEW], changed ? changed : pool, pairs);
    run_splits(sides, pairs, &plan);
    replay_close(&sides[BASE]);
    replay_close(&sides[NEW]);
    return EXIT_FINE;
}
