/* The CUDA driver, loaded at run time so that one binary runs with or without a GPU. */
#ifndef GPU_DRIVER_DRIVER_H
#define GPU_DRIVER_DRIVER_H

#include "base/error.h"

#include <cuda.h>

/* cuda.h renames most of these to a versioned symbol, here as everywhere else. */
/* clang-format off */
#define DRIVER_FUNCTIONS(X)                                                                        \
    X(cuInit) X(cuGetErrorName) X(cuGetErrorString) X(cuDriverGetVersion) X(cuDeviceGet)           \
    X(cuDeviceGetCount) X(cuDeviceGetAttribute) X(cuDeviceGetName)                                 \
    X(cuDeviceTotalMem) X(cuDevicePrimaryCtxRetain) X(cuCtxPushCurrent) X(cuCtxPopCurrent)         \
    X(cuMemAlloc) X(cuMemFree) X(cuMemHostAlloc) X(cuMemFreeHost) X(cuMemGetInfo)                  \
    X(cuMemcpyHtoDAsync) X(cuMemcpyDtoHAsync) X(cuMemcpy2DUnaligned) X(cuMemsetD8Async)            \
    X(cuPointerGetAttributes) X(cuStreamCreate) X(cuStreamDestroy) X(cuStreamSynchronize)          \
    X(cuStreamWaitEvent) X(cuEventCreate) X(cuEventDestroy) X(cuEventRecord)                       \
    X(cuEventSynchronize) X(cuEventElapsedTime) X(cuLinkCreate) X(cuLinkAddData)                   \
    X(cuLinkComplete) X(cuLinkDestroy) X(cuModuleLoadData) X(cuModuleUnload)                       \
    X(cuModuleGetFunction) X(cuFuncGetAttribute) X(cuFuncSetAttribute) X(cuDeviceGetPCIBusId)      \
    X(cuOccupancyMaxActiveBlocksPerMultiprocessor) X(cuLaunchKernel) X(cuGraphCreate)              \
    X(cuGraphAddKernelNode) X(cuGraphInstantiateWithFlags) X(cuGraphExecKernelNodeSetParams)       \
    X(cuGraphLaunch) X(cuGraphExecDestroy) X(cuGraphDestroy)
/* clang-format on */

typedef struct {
#define DECLARE(function) __typeof__(function) *function; /* NOLINT(bugprone-macro-parentheses) */
    DRIVER_FUNCTIONS(DECLARE)
    DECLARE(cuFuncLoad) /* NULL before driver 550 */
#undef DECLARE
    /* With MIG, the first gives the instance's UUID and the second the whole card's. */
    CUresult (*instance_uuid)(CUuuid *, CUdevice), (*card_uuid)(CUuuid *, CUdevice);
    int version; /* the newest CUDA that it runs */
} driver;

/* Loads the driver, starts it and finds the card. The driver stays loaded. */
bool open_driver(driver *cuda, int ordinal, CUdevice *device, we_error *error);

/* Fails in the child of a fork, where the parent's CUDA handles must not be touched. */
bool check_not_forked(we_error *error);

void set_cuda_error(const driver *cuda, CUresult result, const char *function, we_error *error);

static inline bool check_cuda(const driver *cuda, CUresult result, const char *function,
                              we_error *error) {
    if (result != CUDA_SUCCESS)
        set_cuda_error(cuda, result, function, error);
    return result == CUDA_SUCCESS;
}

/* Every call that can fail goes through this. It fills the `error` in scope. */
#define CUDA(cuda, function, ...) check_cuda(cuda, (cuda)->function(__VA_ARGS__), #function, error)

static inline CUdeviceptr on_card(const void *address) {
    return (CUdeviceptr)address;
}

#endif
