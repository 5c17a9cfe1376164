/* Live blocks are kept in a set, since the engine may also free what the C library allocated. */
#include "allocator.h"

#include <glib.h>
#include <stdbool.h>

static GMutex lock;
static GHashTable *live; /* NULL while not watching */
static int64_t calls, failing_call;

void watch_allocations(int64_t failing) {
    live = g_hash_table_new(NULL, NULL);
    calls = 0;
    failing_call = failing;
}

allocation_count stop_watching_allocations(void) {
    allocation_count count = {calls, g_hash_table_size(live)};
    g_clear_pointer(&live, g_hash_table_unref);
    return count;
}

static bool must_fail(void) {
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&lock);
    return held && live && calls++ == failing_call;
}

static void *track(void *block, bool is_live) {
    g_mutex_lock(&lock);
    if (live && block)
        (is_live ? g_hash_table_add(live, block) : g_hash_table_remove(live, block));
    g_mutex_unlock(&lock);
    return block;
}

/* The linker chooses these names. NOLINTBEGIN(bugprone-reserved-identifier) */
void *__real_malloc(size_t bytes);
void *__real_calloc(size_t count, size_t bytes);
void *__real_aligned_alloc(size_t alignment, size_t bytes);
void *__real_realloc(void *block, size_t bytes);
void __real_free(void *block);

void *__wrap_malloc(size_t bytes) {
    return must_fail() ? NULL : track(__real_malloc(bytes), true);
}

void *__wrap_calloc(size_t count, size_t bytes) {
    return must_fail() ? NULL : track(__real_calloc(count, bytes), true);
}

void *__wrap_aligned_alloc(size_t alignment, size_t bytes) {
    return must_fail() ? NULL : track(__real_aligned_alloc(alignment, bytes), true);
}

void *__wrap_realloc(void *block, size_t bytes) {
    return must_fail() ? NULL : track(__real_realloc(track(block, false), bytes), true);
}

void __wrap_free(void *block) {
    __real_free(track(block, false));
}
/* NOLINTEND(bugprone-reserved-identifier) */
