#include "support/numbers.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *special_spelling(double value) {
    if (isnan(value))
        return "NaN";
    if (isinf(value))
        return value < 0 ? "-Inf" : "Inf";
    if (value == 0)
        return signbit(value) ? "-0.0" : "0";
    return NULL;
}

int format_double(char text[static NUMBER_BYTES], double value) {
    const char *special = special_spelling(value);
    if (special)
        return (int)g_strlcpy(text, special, NUMBER_BYTES);
    int length = strfromd(text, NUMBER_BYTES, "%.15g", value);
    return strtod(text, NULL) == value ? length : strfromd(text, NUMBER_BYTES, "%.17g", value);
}

int format_float(char text[static NUMBER_BYTES], float value) {
    return special_spelling(value) ? format_double(text, value)
                                   : strfromf(text, NUMBER_BYTES, "%.9g", value);
}

void append_number(GString *out, double value) {
    char text[NUMBER_BYTES];
    g_string_append_len(out, text, format_double(text, value));
}

bool parse_double(const char *text, double *value) {
    char *end;
    *value = strtod(text, &end);
    if (end == text || *end || g_ascii_isspace(*text) || strpbrk(text, "xX("))
        return false;
    return !isinf(*value) || strpbrk(text, "iI");
}

bool parse_count(const char *text, int64_t *count) {
    double value;
    if (!parse_double(text, &value) || !(value >= 0 && value < 0x1p53) || value != floor(value))
        return false;
    *count = (int64_t)value;
    return true;
}
