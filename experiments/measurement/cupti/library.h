/* CUPTI and the driver, loaded at run time so that the program also runs where they are missing. */
#ifndef MEASUREMENT_CUPTI_LIBRARY_H
#define MEASUREMENT_CUPTI_LIBRARY_H

#include "measurement/cupti/cupti_pass.h"

#include <cupti.h>
#include <cupti_profiler_host.h>
#include <cupti_range_profiler.h>
#include <cupti_target.h>

/* clang-format off */
#define CUPTI_FUNCTIONS(X) \
    X(cuptiGetResultString) X(cuptiActivityRegisterCallbacks) X(cuptiActivityEnable) \
    X(cuptiActivityDisable) X(cuptiActivityEnableLatencyTimestamps) X(cuptiActivityFlushAll) \
    X(cuptiActivityGetNextRecord) X(cuptiProfilerInitialize) X(cuptiDeviceGetChipName) \
    X(cuptiProfilerGetCounterAvailability) X(cuptiProfilerHostInitialize) \
    X(cuptiProfilerHostDeinitialize) X(cuptiProfilerHostConfigAddMetrics) \
    X(cuptiProfilerHostGetConfigImageSize) X(cuptiProfilerHostGetConfigImage) \
    X(cuptiProfilerHostEvaluateToGpuValues) X(cuptiRangeProfilerEnable) \
    X(cuptiRangeProfilerDisable) X(cuptiRangeProfilerGetCounterDataSize) \
    X(cuptiRangeProfilerCounterDataImageInitialize) X(cuptiRangeProfilerSetConfig) \
    X(cuptiRangeProfilerStart) X(cuptiRangeProfilerStop) X(cuptiRangeProfilerPushRange) \
    X(cuptiRangeProfilerPopRange) X(cuptiRangeProfilerDecodeData)
/* clang-format on */

#define DECLARE_FUNCTION(name) __typeof__(name) *(name);

typedef struct {
    CUPTI_FUNCTIONS(DECLARE_FUNCTION)
    __typeof__(cuCtxSetCurrent) *set_context; /* NULL on a machine without the driver */
} cupti_library;

/* Valid once cupti_load has succeeded. */
extern cupti_library cupti;

bool cupti_load(GError **error);

/* If counters are refused, the error names the fix. */
bool cupti_succeeded(CUptiResult result, const char *function, GError **error);

#define CUPTI_CALL(error, function, ...)                                                           \
    cupti_succeeded(cupti.function(__VA_ARGS__), #function, error)

/* The argument of a profiler function, with its size filled in. */
#define CUPTI_ARGUMENT(type, ...)                                                                  \
    (type) {                                                                                       \
        .structSize = type##_STRUCT_SIZE, __VA_ARGS__                                              \
    }

#endif
