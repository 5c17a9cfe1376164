/* Text built up piece by piece. Running out of memory sticks, so writers check once at the end. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/array.h"

typedef struct {
    ARRAY_OF(char) bytes; /* ends with a zero, which is not counted */
    bool failed;
} text;

__attribute__((format(printf, 2, 3))) void emit(text *out, const char *format, ...);
void append_bytes(text *out, const void *bytes, int64_t count);

#endif
