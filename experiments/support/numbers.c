/* The C library does all conversion. It has no format for "as few digits as read back", so a value
 * is printed at rising precision until it does. */
#include "support/numbers.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *special_spelling(double value) {
    if (isnan(value))
        return "NaN";
    if (isinf(value))
        return value < 0 ? "-Inf" : "Inf";
    return value == 0 && signbit(value) ? "-0.0" : NULL;
}

static int print_digits(char *text, double value, int digits) {
    const char format[] = {'%', '.', (char)('0' + digits / 10), (char)('0' + digits % 10), 'g', 0};
    return strfromd(text, NUMBER_BYTES, format, value);
}

/* A float must also come back when it is first read as a double. */
static bool reads_back(const char *text, double value, bool single) {
    double read = strtod(text, NULL);
    return single ? (float)read == value && strtof(text, NULL) == value : read == value;
}

static int format_number(char *text, double value, bool single) {
    const char *special = special_spelling(value);
    if (special)
        return (int)g_strlcpy(text, special, NUMBER_BYTES);
    /* %g drops trailing zeros, so a shorter decimal shows at the type's guaranteed precision. A
     * subnormal number has no such guarantee. */
    bool subnormal = fabs(value) < (single ? FLT_MIN : DBL_MIN);
    int digits = subnormal ? 1 : single ? FLT_DIG : DBL_DIG;
    int enough = single ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG;
    int length = print_digits(text, value, digits);
    while (digits < enough && !reads_back(text, value, single))
        length = print_digits(text, value, ++digits);
    return length;
}

int format_double(char text[static NUMBER_BYTES], double value) {
    return format_number(text, value, false);
}

int format_float(char text[static NUMBER_BYTES], float value) {
    return format_number(text, value, true);
}

void append_number(GString *out, double value) {
    char text[NUMBER_BYTES];
    g_string_append_len(out, text, format_double(text, value));
}

bool parse_double(const char *text, double *value) {
    char *end;
    *value = strtod(text, &end);
    if (end == text || *end || g_ascii_isspace(*text))
        return false;
    /* strtod also takes hexadecimal and nan(...), and turns an overflow into Inf. */
    if (isfinite(*value))
        return !strchr(text, 'x') && !strchr(text, 'X');
    return !strpbrk(text, "0123456789(");
}

bool parse_count(const char *text, int64_t *count) {
    double value;
    if (!parse_double(text, &value) || !(value >= 0 && value < 0x1p53) || value != floor(value))
        return false;
    *count = (int64_t)value;
    return true;
}
