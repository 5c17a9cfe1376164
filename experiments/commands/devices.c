/* `warpeval devices`: what the engine knows of this machine. */
#include "commands/commands.h"
#include "support/names.h"

#include <argp.h>
#include <warpeval.h>

static const struct argp parser = {
    .doc = "Describe the CPU and each GPU, with the versions of the CUDA driver and toolkit."
           "\vExample:\n  warpeval devices"};

G_GNUC_PRINTF(2, 3) static void print_property(const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    printf("  %-21s%s\n", name, value);
}

static void print_cuda_version(const char *name, int version) {
    print_property(name, "%d.%d", version / 1000, version % 1000 / 10);
}

static void print_cpu(void) {
    we_cpu_info cpu;
    we_describe_cpu(&cpu);
    printf("CPU: %s\n", cpu.name);
    print_property("threads", "%d", cpu.threads);
    print_property("vector instructions", "%s", simd_names[cpu.simd]);
    print_property("memory", "%.1f GiB", (double)cpu.memory_bytes / 0x1p30);
}

static void print_gpu(int device, const we_gpu_info *gpu) {
    printf("GPU %d: %s\n", device, gpu->name);
    print_property("UUID", "%s", gpu->uuid);
    print_property("compute capability", "%d.%d", gpu->major, gpu->minor);
    print_property("multiprocessors", "%d at %d MHz", gpu->multiprocessors, gpu->clock_khz / 1000);
    print_property("FP64 rate", "1/%d of FP32", gpu->fp32_to_fp64_ratio);
    print_property("memory", "%.1f GiB, %d bits at %d MHz", (double)gpu->memory_bytes / 0x1p30,
                   gpu->memory_bus_bits, gpu->memory_clock_khz / 1000);
    print_property("L2 cache", "%.1f MiB", gpu->l2_bytes / 0x1p20);
    print_property("shared memory", "%d KiB a multiprocessor",
                   gpu->shared_bytes_per_multiprocessor / 1024);
    if (gpu->link_bytes_per_second > 0)
        print_property("PCIe link", "%.0f GB/s", gpu->link_bytes_per_second / 1e9);
    if (gpu->has_watchdog)
        print_property("display watchdog", "yes, so launches are kept short");
    print_cuda_version("CUDA driver", gpu->driver_version);
}

int command_devices(int argc, char **argv) {
    if (argp_parse(&parser, argc, argv, 0, NULL, NULL) != 0)
        return EXIT_BAD_INPUT;
    print_cpu();
    we_gpu_info gpu;
    we_error failure;
    int device = 0;
    for (; we_describe_gpu(device, &gpu, &failure) == WE_OK; device++)
        print_gpu(device, &gpu);
    if (device == 0)
        printf("GPU: none (%s)\n", failure.message);
    else if (failure.status != WE_ERROR_NO_GPU)
        printf("GPU %d: unusable (%s)\n", device, failure.message);
    printf("Library: warpeval %s\n", we_version());
    if (we_toolkit_version() > 0)
        print_cuda_version("CUDA toolkit", we_toolkit_version());
    else
        print_property("CUDA toolkit", "none: built for the CPU only");
    return EXIT_FINE;
}
