/* The evaluator's observer: it turns events into a sample's phases, the JIT ledger, the list of
 * launches and NVTX ranges. */
#ifndef MEASUREMENT_TIMELINE_H
#define MEASUREMENT_TIMELINE_H

#include "store/results.h"

typedef struct {
    GArray *edges; /* of the spans since timeline_start */
    double start;
    /* Each of these is told of events unless it is NULL. */
    GArray *modules; /* module_record, with `call` */
    int64_t call;
    GArray *launches; /* launch_record */
} event_timeline;

/* On the clock of the engine's events. */
double seconds_now(void);

void timeline_init(event_timeline *timeline);
void timeline_clear(event_timeline *timeline);

/* A we_observer whose context is an event_timeline. */
void timeline_observe(const we_event *event, void *context);

void timeline_start(event_timeline *timeline);

/* Adds the time from timeline_start to `end` to a sample, divided among its phases. */
void timeline_add(event_timeline *timeline, double end, sample_record *sample);

/* NVTX ranges, for ncu and nsys. They cost next to nothing when neither is attached. */
void range_enter(const char *name);
void range_leave(void);

#endif
