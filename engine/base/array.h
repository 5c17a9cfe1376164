/* Growable arrays, and the integer helpers that go with sizes. */
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

/* For the code that runs on every token or node, where a call, a jump or a frame's size shows. */
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))

#define ARRAY_OF(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        int64_t count, capacity;                                                                   \
    }

/* Makes room for `needed` items in all. If memory runs out it is false and changes nothing. */
#define RESERVE(array, needed)                                                                     \
    ((needed) <= (array).capacity ||                                                               \
     grow_array(&(array).items, &(array).capacity, needed, sizeof *(array).items))

bool grow_array(void *items_pointer, int64_t *capacity, int64_t needed, size_t item_size);

static inline int64_t smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}
static inline int64_t larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}
static inline int64_t clamp(int64_t a, int64_t low, int64_t high) {
    return smaller(larger(a, low), high);
}
static inline int64_t divide_up(int64_t a, int64_t b) {
    return (a + b - 1) / b;
}
static inline int64_t round_up(int64_t a, int64_t b) {
    return divide_up(a, b) * b;
}

/* `condition ? a : b` without a branch, for a condition that the processor cannot predict. */
static inline int64_t either(bool condition, int64_t a, int64_t b) {
    return b ^ ((a ^ b) & -(int64_t)condition);
}

/* Fibonacci hashing, to a number of 1 to 64 bits. */
static inline uint64_t hash_of(uint64_t key, int bits) {
    return key * 0x9e3779b97f4a7c15 >> (64 - bits);
}

#endif
