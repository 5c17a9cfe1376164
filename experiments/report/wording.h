/* Points in the reader's words. Every text returned is interned, so nobody frees it. */
#ifndef REPORT_WORDING_H
#define REPORT_WORDING_H

#include "report/points.h"

/* "CPU" for the name `cpu`; any other name stays as it is. */
const char *evaluator_title(const char *name);
const char *route_title(int64_t jit);

/* For an axis of a figure, or a column of a table: "Rows N". */
const char *key_title(int key);

/* "gp, 1,024 expressions, Float64". Options at their default are passed over. An evaluator
 * whose check was loosened is always named with its accuracy. */
const char *describe(const study_point *point, key_set keys);

/* The same, but an option at its default is named too, by the value in force. */
const char *describe_in_force(const study_point *point, key_set keys);

/* A sentence with what all the points share, and the hardware if they share that. Points that
 * vary on `varying` alone are fully described by it and by those keys. */
const char *describe_conditions(const study_point *point, key_set varying);

/* A sentence on how the points' rivals of that name, or with NULL their baselines, are tuned and
 * checked, with a space before it. It is empty if their names say all. */
const char *describe_rivals(const GPtrArray *points, const char *evaluator);

/* Why the point has no result: "wrong", "failed", "skipped", "incomplete" or "no data". */
const char *reason_for_no_result(const study_point *point);

const char *interned(const char *format, ...) G_GNUC_PRINTF(1, 2);

#endif
