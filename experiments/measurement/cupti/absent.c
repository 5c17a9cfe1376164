/* A build whose toolkit has no CUPTI, or that has no toolkit. */
#include "measurement/cupti/cupti_pass.h"

bool activity_start(GError **error) {
    return FAIL(error,
                "this build has no CUPTI: install it with the CUDA toolkit, and build again");
}

void activity_watch_compiles(void) {}

void activity_take_compiles(GArray *modules G_GNUC_UNUSED) {}

void activity_trace_kernels(cell_trial *trial G_GNUC_UNUSED, GError **error) {
    activity_start(error);
}

void count_evaluation(cell_trial *trial G_GNUC_UNUSED, GError **error) {
    activity_start(error);
}

const char *find_unknown_metric(const GPtrArray *metrics G_GNUC_UNUSED) {
    return NULL;
}
