/* Points in the reader's words. Every text returned is interned, so nobody frees it. */
#ifndef REPORT_WORDING_H
#define REPORT_WORDING_H

#include "report/study.h"

const char *evaluator_title(int64_t evaluator);
const char *route_title(int64_t jit);

/* "gp, 1,024 expressions, Float64". Options at their default are passed over. */
const char *describe(const study_point *point, key_set keys);

/* The same, but an option at its default is named too, by the value in force. */
const char *describe_in_force(const study_point *point, key_set keys);

/* A sentence with what all the points share, and the hardware if they share that. Points that
 * vary on `varying` alone are fully described by it and by those keys. */
const char *describe_conditions(const study_point *point, key_set varying);

/* A sentence on how the points' rivals are tuned, with a space before it; empty if by default.
 * Only the first so many `evaluators` count: 1 is the CPU alone. */
const char *describe_rivals(const GPtrArray *points, int evaluators);

/* Why the point has no result: "wrong", "failed", "skipped" or "no data". */
const char *reason_for_no_result(const study_point *point);

#endif
