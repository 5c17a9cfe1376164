/* A batch's programs of slopes on the card, and the launches that a pass over them takes. */
#ifndef GPU_FITTING_PLAN_H
#define GPU_FITTING_PLAN_H

#include "gpu/bands.h"
#include "gpu/device/fit_arguments.h"

/* Neighbours in the plan's order that one launch serves. */
typedef struct {
    range fits;
    kernel code;
    int64_t first_word; /* that the kernel counts from */
    int64_t region_bytes;
    int warps;           /* in a block */
    bool far;            /* its regions are too large for shared memory */
    bool one_expression; /* a block's warps should all run one expression */
    double work_a_row;   /* in words of programs, for gpu/pacing.h */
} fit_group;

struct fit_plan {
    resident_programs code;
    uint32_t *order; /* the expression of each fit; only while the plan is made */
    ARRAY_OF(fit_group) groups;
    kernel step, add_chunks;
    fit_entry *fits;                 /* on the card, in one allocation with the shapes */
    slope_shape *shapes;             /* on the card */
    int64_t workspace_doubles, sums; /* of all the fits */
    buffer memory;                   /* for fitting in, from the first fit on */
};

/* Both with the card entered; the second accepts what a failed first leaves, and a NULL card. */
bool plan_fits(we_batch *batch, int64_t rows, we_error *error);
void discard_fits(fit_plan *plan, card *gpu);

/* For an evaluator's group_fits. Sets the group's region, and the warps that there is room for. */
void shape_group(const we_batch *batch, const fit_plan *plan, int rows_per_thread,
                 fit_group *group);
bool add_group(const we_batch *batch, fit_plan *plan, const fit_group *group, we_error *error);

#endif
