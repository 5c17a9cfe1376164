/* CUPTI's activity records: it fills buffers of ours, and hands them back on a thread of its own
 * or during a flush. Kernels are traced only while they are wanted. Compiles are recorded only if
 * that was asked before CUDA started, so they stay on. */
#include "measurement/cupti/library.h"

#include <math.h>

#if CUPTI_API_VERSION >= 130000
typedef CUpti_ActivityKernel10 kernel_activity;
#else
typedef CUpti_ActivityKernel9 kernel_activity;
#endif

enum { BUFFER_BYTES = 1 << 20 };

/* Times are CUPTI's nanoseconds; a compile has no name. */
typedef struct {
    const char *name;
    uint64_t queued, submitted, start, end;
} activity_record;

static GArray *records;
static GMutex records_lock;

static void CUPTIAPI lend_buffer(uint8_t **buffer, size_t *size, size_t *most_records) {
    *buffer = g_malloc(BUFFER_BYTES);
    *size = BUFFER_BYTES;
    *most_records = 0;
}

static void keep_record(const CUpti_Activity *activity) {
    const kernel_activity *kernel = (const void *)activity;
    const CUpti_ActivityJit2 *jit = (const void *)activity;
    activity_record record;
    if (activity->kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL)
        record = (activity_record){g_intern_string(kernel->name), kernel->queued, kernel->submitted,
                                   kernel->start, kernel->end};
    else if (activity->kind == CUPTI_ACTIVITY_KIND_JIT &&
             jit->jitOperationType == CUPTI_ACTIVITY_JIT_OPERATION_COMPILE)
        record = (activity_record){.start = jit->start, .end = jit->end};
    else
        return;
    g_array_append_val(records, record);
}

static void CUPTIAPI take_buffer(CUcontext context G_GNUC_UNUSED, uint32_t stream G_GNUC_UNUSED,
                                 uint8_t *buffer, size_t size G_GNUC_UNUSED, size_t filled) {
    g_mutex_lock(&records_lock);
    CUpti_Activity *activity = NULL;
    while (cupti.cuptiActivityGetNextRecord(buffer, filled, &activity) == CUPTI_SUCCESS)
        keep_record(activity);
    g_mutex_unlock(&records_lock);
    g_free(buffer);
}

static GArray *new_records(void) {
    return g_array_new(false, false, sizeof(activity_record));
}

bool activity_start(GError **error) {
    if (records)
        return true;
    if (!cupti_load(error) ||
        !CUPTI_CALL(error, cuptiActivityRegisterCallbacks, lend_buffer, take_buffer) ||
        !CUPTI_CALL(error, cuptiActivityEnableLatencyTimestamps, true) ||
        !CUPTI_CALL(error, cuptiActivityEnable, CUPTI_ACTIVITY_KIND_JIT))
        return false;
    records = new_records();
    return true;
}

static int compare_starts(const void *left, const void *right) {
    uint64_t a = ((const activity_record *)left)->start,
             b = ((const activity_record *)right)->start;
    return (a > b) - (a < b);
}

/* The records since the last call, in order of start. */
static GArray *take_records(void) {
    cupti.cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
    g_mutex_lock(&records_lock);
    GArray *taken = records;
    records = new_records();
    g_mutex_unlock(&records_lock);
    g_array_sort(taken, compare_starts);
    return taken;
}

static double seconds_between(uint64_t from, uint64_t to) {
    return from == CUPTI_TIMESTAMP_UNKNOWN || to == CUPTI_TIMESTAMP_UNKNOWN
               ? NAN
               : (double)(int64_t)(to - from) * 1e-9;
}

void activity_watch_compiles(void) {
    g_array_unref(take_records());
}

/* The driver compiles one module at a time. Any other count of records cannot be matched. */
void activity_take_compiles(GArray *modules) {
    g_autoptr(GArray) compiles = take_records();
    for (guint i = 0; compiles->len == modules->len && i < modules->len; i++) {
        const activity_record *compile = &g_array_index(compiles, activity_record, i);
        module_record *module = &g_array_index(modules, module_record, i);
        if (module->jit == WE_JIT_DRIVER)
            module->cupti_seconds = seconds_between(compile->start, compile->end);
    }
}

void activity_trace_kernels(cell_trial *trial, GError **error) {
    const CUpti_ActivityKind kind = CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL;
    /* The first evaluation under tracing pays for instrumenting the kernels. */
    g_autoptr(GArray) traced = NULL;
    for (int evaluation = 0; evaluation < 2; evaluation++) {
        if (!trial_ready(trial, 1) || !CUPTI_CALL(error, cuptiActivityEnable, kind))
            return;
        trial_evaluate(trial);
        cupti.cuptiActivityDisable(kind);
        g_clear_pointer(&traced, g_array_unref);
        traced = take_records();
    }
    uint64_t origin = UINT64_MAX;
    for (guint i = 0; i < traced->len; i++) {
        const activity_record *record = &g_array_index(traced, activity_record, i);
        origin =
            MIN(origin, record->queued == CUPTI_TIMESTAMP_UNKNOWN ? record->start : record->queued);
    }
    for (guint i = 0; i < traced->len; i++) {
        const activity_record *record = &g_array_index(traced, activity_record, i);
        kernel_record kernel = {record->name, seconds_between(origin, record->queued),
                                seconds_between(origin, record->submitted),
                                seconds_between(origin, record->start),
                                seconds_between(origin, record->end)};
        g_array_append_val(trial->cell->kernels, kernel);
    }
}
