/* Hardware counters through CUPTI's range profiler. One range covers a whole evaluation, which we
 * replay for each pass. The counters thus run on across launches: sums are sums, and every ratio is
 * weighted by its own denominator. */
#include "measurement/cupti/library.h"

#include <math.h>

static const char *const counter_metrics[COUNTER_COUNT] = {
    [COUNTER_OCCUPANCY] = "sm__warps_active.avg.pct_of_peak_sustained_active",
    [COUNTER_THREADS_PER_INSTRUCTION] = "smsp__thread_inst_executed_per_inst_executed.ratio",
    [COUNTER_BRANCH_UNIFORMITY] = "smsp__sass_average_branch_targets_threads_uniform.pct",
    [COUNTER_DIVERGENT_BRANCHES] = "smsp__sass_branch_targets_threads_divergent.sum",
    [COUNTER_FP64_UTILISATION] = "sm__pipe_fp64_cycles_active.avg.pct_of_peak_sustained_active",
    [COUNTER_ISSUE_UTILISATION] = "smsp__issue_active.avg.pct_of_peak_sustained_active",
    [COUNTER_DRAM_READ_BYTES] = "dram__bytes_read.sum",
    [COUNTER_DRAM_WRITE_BYTES] = "dram__bytes_write.sum",
    [COUNTER_L1_HIT_RATE] = "l1tex__t_sector_hit_rate.pct",
    [COUNTER_L2_HIT_RATE] = "lts__t_sector_hit_rate.pct",
    [COUNTER_INSTRUCTIONS] = "smsp__inst_executed.sum",
};

/* Which counters to collect, in which passes. A process makes it once. */
typedef struct {
    CUpti_Profiler_Host_Object *host;
    GPtrArray *names; /* those that the card has */
    GByteArray *image;
} counter_schedule;

typedef struct {
    CUpti_RangeProfiler_Object *profiler;
    GByteArray *data;
} counting_session;

static GByteArray *new_image(size_t bytes) {
    return g_byte_array_new_take(g_malloc0(bytes), bytes);
}

/* `availability` may be NULL, which suffices to tell names. */
static CUpti_Profiler_Host_Object *start_host(const uint8_t *availability, GError **error) {
    CUpti_Device_GetChipName_Params chip =
        CUPTI_ARGUMENT(CUpti_Device_GetChipName_Params, .deviceIndex = 0);
    if (!CUPTI_CALL(error, cuptiDeviceGetChipName, &chip))
        return NULL;
    CUpti_Profiler_Host_Initialize_Params host = CUPTI_ARGUMENT(
        CUpti_Profiler_Host_Initialize_Params, .profilerType = CUPTI_PROFILER_TYPE_RANGE_PROFILER,
        .pChipName = chip.pChipName, .pCounterAvailabilityImage = availability);
    return CUPTI_CALL(error, cuptiProfilerHostInitialize, &host) ? host.pHostObject : NULL;
}

static bool start_profiler(GError **error) {
    return CUPTI_CALL(error, cuptiProfilerInitialize,
                      &CUPTI_ARGUMENT(CUpti_Profiler_Initialize_Params, .pPriv = NULL));
}

static bool add_metric(CUpti_Profiler_Host_Object *host, const char *name) {
    return CUPTI_CALL(NULL, cuptiProfilerHostConfigAddMetrics,
                      &CUPTI_ARGUMENT(CUpti_Profiler_Host_ConfigAddMetrics_Params,
                                      .pHostObject = host, .ppMetricNames = &name,
                                      .numMetrics = 1));
}

const char *find_unknown_metric(const GPtrArray *metrics) {
    CUpti_Profiler_Host_Object *host = metrics->len > 0 && cupti_load(NULL) && start_profiler(NULL)
                                           ? start_host(NULL, NULL)
                                           : NULL;
    if (!host)
        return NULL;
    const char *unknown = NULL;
    for (guint i = 0; !unknown && i < metrics->len; i++)
        unknown = add_metric(host, metrics->pdata[i]) ? NULL : metrics->pdata[i];
    cupti.cuptiProfilerHostDeinitialize(
        &CUPTI_ARGUMENT(CUpti_Profiler_Host_Deinitialize_Params, .pHostObject = host));
    return unknown;
}

static bool make_schedule(counter_schedule *schedule, CUcontext context, const GPtrArray *metrics,
                          GError **error) {
    CUpti_Profiler_GetCounterAvailability_Params available =
        CUPTI_ARGUMENT(CUpti_Profiler_GetCounterAvailability_Params, .ctx = context);
    if (!start_profiler(error) ||
        !CUPTI_CALL(error, cuptiProfilerGetCounterAvailability, &available))
        return false;
    g_autoptr(GByteArray) availability = new_image(available.counterAvailabilityImageSize);
    available.pCounterAvailabilityImage = availability->data;
    if (!CUPTI_CALL(error, cuptiProfilerGetCounterAvailability, &available) ||
        !(schedule->host = start_host(availability->data, error)))
        return false;
    schedule->names = g_ptr_array_new();
    for (guint i = 0; i < COUNTER_COUNT + metrics->len; i++) {
        const char *name = g_intern_string(i < COUNTER_COUNT ? counter_metrics[i]
                                                             : metrics->pdata[i - COUNTER_COUNT]);
        if (!g_ptr_array_find(schedule->names, name, NULL) && add_metric(schedule->host, name))
            g_ptr_array_add(schedule->names, (void *)name);
    }
    CUpti_Profiler_Host_GetConfigImageSize_Params size = CUPTI_ARGUMENT(
        CUpti_Profiler_Host_GetConfigImageSize_Params, .pHostObject = schedule->host);
    if (!CUPTI_CALL(error, cuptiProfilerHostGetConfigImageSize, &size))
        return false;
    schedule->image = new_image(size.configImageSize);
    return CUPTI_CALL(error, cuptiProfilerHostGetConfigImage,
                      &CUPTI_ARGUMENT(CUpti_Profiler_Host_GetConfigImage_Params,
                                      .pHostObject = schedule->host,
                                      .configImageSize = schedule->image->len,
                                      .pConfigImage = schedule->image->data));
}

static const counter_schedule *find_schedule(CUcontext context, const GPtrArray *metrics,
                                             GError **error) {
    static counter_schedule schedule;
    static GError *failure;
    if (!schedule.image && !failure)
        make_schedule(&schedule, context, metrics, &failure);
    if (failure)
        set_failure(error, "%s", failure->message);
    return failure ? NULL : &schedule;
}

static bool open_session(counting_session *session, const counter_schedule *schedule,
                         CUcontext context, GError **error) {
    CUpti_RangeProfiler_Enable_Params enable =
        CUPTI_ARGUMENT(CUpti_RangeProfiler_Enable_Params, .ctx = context);
    if (!CUPTI_CALL(error, cuptiRangeProfilerEnable, &enable))
        return false;
    session->profiler = enable.pRangeProfilerObject;
    CUpti_RangeProfiler_GetCounterDataSize_Params size = CUPTI_ARGUMENT(
        CUpti_RangeProfiler_GetCounterDataSize_Params, .pRangeProfilerObject = session->profiler,
        .pMetricNames = (const char **)schedule->names->pdata, .numMetrics = schedule->names->len,
        .maxNumOfRanges = 1, .maxNumRangeTreeNodes = 1);
    if (!CUPTI_CALL(error, cuptiRangeProfilerGetCounterDataSize, &size))
        return false;
    session->data = new_image(size.counterDataSize);
    return CUPTI_CALL(error, cuptiRangeProfilerCounterDataImageInitialize,
                      &CUPTI_ARGUMENT(CUpti_RangeProfiler_CounterDataImage_Initialize_Params,
                                      .pRangeProfilerObject = session->profiler,
                                      .counterDataSize = session->data->len,
                                      .pCounterData = session->data->data)) &&
           CUPTI_CALL(error, cuptiRangeProfilerSetConfig,
                      &CUPTI_ARGUMENT(
                          CUpti_RangeProfiler_SetConfig_Params,
                          .pRangeProfilerObject = session->profiler,
                          .configSize = schedule->image->len, .pConfig = schedule->image->data,
                          .counterDataImageSize = session->data->len,
                          .pCounterDataImage = session->data->data, .range = CUPTI_UserRange,
                          .replayMode = CUPTI_UserReplay, .maxRangesPerPass = 1,
                          .numNestingLevels = 1, .minNestingLevel = 1, .targetNestingLevel = 1));
}

static void close_session(counting_session *session) {
    if (session->profiler)
        cupti.cuptiRangeProfilerDisable(&CUPTI_ARGUMENT(CUpti_RangeProfiler_Disable_Params,
                                                        .pRangeProfilerObject = session->profiler));
    if (session->data)
        g_byte_array_unref(session->data);
}

static bool run_pass(CUpti_RangeProfiler_Object *profiler, cell_trial *trial, bool *was_last,
                     GError **error) {
    CUpti_RangeProfiler_Stop_Params stop =
        CUPTI_ARGUMENT(CUpti_RangeProfiler_Stop_Params, .pRangeProfilerObject = profiler);
    bool done =
        trial_ready(trial, 1) &&
        CUPTI_CALL(
            error, cuptiRangeProfilerStart,
            &CUPTI_ARGUMENT(CUpti_RangeProfiler_Start_Params, .pRangeProfilerObject = profiler)) &&
        CUPTI_CALL(error, cuptiRangeProfilerPushRange,
                   &CUPTI_ARGUMENT(CUpti_RangeProfiler_PushRange_Params,
                                   .pRangeProfilerObject = profiler, .pRangeName = "evaluation")) &&
        trial_evaluate(trial) &&
        CUPTI_CALL(error, cuptiRangeProfilerPopRange,
                   &CUPTI_ARGUMENT(CUpti_RangeProfiler_PopRange_Params,
                                   .pRangeProfilerObject = profiler)) &&
        CUPTI_CALL(error, cuptiRangeProfilerStop, &stop);
    *was_last = stop.isAllPassSubmitted;
    return done;
}

static bool collect(counting_session *session, const counter_schedule *schedule, cell_trial *trial,
                    double *values, GError **error) {
    for (bool was_last = false; !was_last;)
        if (!run_pass(session->profiler, trial, &was_last, error))
            return false;
    CUpti_RangeProfiler_DecodeData_Params decode = CUPTI_ARGUMENT(
        CUpti_RangeProfiler_DecodeData_Params, .pRangeProfilerObject = session->profiler);
    return CUPTI_CALL(error, cuptiRangeProfilerDecodeData, &decode) &&
           (decode.numOfRangeDropped == 0 || FAIL(error, "CUPTI dropped the range")) &&
           CUPTI_CALL(error, cuptiProfilerHostEvaluateToGpuValues,
                      &CUPTI_ARGUMENT(CUpti_Profiler_Host_EvaluateToGpuValues_Params,
                                      .pHostObject = schedule->host,
                                      .pCounterDataImage = session->data->data,
                                      .counterDataImageSize = session->data->len,
                                      .ppMetricNames = (const char **)schedule->names->pdata,
                                      .numMetrics = schedule->names->len, .pMetricValues = values));
}

static double value_of(const counter_schedule *schedule, const double *values, const char *name) {
    guint index;
    return g_ptr_array_find(schedule->names, g_intern_string(name), &index) ? values[index] : NAN;
}

void count_evaluation(cell_trial *trial, GError **error) {
    const GPtrArray *metrics = trial->bench->config->metrics;
    cell_record *cell = trial->cell;
    CUcontext context = we_engine_context(trial->engine);
    cupti.set_context(context);
    const counter_schedule *schedule = find_schedule(context, metrics, error);
    g_autofree double *values = g_new0(double, COUNTER_COUNT + metrics->len);
    counting_session session = {0};
    if (schedule && open_session(&session, schedule, context, error) &&
        collect(&session, schedule, trial, values, error)) {
        for (int counter = 0; counter < COUNTER_COUNT; counter++)
            cell->counters[counter] = value_of(schedule, values, counter_metrics[counter]);
        for (guint i = 0; i < metrics->len; i++) {
            metric_record metric = {metrics->pdata[i],
                                    value_of(schedule, values, metrics->pdata[i])};
            g_array_append_val(cell->metrics, metric);
        }
    }
    close_session(&session);
    cupti.set_context(NULL);
}
