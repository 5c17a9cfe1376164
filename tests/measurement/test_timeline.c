#include "measurement/timeline.h"
#include "unit.h"

static void span(event_timeline *timeline, we_phase phase, double start, double end) {
    timeline_observe(&(we_event){.kind = WE_EVENT_SPAN, .phase = phase, .start = start, .end = end},
                     timeline);
}

static void overlap_is_shared_and_counted_once(void **state G_GNUC_UNUSED) {
    event_timeline timeline;
    timeline_init(&timeline);
    timeline.start = 10;
    span(&timeline, WE_PHASE_DOWNLOAD, 14, 21); /* the card's clock may run past the host's */
    span(&timeline, WE_PHASE_KERNEL, 12, 15);
    span(&timeline, WE_PHASE_KERNEL, 13, 16);
    span(&timeline, WE_PHASE_UPLOAD, 10, 11);
    sample_record sample = {0};
    timeline_add(&timeline, 20, &sample);
    timeline_clear(&timeline);
    assert_true(sample.wall == 10 && sample.other == 1 && sample.phase[WE_PHASE_UPLOAD] == 1);
    assert_true(sample.phase[WE_PHASE_KERNEL] == 3 && sample.busy[WE_PHASE_KERNEL] == 4);
    assert_true(sample.phase[WE_PHASE_DOWNLOAD] == 5 && sample.busy[WE_PHASE_DOWNLOAD] == 6);
}

static void like_launches_are_summed(void **state G_GNUC_UNUSED) {
    g_autoptr(GArray) launches = g_array_new(false, false, sizeof(launch_record));
    event_timeline timeline = {.launches = launches};
    we_event event = {.kind = WE_EVENT_LAUNCH,
                      .launch = {.kernel = "k", .blocks = 7, .registers = 32, .occupancy = 0.5}};
    timeline_observe(&event, &timeline);
    timeline_observe(&event, &timeline);
    event.launch.registers = 64;
    timeline_observe(&event, &timeline);
    const launch_record *first = &g_array_index(launches, launch_record, 0);
    assert_int_equal(launches->len, 2);
    assert_true(first->count == 2 && first->blocks == 14 && first->occupancy == 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(overlap_is_shared_and_counted_once),
                                       cmocka_unit_test(like_launches_are_summed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
