#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void set_error(we_error *error, we_status status, const char *format, ...) {
    error->status = status;
    error->expression = -1;
    error->column = 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

we_status conclude(bool succeeded, const we_error *failure, we_error *error) {
    if (succeeded) {
        if (error)
            set_error(error, WE_OK, "%s", "");
        return WE_OK;
    }
    if (error)
        *error = *failure;
    return failure->status;
}
