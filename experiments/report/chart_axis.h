/* Choosing an axis's range and tics, and writing them as the variables that the scripts read. */
#ifndef REPORT_CHART_AXIS_H
#define REPORT_CHART_AXIS_H

#include "report/chart.h"

/* Lengths are shares of the axis. */
typedef struct {
    bool tics_at_values; /* if their labels fit */
    double character;    /* the width of one, where labels lie along the axis */
    double line;         /* the height of one, where they lie across it */
    double below, above; /* to leave free */
} axis_fit;

typedef struct {
    double min, max;
    bool cuts; /* some interval goes on beyond it */
} axis_range;

/* Writes NAME_label, _log, _ratio, _band, _min, _max and the arrays NAME_tic and NAME_tic_label,
 * for an axis that holds `values` (estimates; those that it cannot hold are ignored) and as much of
 * their intervals as costs little room. */
axis_range append_axis(GString *script, char name, const chart_axis *axis, const GArray *values,
                       axis_fit fit);

/* The same for an axis with one place for each distinct value, numbered from 1. Returns those
 * values (doubles), in order. */
GArray *append_ordinal_axis(GString *script, char name, const chart_axis *axis,
                            const GArray *values);

#endif
