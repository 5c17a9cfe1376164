/* The sides run in the order AB BA AB, so that neither always follows the other. The results are
 * looked at only when the rounds have grown by half, because each look takes a share of the allowed
 * error. After a look, only the undecided cells go on. */
#include "regression/contest.h"

#include <inttypes.h>
#include <stdio.h>

static int64_t next_look(const contest_plan *plan, int64_t rounds) {
    return MIN(MAX(plan->first_look, rounds + (rounds + 1) / 2), plan->max_rounds);
}

static int count_looks(const contest_plan *plan) {
    int looks = 0;
    for (int64_t rounds = 0; rounds < plan->max_rounds; rounds = next_look(plan, rounds))
        looks++;
    return looks;
}

/* Replaces each side's wanted cells with the undecided ones, and returns how many times are. */
static size_t look(const contender sides[SIDES], comparison_rule rule, bool *wanted[SIDES]) {
    g_autoptr(comparison) compared = compare_results(sides[BASE].results, sides[NEW].results, rule);
    for (int side = BASE; side < SIDES; side++) {
        const result_set *results = sides[side].results;
        g_free(wanted[side]);
        wanted[side] = g_new0(bool, results->cells->len);
        for (guint i = 0; i < compared->findings->len; i++)
            if (FINDING_AT(compared, i)->verdict == VERDICT_UNDECIDED)
                wanted[side][FINDING_AT(compared, i)->cell[side] - CELL_AT(results, 0)] = true;
    }
    return compared->counts[VERDICT_UNDECIDED];
}

static bool add_pair(const contender sides[SIDES], int64_t round, bool *const wanted[SIDES],
                     GError **error) {
    for (int turn = 0; turn < SIDES; turn++) {
        int side = (int)((round + turn) % SIDES);
        if (!sides[side].add_round(sides[side].source, wanted[side], error))
            return false;
    }
    return true;
}

bool hold_contest(const contender sides[SIDES], const contest_plan *plan, comparison_rule *rule,
                  GError **error) {
    *rule = (comparison_rule){plan->smallest, count_looks(plan), .paired = true};
    g_autoptr(GTimer) timer = g_timer_new();
    bool *wanted[SIDES] = {NULL, NULL}, fine = true;
    for (int64_t rounds = 0, goal = next_look(plan, 0); rounds < plan->max_rounds;) {
        fine = add_pair(sides, rounds++, wanted, error);
        double seconds = g_timer_elapsed(timer, NULL);
        if (!fine || (rounds >= plan->first_look && seconds >= plan->max_seconds))
            break;
        if (rounds < goal)
            continue;
        size_t undecided = look(sides, *rule, wanted);
        if (!plan->quiet)
            fprintf(stderr, "%" PRId64 " rounds of each build in %.0f s: %zu undecided\n", rounds,
                    seconds, undecided);
        if (undecided == 0)
            break;
        goal = next_look(plan, rounds);
    }
    g_free(wanted[BASE]);
    g_free(wanted[NEW]);
    return fine;
}
