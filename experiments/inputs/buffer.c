#include "inputs/buffer.h"

#include <string.h>

bool buffer_grow(buffer *self, size_t bytes) {
    if (bytes > G_MAXSSIZE - self->size)
        return false;
    size_t capacity = MAX(self->size + bytes, self->capacity + self->capacity / 2 + 64);
    void *data = g_try_realloc(self->data, capacity);
    if (!data)
        return false;
    self->data = data;
    self->capacity = capacity;
    return true;
}

bool buffer_append(buffer *self, const void *bytes, size_t size) {
    void *room = buffer_extend(self, size);
    if (room && size > 0)
        memcpy(room, bytes, size);
    return room;
}

void buffer_clear(buffer *self) {
    g_free(self->data);
    *self = (buffer){0};
}
