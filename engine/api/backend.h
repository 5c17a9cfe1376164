/* The handles, and the one interface behind which an evaluator stands. */
#ifndef API_BACKEND_H
#define API_BACKEND_H

#include "base/arithmetic.h"
#include "base/matrix.h"
#include "base/observer.h"
#include "base/parallel.h"
#include "base/text.h"
#include "base/weights.h"
#include "fit/layout.h"
#include "program/programs.h"

typedef struct backend backend;
typedef struct gpu_evaluator gpu_evaluator;

typedef struct {
    we_batch *batch; /* or NULL */
    text identity;   /* of its expressions */
    int64_t rows;    /* that it is tuned for */
} kept_batch;

/* `state` belongs to the backend. Its release functions accept a half-made handle. */
struct we_engine {
    const backend *backend;
    we_engine_options options; /* with the defaults filled in */
    observer watcher;
    interruption interrupt;
    kept_batch one_shot;
    word_stock stock;
    void *state;
};

struct we_data {
    we_engine *engine;
    we_precision precision;
    int64_t rows, variables;
    int64_t panels, stride; /* the rows come in panels of `stride`; the last is padded */
    int64_t columns;        /* the variables, and room for a batch's common subtrees */
    void *values;           /* [panels][columns][stride], where the engine computes */
    double *target;         /* [panels][stride] in the same place, or NULL */
    double *weights;        /* laid out like the target, or NULL */
    double weight_sum;
    int64_t weighted_rows; /* whose weight is not zero */
};

/* What a sum of squared errors is divided by, to give the loss. */
static inline double total_weight(const we_data *data) {
    return data->weights ? data->weight_sum : (double)data->rows;
}

static inline int64_t column_bytes(const we_data *data) {
    return data->panels * data->stride * (int64_t)size_of(data->precision);
}

struct we_batch {
    we_engine *engine;
    we_precision precision;
    int64_t variables;
    we_batch_options options;
    int near_slots;
    programs expressions;
    programs slopes; /* the same expressions with their derivatives, if the options ask */
    programs common; /* one for each column after the variables */
    void *state;
};

typedef struct {
    const double *parameters;
    we_output output;
    void *result;
} request;

/* Every expression from one start. With no iterations it is one pass, and `fitted` is NULL. */
typedef struct {
    fit_rule rule;
    const double *starts;
    double *fitted; /* the same array as `starts` */
    fit_outputs out;
} fit_request;

struct backend {
    const gpu_evaluator *on_gpu; /* NULL if it computes on the host */
    /* Its programs become machine code, and so have neither superinstructions nor far slots. */
    bool compiles;
    we_batch_options one_shot_options;
    int64_t few_rows; /* below this, common subtrees pay only in a very large batch */

    /* The evaluator may read all of a panel, padding included. */
    int64_t (*choose_stride)(const we_array *x, we_precision precision);

    int64_t (*row_of_target)(int64_t place); /* for Float32 data; NULL if they are in order */

    bool (*start)(we_engine *engine, we_error *error);
    void (*stop)(we_engine *engine);

    /* Memory where the engine computes, aligned to 64 bytes. */
    bool (*allocate)(we_engine *engine, int64_t bytes, void **memory, we_error *error);
    void (*release)(we_engine *engine, void *memory);
    /* Copies the data's variables to memory that has room for `columns` in each panel. */
    bool (*copy)(const we_data *data, void *to, int64_t columns, we_error *error);
    bool (*upload)(we_engine *engine, const packing *values, void *to, we_error *error);
    /* Fills tallies[WEIGHT_TALLIES] from weights on the device. NULL on the CPU. */
    bool (*tally)(we_engine *engine, const we_array *weights, weight_tally *tallies,
                  we_error *error);

    /* Before lowering: overrides the options that do not apply, and sets `near_slots`. */
    void (*plan)(we_batch *batch);
    /* After it: completes them for data of this many rows, and loads or compiles. */
    bool (*prepare)(we_batch *batch, int64_t rows, we_error *error);
    void (*discard)(we_batch *batch);

    /* Never called with no rows or no expressions. */
    bool (*evaluate)(we_batch *batch, const we_data *data, const request *job, we_error *error);
    bool (*jacobian)(we_batch *batch, const we_data *data, const request *job, we_error *error);
    bool (*fit)(we_batch *batch, const we_data *data, const fit_request *job, we_error *error);

    bool (*measure)(we_engine *engine, we_ceilings *ceilings, we_error *error);
};

extern const backend cpu_backend;

/* NULL in a build without CUDA. */
const backend *gpu_backend(we_evaluator evaluator);
#define NO_CUDA_MESSAGE "this build of warpeval was made without the CUDA toolkit"

/* Writes the module that the transpiler would compile for a batch of one expression. */
bool show_ptx(const programs *one, we_precision precision, text *out, we_error *error);

#endif
