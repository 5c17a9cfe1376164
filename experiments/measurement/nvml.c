/* NVML comes with the driver, and some toolkits lack its header, so it is loaded and declared
 * here. Every function returns 0 on success. */
#include "measurement/nvml.h"

#include <dlfcn.h>
#include <math.h>

enum { CLOCK_SM = 1, CLOCK_MEMORY = 2, SENSOR_GPU = 0 };

/* In the order of their bits in nvmlDeviceGetCurrentClocksThrottleReasons. */
static const char *const throttle_names[] = {
    "idle",    "application_clocks", "power_cap",   "hardware_slowdown", "sync_boost",
    "thermal", "hardware_thermal",   "power_brake", "display_clocks"};

typedef int read_function(void *device, int which, unsigned *value);

struct gpu_monitor {
    void *device;
    int (*driver_version)(char *text, unsigned size);
    read_function *clock, *temperature;
    int (*power)(void *device, unsigned *milliwatts);
    int (*throttle)(void *device, unsigned long long *reasons);
};

static void *start_monitor(void *storage) {
    gpu_monitor *monitor = storage;
    we_gpu_info gpu;
    void *library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
    if (!library || we_describe_gpu(0, &gpu, NULL) != WE_OK)
        return NULL;
    int (*start)(void) = dlsym(library, "nvmlInit_v2");
    int (*find)(const char *, void **) = dlsym(library, "nvmlDeviceGetHandleByUUID");
    monitor->driver_version = dlsym(library, "nvmlSystemGetDriverVersion");
    monitor->clock = dlsym(library, "nvmlDeviceGetClockInfo");
    monitor->temperature = dlsym(library, "nvmlDeviceGetTemperature");
    monitor->power = dlsym(library, "nvmlDeviceGetPowerUsage");
    monitor->throttle = dlsym(library, "nvmlDeviceGetCurrentClocksThrottleReasons");
    return start && find && start() == 0 && find(gpu.uuid, &monitor->device) == 0 ? monitor : NULL;
}

const gpu_monitor *nvml_monitor(void) {
    static gpu_monitor storage;
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, start_monitor, &storage);
}

const char *nvml_driver_version(const gpu_monitor *monitor) {
    char text[80];
    return monitor->driver_version && monitor->driver_version(text, sizeof text) == 0
               ? g_intern_string(text)
               : NULL;
}

static double read_sensor(const gpu_monitor *monitor, read_function *read, int which) {
    unsigned value;
    return read && read(monitor->device, which, &value) == 0 ? (double)value : NAN;
}

static const char *throttle_text(unsigned long long reasons) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t bit = 0; bit < 64; bit++)
        if (reasons >> bit & 1)
            g_string_append_printf(text, "%s%s", text->len ? "+" : "",
                                   bit < G_N_ELEMENTS(throttle_names) ? throttle_names[bit]
                                                                      : "other");
    return g_intern_string(reasons ? text->str : "none");
}

void nvml_read(const gpu_monitor *monitor, round_record *round) {
    unsigned long long reasons;
    unsigned milliwatts;
    if (monitor->throttle && monitor->throttle(monitor->device, &reasons) == 0)
        round->throttle = throttle_text(reasons);
    round->sm_clock_mhz = read_sensor(monitor, monitor->clock, CLOCK_SM);
    round->memory_clock_mhz = read_sensor(monitor, monitor->clock, CLOCK_MEMORY);
    round->temperature = read_sensor(monitor, monitor->temperature, SENSOR_GPU);
    if (monitor->power && monitor->power(monitor->device, &milliwatts) == 0)
        round->power_watts = milliwatts / 1000.0;
}
