/* What `warpeval run` asks of an evaluator that it checks and times. The built-in evaluators and
 * programs in other languages stand behind this interface too. A plug-in is a shared library that
 * defines `warpeval_entrant`; it need not link to warpeval.
 *
 * A job is one cell in one round. Its calls all come from one thread:
 *
 *   open   { prepare   evaluate...   release }...   close
 *
 * `prepare` and `evaluate` are timed. `release` follows every `prepare`, and `close` every `open`,
 * even one that failed. Every function but `evaluate` may be NULL. */
#ifndef WARPEVAL_ENTRANT_H
#define WARPEVAL_ENTRANT_H

/* Under -std=c11 the monotonic clock must be asked for, before any other header. */
#if defined __STRICT_ANSI__ && !defined _POSIX_C_SOURCE && !defined _GNU_SOURCE
#define _POSIX_C_SOURCE 200809L
#endif

#include <stdio.h>
#include <time.h>
#include <warpeval.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { WE_ENTRANT_INTERFACE = 1 };

/* What an evaluation gives. */
typedef enum {
    WE_ENTRANT_HOST,     /* `matrix`, in host memory */
    WE_ENTRANT_DEVICE,   /* `matrix`, in the memory of the card's primary context */
    WE_ENTRANT_LOSS,     /* `losses` */
    WE_ENTRANT_GRADIENT, /* `losses`, and their gradients in `vectors` */
    WE_ENTRANT_FIT       /* fitted parameters in `vectors`, and the `losses` at those */
} we_entrant_output;

typedef struct {
    void *state; /* the entrant's own; NULL at first */

    int64_t expressions, rows, variables;
    we_precision precision; /* of `x`, of `matrix` and of the arithmetic */
    we_entrant_output output;
    int threads;         /* host threads that it may use */
    int iterations;      /* the most trial steps that a fit may take */
    const char *options; /* the config's text for this entrant, or "" */

    /* The inputs, in host memory. Work that depends on their values belongs in `prepare`. */
    const char *const *texts; /* [expressions], bracketed Julia in x1, x2... and p1, p2... */
    /* The same in postfix order. A code is WE_NODE_VARIABLE, WE_NODE_PARAMETER, WE_NODE_NUMBER, or
     * an index into the entrant's own `operators`, and then `arguments` is the arity. */
    const we_node *nodes;
    const int64_t *node_starts;      /* [expressions + 1] */
    const int64_t *parameter_starts; /* [expressions + 1] */
    const void *x;                   /* x[row * variables + variable] */
    const double *target;            /* [rows] */
    const double *parameters;        /* new for each `evaluate`; a fit starts from them */

    /* The outputs, complete when `evaluate` returns. warpeval provides those that `open` leaves
     * NULL, with their pages touched. */
    void *matrix;    /* matrix[expression * rows + row] */
    double *losses;  /* [expressions], mean squared errors */
    double *vectors; /* laid out like `parameters` */
    int32_t *taken;  /* [expressions], the iterations of each fit; may be left unwritten */

    bool skipped;          /* see we_entrant_skip */
    char reason[2048];     /* why a call returned false */
    we_observer *observer; /* NULL while nothing is recorded; see we_entrant_report */
    void *observer_context;

    /* Not for plug-ins */
    void *harness;
    double seconds;
} we_entrant_job;

typedef struct {
    int interface;       /* WE_ENTRANT_INTERFACE */
    const char *version; /* any text, stored with the results */
    bool on_gpu;
    unsigned precisions; /* a bit 1 << WE_FLOAT64, and so on; other cells are skipped */
    unsigned outputs;    /* a bit 1 << WE_ENTRANT_HOST, and so on */
    /* As we_operator_at names them, ending with NULL. A set that needs another is skipped. */
    const char *const *operators;

    bool (*open)(we_entrant_job *job);     /* may allocate, and load libraries */
    bool (*prepare)(we_entrant_job *job);  /* uploads the data; parses and compiles */
    bool (*evaluate)(we_entrant_job *job); /* may keep nothing from the evaluation before */
    void (*release)(we_entrant_job *job);  /* undoes `prepare` */
    void (*close)(we_entrant_job *job);    /* undoes `open` */

    /* Both or neither: for an entrant that holds a WE_ENTRANT_DEVICE matrix where warpeval cannot
     * reach it. They copy some of its bytes to the host, and set all its bytes to one value. */
    bool (*read)(we_entrant_job *job, void *host, int64_t offset, int64_t bytes);
    bool (*fill)(we_entrant_job *job, uint8_t byte);
} we_entrant;

extern WE_API const we_entrant warpeval_entrant;

/* `return we_entrant_fail(job, "why")` fails the cell. */
static inline bool we_entrant_fail(we_entrant_job *job, const char *reason) {
    snprintf(job->reason, sizeof job->reason, "%.*s", (int)sizeof job->reason - 1, reason);
    return false;
}

/* The same for a cell that the entrant cannot run, which is no fault. */
static inline bool we_entrant_skip(we_entrant_job *job, const char *reason) {
    job->skipped = true;
    return we_entrant_fail(job, reason);
}

/* The clock of a span's start and end. */
static inline double we_entrant_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Reports a phase's span, a module load or a launch, from the job's thread. -1 means unknown. */
static inline void we_entrant_report(const we_entrant_job *job, const we_event *event) {
    if (job->observer)
        job->observer(event, job->observer_context);
}

/* Reports that a phase ran from `start` until now. Returns now, where the next one starts. */
static inline double we_entrant_phase(const we_entrant_job *job, we_phase phase, double start) {
    static we_event blank;
    we_event span = blank;
    span.kind = WE_EVENT_SPAN;
    span.phase = phase;
    span.start = start;
    span.end = we_entrant_now();
    we_entrant_report(job, &span);
    return span.end;
}

#ifdef __cplusplus
}
#endif
#endif
