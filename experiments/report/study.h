/* The cells of one or more results files, as points that know their rivals. */
#ifndef REPORT_STUDY_H
#define REPORT_STUDY_H

#include "report/points.h"

/* The evaluators that the thesis compares, as configs name them. */
#define CPU_NAME "cpu"
#define INTERPRETER_NAME "interpreter"
#define TRANSPILER_NAME "transpiler"

typedef struct {
    GPtrArray *files; /* result_set */
    /* A CPU cell that writes its results is here once for each of the outputs `host` and `device`
     * that a GPU was measured with. Cells that no run has reached are left out. */
    GPtrArray *points;
    GPtrArray *baselines; /* names; a job's baseline is the first of them that ran it */
    GPtrArray *rival_lists;
    GHashTable *ranks; /* of sets, mixes and sources, by first appearance */
    int sources;
    int pending; /* cells left out because no run has reached them */
} study;

study *study_new(void);
void study_free(study *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(study, study_free)

/* Takes over `results`. Different files need different labels. `filters` are from filters_parse. */
void study_add(study *self, result_set *results, const char *label, const GArray *filters);

/* Call once, after the last file. Without `baselines`, all evaluators serve, in their order. */
bool study_finish(study *self, const GPtrArray *baselines, GError **error);

/* The interned name of the measured evaluator that `text` spells, or NULL. */
const char *study_find_evaluator(const study *self, const char *text, GError **error);

/* The rival that is the baseline of the point's job, or NULL if none of them ran it. */
const study_point *study_baseline(const study *self, const study_point *point);

#endif
