/* Hardware counters through CUPTI's range profiler. One range covers a whole evaluation, which we
 * replay for each pass. The counters thus run on across launches: sums are sums, and every ratio is
 * weighted by its own denominator. */
#include "measurement/cupti/schedule.h"

#include <math.h>

typedef struct {
    CUpti_RangeProfiler_Object *profiler;
    GByteArray *data;
} counting_session;

/* Starts the profiler, and returns the name of the card's chip or NULL. */
static const char *start_profiler(GError **error) {
    CUpti_Device_GetChipName_Params chip =
        CUPTI_ARGUMENT(CUpti_Device_GetChipName_Params, .deviceIndex = 0);
    bool started = CUPTI_CALL(error, cuptiProfilerInitialize,
                              &CUPTI_ARGUMENT(CUpti_Profiler_Initialize_Params, .pPriv = NULL)) &&
                   CUPTI_CALL(error, cuptiDeviceGetChipName, &chip);
    return started ? chip.pChipName : NULL;
}

const char *find_unknown_metric(const GPtrArray *metrics) {
    const char *chip = metrics->len > 0 && cupti_load(NULL) ? start_profiler(NULL) : NULL;
    g_auto(counter_schedule) schedule = {0};
    if (!chip || !make_schedule(&schedule, chip, NULL, metrics, NULL))
        return NULL;
    for (guint i = 0; i < metrics->len; i++)
        if (g_ptr_array_find(schedule.lacking, g_intern_string(metrics->pdata[i]), NULL))
            return metrics->pdata[i];
    return NULL;
}

static bool schedule_for_card(counter_schedule *schedule, CUcontext context,
                              const GPtrArray *metrics, GError **error) {
    CUpti_Profiler_GetCounterAvailability_Params available =
        CUPTI_ARGUMENT(CUpti_Profiler_GetCounterAvailability_Params, .ctx = context);
    const char *chip = start_profiler(error);
    if (!chip || !CUPTI_CALL(error, cuptiProfilerGetCounterAvailability, &available))
        return false;
    g_autoptr(GByteArray) availability = new_image(available.counterAvailabilityImageSize);
    available.pCounterAvailabilityImage = availability->data;
    return CUPTI_CALL(error, cuptiProfilerGetCounterAvailability, &available) &&
           make_schedule(schedule, chip, availability->data, metrics, error);
}

/* A process makes it once. */
static const counter_schedule *find_schedule(CUcontext context, const GPtrArray *metrics,
                                             GError **error) {
    static counter_schedule schedule;
    static GError *failure;
    if (!schedule.image && !failure)
        schedule_for_card(&schedule, context, metrics, &failure);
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

static void name_lacking(const counter_schedule *schedule, GError **error) {
    const GPtrArray *lacking = schedule->lacking;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < lacking->len; i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", (const char *)lacking->pdata[i]);
    if (lacking->len > 0)
        set_failure(error, "this card lacks %s; its other counters were collected", names->str);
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
            cell->counters[counter] = value_of(schedule, values, schedule->counters[counter]);
        for (guint i = 0; i < metrics->len; i++) {
            metric_record metric = {metrics->pdata[i],
                                    value_of(schedule, values, metrics->pdata[i])};
            g_array_append_val(cell->metrics, metric);
        }
        name_lacking(schedule, error);
    }
    close_session(&session);
    cupti.set_context(NULL);
}
