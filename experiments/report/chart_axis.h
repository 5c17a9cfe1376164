/* Choosing an axis's range and tics, and writing them as the variables that the scripts read. */
#ifndef REPORT_CHART_AXIS_H
#define REPORT_CHART_AXIS_H

#include "report/chart.h"

/* Lengths are shares of the axis. */
typedef struct {
    bool tics_at_values; /* if their labels fit */
    double character;    /* along the axis; 0 where labels lie across it */
    double below, above; /* to leave free */
} axis_fit;

/* Writes NAME_label, _log, _min, _max, _guide and the arrays NAME_tic and NAME_tic_label, for an
 * axis that has to hold `values` (doubles; those that it cannot hold are ignored). */
void append_axis(GString *script, char name, const chart_axis *axis, GArray *values, axis_fit fit);

/* The same for an axis with one place for each distinct value, numbered from 1. Leaves `values`
 * sorted and distinct. */
void append_ordinal_axis(GString *script, char name, const chart_axis *axis, GArray *values);

#endif
