/* The headline numbers, for LaTeX. */
#ifndef REPORT_MACROS_H
#define REPORT_MACROS_H

#include "report/study.h"

/* A point of each job that the numbers are of; NULL if the study holds only fits. */
typedef struct {
    const study_point *smallest, *largest;
} headline_jobs;

headline_jobs find_headline_jobs(const study *from);

/* Every macro is always defined; one without a value prints "??". */
char *make_macros(const study *from, const char *prefix);

#endif
