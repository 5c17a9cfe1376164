/* Reports to the caller's observer, if there is one. */
#ifndef BASE_OBSERVER_H
#define BASE_OBSERVER_H

#include "base/interruption.h"

typedef struct {
    we_observer *callback;
    void *context;
    interruption *interrupt; /* the engine's, or NULL */
} observer;

double seconds_now(void);
void notify(const observer *watcher, const we_event *event);
void report_span(const observer *watcher, we_phase phase, double start, double end);

/* enter_phase returns the time. leave_phase reports the span since then as well. */
double enter_phase(const observer *watcher, we_phase phase);
void leave_phase(const observer *watcher, we_phase phase, double start);

/* Leaves a stage whose threads spent `first` seconds in `phase` and `second` in the next one. */
void leave_phase_pair(const observer *watcher, we_phase phase, double start, double first,
                      double second);

#endif
