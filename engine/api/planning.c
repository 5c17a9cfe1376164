/* Estimates of a job's time and memory. The rates were fitted to the reference study, and are
 * scaled to other hardware by its threads, vector width, multiprocessors and clock. */
#include "api/planning.h"

#include "api/handles.h"

#include <math.h>

/* Seconds */
static const double CUDA_START = 0.35, GPU_PREPARATION = 0.25e-3, CPU_STEP = 10e-6;
/* Bytes a second */
static const double CPU_THREAD_WRITE = 6e9, USUAL_LINK = 63e9; /* PCIe 5.0, 16 lanes */
/* The share of a link's nominal rate that transfers reach */
static const double LINK_EFFICIENCY = 0.7;
/* Vector instructions a second, on one thread */
static const double CPU_RATE = 2.2e9;

typedef struct {
    double per_work, per_node;      /* instructions a row */
    double step, jit, jit_per_node; /* seconds, the last on one thread */
} gpu_costs;

static const gpu_costs interpreter_costs = {0.92, 4.6, 25e-6, 0, 0};
static const gpu_costs transpiler_costs = {1.32, 1.9, 80e-6, 0.06, 250e-6};

static double results_of(const we_job *job) {
    return (double)job->expressions * (double)job->rows;
}

static double result_bytes(const we_job *job) {
    return job->output == WE_OUTPUT_LOSS ? 0 : results_of(job) * (double)size_of(job->precision);
}

static double cpu_seconds(const we_job *job, we_simd simd, int threads) {
    double lanes = simd == WE_SIMD_NONE
                       ? 0.5
                       : (simd == WE_SIMD_AVX2 ? 32.0 : 64.0) / (double)size_of(job->precision);
    double instructions = (job->work + 0.2 * (double)job->nodes) * (double)job->rows;
    double each = fmax(instructions / (CPU_RATE * lanes), result_bytes(job) / CPU_THREAD_WRITE);
    return (double)job->steps * (CPU_STEP + each / threads);
}

/* Every card's multiprocessor issues 128 lanes a clock, but not all can do arithmetic on as many.
 */
static double row_seconds(const we_gpu_info *card, const gpu_costs *costs, we_precision precision,
                          double work, double nodes) {
    bool single = precision == WE_FLOAT32;
    double arithmetic = costs->per_work * work * (single ? 1.3 : card->fp32_to_fp64_ratio);
    double dispatch = costs->per_node * nodes * (single ? 0.6 : 1);
    return (arithmetic / card->fp32_lanes + dispatch / 128) /
           (1e3 * card->multiprocessors * card->clock_khz);
}

double interpreter_row_seconds(const we_gpu_info *card, we_precision precision, double work,
                               double nodes) {
    return row_seconds(card, &interpreter_costs, precision, work, nodes);
}

static double gpu_seconds(const we_job *job, const we_gpu_info *card, const gpu_costs *costs,
                          int threads) {
    double computing =
        (double)job->rows * row_seconds(card, costs, job->precision, job->work, (double)job->nodes);
    double link = LINK_EFFICIENCY *
                  (card->link_bytes_per_second > 0 ? card->link_bytes_per_second : USUAL_LINK);
    double path = job->output == WE_OUTPUT_HOST
                      ? link
                      : 250.0 * card->memory_clock_khz * card->memory_bus_bits;
    double upload = (double)job->rows * (double)job->variables * (double)size_of(job->precision);
    return GPU_PREPARATION + upload / link + costs->jit +
           costs->jit_per_node * (double)job->nodes / threads +
           (double)job->steps * (costs->step + fmax(computing, result_bytes(job) / path));
}

/* The sums that a pass yields for all the expressions, had they all the mean number of parameters.
 */
static double sums_of(const we_job *job) {
    double columns = 1 + (double)job->parameters / (double)larger(job->expressions, 1);
    return (double)job->expressions * columns * (columns + 1) / 2;
}

/* The plain evaluations that take about as long. A pass with slopes has twice the arithmetic, and
 * its many slots make each instruction slower. Most fits end long before a high cap. */
static we_job as_evaluations(const we_job *job) {
    we_job plain = *job;
    plain.steps = larger(job->steps, 1);
    if (job->iterations <= 0)
        return plain;
    plain.work = 2 * job->work + sums_of(job);
    plain.nodes = 6 * job->nodes;
    plain.steps *= smaller(job->iterations, 5 + job->iterations / 5 * 2);
    plain.output = WE_OUTPUT_LOSS;
    return plain;
}

we_evaluator we_choose_evaluator(const we_job *job, const we_engine_options *options) {
    USE_DEFAULT_ARITHMETIC;
    if (!job)
        return WE_CPU;
    we_job sized = as_evaluations(job);
    we_engine_options given = options ? *options : (we_engine_options){0};
    we_cpu_info processor;
    we_describe_cpu(&processor);
    int threads = given.threads > 0 ? given.threads : processor.threads;
    double start = job->cuda_started ? 0 : CUDA_START;
    double cpu = job->output == WE_OUTPUT_DEVICE
                     ? INFINITY
                     : cpu_seconds(&sized, given.simd ? given.simd : processor.simd, threads);
    we_gpu_info card;
    if (cpu < start + GPU_PREPARATION || we_describe_gpu(given.device, &card, NULL) != WE_OK)
        return WE_CPU;

    double interpreter = gpu_seconds(&sized, &card, &interpreter_costs, threads);
    /* Compiled slopes overflow the instruction cache, and are seldom faster. */
    double transpiler =
        job->iterations > 0 ? INFINITY : gpu_seconds(&sized, &card, &transpiler_costs, threads);
    if (cpu < start + fmin(interpreter, transpiler))
        return WE_CPU;
    return transpiler < interpreter ? WE_TRANSPILER : WE_INTERPRETER;
}

int64_t we_device_bytes(const we_job *job) {
    USE_DEFAULT_ARITHMETIC;
    if (!job)
        return 0;
    double size = (double)size_of(job->precision), column = ((double)job->rows + 1536) * size;
    double data = column * (double)job->variables + column / size * sizeof(double);
    double common = fmin(column * (double)(job->variables + MAX_COMMON_COLUMNS), MAX_COMMON_BYTES);
    double code = 4.0 * sizeof(word) * (double)job->nodes + 64.0 * (double)job->expressions;
    double results = job->output == WE_OUTPUT_DEVICE ? result_bytes(job) : 0;
    /* Twice the sums, since expressions differ; programs of slopes are three times as long. */
    double fits =
        job->iterations > 0
            ? 3 * code + sizeof(double) * (4 * sums_of(job) + 9.0 * (double)job->parameters +
                                           20.0 * (double)job->expressions)
            : 0;
    return (int64_t)fmin(data + common + code + results + fits + DEFAULT_PIECE_BYTES, 0x1p62);
}
