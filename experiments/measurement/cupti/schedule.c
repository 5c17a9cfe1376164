#include "measurement/cupti/schedule.h"

/* A second spelling is that of the RTX 50 cards. */
static const char *const spellings[COUNTER_COUNT][2] = {
    [COUNTER_OCCUPANCY] = {"sm__warps_active.avg.pct_of_peak_sustained_active"},
    [COUNTER_THREADS_PER_INSTRUCTION] = {"smsp__thread_inst_executed_per_inst_executed.ratio"},
    [COUNTER_BRANCH_UNIFORMITY] = {"smsp__sass_average_branch_targets_threads_uniform.pct"},
    [COUNTER_DIVERGENT_BRANCHES] = {"smsp__sass_branch_targets_threads_divergent.sum"},
    [COUNTER_FP64_UTILISATION] = {"sm__pipe_fp64_cycles_active.avg.pct_of_peak_sustained_active"},
    [COUNTER_ISSUE_UTILISATION] = {"smsp__issue_active.avg.pct_of_peak_sustained_active"},
    [COUNTER_DRAM_READ_BYTES] = {"dram__bytes_read.sum", "dram__bytes_op_read.sum"},
    [COUNTER_DRAM_WRITE_BYTES] = {"dram__bytes_write.sum", "dram__bytes_op_write.sum"},
    [COUNTER_L1_HIT_RATE] = {"l1tex__t_sector_hit_rate.pct"},
    [COUNTER_L2_HIT_RATE] = {"lts__t_sector_hit_rate.pct"},
    [COUNTER_INSTRUCTIONS] = {"smsp__inst_executed.sum"},
};

typedef CUpti_Profiler_Host_Initialize_Params host_settings;

static CUpti_Profiler_Host_Object *start_host(host_settings settings, GError **error) {
    return CUPTI_CALL(error, cuptiProfilerHostInitialize, &settings) ? settings.pHostObject : NULL;
}

static void stop_host(CUpti_Profiler_Host_Object *host) {
    if (host)
        cupti.cuptiProfilerHostDeinitialize(
            &CUPTI_ARGUMENT(CUpti_Profiler_Host_Deinitialize_Params, .pHostObject = host));
}

static bool add_metrics(CUpti_Profiler_Host_Object *host, const char **names, size_t count,
                        GError **error) {
    return CUPTI_CALL(error, cuptiProfilerHostConfigAddMetrics,
                      &CUPTI_ARGUMENT(CUpti_Profiler_Host_ConfigAddMetrics_Params,
                                      .pHostObject = host, .ppMetricNames = names,
                                      .numMetrics = count));
}

/* A host object that has refused one name refuses all later ones, so each is tried on its own. */
static bool chip_has(host_settings settings, const char *name) {
    CUpti_Profiler_Host_Object *host = start_host(settings, NULL);
    bool has = host && add_metrics(host, &name, 1, NULL);
    stop_host(host);
    return has;
}

/* Returns the spelling that it listed. */
static const char *list_metric(counter_schedule *schedule, host_settings settings,
                               const char *usual, const char *other) {
    bool has_usual = chip_has(settings, usual);
    bool has_other = !has_usual && other && chip_has(settings, other);
    const char *name = g_intern_string(has_other ? other : usual);
    GPtrArray *list = has_usual || has_other ? schedule->names : schedule->lacking;
    if (!g_ptr_array_find(list, name, NULL))
        g_ptr_array_add(list, (void *)name);
    return name;
}

bool make_schedule(counter_schedule *schedule, const char *chip, const uint8_t *availability,
                   const GPtrArray *metrics, GError **error) {
    host_settings settings = CUPTI_ARGUMENT(
        CUpti_Profiler_Host_Initialize_Params, .profilerType = CUPTI_PROFILER_TYPE_RANGE_PROFILER,
        .pChipName = chip, .pCounterAvailabilityImage = availability);
    *schedule = (counter_schedule){start_host(settings, error), .names = g_ptr_array_new(),
                                   .lacking = g_ptr_array_new()};
    if (!schedule->host)
        return false;
    for (int i = 0; i < COUNTER_COUNT; i++)
        schedule->counters[i] = list_metric(schedule, settings, spellings[i][0], spellings[i][1]);
    for (guint i = 0; i < metrics->len; i++)
        list_metric(schedule, settings, metrics->pdata[i], NULL);
    CUpti_Profiler_Host_GetConfigImageSize_Params size = CUPTI_ARGUMENT(
        CUpti_Profiler_Host_GetConfigImageSize_Params, .pHostObject = schedule->host);
    if (!add_metrics(schedule->host, (const char **)schedule->names->pdata, schedule->names->len,
                     error) ||
        !CUPTI_CALL(error, cuptiProfilerHostGetConfigImageSize, &size))
        return false;
    schedule->image = new_image(size.configImageSize);
    return CUPTI_CALL(error, cuptiProfilerHostGetConfigImage,
                      &CUPTI_ARGUMENT(CUpti_Profiler_Host_GetConfigImage_Params,
                                      .pHostObject = schedule->host,
                                      .configImageSize = schedule->image->len,
                                      .pConfigImage = schedule->image->data));
}

void clear_schedule(counter_schedule *schedule) {
    g_clear_pointer(&schedule->host, stop_host);
    g_clear_pointer(&schedule->names, g_ptr_array_unref);
    g_clear_pointer(&schedule->lacking, g_ptr_array_unref);
    g_clear_pointer(&schedule->image, g_byte_array_unref);
}
