/* A stand-in for libcuda.so.1 that runs no kernel. It counts what the engine takes and gives back,
 * and refuses on demand, so that the GPU evaluators' clean-up is tested without a card. Device
 * memory is host memory, so AddressSanitizer checks every transfer. */
#include <cuda.h>
#include <stdlib.h>
#include <string.h>

#include "../allocator.h"
#include "stand_in.h"

#undef cuDeviceGetUuid /* both of its versions are defined here */

stand_in_card stand_in = {CUDA_VERSION, 90, false};

static int64_t calls, failing_call = -1, held;

void watch_driver(int64_t failing) {
    calls = held = 0;
    failing_call = failing;
}

/* A context left on the stack counts as a leak. */
allocation_count stop_watching_driver(void) {
    failing_call = -1;
    return (allocation_count){calls, held};
}

static CUresult take(void *handle, size_t bytes) {
    if (calls++ == failing_call)
        return CUDA_ERROR_OUT_OF_MEMORY;
    held++;
    *(void **)handle = calloc(bytes, 1);
    return CUDA_SUCCESS;
}

static CUresult give_back(void *handle) {
    held--;
    free(handle);
    return CUDA_SUCCESS;
}

static void copy_lines(const CUDA_MEMCPY2D *shape) {
    for (size_t line = 0; line < shape->Height; line++)
        memcpy((char *)shape->dstDevice + line * shape->dstPitch,
               (const char *)shape->srcDevice + line * shape->srcPitch, shape->WidthInBytes);
}

static int attribute(CUdevice_attribute which) {
    switch (which) {
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR: return stand_in.architecture / 10;
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR: return stand_in.architecture % 10;
    case CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT: return 0;
    case CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO: return 2;
    case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT: return 4;
    case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR: return 2048;
    default: return 1 << 17;
    }
}

/* NOLINTBEGIN(misc-unused-parameters, readability-inconsistent-declaration-parameter-name) */
#define DEFINE(function, parameters, action)                                                       \
    CUresult function parameters {                                                                 \
        return action;                                                                             \
    }
#define ANSWER(function, parameters, action) DEFINE(function, parameters, (action, CUDA_SUCCESS))

/* clang-format off */
DEFINE(cuMemAlloc, (CUdeviceptr *made, size_t bytes), take(made, bytes))
DEFINE(cuMemHostAlloc, (void **made, size_t bytes, unsigned flags), take(made, bytes))
DEFINE(cuStreamCreate, (CUstream *made, unsigned flags), take(made, 1))
DEFINE(cuEventCreate, (CUevent *made, unsigned flags), take(made, 1))
DEFINE(cuModuleLoadData, (CUmodule *made, const void *image), take(made, 1))
DEFINE(cuLinkCreate, (unsigned count, CUjit_option *options, void **values, CUlinkState *made),
       take(made, 1))
DEFINE(cuGraphCreate, (CUgraph *made, unsigned flags), take(made, 1))
DEFINE(cuGraphInstantiateWithFlags, (CUgraphExec *made, CUgraph graph, unsigned long long flags),
       take(made, 1))
DEFINE(cuGraphDestroy, (CUgraph graph), give_back(graph))
DEFINE(cuGraphExecDestroy, (CUgraphExec graph), give_back(graph))
DEFINE(cuLinkDestroy, (CUlinkState state), give_back(state))
DEFINE(cuMemFree, (CUdeviceptr memory), give_back((void *)memory))
DEFINE(cuMemFreeHost, (void *memory), give_back(memory))
DEFINE(cuStreamDestroy, (CUstream stream), give_back(stream))
DEFINE(cuEventDestroy, (CUevent event), give_back(event))
DEFINE(cuModuleUnload, (CUmodule module), give_back(module))

ANSWER(cuCtxPushCurrent, (CUcontext context), held++)
ANSWER(cuCtxPopCurrent, (CUcontext *context), held--)
ANSWER(cuDevicePrimaryCtxRetain, (CUcontext *context, CUdevice card), *context = (CUcontext)&held)
ANSWER(cuDriverGetVersion, (int *version), *version = stand_in.driver_version)
ANSWER(cuDeviceGetUuid, (CUuuid *uuid, CUdevice card), memset(uuid, 1, sizeof *uuid))
ANSWER(cuDeviceGetUuid_v2, (CUuuid *uuid, CUdevice card),
       memset(uuid, 1 + stand_in.is_instance, sizeof *uuid))
ANSWER(cuDeviceTotalMem, (size_t *total, CUdevice card), *total = (size_t)1 << 34)
ANSWER(cuMemGetInfo, (size_t *unused, size_t *total), *unused = *total = (size_t)1 << 34)
ANSWER(cuDeviceGetCount, (int *count), *count = 1)
ANSWER(cuDeviceGetAttribute, (int *value, CUdevice_attribute which, CUdevice card),
       *value = attribute(which))
ANSWER(cuFuncGetAttribute, (int *value, CUfunction_attribute which, CUfunction kernel), *value = 64)
ANSWER(cuOccupancyMaxActiveBlocksPerMultiprocessor,
       (int *blocks, CUfunction kernel, int threads, size_t shared), *blocks = 1)
ANSWER(cuMemcpyHtoDAsync, (CUdeviceptr to, const void *from, size_t bytes, CUstream stream),
       memcpy((void *)to, from, bytes))
ANSWER(cuMemcpyDtoHAsync, (void *to, CUdeviceptr from, size_t bytes, CUstream stream),
       memcpy(to, (void *)from, bytes))
ANSWER(cuMemcpy2DUnaligned, (const CUDA_MEMCPY2D *shape), copy_lines(shape))
/* clang-format on */
/* NOLINTEND(misc-unused-parameters, readability-inconsistent-declaration-parameter-name) */
