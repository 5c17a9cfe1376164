/* The quantities that figures, tables and macros show, each defined here and nowhere else. One
 * that a point lacks is NaN; so is every one of a cell that is wrong, failed or skipped. */
#ifndef REPORT_METRICS_H
#define REPORT_METRICS_H

#include "report/chart.h"
#include "report/study.h"

typedef struct metric metric;

struct metric {
    const char *name;  /* in descriptions and CSV */
    const char *title; /* "Throughput" */
    const char *unit;  /* or NULL */
    chart_scale scale;
    double limit;        /* as in chart_axis */
    const char *bounds;  /* a sentence on its bounds, if they are no confidence interval */
    const char *quality; /* if it says how good a fit is, a sentence on how */
    int digits;          /* without an interval; 0 for the usual number */
    bool is_count;       /* a whole number */
    bool is_ratio;       /* of a cell's own: its mean over sets is geometric */
    bool is_ceiling;     /* it limits another quantity, and is drawn dashed */
    bool per_job;        /* it depends on the number of steps */

    /* It has one of these three. A value in each round gives an interval over rounds. */
    double (*in_round)(const metric *self, const study_point *point, const round_record *round);
    double (*of_cell)(const metric *self, const study_point *point);
    estimate (*against)(const metric *self, const study_point *point, const char *baseline);

    /* What those functions read */
    sample_kind kind;
    time_id time;
    const field_info *field;
};

/* A derived quantity, a phase, a numeric column of `cells`, `rounds` or `modules`, or one of the
 * study's further CUPTI metrics. */
bool metric_find(const study *from, const char *name, metric *found, GError **error);

/* `baseline` is an interned name, which only a metric with `against` uses. */
estimate metric_measure(const metric *self, const study_point *point, const char *baseline);

/* The same for a metric that the program itself names. */
estimate measure(const char *name, const study_point *point, const char *baseline);

estimate scaled(estimate value, double factor);

/* The time from text to the last of `steps` results: the first call and steps - 1 steady ones. */
estimate predicted_job_time(const study_point *point, double steps);

/* Compile and load times of all its modules, in all rounds (doubles). */
GArray *module_times(const study_point *point);

#endif
