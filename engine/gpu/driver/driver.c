#include "gpu/driver/driver.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

#define SYMBOL(function) #function

#define FORK_ADVICE                                                                                \
    "CUDA does not work in the child of a process that has started it. Use the CPU evaluator, or " \
    "start the child afresh (in Python, with the 'spawn' method)"

static atomic_bool cuda_started, forked_after_start;

static void note_fork(void) {
    forked_after_start = cuda_started;
}

__attribute__((constructor)) static void watch_for_forks(void) {
    pthread_atfork(NULL, NULL, note_fork);
}

bool check_not_forked(we_error *error) {
    return !forked_after_start || FAIL(error, WE_ERROR_NO_GPU, FORK_ADVICE);
}

void set_cuda_error(const driver *cuda, CUresult result, const char *function, we_error *error) {
    const char *name = NULL, *cause = NULL;
    cuda->cuGetErrorName(result, &name);
    cuda->cuGetErrorString(result, &cause);
    set_error(error, result == CUDA_ERROR_OUT_OF_MEMORY ? WE_ERROR_DEVICE_MEMORY : WE_ERROR_CUDA,
              "%s failed: %s (%s)", function, cause ? cause : "unknown error", name ? name : "?");
}

static bool load_functions(driver *cuda, we_error *error) {
    void *library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_NODELETE);
    if (!library)
        return FAIL(error, WE_ERROR_NO_GPU, "no NVIDIA driver: %s", dlerror());
    const char *missing = NULL;
#define LOAD(function)                                                                             \
    if (!(cuda->function = dlsym(library, SYMBOL(function))))                                      \
        missing = #function;
    DRIVER_FUNCTIONS(LOAD)
    dlclose(library);
    return !missing ||
           FAIL(error, WE_ERROR_NO_GPU, "the NVIDIA driver is too old: it lacks %s", missing);
}

bool open_driver(driver *cuda, int ordinal, CUdevice *device, we_error *error) {
    int count = 0, version = 0;
    if (!check_not_forked(error) || !load_functions(cuda, error))
        return false;
    CUresult started = cuda->cuInit(0);
    if (started == CUDA_ERROR_NOT_INITIALIZED) /* other code started it, before a fork */
        return FAIL(error, WE_ERROR_NO_GPU, "cuInit failed. " FORK_ADVICE);
    if (started == CUDA_SUCCESS)
        cuda_started = true;
    if (!check_cuda(cuda, started, "cuInit", error) || !CUDA(cuda, cuDeviceGetCount, &count) ||
        !CUDA(cuda, cuDriverGetVersion, &version)) {
        error->status = WE_ERROR_NO_GPU;
        return false;
    }
    if (version / 1000 < CUDA_VERSION / 1000)
        return FAIL(error, WE_ERROR_NO_GPU,
                    "this build needs a driver for CUDA %d, and the one here is for CUDA %d",
                    CUDA_VERSION / 1000, version / 1000);
    if (ordinal < 0 || ordinal >= count)
        return FAIL(error, WE_ERROR_NO_GPU, "there is no GPU %d: the machine has %d", ordinal,
                    count);
    return CUDA(cuda, cuDeviceGet, device, ordinal);
}

static void spell_uuid(const CUuuid *uuid, char *out) {
    out += sprintf(out, "GPU");
    for (int i = 0; i < (int)sizeof uuid->bytes; i++)
        out += sprintf(out, "%s%02x", i == 0 || (i >= 4 && i <= 10 && i % 2 == 0) ? "-" : "",
                       (unsigned char)uuid->bytes[i]);
}

bool describe_card(const driver *cuda, CUdevice device, we_gpu_info *info, we_error *error) {
    *info = (we_gpu_info){0};
    const struct {
        CUdevice_attribute which;
        int *value;
    } attributes[] = {
        {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, &info->major},
        {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, &info->minor},
        {CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, &info->multiprocessors},
        {CU_DEVICE_ATTRIBUTE_CLOCK_RATE, &info->clock_khz},
        {CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE, &info->memory_clock_khz},
        {CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH, &info->memory_bus_bits},
        {CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, &info->l2_bytes},
        {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR,
         &info->shared_bytes_per_multiprocessor},
        {CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO, &info->fp32_to_fp64_ratio},
    };
    for (size_t i = 0; i < sizeof attributes / sizeof *attributes; i++)
        if (!CUDA(cuda, cuDeviceGetAttribute, attributes[i].value, attributes[i].which, device))
            return false;
    size_t memory;
    CUuuid uuid;
    if (!CUDA(cuda, cuDeviceGetName, info->name, sizeof info->name, device) ||
        !CUDA(cuda, cuDeviceTotalMem, &memory, device) ||
        !CUDA(cuda, cuDeviceGetUuid, &uuid, device))
        return false;
    info->memory_bytes = (int64_t)memory;
    spell_uuid(&uuid, info->uuid);
    return CUDA(cuda, cuDriverGetVersion, &info->driver_version);
}

we_status we_describe_gpu(int ordinal, we_gpu_info *info, we_error *error) {
    we_error failure;
    driver cuda;
    CUdevice device;
    bool ok = info ? open_driver(&cuda, ordinal, &device, &failure) &&
                         describe_card(&cuda, device, info, &failure)
                   : null_argument(&failure);
    return conclude(ok, &failure, error);
}

int we_toolkit_version(void) {
    return CUDA_VERSION;
}
