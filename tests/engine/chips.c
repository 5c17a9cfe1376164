/* The harness's counters on every chip that CUPTI knows, through its host API, which needs no card.
 */
#include "measurement/cupti/schedule.h"

#include "suite.h"

#define FURTHER_METRIC "sm__cycles_elapsed.max"

static void schedule_with_a_bad_name(counter_schedule *schedule, const char *chip) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) metrics = g_ptr_array_new();
    g_ptr_array_add(metrics, "no__such_metric.sum");
    g_ptr_array_add(metrics, FURTHER_METRIC);
    if (!cupti_load(&error) || !make_schedule(schedule, chip, NULL, metrics, &error)) {
        fail_msg("%s: %s", chip, error->message);
        abort(); /* for the analyser, which does not know that fail_msg never returns */
    }
}

/* Turing, Ampere, Ada, Hopper and Blackwell; a name that ends in B is a Tegra's. */
static void every_card_has_every_counter(void **state) {
    (void)state;
    CUpti_Profiler_Host_GetSupportedChips_Params known =
        CUPTI_ARGUMENT(CUpti_Profiler_Host_GetSupportedChips_Params, .pPriv = NULL);
    assert_int_equal(cuptiProfilerHostGetSupportedChips(&known), CUPTI_SUCCESS);
    int checked = 0;
    for (size_t i = 0; i < known.numChips; i++) {
        const char *chip = known.ppChipNames[i];
        if (!g_regex_match_simple("^(TU|GA|AD|GH|GB)[0-9]+$", chip, 0, 0))
            continue;
        g_auto(counter_schedule) schedule = {0};
        schedule_with_a_bad_name(&schedule, chip);
        if (schedule.lacking->len != 1)
            fail_msg("%s lacks %s", chip, (char *)schedule.lacking->pdata[0]);
        assert_string_equal(schedule.lacking->pdata[0], "no__such_metric.sum");
        assert_int_equal(schedule.names->len, COUNTER_COUNT + 1);
        assert_string_equal(schedule.names->pdata[COUNTER_COUNT], FURTHER_METRIC);
        checked++;
    }
    assert_true(checked >= (CUDA_VERSION >= 13000 ? 25 : 17));
}

/* Jetson Orin shares the host's memory, and has no counters of its own for it. */
static void a_lacking_counter_loses_only_itself(void **state) {
    (void)state;
    g_auto(counter_schedule) schedule = {0};
    schedule_with_a_bad_name(&schedule, "GA10B");
    assert_int_equal(schedule.lacking->len, 3);
    assert_string_equal(schedule.lacking->pdata[0], "dram__bytes_read.sum");
    assert_int_equal(schedule.names->len, COUNTER_COUNT - 2 + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_card_has_every_counter),
                                       cmocka_unit_test(a_lacking_counter_loses_only_itself)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
