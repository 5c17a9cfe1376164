/* printf and strtod work in arbitrary precision, which would bound the speed of CSV. Most numbers
 * have at most 19 digits and 27 decimals, and for those 128-bit integers are exact. The C library
 * serves the rest. */
#include "support/numbers.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned __int128 uint128;

enum { MAX_DIGITS = 19, MAX_DECIMALS = 27 }; /* 10^19 and 5^27 fit in 64 bits */

/* A power of ten is this and a shift. */
static uint64_t power_of_five(int exponent) {
    uint64_t power = 1;
    for (uint64_t base = 5; exponent > 0; exponent /= 2, base *= base)
        power *= exponent % 2 ? base : 1;
    return power;
}

static const char *special_spelling(double value) {
    if (isnan(value))
        return "NaN";
    if (isinf(value))
        return value < 0 ? "-Inf" : "Inf";
    return value == 0 && signbit(value) ? "-0.0" : NULL;
}

/* Gives the fewest `digits` for which digits / 10^decimals rounds to the value, at `bits` of
 * precision, and returns `decimals`. The interval that rounds to the value is scaled until it
 * spans whole numbers; then digits are dropped while one of them remains. */
static int shortest_digits(double value, int bits, uint64_t *digits) {
    *digits = (uint64_t)value;
    if ((double)*digits == value)
        return 0;
    int exponent;
    double fraction = frexp(value, &exponent);
    uint64_t quarters = (uint64_t)(fraction * 0x1p55); /* of a double's last place */
    uint64_t above = 2ULL << (DBL_MANT_DIG - bits), below = fraction == 0.5 ? above / 2 : above;
    /* A float must also come back when it is first read as a double. */
    uint64_t margin = bits < DBL_MANT_DIG ? 4 : 0;

    int decimals = 16 - (int)floor((exponent - 1) * (M_LN2 / M_LN10));
    uint64_t scale = power_of_five(decimals);
    int shift = 55 - exponent - decimals;
    uint64_t low = (uint64_t)((uint128)(quarters - below + margin) * scale >> shift) + 1;
    uint64_t high = (uint64_t)(((uint128)(quarters + above - margin) * scale - 1) >> shift);
    uint64_t twice = (uint64_t)((uint128)quarters * scale >> (shift - 1));
    for (; (low + 9) / 10 <= high / 10; decimals--) {
        low = (low + 9) / 10;
        high /= 10;
        twice /= 10;
    }
    *digits = CLAMP((twice + 1) / 2, low, high);
    return decimals;
}

static int write_decimal(char *text, bool negative, uint64_t digits, int decimals) {
    char reversed[NUMBER_BYTES];
    int length = 0;
    for (int place = 0; digits > 0 || place <= decimals; place++, digits /= 10) {
        if (place == decimals && place > 0)
            reversed[length++] = '.';
        reversed[length++] = (char)('0' + digits % 10);
    }
    if (negative)
        reversed[length++] = '-';
    for (int i = 0; i < length; i++)
        text[i] = reversed[length - 1 - i];
    text[length] = '\0';
    return length;
}

static int format_number(char *text, double value, int bits) {
    const char *special = special_spelling(value);
    if (special)
        return (int)g_strlcpy(text, special, NUMBER_BYTES);
    if (value == 0 || (fabs(value) >= 1e-10 && fabs(value) < 0x1p52)) {
        uint64_t digits;
        int decimals = shortest_digits(fabs(value), bits, &digits);
        return write_decimal(text, value < 0, digits, decimals);
    }
    if (bits < DBL_MANT_DIG)
        return strfromd(text, NUMBER_BYTES, "%.9g", value);
    int length = strfromd(text, NUMBER_BYTES, "%.17g", value);
    /* A run of zeros or nines is the mark of a short decimal. */
    if (!strstr(text, "0000") && !strstr(text, "9999"))
        return length;
    length = strfromd(text, NUMBER_BYTES, "%.15g", value);
    return strtod(text, NULL) == value ? length : strfromd(text, NUMBER_BYTES, "%.17g", value);
}

int format_double(char text[static NUMBER_BYTES], double value) {
    return format_number(text, value, DBL_MANT_DIG);
}

int format_float(char text[static NUMBER_BYTES], float value) {
    return format_number(text, value, FLT_MANT_DIG);
}

void append_number(GString *out, double value) {
    char text[NUMBER_BYTES];
    g_string_append_len(out, text, format_double(text, value));
}

/* digits / 10^decimals. The quotient has bits to spare, and its last tells whether anything was
 * left over, so the conversion rounds as the exact value would. */
static double decimal_value(uint64_t digits, int decimals) {
    if (digits == 0 || decimals == 0)
        return (double)digits;
    uint64_t divisor = power_of_five(decimals);
    if ((digits | divisor) >> DBL_MANT_DIG == 0) /* both are exact, so one division is enough */
        return (double)(int64_t)digits / ((double)(int64_t)divisor * (double)(1 << decimals));
    int shift = __builtin_clzll(digits) + 63 - __builtin_clzll(divisor);
    uint128 dividend = (uint128)digits << shift;
    uint64_t quotient = (uint64_t)(dividend / divisor);
    return ldexp((double)(quotient | ((uint128)quotient * divisor != dividend)), -shift - decimals);
}

/* Returns how many digits it passed. */
static ptrdiff_t add_digits(const char **at, uint64_t *digits) {
    const char *start = *at;
    for (; **at >= '0' && **at <= '9'; ++*at)
        *digits = 10 * *digits + (uint64_t)(**at - '0');
    return *at - start;
}

static bool parse_common_decimal(const char *text, double *value) {
    const char *at = text + (*text == '-');
    uint64_t digits = 0, exponent = 0;
    ptrdiff_t count = add_digits(&at, &digits), decimals = 0;
    if (*at == '.') {
        at++;
        count += decimals = add_digits(&at, &digits);
    }
    if (count == 0 || count > MAX_DIGITS)
        return false;
    if (*at == 'e' || *at == 'E') {
        bool negative = *++at == '-';
        at += negative || *at == '+';
        ptrdiff_t length = add_digits(&at, &exponent);
        if (length == 0 || length > 3)
            return false;
        decimals += negative ? (ptrdiff_t)exponent : -(ptrdiff_t)exponent;
    }
    if (*at || decimals < 0 || decimals > MAX_DECIMALS)
        return false;
    *value = copysign(decimal_value(digits, (int)decimals), *text == '-' ? -1 : 1);
    return true;
}

bool parse_double(const char *text, double *value) {
    if (parse_common_decimal(text, value))
        return true;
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
