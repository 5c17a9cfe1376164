/* All that the harness asks of CUPTI. Its state belongs to the process, as CUPTI's own does. */
#ifndef MEASUREMENT_CUPTI_CUPTI_PASS_H
#define MEASUREMENT_CUPTI_CUPTI_PASS_H

#include "measurement/timeline.h"

/* A prepared cell. */
typedef struct {
    we_engine *engine;
    event_timeline *timeline;
    bool (*evaluate)(void *context); /* the same work at every call */
    void *context;
} cupti_subject;

/* Loads CUPTI. The first call must come before CUDA starts, or kernels have no queued times. */
bool activity_start(GError **error);

/* Between these two calls, the driver's compiles are matched with the modules that it loads. */
void activity_watch_compiles(void);
void activity_take_compiles(GArray *modules);

/* Appends a kernel_record for each kernel of one evaluation. */
void activity_trace_kernels(const cupti_subject *subject, GArray *kernels, GError **error);

/* Fills the cell's counters and its further `metrics`, evaluating as often as that takes. */
void count_evaluation(const cupti_subject *subject, const GPtrArray *metrics, cell_record *cell,
                      GError **error);

/* The first of these metrics that the card lacks; NULL if there is none, or CUPTI cannot tell. */
const char *find_unknown_metric(const GPtrArray *metrics);

#endif
