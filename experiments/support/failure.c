#include "support/failure.h"

#include <stdio.h>

void set_failure(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(
        error, g_error_new_valist(g_quark_from_static_string("warpeval"), 0, format, arguments));
    va_end(arguments);
}

int report_failure(const GError *error) {
    fprintf(stderr, "warpeval: %s\n", error->message);
    return EXIT_BAD_INPUT;
}
