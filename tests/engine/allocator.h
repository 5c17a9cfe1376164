/* An allocator that fails on demand. The linker's --wrap routes the engine's calls through it. */
#ifndef TESTS_ENGINE_ALLOCATOR_H
#define TESTS_ENGINE_ALLOCATOR_H

#include <stdint.h>

typedef struct {
    int64_t calls, leaked;
} allocation_count;

/* Starts counting. The call with this index fails, and none if it is -1. */
void watch_allocations(int64_t failing);
allocation_count stop_watching_allocations(void);

#endif
