/* The program's parallel loop. OpenMP's would exit if the system refused a thread, and its idle
 * threads would spin on the processors that the next timed call needs. */
#ifndef SUPPORT_PARALLEL_H
#define SUPPORT_PARALLEL_H

#include <stdint.h>

/* Takes the items from `first` up to `end`. */
typedef void loop_piece(void *context, int64_t first, int64_t end);

/* Hands out `count` items in pieces of `piece_size`, to as many threads as the engine would use
 * and the system allows. A single piece starts no thread, and none outlives the call. */
void parallel_for(int64_t count, int64_t piece_size, loop_piece *body, void *context);

#endif
