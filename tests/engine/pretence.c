/* Shows the engine the card as `subject.pretence` describes it. */
#include "gpu/driver/description.h"

#include "suite.h"

/* The linker chooses these names. NOLINTBEGIN(bugprone-reserved-identifier) */
__typeof__(describe_card) __real_describe_card;

bool __wrap_describe_card(const driver *cuda, CUdevice device, we_gpu_info *info,
                          card_limits *limits, we_error *error) {
    bool ok = __real_describe_card(cuda, device, info, limits, error);
    if (subject.pretence.shared_bytes)
        limits->shared_bytes_per_block = subject.pretence.shared_bytes;
    if (subject.pretence.watchdog_clock_khz) {
        info->has_watchdog = true;
        info->clock_khz = subject.pretence.watchdog_clock_khz;
    }
    return ok;
}
/* NOLINTEND(bugprone-reserved-identifier) */
