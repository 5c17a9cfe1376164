#include "measurement/machine.h"

#include "build_commit.h"
#include "measurement/job.h"
#include "measurement/nvml.h"
#include "suite/set_source.h"
#include "support/numbers.h"

#include <link.h>
#include <sys/utsname.h>

static void hash_file(GChecksum *checksum, const char *path) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    if (file)
        g_checksum_update(checksum, (const void *)g_mapped_file_get_contents(file),
                          (gssize)g_mapped_file_get_length(file));
}

static int hash_if_engine(struct dl_phdr_info *library, size_t size, void *checksum) {
    (void)size;
    if (strstr(library->dlpi_name, "/libwarpeval"))
        hash_file(checksum, library->dlpi_name);
    return 0;
}

const char *build_hash(void) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    hash_file(checksum, "/proc/self/exe");
    dl_iterate_phdr(hash_if_engine, checksum);
    return finish_hash(checksum);
}

void describe_build(run_record *run) {
    run->version = g_intern_string(we_version());
    run->commit = *BUILD_COMMIT ? g_intern_static_string(BUILD_COMMIT) : NULL;
    run->dirty = BUILD_DIRTY;
    run->compiler = g_intern_static_string(BUILD_COMPILER);
    run->build_flags = g_intern_static_string(BUILD_FLAGS);
    run->build_hash = build_hash();
    run->toolkit_version = we_toolkit_version();
}

static const char *describe_gpu(run_record *run) {
    we_gpu_info gpu;
    we_error failure;
    if (we_describe_gpu(0, &gpu, &failure) != WE_OK)
        return g_intern_string(failure.message);
    g_autofree char *capability = g_strdup_printf("%d.%d", gpu.major, gpu.minor);
    const gpu_monitor *monitor = nvml_monitor();
    run->gpu_name = g_intern_string(gpu.name);
    run->gpu_uuid = g_intern_string(gpu.uuid);
    run->gpu_capability = g_intern_string(capability);
    run->driver = monitor ? nvml_driver_version(monitor) : NULL;
    run->driver_version = gpu.driver_version;
    run->gpu_multiprocessors = gpu.multiprocessors;
    run->gpu_clock_khz = gpu.clock_khz;
    run->gpu_memory_clock_khz = gpu.memory_clock_khz;
    run->gpu_memory_bus_bits = gpu.memory_bus_bits;
    run->gpu_l2_bytes = gpu.l2_bytes;
    run->gpu_memory_bytes = gpu.memory_bytes;
    return NULL;
}

const char *describe_machine(run_record *run, bool with_gpu) {
    struct utsname system = {0};
    uname(&system);
    g_autofree char *name = g_get_os_info(G_OS_INFO_KEY_PRETTY_NAME);
    g_autofree char *text =
        g_strdup_printf("%s, kernel %s", name ? name : system.sysname, system.release);
    we_cpu_info cpu;
    we_describe_cpu(&cpu);
    run->host = g_intern_string(system.nodename);
    run->system = g_intern_string(text);
    run->cpu_name = g_intern_string(cpu.name);
    run->cpu_threads = cpu.threads;
    run->cpu_simd = cpu.simd;
    run->cpu_memory_bytes = cpu.memory_bytes;
    return with_gpu ? describe_gpu(run) : "no cell uses one";
}

int64_t allowed_host_bytes(const run_record *run) {
    int64_t allowed = run->cpu_memory_bytes;
    g_autofree char *groups = NULL;
    char *group = g_file_get_contents("/proc/self/cgroup", &groups, NULL, NULL)
                      ? strstr(groups, "0::/")
                      : NULL;
    for (char *end = group ? strchr(group, '\n') : NULL; end; end = strrchr(group, '/')) {
        *end = '\0';
        g_autofree char *path =
            g_strconcat("/sys/fs/cgroup", group + strlen("0::"), "/memory.max", NULL);
        g_autofree char *text = NULL;
        int64_t limit;
        if (g_file_get_contents(path, &text, NULL, NULL) && parse_count(g_strchomp(text), &limit))
            allowed = MIN(allowed, limit);
    }
    return allowed;
}

static bool measure_on(we_evaluator evaluator, we_ceilings *ceilings, GError **error) {
    we_engine *engine = NULL;
    we_error failure;
    we_status status =
        we_engine_create(&(we_engine_options){.evaluator = evaluator}, &engine, &failure);
    we_ceilings measured;
    if (status == WE_OK)
        status = we_measure_ceilings(engine, &measured, &failure);
    if (status == WE_OK)
        *ceilings = measured;
    we_engine_destroy(engine);
    return engine_succeeded(status, &failure, error);
}

bool measure_ceilings(run_record *run, GError **error) {
    return measure_on(WE_CPU, &run->cpu_ceilings, error) &&
           (!run->gpu_name || measure_on(WE_INTERPRETER, &run->gpu_ceilings, error));
}
