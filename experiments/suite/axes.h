/* The axes of a sweep. A cell is one value on each, and is known by them everywhere. */
#ifndef SUITE_AXES_H
#define SUITE_AXES_H

#include "suite/evaluators.h"
#include "suite/field.h"

/* A count that the config leaves to the engine or to the set. It is spelt "auto". */
enum { AUTOMATIC = 0 };

#define DEFAULT_MIX "core"

/* The `output` axis goes on from we_output: losses with their gradients, and fitted parameters. */
enum { OUTPUT_GRADIENT = WE_OUTPUT_LOSS + 1, OUTPUT_FIT, OUTPUT_COUNT };
extern const char *const cell_output_names[];

/* An axis that does not apply to the cell's evaluator or set is ABSENT (`mix`: NULL). */
typedef struct {
    const char *set;
    int64_t expressions;
    int64_t size;    /* nodes of each generated expression; AUTOMATIC: the set's own range */
    const char *mix; /* of a generated set's operators */
    int64_t rows;
    int64_t evaluator; /* see evaluators.h */
    int64_t precision; /* we_precision */
    int64_t output;    /* The CPU's own memory is the host's: its `device` is `host`. */
    int64_t steps;
    /* Tuning, as in we_engine_options and we_batch_options */
    int64_t threads, simd, optimise;
    int64_t rows_per_thread, block_size, launch, mapping;
    int64_t expressions_per_module, jit, jit_threads, jit_cache;
    int64_t flush_l2;
    int64_t iterations; /* the most that a fit may take */
} cell_axes;

typedef enum {
    AXIS_SET,
    AXIS_EXPRESSIONS,
    AXIS_SIZE,
    AXIS_MIX,
    AXIS_ROWS,
    AXIS_EVALUATOR,
    AXIS_PRECISION,
    AXIS_OUTPUT,
    AXIS_STEPS,
    AXIS_THREADS,
    AXIS_SIMD,
    AXIS_OPTIMISE,
    AXIS_ROWS_PER_THREAD,
    AXIS_BLOCK_SIZE,
    AXIS_LAUNCH,
    AXIS_MAPPING,
    AXIS_EXPRESSIONS_PER_MODULE,
    AXIS_JIT,
    AXIS_JIT_THREADS,
    AXIS_JIT_CACHE,
    AXIS_FLUSH_L2,
    AXIS_ITERATIONS,
    AXIS_COUNT,
    AXIS_FIRST_TUNING = AXIS_THREADS
} axis_id;

/* Each axis's name (in results, CSV and --only), type and place in cell_axes. */
extern const field_info axis_fields[AXIS_COUNT];

/* Interned: "transpiler", "1000", "auto", or "" if the axis does not apply. */
const char *axis_text(const cell_axes *axes, axis_id axis);

/* A count, or the index of a choice; ABSENT for `set` and `mix`. On every tuning axis 0 is the
 * default. */
int64_t axis_number(const cell_axes *axes, axis_id axis);

/* "set=gp expressions=1024 rows=1000 evaluator=cpu precision=f64 output=host steps=1", with the
 * other axes where they are not at their default. Equal labels mean equal cells, in every version
 * and whatever the config. The caller frees it. */
char *axes_label(const cell_axes *axes);

/* The same, interned: a key for g_direct_hash. */
const char *axes_key(const cell_axes *axes);

/* Of one value in a we_precision. */
int64_t precision_bytes(int64_t precision);

/* Whether the result is a value for each row and expression. Every other output has losses. */
bool axes_give_matrix(const cell_axes *axes);

/* Of the matrix, or of the losses. */
int64_t axes_result_bytes(const cell_axes *axes);

/* Makes the tuning axes that the evaluator ignores ABSENT, so that they multiply no cells. */
void axes_drop_unused(cell_axes *axes);

/* The same for what only a GPU has, once an entrant is known to compute on the CPU. */
void axes_drop_gpu(cell_axes *axes);

/* The tuning axes of a built-in evaluator's cell, as the engine takes them. */
we_batch_options axes_batch_options(const cell_axes *axes);

/* Reads one value of an axis, as configs and --only spell it. */
bool axis_parse(cell_axes *axes, axis_id axis, const char *text, GError **error);

/* Reads a count within an axis's limits, for any key. */
bool parse_axis_count(axis_id axis, const char *key, const char *text, int64_t *count,
                      GError **error);

/* A config's key for each axis: its name, but for `sets` and `evaluators`. */
const char *axis_config_key(axis_id axis);

#endif
