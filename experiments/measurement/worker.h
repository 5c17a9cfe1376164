/* The two ends of a worker process. They trade messages (store/message.h) over the worker's
 * standard input, one request and one reply at a time:
 *
 *   verb      text               results                 reply
 *   plan      "ceilings" or ""   plan_request's run      the plan
 *   open                         the plan's run
 *   time      the round          a cell, without lists   the cell, with a round or a new status
 *   profile                      the same                the cell, with its CUPTI pass
 *
 * A reply's verb is "ok", or "error" with the message as its text. A later version may add verbs
 * and columns but keeps these, since `regress` drives the workers of other commits. */
#ifndef MEASUREMENT_WORKER_H
#define MEASUREMENT_WORKER_H

#include "store/results.h"

/* Answers requests until the supervisor hangs up. Returns the exit code. */
int worker_serve(void);

typedef struct worker_process worker_process;

/* A NULL program means this one. The worker dies with its supervisor. Unless `jit_cache`, it runs
 * with NVIDIA's JIT cache off. */
worker_process *worker_start(const char *program, bool jit_cache, GError **error);

/* NULL if the worker reports an error, dies or takes too long, or if the run is interrupted. The
 * worker is then of no more use. */
result_set *worker_ask(worker_process *worker, const char *verb, const char *text,
                       const result_set *request, double timeout_seconds, GError **error);

/* Returns once the process has gone. */
void worker_stop(worker_process *worker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(worker_process, worker_stop)

/* Between these calls, which nest, SIGINT, SIGTERM and SIGHUP only make `interrupted` true, and a
 * broken pipe or a file size limit is an error of the write. */
void interrupts_catch(void);
void interrupts_release(void);
bool interrupted(void);

#endif
