/* The card's clocks and throttle reasons, read through NVML and never changed. */
#ifndef MEASUREMENT_NVML_H
#define MEASUREMENT_NVML_H

#include "store/results.h"

typedef struct gpu_monitor gpu_monitor;

/* For the card that the engines use; it lasts as long as the process. NULL without NVML. */
const gpu_monitor *nvml_monitor(void);

/* Interned, or NULL. */
const char *nvml_driver_version(const gpu_monitor *monitor);

/* Fills in what the card will tell. */
void nvml_read(const gpu_monitor *monitor, round_record *round);

#endif
