/* What the host passes to the kernels that differentiate and fit.
 *
 * An iteration is two kernels. The pass gives each warp an expression over a chunk of rows, and
 * leaves the sums of fit/layout.h. The step gives each thread one fit, and leaves its next trial
 * point in the program's constants. If the rows come in several chunks, a third adds those up. */
#ifndef GPU_DEVICE_FIT_ARGUMENTS_H
#define GPU_DEVICE_FIT_ARGUMENTS_H

#include "fit/layout.h"
#include "gpu/device/arguments.h"

/* A warp's region holds its slots, and then the running sums in tiles of 8 by 8. The padding puts
 * neighbouring slots in different banks of shared memory. */
enum { TILE = 8, TILE_BYTES = TILE * TILE * sizeof(double), SLOT_PADDING = 64 };
#define TILES_ACROSS(parameters) ((parameters) / TILE + 1)
#define REGION_BYTES(slots, parameters, slot_bytes)                                                \
    ((slots) * ((slot_bytes) + SLOT_PADDING) + TRIANGLE(TILES_ACROSS(parameters)) * TILE_BYTES)

/* The fits are sorted, so that those in a launch need alike regions and those in a warp of the step
 * have alike work. */
typedef struct {
    int64_t start;       /* of its program among the words */
    int64_t workspace;   /* its first number; the next are WARP_SIZE apart */
    int64_t sums_before; /* of the fits before it, in one chunk */
    uint32_t expression;
    uint32_t first_instruction, words;
    uint32_t parameters, slots; /* the slots in its region */
} fit_entry;

/* The pointers to fits are to the launch's first. */
typedef struct {
    traversal_arguments items; /* of which its words, entries, columns and item counts are used */
    const fit_entry *fits;
    const uint8_t *finished;
    const double *target; /* NULL for a Jacobian */
    int64_t weight_distance, panel_bytes, rows;
    uint32_t first_chunk, all_chunks;
    uint32_t region_bytes;
    char *far_regions; /* [warps], or NULL if they are in shared memory */

    double *workspaces;
    double *chunk_sums; /* [fits][chunks][sums], or NULL if there is one chunk */
    bool only_gradient;

    const slope_shape *shapes;
    char *jacobian; /* the column of `first_expression`'s first parameter */
    uint32_t first_expression, end_expression; /* other expressions are passed over */
} pass_arguments;

typedef struct {
    const fit_entry *fits;
    uint8_t *finished;
    uint32_t count, chunks;
    word *words;
    const entry *entries;
    const slope_shape *shapes;
    fit_progress *progress;
    double *workspaces, *trials, *best;
    const double *chunk_sums;
    fit_rule rule;
    fit_outputs out;
    int32_t *latest_pass; /* is raised to the number of passes that any fit has asked for */
} step_arguments;

#endif
