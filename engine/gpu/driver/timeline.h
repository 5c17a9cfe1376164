/* Times work on the card with events, and reports it on the host's clock. Without an observer all
 * of this does nothing. */
#ifndef GPU_DRIVER_TIMELINE_H
#define GPU_DRIVER_TIMELINE_H

#include "gpu/driver/card.h"

/* Call while the card is idle, before anything else here. */
bool start_timeline(card *gpu, we_error *error);

/* Spans do not nest. */
bool begin_span(card *gpu, we_phase phase, CUstream stream, we_error *error);
bool end_span(card *gpu, CUstream stream, we_error *error);

/* These two need the events to have happened. A span that the host was waiting for lasts until it
 * woke, at `woken`, which is 0 for any other. In a timeline that is the last span. */
bool report_events(card *gpu, timed_span span, double woken, we_error *error);
bool report_timeline(card *gpu, double woken, we_error *error);

#endif
