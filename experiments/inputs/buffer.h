/* An array that grows. Unlike GLib's, it reports a failed allocation instead of aborting. */
#ifndef INPUTS_BUFFER_H
#define INPUTS_BUFFER_H

#include "support/failure.h"

typedef struct {
    void *data;
    size_t size, capacity; /* in bytes */
} buffer;

bool buffer_grow(buffer *self, size_t bytes);

/* Adds uninitialised room at the end and returns it, or NULL. */
static inline void *buffer_extend(buffer *self, size_t bytes) {
    if ((bytes > self->capacity - self->size || !self->data) && !buffer_grow(self, bytes))
        return NULL;
    self->size += bytes;
    return (char *)self->data + self->size - bytes;
}

bool buffer_append(buffer *self, const void *bytes, size_t size);
void buffer_clear(buffer *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(buffer, buffer_clear)

#define OUT_OF_MEMORY(error, path) FAIL(error, "%s: not enough memory", path)

#endif
