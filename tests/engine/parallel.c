/* The parallel loop on its own. */
#include "base/parallel.h"

#include <sched.h>

#include "suite.h"

enum { MOST_ITEMS = 200, MOST_THREADS = 9 };

typedef struct {
    int limit; /* of the thread numbers */
    atomic_int visits[MOST_ITEMS], users[MOST_THREADS];
    atomic_bool clashed;
} tally;

static void visit(void *context, int64_t item, int thread) {
    tally *seen = context;
    seen->visits[item]++;
    if (thread >= seen->limit || seen->users[thread]++ != 0)
        seen->clashed = true;
    if (item % 16 == 0)
        sched_yield();
    seen->users[thread % MOST_THREADS]--;
}

static void *run_many_loops(void *unused) {
    (void)unused;
    bool right = true;
    for (int turn = 0; turn < 400; turn++) {
        int count = turn * 7 % MOST_ITEMS % (turn % 2 ? 5 : MOST_ITEMS);
        int threads = 1 + turn / 3 % MOST_THREADS;
        tally seen = {.limit = MIN(threads, count)};
        run_in_parallel(count, threads, visit, &seen);
        for (int item = 0; item < MOST_ITEMS; item++)
            right &= seen.visits[item] == (item < count) && !seen.clashed;
    }
    return GINT_TO_POINTER(right);
}

static void each_item_runs_once_under_a_number_of_its_own(void **state) {
    (void)state;
    GThread *other = g_thread_new("caller", run_many_loops, NULL);
    bool right = run_many_loops(NULL);
    assert_true(g_thread_join(other) && right);
}

/* The caller stays on item 0 until a helper has taken the other. */
static bool wait_for_helper(void *context, int64_t item, int thread, we_error *error) {
    (void)thread;
    atomic_bool *helped = context;
    if (item > 0)
        *helped = true;
    for (int turn = 0; !*helped && turn < 60000; turn++)
        g_usleep(1000);
    return FAIL(error, WE_ERROR_LIMIT, "item %d", (int)item);
}

static void helpers_wake_and_the_first_failure_counts(void **state) {
    (void)state;
    for (int turn = 0; turn < 3; turn++) {
        we_error error;
        atomic_bool helped = false;
        assert_false(
            try_in_parallel((parallel_loop){2, 3, NULL}, wait_for_helper, &helped, &error));
        assert_true(helped);
        assert_string_equal(error.message, "item 0");
        g_usleep(30000); /* the helpers fall asleep */
    }
}

static bool on_second_poll(void *context) {
    return ++*(int *)context > 1;
}

/* The caller's own item ends at once, so it has to poll while it waits. */
static bool run_until_interrupted(void *context, int64_t item, int thread, we_error *error) {
    (void)error;
    static atomic_bool started;
    started = started || item > 0;
    while (item == 0 ? !started : !is_interrupted(context, thread))
        g_usleep(1000);
    return true;
}

static void a_waiting_caller_passes_on_an_interruption(void **state) {
    (void)state;
    we_error error;
    int polls = 0;
    interruption interrupt = {.callback = on_second_poll, .context = &polls};
    assert_false(try_in_parallel((parallel_loop){2, 2, &interrupt}, run_until_interrupted,
                                 &interrupt, &error));
    assert_int_equal(error.status, WE_ERROR_INTERRUPTED);
}

static void the_default_follows_the_environment_and_the_affinity_mask(void **state) {
    (void)state;
    cpu_set_t all, one;
    assert_int_equal(sched_getaffinity(0, sizeof all, &all), 0);
    g_setenv("OMP_NUM_THREADS", "7,2", true);
    assert_int_equal(default_threads(), 7);
    g_setenv("OMP_NUM_THREADS", "many", true);
    assert_int_equal(default_threads(), CPU_COUNT(&all));
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    assert_int_equal(default_threads(), 1);
    assert_int_equal(sched_setaffinity(0, sizeof all, &all), 0);
}

int main(void) {
    g_unsetenv("OMP_PROC_BIND");
    g_unsetenv("OMP_PLACES");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_item_runs_once_under_a_number_of_its_own),
        cmocka_unit_test(helpers_wake_and_the_first_failure_counts),
        cmocka_unit_test(a_waiting_caller_passes_on_an_interruption),
        cmocka_unit_test(the_default_follows_the_environment_and_the_affinity_mask)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
