/* A line on standard error: redrawn on a terminal, and else printed every few seconds. */
#ifndef MEASUREMENT_PROGRESS_H
#define MEASUREMENT_PROGRESS_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t done, total; /* nothing is shown while `total` is 0 */
    const char *unit;    /* what is counted; progress_start makes it "measurements" */
    double started, shown;
    bool drawn;
} progress_line;

void progress_start(progress_line *progress, int64_t total);

/* Counts one more piece of work. Cells come in shuffled order, so those done are a fair sample of
 * those to come. */
void progress_advance(progress_line *progress, const char *stage);

/* The same for several pieces at once. */
void progress_add(progress_line *progress, int64_t count, const char *stage);

/* Call before printing anything else. */
void progress_erase(progress_line *progress);

#endif
