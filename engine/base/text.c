#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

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
