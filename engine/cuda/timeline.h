/* Times work on the card with events, and reports it on the host's clock. Without an observer all
 * of this does nothing. */
#ifndef CUDA_TIMELINE_H
#define CUDA_TIMELINE_H

#include "cuda/card.h"

/* Call while the card is idle, before anything else here. */
bool start_timeline(card *gpu, we_error *error);

/* Spans do not nest. */
bool begin_span(card *gpu, we_phase phase, CUstream stream, we_error *error);
bool end_span(card *gpu, CUstream stream, we_error *error);

/* These two need the events to have happened. */
bool report_events(card *gpu, timed_span span, we_error *error);
bool report_timeline(card *gpu, we_error *error);

#endif
