#include "gpu/driver/driver.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>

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
    if (result == CUDA_ERROR_UNSUPPORTED_PTX_VERSION) {
        set_error(error, WE_ERROR_NO_GPU,
                  "this build has no machine code for the card, and compiling its PTX needs a "
                  "driver for CUDA %d.%d. Update the driver, or build for this card",
                  CUDA_VERSION / 1000, CUDA_VERSION % 1000 / 10);
        return;
    }
    cuda->cuGetErrorName(result, &name);
    cuda->cuGetErrorString(result, &cause);
    set_error(error, result == CUDA_ERROR_OUT_OF_MEMORY ? WE_ERROR_DEVICE_MEMORY : WE_ERROR_CUDA,
              "%s failed: %s (%s)", function, cause ? cause : "unknown error", name ? name : "?");
}

/* Any driver runs machine code from a toolkit of its major version. */
static bool check_version(const driver *cuda, we_error *error) {
    enum { MAJOR = CUDA_VERSION / 1000 };
    if (cuda->version / 1000 >= MAJOR)
        return true;
    return FAIL(error, WE_ERROR_NO_GPU,
                "this build needs an NVIDIA driver for CUDA %d.0 or later%s, and the one here is "
                "for CUDA %d.%d. Update the driver, or build with an older toolkit (12.6 at least)",
                MAJOR,
                MAJOR == 12   ? " (version 525)"
                : MAJOR == 13 ? " (version 580)"
                              : "",
                cuda->version / 1000, cuda->version % 1000 / 10);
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
    cuda->cuFuncLoad = dlsym(library, "cuFuncLoad");
    cuda->card_uuid = dlsym(library, "cuDeviceGetUuid");
    if (!(cuda->instance_uuid = dlsym(library, "cuDeviceGetUuid_v2")))
        missing = "cuDeviceGetUuid_v2";
    dlclose(library);
    cuda->version = 0;
    if (cuda->cuDriverGetVersion && cuda->cuDriverGetVersion(&cuda->version) == CUDA_SUCCESS &&
        !check_version(cuda, error))
        return false;
    return !missing ||
           FAIL(error, WE_ERROR_NO_GPU, "the NVIDIA driver is too old: it lacks %s", missing);
}

bool open_driver(driver *cuda, int ordinal, CUdevice *device, we_error *error) {
    int count = 0;
    if (!check_not_forked(error) || !load_functions(cuda, error))
        return false;
    CUresult started = cuda->cuInit(0);
    if (started == CUDA_ERROR_NOT_INITIALIZED) /* other code started it, before a fork */
        return FAIL(error, WE_ERROR_NO_GPU, "cuInit failed. " FORK_ADVICE);
    if (started == CUDA_SUCCESS)
        cuda_started = true;
    if (!check_cuda(cuda, started, "cuInit", error) || !CUDA(cuda, cuDeviceGetCount, &count)) {
        error->status = WE_ERROR_NO_GPU;
        return false;
    }
    if (ordinal < 0 || ordinal >= count)
        return FAIL(error, WE_ERROR_NO_GPU, "there is no GPU %d: the machine has %d", ordinal,
                    count);
    return CUDA(cuda, cuDeviceGet, device, ordinal);
}

int we_toolkit_version(void) {
    return CUDA_VERSION;
}
