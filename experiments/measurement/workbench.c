#include "measurement/workbench.h"

#include "suite/random.h"
#include "support/parallel.h"

#include <sys/mman.h>

enum {
    EXPECTATION_BYTES = 1 << 29,
    PAGE_BYTES = 4096,
    HUGE_PAGE_BYTES = 1 << 21,
    STEP_STRIDE = 1021
};

workbench *workbench_new(const run_record *run, GError **error) {
    suite_config *config = config_parse(run->config_path, run->config_text, error);
    if (!config)
        return NULL;
    workbench *bench = g_new(workbench, 1);
    *bench = (workbench){.config = config,
                         .workloads = workload_cache_new(config),
                         .engines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                          (GDestroyNotify)we_engine_destroy),
                         .rehearsed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                         .expectations = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                               (GDestroyNotify)expected_free)};
    timeline_init(&bench->timeline);
    g_autoptr(gsl_rng) random = random_stream(config->seed, STREAM_PERTURBATION, 0);
    for (int i = 0; i < PERTURBATION_FACTORS; i++)
        bench->factors[i] = 1 + config->perturbation * gsl_ran_flat(random, -1, 1);
    return bench;
}

void workbench_free(workbench *bench) {
    if (!bench)
        return;
    for (int evaluator = 0; evaluator < MAX_EVALUATORS; evaluator++)
        entrant_free(bench->entrants[evaluator]);
    if (bench->host_memory)
        munmap(bench->host_memory, bench->host_bytes);
    timeline_clear(&bench->timeline);
    g_hash_table_unref(bench->expectations);
    g_hash_table_unref(bench->rehearsed);
    g_hash_table_unref(bench->engines);
    workload_cache_free(bench->workloads);
    config_free(bench->config);
    g_free(bench);
}

void workbench_trim(workbench *bench) {
    workload_cache_trim(bench->workloads);
    if (bench->expectation_bytes < EXPECTATION_BYTES)
        return;
    g_hash_table_remove_all(bench->expectations);
    bench->expectation_bytes = 0;
}

const entrant *workbench_entrant(workbench *bench, const cell_record *cell, GError **error) {
    entrant **loaded = &bench->entrants[cell->axes.evaluator];
    const entrant_config *entry = config_find_entrant(bench->config, cell->axes.evaluator);
    if (!*loaded && entry && entrant_hash(entry) != cell->entrant_hash)
        set_failure(error, "the entrant's files have changed since the run began");
    else if (!*loaded)
        *loaded = entrant_load(cell->axes.evaluator, entry, error);
    return *loaded;
}

we_engine *workbench_engine(workbench *bench, const cell_axes *axes, GError **error) {
    we_engine_options options = {
        .evaluator = axes->evaluator, .threads = (int)axes->threads, .simd = MAX(0, axes->simd)};
    g_autofree char *key =
        g_strdup_printf("%d %d %d", options.evaluator, options.threads, options.simd);
    we_engine *engine = g_hash_table_lookup(bench->engines, key);
    if (engine)
        return engine;
    we_error failure;
    if (!engine_succeeded(we_engine_create(&options, &engine, &failure), &failure, error))
        return NULL;
    g_hash_table_insert(bench->engines, g_steal_pointer(&key), engine);
    return engine;
}

static void touch_pages(void *memory, int64_t first, int64_t end) {
    for (int64_t offset = first; offset < end; offset += PAGE_BYTES)
        ((char *)memory)[offset] = POISON_BYTE;
}

void *workbench_host_memory(workbench *bench, int64_t bytes, GError **error) {
    if (bytes <= bench->host_bytes)
        return bench->host_memory;
    bytes = (bytes + HUGE_PAGE_BYTES - 1) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES;
    /* Growing in place keeps the pages already touched. Huge pages are what NumPy and Julia ask
     * for on large arrays. */
    char *memory =
        bench->host_memory
            ? mremap(bench->host_memory, bench->host_bytes, bytes, MREMAP_MAYMOVE)
            : mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        engine_succeeded(WE_ERROR_MEMORY, &(we_error){.message = "out of memory for the result"},
                         error);
        return NULL;
    }
    madvise(memory, bytes, MADV_HUGEPAGE);
    parallel_for(bytes - bench->host_bytes, HUGE_PAGE_BYTES, touch_pages,
                 memory + bench->host_bytes);
    bench->host_bytes = bytes;
    return bench->host_memory = memory;
}

void workbench_perturb(const workbench *bench, const expression_list *list, int64_t step,
                       double *parameters) {
    int64_t count = list->offsets[list->expressions.count];
    int64_t factor = step * STEP_STRIDE % PERTURBATION_FACTORS;
    for (int64_t i = 0; i < count; i++) {
        parameters[i] = list->parameters[i] * (step == 0 ? 1 : bench->factors[factor]);
        factor = factor + 1 < PERTURBATION_FACTORS ? factor + 1 : 0;
    }
}
