#include "base/observer.h"

#include <time.h>

double seconds_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

void notify(const observer *watcher, const we_event *event) {
    if (watcher->callback)
        watcher->callback(event, watcher->context);
}

void report_span(const observer *watcher, we_phase phase, double start, double end) {
    notify(watcher, &(we_event){.kind = WE_EVENT_SPAN, .phase = phase, .start = start, .end = end});
}

double enter_phase(const observer *watcher, we_phase phase) {
    double start = seconds_now();
    notify(watcher, &(we_event){.kind = WE_EVENT_ENTER, .phase = phase});
    return start;
}

void leave_phase(const observer *watcher, we_phase phase, double start) {
    notify(watcher, &(we_event){.kind = WE_EVENT_LEAVE, .phase = phase});
    report_span(watcher, phase, start, seconds_now());
}

void leave_phase_pair(const observer *watcher, we_phase phase, double start, double first,
                      double second) {
    notify(watcher, &(we_event){.kind = WE_EVENT_LEAVE, .phase = phase});
    double end = seconds_now();
    double split = first > 0 ? start + (end - start) * first / (first + second) : start;
    report_span(watcher, phase, start, split);
    report_span(watcher, phase + 1, split, end);
}
