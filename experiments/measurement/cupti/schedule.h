/* Which metrics to collect, in which passes. This needs a chip's name, but no card. */
#ifndef MEASUREMENT_CUPTI_SCHEDULE_H
#define MEASUREMENT_CUPTI_SCHEDULE_H

#include "measurement/cupti/library.h"

typedef struct {
    CUpti_Profiler_Host_Object *host;
    const char *counters[COUNTER_COUNT]; /* as this chip spells them */
    GPtrArray *names;                    /* the counters and further metrics that the chip has */
    GPtrArray *lacking;                  /* and those that it has not */
    GByteArray *image;
} counter_schedule;

/* `availability` is the card's image of that name, or NULL. All names are interned. The schedule
 * must be cleared whether or not this succeeds. */
bool make_schedule(counter_schedule *schedule, const char *chip, const uint8_t *availability,
                   const GPtrArray *metrics, GError **error);
void clear_schedule(counter_schedule *schedule);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(counter_schedule, clear_schedule)

static inline GByteArray *new_image(size_t bytes) {
    return g_byte_array_new_take(g_malloc0(bytes), bytes);
}

#endif
