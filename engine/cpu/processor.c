/* What this processor is, which kernels it can run, and how fast it can be. */
#include "cpu/processor.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

we_simd best_simd(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"))
        return WE_SIMD_AVX512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return WE_SIMD_AVX2;
#endif
    return WE_SIMD_NONE;
}

const cpu_kernels *kernels_for(we_simd simd, we_precision precision) {
    static const cpu_kernels *const kernels[][2] = {
        [WE_SIMD_NONE] = {&kernels_none_64, &kernels_none_32},
#ifdef __x86_64__
        [WE_SIMD_AVX2] = {&kernels_avx2_64, &kernels_avx2_32},
        [WE_SIMD_AVX512] = {&kernels_avx512_64, &kernels_avx512_32},
#endif
    };
    return kernels[simd][precision];
}

void we_describe_cpu(we_cpu_info *info) {
    if (!info)
        return;
    *info = (we_cpu_info){"unknown", default_threads(), best_simd(),
                          (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)};
    FILE *file = fopen("/proc/cpuinfo", "re");
    if (!file)
        return;
    char line[256];
    while (fgets(line, sizeof line, file))
        if (sscanf(line, "model name : %127[^\n]", info->name) == 1)
            break;
    fclose(file);
}

enum { TRIALS = 8, WRITE_BYTES = 512 << 20, WRITE_SHARE = 1 << 20 };
enum { SHARES_PER_THREAD = 32, REPEATS = 1 << 16 };

typedef struct {
    const cpu_kernels *kernels;
    char *memory;
    _Atomic int64_t instructions;
} probe;

static void saturate_share(void *context, int64_t share, int thread) {
    (void)share, (void)thread;
    probe *job = context;
    job->instructions += (int64_t)job->kernels->saturate(REPEATS, &(double){0.5});
}

static void write_share(void *context, int64_t share, int thread) {
    (void)thread;
    const probe *job = context;
    job->kernels->fill(job->memory + share * WRITE_SHARE, WRITE_SHARE);
}

static double arithmetic_rate(const we_engine_options *options, we_precision precision) {
    double best = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        probe job = {.kernels = kernels_for(options->simd, precision)};
        double start = seconds_now();
        run_in_parallel(SHARES_PER_THREAD * options->threads, options->threads, saturate_share,
                        &job);
        best = fmax(best, (double)job.instructions / (seconds_now() - start));
    }
    return best;
}

bool measure_processor(we_engine *engine, we_ceilings *ceilings, we_error *error) {
    const we_engine_options *options = &engine->options;
    void *memory;
    if (!engine->backend->allocate(engine, WRITE_BYTES, &memory, error))
        return false;
    *ceilings = (we_ceilings){0, NAN, arithmetic_rate(options, WE_FLOAT64),
                              arithmetic_rate(options, WE_FLOAT32)};
    probe job = {.kernels = kernels_for(options->simd, WE_FLOAT64), .memory = memory};
    for (int trial = 0; trial < TRIALS; trial++) {
        double start = seconds_now();
        run_in_parallel(WRITE_BYTES / WRITE_SHARE, options->threads, write_share, &job);
        ceilings->write_bytes_per_second =
            fmax(ceilings->write_bytes_per_second, WRITE_BYTES / (seconds_now() - start));
    }
    engine->backend->release(engine, memory);
    return true;
}
