#include "gpu/driver/description.h"

#include "base/arithmetic.h"
#include "base/array.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static bool read_uuid(const driver *cuda, CUdevice device, char *out, we_error *error) {
    CUuuid own = {0}, whole = {0};
    if (!CUDA(cuda, instance_uuid, &own, device))
        return false;
    bool is_instance = cuda->card_uuid && cuda->card_uuid(&whole, device) == CUDA_SUCCESS &&
                       memcmp(&own, &whole, sizeof own) != 0;
    out += sprintf(out, is_instance ? "MIG" : "GPU");
    for (int i = 0; i < (int)sizeof own.bytes; i++)
        out += sprintf(out, "%s%02x", i == 0 || (i >= 4 && i <= 10 && i % 2 == 0) ? "-" : "",
                       (unsigned char)own.bytes[i]);
    return true;
}

/* The number at the start of a PCI device's file in sysfs, or NaN. */
static double read_pci_number(const char *address, const char *name) {
    char path[128], line[32];
    snprintf(path, sizeof path, "/sys/bus/pci/devices/%s/%s", address, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return NAN;
    long number = fgets(line, sizeof line, file) ? strtol(line, NULL, 10) : 0;
    fclose(file);
    return number > 0 ? (double)number : NAN;
}

/* An idle card slows its link down, so this takes the best speed that both ends have. */
static double link_rate(const driver *cuda, CUdevice device) {
    char address[32] = "";
    if (cuda->cuDeviceGetPCIBusId(address, sizeof address, device) != CUDA_SUCCESS)
        return 0;
    for (char *each = address; *each; each++)
        *each = (char)tolower((unsigned char)*each);
    double gigatransfers = fmin(read_pci_number(address, "max_link_speed"),
                                read_pci_number(address, "../max_link_speed"));
    double rate =
        gigatransfers * 1e9 / 8 * 128 / 130 * read_pci_number(address, "current_link_width");
    return isnan(rate) ? 0 : rate;
}

bool describe_card(const driver *cuda, CUdevice device, we_gpu_info *info, card_limits *limits,
                   we_error *error) {
    *info = (we_gpu_info){.driver_version = cuda->version};
    int has_watchdog = 0;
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
        {CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT, &has_watchdog},
        {CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR, &limits->threads_per_multiprocessor},
        {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, &limits->shared_bytes_per_block},
    };
    for (int i = 0; i < COUNT_OF(attributes); i++)
        if (!CUDA(cuda, cuDeviceGetAttribute, attributes[i].value, attributes[i].which, device))
            return false;
    size_t memory;
    if (!CUDA(cuda, cuDeviceGetName, info->name, sizeof info->name, device) ||
        !CUDA(cuda, cuDeviceTotalMem, &memory, device))
        return false;
    info->memory_bytes = (int64_t)memory;
    info->has_watchdog = has_watchdog;
    /* The driver does not tell this. Turing and the A100 have half of what later cards have. */
    info->fp32_lanes = 10 * info->major + info->minor <= 80 ? 64 : 128;
    info->link_bytes_per_second = link_rate(cuda, device);
    return read_uuid(cuda, device, info->uuid, error);
}

bool check_supported(const we_gpu_info *info, we_error *error) {
    return 10 * info->major + info->minor >= OLDEST_ARCHITECTURE ||
           FAIL(error, WE_ERROR_NO_GPU,
                "the %s has compute capability %d.%d, and warpeval needs %d.%d or later",
                info->name, info->major, info->minor, OLDEST_ARCHITECTURE / 10,
                OLDEST_ARCHITECTURE % 10);
}

we_status we_describe_gpu(int ordinal, we_gpu_info *info, we_error *error) {
    USE_DEFAULT_ARITHMETIC;
    we_error failure;
    driver cuda;
    CUdevice device;
    card_limits limits;
    bool ok = info ? open_driver(&cuda, ordinal, &device, &failure) &&
                         describe_card(&cuda, device, info, &limits, &failure) &&
                         check_supported(info, &failure)
                   : null_argument(&failure);
    return conclude(ok, &failure, error);
}
