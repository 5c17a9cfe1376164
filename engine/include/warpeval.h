/* warpeval: evaluate many Julia-syntax expressions over one data matrix, on the GPU or the CPU.
 *
 * Given E expressions, N rows of k variables and one parameter vector per expression, the result
 * is an N x E column-major matrix, or one mean squared error per expression.
 *
 * Handles    An engine runs one evaluator. Data and batches belong to the engine that made them
 *            and must be destroyed before it. Every destroy function accepts NULL.
 * Ownership  No pointer that the caller passes is kept after the call returns, except the
 *            contexts of the observer and the interrupter.
 * Threads    An engine, with its data and batches, serves one thread at a time. Separate engines
 *            work from separate threads. The calling thread's CUDA context is left as it was.
 * Host       Results do not depend on the caller's floating-point mode, which is left as it was.
 *            128 KB of stack are enough. After a fork the child can use CPU engines, inherited or
 *            new; once the parent has started CUDA, its GPU calls give WE_ERROR_NO_GPU.
 * Errors     A function that can fail returns a status and, if `error` is not NULL, fills it.
 *            The library never prints or exits. A failed call leaks nothing.
 * Defaults   In every struct of options, zero means the default; a NULL pointer means all zeros.
 */
#ifndef WARPEVAL_H
#define WARPEVAL_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WE_API __attribute__((visibility("default")))

/* Limits. Input past one gives WE_ERROR_LIMIT. */
#define WE_MAX_TEXT_BYTES 16777216 /* of one expression */
#define WE_MAX_NODES 1000000       /* of one expression, expanded; and of all the definitions */
#define WE_MAX_NESTING 10000       /* brackets and operators open at once */
#define WE_MAX_PARAMETERS 1000000  /* of one expression */
#define WE_MAX_FIT_PARAMETERS 256  /* of one expression, in a batch with derivatives */
#define WE_MAX_VARIABLES 1000000
#define WE_MAX_EXPRESSIONS 1000000000
#define WE_MAX_DEFINITIONS 1000
#define WE_MAX_ARGUMENTS 64 /* of a definition */
#define WE_MAX_THREADS 4096

typedef enum {
    WE_OK,
    WE_ERROR_ARGUMENT,      /* a NULL, a bad size, or an option out of range */
    WE_ERROR_SYNTAX,        /* the text is outside the language */
    WE_ERROR_MISSING_INPUT, /* the text names a variable or parameter that the inputs lack */
    WE_ERROR_LIMIT,
    WE_ERROR_MEMORY,
    WE_ERROR_DEVICE_MEMORY,
    WE_ERROR_NO_GPU,     /* no driver, no such card, or a build without CUDA */
    WE_ERROR_COMPILE,    /* the message holds the compiler's log */
    WE_ERROR_CUDA,       /* after this the process may be unable to use the card again */
    WE_ERROR_AMBIGUOUS,  /* the texts do not show what their variables are: state `naming` */
    WE_ERROR_DEFINITION, /* the error's `expression` is the index of the definition at fault */
    WE_ERROR_INTERRUPTED /* the engine's interrupter asked for it */
} we_status;

typedef struct {
    we_status status;
    int64_t expression; /* index of the expression at fault, or -1 */
    int64_t column;     /* 1-based character position in its text, or 0 */
    /* The cause. For an expression two more lines follow: the text near the fault, and a caret. */
    char message[2048];
} we_error;

WE_API const char *we_version(void);

/* ---- Expressions ---------------------------------------------------------------------------- */

/* What an indexed name such as x1 means. One reading holds for all the expressions of a call. */
typedef enum {
    /* Names, or positions from the dialect's first index: whichever explains every variable. If
     * both do and they differ, or each explains only some, the call gives WE_ERROR_AMBIGUOUS. */
    WE_NAMING_AUTO,
    WE_NAMING_NAMES,   /* the variable of that name, even p1 or pi */
    WE_NAMING_FROM_0,  /* a position: x0 is the first variable */
    WE_NAMING_FROM_1,  /* a position: x1 is the first variable */
    WE_NAMING_ANY_BASE /* as WE_NAMING_AUTO, for a tool that may count from 0 or from 1 */
} we_naming;

/* "auto", "names", "from-0", "from-1", "any-base"; NULL past the last. */
WE_API const char *we_naming_name(we_naming naming);

/* The codes of nodes that are not operators. */
enum {
    WE_NODE_VARIABLE = -1,  /* `index`, from 0 in every dialect */
    WE_NODE_PARAMETER = -2, /* `index`, from 0 in every dialect */
    WE_NODE_NUMBER = -3,    /* `value` */
    WE_NODE_INTEGER = -4,   /* `value`, a whole number, as the 2 of x^2 */
    /* What `name` means in a text: with `arguments`, an operator, an alias or a definition; with
     * none, a variable, a parameter or a constant, for which `index` 1 + k stands for name[k]. */
    WE_NODE_NAME = -5
};

typedef struct {
    int16_t code;       /* one of the above, or an operator's index in we_operator_at */
    uint16_t arguments; /* of a WE_NODE_NAME */
    int32_t index;
    union {
        double value;
        const char *name;
    };
} we_node;

/* In both orders the operands stand from left to right: a - b is `a b -` or `- a b`. */
typedef enum { WE_POSTFIX, WE_PREFIX } we_order;

typedef struct {
    int64_t count;
    const char *const *texts; /* [count], UTF-8 */
    /* [count]: how many values each expression's parameter vector holds; spare ones are allowed.
     * NULL means exactly as many as each expression needs (see we_inspect). */
    const int64_t *parameter_counts;
    const char *dialect; /* NULL means "julia" */
    /* [variables] names that the texts may use for the variables, or NULL. An entry may be NULL. */
    const char *const *variable_names;
    we_naming naming;
    /* The names of the data's other columns, such as the target's, ending with NULL; or NULL. They
     * keep a text that means one of those from being read as a position. */
    const char *const *other_names;
    /* Functions that the expressions may call, in any order, ending with NULL; or NULL. Each is
     * written as "aq(a, b) = a / sqrt(1 + b^2)". */
    const char *const *definitions;
    /* Each number written in an expression becomes a parameter, in the order written, after the
     * highest one that it names. Integer exponents and the numbers in definitions stay fixed. */
    bool free_literals;
    /* Expressions as arrays. Where `texts` or texts[i] is NULL, expression i is the nodes from
     * node_starts[i] up to node_starts[i + 1]. An error's `column` then counts its nodes. */
    const we_node *nodes;
    const int64_t *node_starts; /* [count + 1] */
    we_order order;
} we_expressions;

typedef struct {
    const char *name;
    char variable;   /* the letter of an indexed variable */
    char parameter;  /* the letter of an indexed parameter */
    int first_index; /* of both */
    /* A text whose parameters all carry the first index means a new parameter by each. */
    bool anonymous_parameters;
} we_dialect;

/* The dialects in turn, the default first; NULL past the last. */
WE_API const we_dialect *we_dialect_at(int index);

typedef struct {
    const char *name; /* "+", "log"; unary minus is "neg" */
    int arity;
} we_operator;

/* The language's operators in turn; NULL past the last. */
WE_API const we_operator *we_operator_at(int index);

typedef struct {
    we_status status;
    int64_t nodes;      /* leaves, operators and calls as written; 0 if invalid */
    int64_t parameters; /* the length that its parameter vector needs */
    double work;        /* estimated floating-point instructions a row, for we_choose_evaluator */
    int64_t literals;   /* how many of `parameters`, at the end, are freed literals */
} we_expression_info;

/* Parses without evaluating. Fills infos[count] and, unless it is NULL, used[variables] with
 * whether a valid expression reads each variable. Invalid expressions do not fail the call. */
WE_API we_status we_inspect(const we_expressions *expressions, int64_t variables,
                            we_expression_info *infos, bool *used, we_error *error);

/* Returns the status of one expression, with the reason in `error` if it is invalid. */
WE_API we_status we_explain(const we_expressions *expressions, int64_t variables, int64_t index,
                            we_error *error);

/* The reading that the expressions get: WE_NAMING_NAMES, _FROM_0 or _FROM_1. To evaluate a long
 * list in pieces, resolve it whole and state the answer as each piece's `naming`. */
WE_API we_status we_resolve_naming(const we_expressions *expressions, int64_t variables,
                                   we_naming *naming, we_error *error);

/* Whether a text starts as a definition does, `name(...) =`. */
WE_API bool we_is_definition(const char *text);

/* Writes the value of each freed literal into its place in `parameters`, which holds the
 * expressions' vectors one after another. The other places are left as they are. */
WE_API we_status we_literal_values(const we_expressions *expressions, int64_t variables,
                                   double *parameters, we_error *error);

/* Fills texts[count] with each expression as bracketed text of the julia dialect, which evaluates
 * to the same bits, except that an exponent of exactly 2.0, once written in, gives the correctly
 * rounded square. Definitions are expanded, and the values of `parameters` written in; if that is
 * NULL they stay p1, p2 and so on. Variables are x1, x2 and so on, or with `named`, what reads back
 * unambiguously beside the same `variable_names`. The text of an invalid expression is NULL. The
 * caller releases each text with free(). */
WE_API we_status we_format(const we_expressions *expressions, int64_t variables,
                           const double *parameters, bool named, char **texts, we_error *error);

/* ---- Engines -------------------------------------------------------------------------------- */

typedef enum { WE_CPU, WE_INTERPRETER, WE_TRANSPILER } we_evaluator;
typedef enum { WE_FLOAT64, WE_FLOAT32 } we_precision;
typedef enum { WE_SIMD_BEST, WE_SIMD_NONE, WE_SIMD_AVX2, WE_SIMD_AVX512 } we_simd;

typedef struct {
    we_evaluator evaluator;
    int device; /* CUDA ordinal */
    /* Host threads for parsing, copying and the CPU evaluator. Default: OMP_NUM_THREADS, or else
     * the processors that the caller may use. If the system refuses threads, fewer do the work. */
    int threads;
    we_simd simd; /* CPU evaluator */
    /* Most device memory, in bytes, for results on their way to the host. Default 256 MiB. */
    int64_t piece_bytes;
} we_engine_options;

typedef struct we_engine we_engine;

/* A CPU engine never touches CUDA. A GPU engine starts it, on the card's primary context. */
WE_API we_status we_engine_create(const we_engine_options *options, we_engine **engine,
                                  we_error *error);
WE_API void we_engine_destroy(we_engine *engine);

/* Called about every 50 ms of a long call, on the thread that made the call. True ends the call
 * with WE_ERROR_INTERRUPTED: its results are then incomplete, and every handle stays usable. It
 * must not call back into this engine. */
typedef bool we_interrupter(void *context);

/* NULL removes it. */
WE_API void we_engine_set_interrupter(we_engine *engine, we_interrupter *callback, void *context);

/* Makes the engine's later work wait for all that has been queued on `stream`, a CUstream or
 * cudaStream_t of the engine's card. The legacy default stream needs no such call, and since every
 * call returns with its result complete, neither does the other direction. Does nothing on the
 * CPU. */
WE_API we_status we_engine_follow_stream(we_engine *engine, void *stream, we_error *error);

/* ---- Data ----------------------------------------------------------------------------------- */

typedef enum {
    WE_ROW_MAJOR,   /* values[row * variables + variable]: Julia's k x N matrix */
    WE_COLUMN_MAJOR /* values[variable * rows + row] */
} we_layout;

typedef struct {
    const void *values; /* host memory, of `type` */
    int64_t rows;
    int64_t variables;
    we_layout layout;
    we_precision type;
} we_matrix;

typedef struct we_data we_data;

/* Copies X to where the engine computes, rounded to `precision`, which batches and results then
 * share. `target` is [rows], or NULL if no loss will be asked for; it stays Float64. */
WE_API we_status we_data_create(we_engine *engine, const we_matrix *x, const double *target,
                                we_precision precision, we_data **data, we_error *error);

/* A matrix of any strides, on the host or on the engine's card. A vector has one column. */
typedef struct {
    const void *values; /* the value in row 0 and column 0, aligned for `type` */
    int64_t rows, columns;
    int64_t row_stride, column_stride; /* in values; they may be zero or negative */
    we_precision type;
    bool on_device; /* GPU engines only */
} we_array;

/* we_data_create for such arrays; what is on the card stays there. `target` and `weights` have a
 * value for each row of X, or are NULL. */
WE_API we_status we_data_from_arrays(we_engine *engine, const we_array *x, const we_array *target,
                                     const we_array *weights, we_precision precision,
                                     we_data **data, we_error *error);

/* Makes every loss sum(w r^2) / sum(w). The weights, [rows], are finite, not negative and not all
 * zero. A row of weight zero is ignored, even if it is NaN. NULL removes the weights. */
WE_API we_status we_data_set_weights(we_data *data, const double *weights, we_error *error);

WE_API void we_data_destroy(we_data *data);

/* ---- Batches -------------------------------------------------------------------------------- */

/* Each level drops one more optimisation. */
typedef enum {
    WE_OPTIMISE_BATCH,      /* also compute subtrees common to many expressions once */
    WE_OPTIMISE_FUSE,       /* also use superinstructions (CPU and interpreter) */
    WE_OPTIMISE_EXPRESSION, /* hoist what does not depend on the row; share repeated subtrees */
    WE_OPTIMISE_NONE        /* every operator on every row */
} we_optimise;

typedef enum { WE_LAUNCH_PER_BATCH, WE_LAUNCH_PER_EXPRESSION } we_launch;
typedef enum { WE_WARP_PER_EXPRESSION, WE_THREAD_PER_EXPRESSION } we_mapping;
typedef enum { WE_JIT_NVJITLINK, WE_JIT_DRIVER } we_jit;

/* No option changes a bit of the result matrix. An evaluator ignores those that are not its own. */
typedef struct {
    bool skip_invalid; /* an invalid expression gets a status and NaNs, and fails nothing */
    we_optimise optimise;
    /* Both GPU evaluators */
    int rows_per_thread; /* 1, 2, 4, 6 or 8 in Float64; 1, 4, 8, 12 or 16 in Float32 */
    int block_size;      /* a multiple of 32 up to 512, or with few rows a thread, up to 1,024 */
    we_launch launch;
    /* Interpreter. A thread per expression diverges, and implies one row a thread. */
    we_mapping mapping;
    /* Transpiler */
    int expressions_per_module;
    we_jit jit;
    int jit_threads; /* default: the engine's threads */
    /* Let nvJitLink use NVIDIA's disk cache. The driver route always may, unless the process
     * started CUDA with CUDA_CACHE_DISABLE=1. */
    bool jit_cache;
    /* Every evaluator: prepare for we_jacobian, we_gradient and we_fit as well. */
    bool derivatives;
} we_batch_options;

/* WE_OK if we_batch_create would accept the options for this evaluator and precision, or else the
 * reason and the allowed values. Needs neither a GPU nor a build with CUDA. */
WE_API we_status we_check_options(we_evaluator evaluator, we_precision precision,
                                  const we_batch_options *options, we_error *error);

typedef struct we_batch we_batch;

/* Parses, lowers and, for the transpiler, compiles. The batch is tuned for the size of `data`,
 * and runs on any data of the same engine, precision and number of variables. */
WE_API we_status we_batch_create(we_data *data, const we_expressions *expressions,
                                 const we_batch_options *options, we_batch **batch,
                                 we_error *error);
WE_API void we_batch_destroy(we_batch *batch);

/* WE_OK, or why `skip_invalid` left this expression out. */
WE_API we_status we_batch_status(const we_batch *batch, int64_t expression);

/* How many values we_evaluate reads from `parameters`. */
WE_API int64_t we_batch_parameters(const we_batch *batch);

/* The options in force, with every default filled in. */
WE_API we_batch_options we_batch_settings(const we_batch *batch);

/* ---- Evaluation ----------------------------------------------------------------------------- */

typedef enum {
    WE_OUTPUT_HOST,   /* result[expression * rows + row] in host memory, in the data's precision */
    WE_OUTPUT_DEVICE, /* the same in device memory; GPU engines only */
    WE_OUTPUT_LOSS    /* double result[expression] in host memory: the mean squared error */
} we_output;

/* `parameters` holds the expressions' vectors one after another. The call returns when the
 * result is complete. With no rows a loss is NaN. */
WE_API we_status we_evaluate(we_batch *batch, we_data *data, const double *parameters,
                             we_output output, void *result, we_error *error);

/* One-shot calls: result[expression * rows + row] in host memory, of x->type. `engine` is NULL,
 * or an engine of the matching evaluator, which saves starting CUDA on every call. An engine keeps
 * its last one-shot batch, so a call that repeats the expressions does not parse or compile them
 * again, unless it is cheaper to retune for very different rows. */
WE_API we_status we_interpret_gpu(we_engine *engine, const we_expressions *expressions,
                                  const we_matrix *x, const double *parameters, void *result,
                                  we_error *error);
WE_API we_status we_evaluate_gpu(we_engine *engine, const we_expressions *expressions,
                                 const we_matrix *x, const double *parameters, void *result,
                                 we_error *error);
WE_API we_status we_evaluate_cpu(we_engine *engine, const we_expressions *expressions,
                                 const we_matrix *x, const double *parameters, void *result,
                                 we_error *error);

/* Device memory for WE_OUTPUT_DEVICE; any allocation in the primary context serves as well. */
WE_API we_status we_device_allocate(we_engine *engine, int64_t bytes, void **memory,
                                    we_error *error);
WE_API void we_device_free(we_engine *engine, void *memory);
WE_API we_status we_device_read(we_engine *engine, void *host, const void *memory, int64_t bytes,
                                we_error *error);
WE_API we_status we_device_fill(we_engine *engine, void *memory, uint8_t byte, int64_t bytes,
                                we_error *error);

/* ---- Derivatives and fitting ---------------------------------------------------------------- */

/* These three need a batch with `derivatives`. The derivatives are exact, but for rounding. Zero
 * times infinity is zero in them, and they mean nothing on a row whose value is NaN. */

/* jacobian[parameter * rows + row], in the data's precision, where `parameter` counts through all
 * the batch's vectors. `output` is WE_OUTPUT_HOST or WE_OUTPUT_DEVICE. */
WE_API we_status we_jacobian(we_batch *batch, we_data *data, const double *parameters,
                             we_output output, void *jacobian, we_error *error);

/* losses[expressions], and each one's gradient, laid out like `parameters`. Both in host memory. */
WE_API we_status we_gradient(we_batch *batch, we_data *data, const double *parameters,
                             double *losses, double *gradients, we_error *error);

typedef struct {
    int iterations; /* the most trial steps from each start; default 100 */
    /* A fit has converged once a full step would lower its loss, or move its parameters, by less
     * than this share. Default 1e-10, or in Float32 1e-6. */
    double tolerance;
    int starts; /* default 1; those after the first are drawn from the seed */
    uint64_t seed;
    /* The batch's place in a longer list, so that drawn starts do not depend on how that is cut. */
    int64_t first_expression;
} we_fit_options;

typedef enum {
    WE_FIT_CONVERGED,
    WE_FIT_ITERATIONS, /* it was still going when they ran out */
    WE_FIT_STALLED,    /* no step lowers the loss, though the slopes promise it */
    WE_FIT_NOT_FINITE, /* the loss is not finite at the start, or the expression is invalid */
    WE_FIT_NO_PARAMETERS
} we_fit_status;

/* "converged", "iterations", "stalled", "not-finite", "no-parameters"; NULL past the last. */
WE_API const char *we_fit_status_name(we_fit_status status);

/* Host memory for the best start of each expression. Any but the first two may be NULL. */
typedef struct {
    double *parameters;      /* laid out like the starts; may be the same array */
    double *losses;          /* [expressions] */
    we_fit_status *statuses; /* [expressions] */
    int32_t *iterations;     /* [expressions] */
    /* Like `parameters`: the roots of the diagonal of inverse(J'WJ) sum(w r^2) / (rows - rank).
     * Infinite for a parameter that the data does not determine, and NaN for a spare one. */
    double *standard_errors;
} we_fit_result;

/* Lowers each expression's loss by Levenberg-Marquardt steps. No loss ends above its start's, and
 * equal calls give equal bits. `starts` may be NULL, and a NaN in it is drawn from the seed. */
WE_API we_status we_fit(we_batch *batch, we_data *data, const double *starts,
                        const we_fit_options *options, const we_fit_result *result,
                        we_error *error);

/* ---- Planning ------------------------------------------------------------------------------- */

typedef struct {
    int64_t expressions;
    int64_t nodes; /* summed over the expressions, as is `work` */
    double work;
    int64_t rows;
    int64_t variables;
    int64_t steps; /* evaluations of the batch */
    we_precision precision;
    we_output output;
    bool cuda_started; /* the process has already paid for starting CUDA */
    /* For derivatives and fits: the parameters, summed, and the most trial steps of all the starts
     * together. `iterations` is 0 for plain evaluation, and 1 for a gradient. */
    int64_t parameters, iterations;
} we_job;

/* The evaluator that a cost model expects to finish first. CUDA is started, to look at the card,
 * only if the CPU would take longer than that. `options->evaluator` is ignored. */
WE_API we_evaluator we_choose_evaluator(const we_job *job, const we_engine_options *options);

/* An upper estimate of the device memory that a job needs, a device result included. */
WE_API int64_t we_device_bytes(const we_job *job);

/* ---- The reference -------------------------------------------------------------------------- */

/* One cell by a plain scalar walk of the tree, and the results that the accuracy contract allows
 * an evaluator. On arithmetic alone low and high are `value` itself. */
typedef struct {
    double value;
    double low, high; /* both NaN if no number is allowed */
    bool may_be_nan;
} we_reference_cell;

/* Fills cells[x->rows] for one expression, whose own vector is `parameters`. */
WE_API we_status we_reference(const we_expressions *expressions, int64_t index, const we_matrix *x,
                              const double *parameters, we_precision precision,
                              we_reference_cell *cells, we_error *error);

/* The same for an evaluator that fuses or approximates: every input and every operator's result
 * may be off by a further `accuracy` of its magnitude, and by at least one ulp; a subnormal may be
 * a zero, and a zero may have either sign. */
WE_API we_status we_reference_within(const we_expressions *expressions, int64_t index,
                                     const we_matrix *x, const double *parameters,
                                     we_precision precision, double accuracy,
                                     we_reference_cell *cells, we_error *error);

/* Whether a result is one of those allowed. The sign of a zero counts. */
WE_API bool we_reference_allows(const we_reference_cell *reference, double result);

/* ---- Looking inside ------------------------------------------------------------------------- */

typedef enum { WE_SHOW_POSTFIX, WE_SHOW_PROGRAM, WE_SHOW_PTX } we_view;

/* One expression as text; needs no GPU. The caller releases *shown with free(). */
WE_API we_status we_show(const we_expressions *expressions, int64_t variables, int64_t index,
                         we_precision precision, we_view view, char **shown, we_error *error);

typedef enum {
    WE_PHASE_PARSE,
    WE_PHASE_LOWER,
    WE_PHASE_GENERATE, /* writing PTX */
    WE_PHASE_COMPILE,  /* PTX to a linked cubin */
    WE_PHASE_LOAD,
    WE_PHASE_UPLOAD, /* data, programs and parameters, with their allocation */
    WE_PHASE_KERNEL, /* with the latency of launching and of waking; on the CPU, the evaluation */
    WE_PHASE_DOWNLOAD,
    WE_PHASE_COUNT
} we_phase;

typedef struct {
    we_jit jit;
    int64_t first_expression, expressions, nodes;
    int64_t ptx_bytes, cubin_bytes;
    double compile_seconds, load_seconds;
    int registers, local_bytes;
    bool cold; /* every cache was off */
} we_module_event;

typedef struct {
    const char *kernel;
    bool evaluates; /* false for the small kernels before and after the evaluation proper */
    int64_t blocks;
    int block_size, registers, local_bytes, shared_bytes;
    double occupancy; /* theoretical, from 0 to 1 */
} we_launch_event;

typedef enum {
    WE_EVENT_ENTER,  /* the calling thread starts on `phase`; these nest, and suit NVTX ranges */
    WE_EVENT_LEAVE,  /* and has finished with it */
    WE_EVENT_SPAN,   /* `phase` ran from `start` to `end`, on the host or on the card */
    WE_EVENT_MODULE, /* a module of generated code was loaded */
    WE_EVENT_LAUNCH  /* a kernel is about to be launched */
} we_event_kind;

/* Spans may overlap and arrive in any order, but all before the call that caused them returns.
 * Where threads alternate between phases (parse and lower; generate and compile), the stage's
 * wall time is split between them in proportion to the threads' time in each. */
typedef struct {
    we_event_kind kind;
    we_phase phase;
    double start, end; /* seconds on CLOCK_MONOTONIC */
    we_module_event module;
    we_launch_event launch;
} we_event;

/* Called on the thread that called the library. It must not call back into this engine. */
typedef void we_observer(const we_event *event, void *context);

/* NULL stops observing. Observing a GPU engine adds some microseconds to each evaluation. */
WE_API void we_engine_observe(we_engine *engine, we_observer *callback, void *context);

/* The engine's CUcontext, for profilers; NULL on the CPU. */
WE_API void *we_engine_context(const we_engine *engine);

/* ---- The machine ---------------------------------------------------------------------------- */

typedef struct {
    char name[128];
    int threads;
    we_simd simd; /* the best that it has */
    int64_t memory_bytes;
} we_cpu_info;

typedef struct {
    char name[128];
    char uuid[48];    /* as NVML spells it */
    int major, minor; /* compute capability */
    int multiprocessors;
    int clock_khz, memory_clock_khz, memory_bus_bits;
    int l2_bytes, shared_bytes_per_multiprocessor;
    int fp32_to_fp64_ratio;
    int64_t memory_bytes;
    int driver_version; /* the newest CUDA that the driver runs: 13000 is 13.0 */
    int fp32_lanes;     /* of a multiprocessor */
    bool has_watchdog;  /* a display limits how long a kernel may run, so launches are kept short */
    double link_bytes_per_second; /* nominal, of the PCIe link; 0 if unknown */
} we_gpu_info;

WE_API void we_describe_cpu(we_cpu_info *info);

/* WE_ERROR_NO_GPU, with the reason, past the last card. */
WE_API we_status we_describe_gpu(int ordinal, we_gpu_info *info, we_error *error);

/* The CUDA toolkit that built the library, spelt like driver_version; 0 for a CPU-only build. */
WE_API int we_toolkit_version(void);

WE_API we_status we_device_free_bytes(we_engine *engine, int64_t *bytes, we_error *error);

/* Evicts the card's L2 cache. */
WE_API we_status we_flush_cache(we_engine *engine, we_error *error);

typedef struct {
    double write_bytes_per_second; /* to the engine's own memory */
    double link_bytes_per_second;  /* card to pinned host memory; NaN on the CPU */
    /* Instructions a second, counted by lane; a fused multiply-add is one. */
    double fp64_per_second, fp32_per_second;
} we_ceilings;

/* Measures what the engine's hardware can do at best, in a few tenths of a second. */
WE_API we_status we_measure_ceilings(we_engine *engine, we_ceilings *ceilings, we_error *error);

#ifdef __cplusplus
}
#endif
#endif
