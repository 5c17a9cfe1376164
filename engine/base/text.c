#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void emit(text *out, const char *format, ...) {
    int64_t length = 0;
    while (!out->failed) {
        if (!RESERVE(out->bytes, out->bytes.count + length + 1))
            break;
        int64_t room = out->bytes.capacity - out->bytes.count;
        va_list arguments;
        va_start(arguments, format);
        length = vsnprintf(out->bytes.items + out->bytes.count, (size_t)room, format, arguments);
        va_end(arguments);
        if (length < 0)
            break;
        if (length < room) {
            out->bytes.count += length;
            return;
        }
    }
    out->failed = true;
}

void append_bytes(text *out, const void *bytes, int64_t count) {
    out->failed = out->failed || !RESERVE(out->bytes, out->bytes.count + count + 1);
    if (out->failed)
        return;
    if (count > 0)
        memcpy(out->bytes.items + out->bytes.count, bytes, (size_t)count);
    out->bytes.count += count;
    out->bytes.items[out->bytes.count] = 0;
}
