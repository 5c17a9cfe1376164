/* The quantities that figures, tables and macros show, each defined here and nowhere else. One
 * that a point lacks is NaN; so is every one of a cell that is wrong, failed or skipped. */
#ifndef REPORT_METRICS_H
#define REPORT_METRICS_H

#include "report/study.h"

typedef estimate point_metric(const study_point *point);

/* Whether any of the points has the quantity. */
bool has_values(const GPtrArray *points, point_metric *metric);

estimate scaled(estimate value, double factor);

/* In seconds */
point_metric steady_time, first_time;
point_metric module_time;             /* the median module's compile and load */
point_metric jit_time_per_expression; /* wall time of generating, compiling and loading */

/* In Gnodes/s */
point_metric throughput;

/* The CPU's time over the point's own */
point_metric steady_speedup, first_speedup;

/* In percent of the machine's ceilings: of the link or of the memory that the results go to, and
 * of its floating-point rate, by the engine's estimate of the work */
point_metric bandwidth_share, arithmetic_share;

point_metric theoretical_occupancy, achieved_occupancy, threads_per_instruction, fp64_utilisation;
estimate counter_of(const study_point *point, counter_id counter);

/* The time from text to the last of `steps` results: the first call and steps - 1 steady ones. */
estimate predicted_job_time(const study_point *point, double steps);

/* The number of evaluations from which on the point has taken less time than its rival: at least
 * 1, and infinite if its steady state is no faster. */
estimate break_even(const study_point *point, we_evaluator rival);
point_metric break_even_with_interpreter, break_even_with_cpu;

/* Compile and load times of all its modules, in all rounds (doubles). */
GArray *module_times(const study_point *point);

point_test has_times;

/* The last two pass only points that have the fewest steps, too. */
point_test has_fewest_steps, is_on_gpu, is_transpiled;

#endif
