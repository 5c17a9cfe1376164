/* Estimates of a job's time and memory. The rates were fitted to the reference study, and are
 * scaled to other hardware by its threads, vector width, multiprocessors and clock. */
#include "api/handles.h"

#include <math.h>

/* Seconds */
static const double CUDA_START = 0.35, ENGINE_START = 0.02, GPU_PREPARATION = 1e-3;
static const double GPU_STEP = 20e-6, JIT_MODULE = 0.1, JIT_PER_NODE = 120e-6, CPU_STEP = 3e-6;
/* Bytes a second */
static const double CPU_THREAD_WRITE = 8e9, HOST_LINK = 40e9;
/* The share of the peak instruction rate that each evaluator turns into `work`. */
static const double CPU_CYCLES = 3e9, INTERPRETER_SHARE = 0.5, TRANSPILER_SHARE = 0.8;

static double results_of(const we_job *job) {
    return (double)job->expressions * (double)job->rows;
}

static double result_bytes(const we_job *job) {
    return job->output == WE_OUTPUT_LOSS ? 0 : results_of(job) * (double)size_of(job->precision);
}

/* Instructions of one step, by lane, counting a few for each result's way out. */
static double step_work(const we_job *job) {
    return (job->work + 4 * (double)job->expressions) * (double)job->rows;
}

static double cpu_seconds(const we_job *job, we_simd simd, int threads) {
    double lanes = simd == WE_SIMD_NONE
                       ? 0.5
                       : (simd == WE_SIMD_AVX2 ? 32.0 : 64.0) / (double)size_of(job->precision);
    double each = fmax(step_work(job) / (CPU_CYCLES * lanes), result_bytes(job) / CPU_THREAD_WRITE);
    return (double)job->steps * (CPU_STEP + each / threads);
}

static double gpu_seconds(const we_job *job, const we_gpu_info *card, double share) {
    double peak = 128e3 * card->multiprocessors * card->clock_khz /
                  (job->precision == WE_FLOAT64 ? card->fp32_to_fp64_ratio : 1);
    double memory = 250.0 * card->memory_clock_khz * card->memory_bus_bits;
    double path = job->output == WE_OUTPUT_HOST ? HOST_LINK : memory;
    double upload = (double)job->rows * (double)job->variables * (double)size_of(job->precision);
    return GPU_PREPARATION + upload / CPU_THREAD_WRITE +
           (double)job->steps *
               (GPU_STEP + fmax(step_work(job) / (peak * share), result_bytes(job) / path));
}

we_evaluator we_choose_evaluator(const we_job *job, const we_engine_options *options) {
    if (!job)
        return WE_CPU;
    we_job sized = *job;
    sized.steps = larger(job->steps, 1);
    we_engine_options given = options ? *options : (we_engine_options){0};
    we_cpu_info processor;
    we_describe_cpu(&processor);
    int threads = given.threads > 0 ? given.threads : processor.threads;
    double start = job->cuda_started ? 0 : CUDA_START + ENGINE_START;
    double cpu = job->output == WE_OUTPUT_DEVICE
                     ? INFINITY
                     : cpu_seconds(&sized, given.simd ? given.simd : processor.simd, threads);
    we_gpu_info card;
    if (cpu < start + GPU_PREPARATION || we_describe_gpu(given.device, &card, NULL) != WE_OK)
        return WE_CPU;

    double interpreter = gpu_seconds(&sized, &card, INTERPRETER_SHARE);
    double transpiler = gpu_seconds(&sized, &card, TRANSPILER_SHARE) + JIT_MODULE +
                        JIT_PER_NODE * (double)job->nodes / threads;
    if (cpu < start + fmin(interpreter, transpiler))
        return WE_CPU;
    return transpiler < interpreter ? WE_TRANSPILER : WE_INTERPRETER;
}

int64_t we_device_bytes(const we_job *job) {
    if (!job)
        return 0;
    double size = (double)size_of(job->precision), column = ((double)job->rows + 1024) * size;
    double data = column * (double)job->variables + column / size * sizeof(double);
    double common = fmin(column * (double)(job->variables + MAX_COMMON_COLUMNS), MAX_COMMON_BYTES);
    double code = 4.0 * sizeof(word) * (double)job->nodes + 64.0 * (double)job->expressions;
    double results = job->output == WE_OUTPUT_DEVICE ? result_bytes(job) : 0;
    return (int64_t)fmin(data + common + code + results + DEFAULT_PIECE_BYTES, 0x1p62);
}
