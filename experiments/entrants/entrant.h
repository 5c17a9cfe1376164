/* An evaluator as the harness holds it: warpeval_entrant.h, with one of three things behind it.
 *
 *   built_in.c   the engine
 *   plug_in.c    a shared library in this process
 *   bridge.c     another program */
#ifndef ENTRANTS_ENTRANT_H
#define ENTRANTS_ENTRANT_H

#include "entrants/child.h"
#include "suite/config.h"

#include <warpeval_entrant.h>

typedef struct {
    we_entrant interface; /* without `operators`, it reads job_context's `source` */
    /* Its losses come from the bits that the engine gives, so they are held to those. */
    bool has_engine_bits;
    const we_entrant *library; /* a plug-in's own functions */
    entrant_child *child;      /* the bridge's program; NULL if it runs in this process */
} entrant;

/* What a job's `harness` points to. */
typedef struct {
    const entrant *by;
    const cell_axes *axes;
    cell_axes *settings; /* where the built-in evaluators note the tuning in force */
    const we_expressions *source;
    we_engine *engine; /* a built-in evaluator's own; else one on the same card, or NULL */
} job_context;

/* `entry` is NULL for a built-in evaluator. If a program says that it cannot run on this machine,
 * the error's code is ENTRANT_SKIPS. */
entrant *entrant_load(int64_t evaluator, const entrant_config *entry, GError **error);
void entrant_free(entrant *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(entrant, entrant_free)

/* Gives all of an entrant's interface but its functions. The entrant is started in another
 * process, so that it cannot harm this one. */
bool entrant_probe(const entrant_config *entry, double timeout_seconds, we_entrant *description,
                   GError **error);

/* What that process does for a plug-in. Returns the exit code. */
int entrant_answer_probe(const char *library);

/* MD5 over the library, or over the files that the command names. Interned; NULL without any. */
const char *entrant_hash(const entrant_config *entry);

/* Each fills in a zeroed entrant. */
void built_in_load(entrant *self, we_evaluator evaluator);
bool plug_in_load(entrant *self, const char *library, GError **error);
bool bridge_load(entrant *self, const char *const *command, const char *folder,
                 double timeout_seconds, GError **error);

#endif
