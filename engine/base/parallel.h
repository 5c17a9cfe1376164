/* The engine's one parallel loop. Items are handed out in order, to whichever thread is free.
 *
 * A body's `thread` is below both `threads` and `count`, and no two threads share one, so it can
 * index scratch memory. The calling thread is number 0. If the system refuses threads, fewer do the
 * work. Any thread may start a loop, and so may the child of a fork. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include "base/interruption.h"
#include "base/processors.h"

typedef void loop_body(void *context, int64_t item, int thread);

void run_in_parallel(int64_t count, int threads, loop_body *body, void *context);

typedef struct {
    int64_t count;
    int threads;
    interruption *interrupt; /* or NULL; looked at between items */
} parallel_loop;

typedef bool fallible_body(void *context, int64_t item, int thread, we_error *error);

/* Starts no more items after a failure, and gives the error of the first item that failed. A body
 * that sees an interruption may just return true: the loop then fails with WE_ERROR_INTERRUPTED. */
bool try_in_parallel(parallel_loop loop, fallible_body *body, void *context, we_error *error);

#endif
