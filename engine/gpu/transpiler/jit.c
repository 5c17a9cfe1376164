/* The two routes from PTX to a module. nvJitLink compiles on all threads, and the cubins are then
 * loaded in turn. The driver compiles under a lock, so its route uses one thread. */
#include "gpu/transpiler/jit.h"

#include "base/parallel.h"
#include "gpu/transpiler/linker.h"

#include <string.h>

typedef struct {
    we_module_event ledger;
    double generate_seconds;
    void *cubin;
} unit;

typedef struct {
    card *gpu;
    const programs *all;
    const we_batch_options *options;
    const ptx_options *style;
    int64_t count;
} build;

static bool generate(const build *job, int64_t index, text *ptx, we_module_event *ledger,
                     we_error *error) {
    int64_t first = index * job->options->expressions_per_module;
    *ledger = (we_module_event){
        .jit = job->options->jit,
        .first_expression = first,
        .expressions = smaller(job->options->expressions_per_module, job->all->count - first)};
    for (int64_t i = 0; i < ledger->expressions; i++)
        ledger->nodes += job->all->nodes[first + i];
    ptx->bytes.count = 0;
    bool ok = write_module(ptx, job->all, first, ledger->expressions, job->style, error);
    ledger->ptx_bytes = ptx->bytes.count;
    return ok;
}

static bool load(card *gpu, const void *cubin, compiled_module *out, we_module_event *ledger,
                 we_error *error) {
    double start = enter_phase(gpu->watcher, WE_PHASE_LOAD);
    bool ok = CUDA(&gpu->cuda, cuModuleLoadData, &out->module, cubin) &&
              find_kernel(gpu, out->module, "transpiled", &out->code, error);
    ledger->load_seconds = seconds_now() - start;
    leave_phase(gpu->watcher, WE_PHASE_LOAD, start);
    ledger->registers = out->code.registers;
    ledger->local_bytes = out->code.local_bytes;
    if (ok)
        notify(gpu->watcher,
               &(we_event){.kind = WE_EVENT_MODULE, .phase = WE_PHASE_LOAD, .module = *ledger});
    return ok;
}

static bool build_in_driver(const build *job, const text *ptx, compiled_module *out,
                            we_module_event *ledger, we_error *error) {
    card *gpu = job->gpu;
    const driver *cuda = &gpu->cuda;
    char log[sizeof error->message - 256] = "";
    CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,
                              CU_JIT_MAX_REGISTERS};
    void *values[] = {log, (void *)sizeof log, (void *)(uintptr_t)register_limit(job->style)};
    void *cubin = NULL;
    const char *disabled = getenv("CUDA_CACHE_DISABLE");
    ledger->cold = disabled && strcmp(disabled, "1") == 0;
    image operators = operators_for(job->style);
    CUlinkState state = NULL; /* owns the cubin */
    size_t size = 0;
    double start = enter_phase(gpu->watcher, WE_PHASE_COMPILE);
    bool ok = CUDA(cuda, cuLinkCreate, COUNT_OF(options), options, values, &state) &&
              CUDA(cuda, cuLinkAddData, state, CU_JIT_INPUT_PTX, ptx->bytes.items,
                   (size_t)ptx->bytes.count + 1, "expressions", 0, NULL, NULL) &&
              CUDA(cuda, cuLinkAddData, state, CU_JIT_INPUT_FATBINARY, (void *)operators.bytes,
                   operators.size, "operators", 0, NULL, NULL) &&
              CUDA(cuda, cuLinkComplete, state, &cubin, &size);
    ledger->cubin_bytes = (int64_t)size;
    ledger->compile_seconds = seconds_now() - start;
    leave_phase(gpu->watcher, WE_PHASE_COMPILE, start);
    if (!ok && *log)
        set_error(error, WE_ERROR_COMPILE, "the driver could not compile the PTX:\n%s", log);
    ok = ok && load(gpu, cubin, out, ledger, error);
    if (state)
        cuda->cuLinkDestroy(state);
    return ok;
}

static bool through_driver(const build *job, compiled_module *modules, we_error *error) {
    int version = job->gpu->cuda.version;
    if (version / 10 < CUDA_VERSION / 10) /* it would not know this toolkit's PTX */
        return FAIL(error, WE_ERROR_COMPILE,
                    "the driver's JIT needs a driver for CUDA %d.%d, like this build, and the one "
                    "here is for CUDA %d.%d. Update it, or use nvJitLink, the default",
                    CUDA_VERSION / 1000, CUDA_VERSION % 1000 / 10, version / 1000,
                    version % 1000 / 10);
    text ptx = {0};
    bool ok = true;
    for (int64_t i = 0; ok && i < job->count; i++) {
        we_module_event ledger;
        double start = enter_phase(job->gpu->watcher, WE_PHASE_GENERATE);
        ok = generate(job, i, &ptx, &ledger, error);
        leave_phase(job->gpu->watcher, WE_PHASE_GENERATE, start);
        ok = ok && build_in_driver(job, &ptx, &modules[i], &ledger, error) &&
             check_interruption(job->gpu->watcher->interrupt, error);
    }
    free(ptx.bytes.items);
    return ok;
}

typedef struct {
    const build *job;
    linker jit;
    unit *units;
} linking;

static bool link_unit(void *context, int64_t index, int thread, we_error *error) {
    (void)thread;
    const linking *work = context;
    const build *job = work->job;
    unit *made = &work->units[index];
    text ptx = {0};
    double began = seconds_now();
    bool ok = generate(job, index, &ptx, &made->ledger, error);
    double generated = seconds_now();
    ok = ok && link_ptx(&work->jit, &ptx, job->style, job->options->jit_cache, &made->cubin,
                        &made->ledger.cubin_bytes, error);
    made->ledger.cold = !job->options->jit_cache;
    made->ledger.compile_seconds = seconds_now() - generated;
    made->generate_seconds = generated - began;
    free(ptx.bytes.items);
    return ok;
}

static bool link_all(const build *job, unit *units, we_error *error) {
    const observer *watcher = job->gpu->watcher;
    double start = enter_phase(watcher, WE_PHASE_GENERATE), generating = 0, compiling = 0;
    linking work = {.job = job, .units = units};
    parallel_loop modules = {job->count, job->options->jit_threads, watcher->interrupt};
    bool ok = open_linker(&work.jit, error) && try_in_parallel(modules, link_unit, &work, error);
    for (const unit *each = units; each < units + job->count; each++) {
        generating += each->generate_seconds;
        compiling += each->ledger.compile_seconds;
    }
    leave_phase_pair(watcher, WE_PHASE_GENERATE, start, generating, compiling);
    return ok;
}

static bool through_linker(const build *job, compiled_module *modules, we_error *error) {
    unit *units = calloc((size_t)job->count, sizeof *units);
    if (!units)
        return OUT_OF_MEMORY(error);
    bool ok = link_all(job, units, error);
    for (int64_t i = 0; i < job->count; i++) {
        ok = ok && load(job->gpu, units[i].cubin, &modules[i], &units[i].ledger, error);
        free(units[i].cubin);
    }
    free(units);
    return ok;
}

bool compile_modules(card *gpu, const programs *all, const we_batch_options *options,
                     const ptx_options *style, compiled_module *modules, we_error *error) {
    build job = {gpu, all, options, style, divide_up(all->count, options->expressions_per_module)};
    return options->jit == WE_JIT_DRIVER ? through_driver(&job, modules, error)
                                         : through_linker(&job, modules, error);
}
