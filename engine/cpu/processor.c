/* What this processor is, which kernels it can run, and how fast it can be. */
#include "cpu/processor.h"

#include <math.h>
#include <omp.h>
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
    *info = (we_cpu_info){"unknown", omp_get_max_threads(), best_simd(),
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

enum { TRIALS = 8, WRITE_BYTES = 512 << 20, WRITE_RUN = 1 << 20, REPEATS = 1 << 21 };

static double arithmetic_rate(const we_engine *engine, we_precision precision) {
    const cpu_kernels *kernels = kernels_for(engine->options.simd, precision);
    double best = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double start = seconds_now(), done = 0;
#pragma omp parallel num_threads(engine->options.threads) reduction(+ : done)
        done += kernels->saturate(REPEATS, &(double){0.5});
        best = fmax(best, done / (seconds_now() - start));
    }
    return best;
}

bool measure_processor(we_engine *engine, we_ceilings *ceilings, we_error *error) {
    void *memory;
    if (!engine->backend->allocate(engine, WRITE_BYTES, &memory, error))
        return false;
    *ceilings = (we_ceilings){0, NAN, arithmetic_rate(engine, WE_FLOAT64),
                              arithmetic_rate(engine, WE_FLOAT32)};
    for (int trial = 0; trial < TRIALS; trial++) {
        double start = seconds_now();
#pragma omp parallel for num_threads(engine->options.threads)
        for (int64_t at = 0; at < WRITE_BYTES; at += WRITE_RUN)
            kernels_for(engine->options.simd, WE_FLOAT64)->fill((char *)memory + at, WRITE_RUN);
        ceilings->write_bytes_per_second =
            fmax(ceilings->write_bytes_per_second, WRITE_BYTES / (seconds_now() - start));
    }
    engine->backend->release(engine, memory);
    return true;
}
