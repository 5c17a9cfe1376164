/* One entrant at work on one list of expressions and one block of data: the we_entrant_job, with
 * the memory behind it. An error's code is ENTRANT_SKIPS if the job cannot be run here. */
#ifndef MEASUREMENT_JOB_H
#define MEASUREMENT_JOB_H

#include "entrants/entrant.h"
#include "entrants/postfix.h"
#include "measurement/timeline.h"
#include "suite/workload.h"

typedef struct workbench workbench;

typedef struct {
    we_entrant_job public;
    job_context context;
    event_timeline *timeline;
    postfix_list *postfix;
    double *parameters;  /* the caller sets them before each evaluation */
    void *device_memory; /* a matrix that the harness allocated on the card */
    bool is_open, is_prepared;
} entrant_job;

/* `job` must stay where it is, and be closed even if this fails. The tuning in force is noted in
 * the cell's settings. */
bool job_open(entrant_job *job, workbench *bench, cell_record *cell, const expression_list *list,
              const data_block *data, GError **error);
void job_close(entrant_job *job);

/* Each adds the time of the entrant's call to `sample`, unless that is NULL. */
bool job_prepare(entrant_job *job, sample_record *sample, GError **error);
bool job_evaluate(entrant_job *job, sample_record *sample, GError **error);

/* Must come between two calls of job_prepare. */
void job_release(entrant_job *job);

/* For a matrix on the card. */
bool job_read(entrant_job *job, void *host, int64_t offset, int64_t bytes, GError **error);
bool job_fill(entrant_job *job, uint8_t byte, GError **error);

/* Turns an engine's failure into a GError. */
bool engine_succeeded(we_status status, const we_error *failure, GError **error);

#endif
