#include "report/digits.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>

/* A value keeps two digits however wide its interval, and no timing is good for more than five. */
enum { FEWEST_DIGITS = 2, PLAIN_DIGITS = 3, MOST_DIGITS = 5 };

static int exponent_of(double value) {
    return value == 0 || !isfinite(value) ? 0 : (int)floor(log10(fabs(value)) + 1e-12);
}

static int decimals_for(double value, int digits) {
    return digits - 1 - exponent_of(value);
}

static numeral rounded_by(double (*to_whole)(double), double value, int decimals) {
    numeral out = {""};
    double scale = pow(10, decimals);
    if (isinf(value))
        g_strlcpy(out.text, "Inf", sizeof out.text);
    else if (!isnan(value))
        g_snprintf(out.text, sizeof out.text, "%.*f", MAX(decimals, 0),
                   to_whole(value * scale) / scale + 0.0);
    return out;
}

numeral fixed(double value, int decimals) {
    return rounded_by(round, value, decimals);
}

numeral significant(double value, int digits) {
    /* 9.996 becomes 10.0, not 10.00. */
    double scale = pow(10, decimals_for(value, digits));
    return fixed(value, value == 0 ? 0 : decimals_for(round(value * scale) / scale, digits));
}

rounded_estimate round_estimate(estimate exact) {
    double half_width = (exact.high - exact.low) / 2;
    int decimals = decimals_for(isinf(exact.value) ? exact.low : exact.value,
                                isinf(exact.high) ? FEWEST_DIGITS : PLAIN_DIGITS);
    if (isfinite(half_width) && half_width > 0) {
        bool starts_low = half_width < 3 * pow(10, exponent_of(half_width));
        decimals =
            CLAMP(decimals_for(half_width, starts_low ? 2 : 1),
                  decimals_for(exact.value, FEWEST_DIGITS), decimals_for(exact.value, MOST_DIGITS));
    }
    /* A positive bound far below the value must not read as zero. */
    int low_decimals = exact.low > 0 ? MAX(decimals, decimals_for(exact.low, 1)) : decimals;
    return (rounded_estimate){fixed(exact.value, decimals),
                              rounded_by(floor, exact.low, low_decimals),
                              rounded_by(ceil, exact.high, decimals)};
}

numeral spell_count(double count) {
    static const char *const superscripts[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    numeral out = {""};
    int exponent = exponent_of(count);
    if (exponent >= 3 && count == pow(10, exponent)) {
        g_snprintf(out.text, sizeof out.text, "10%s%s",
                   exponent > 9 ? superscripts[exponent / 10 % 10] : "",
                   superscripts[exponent % 10]);
    } else if (exponent >= 3) {
        g_autoptr(GString) digits = g_string_new(fixed(count, 0).text);
        for (gssize at = (gssize)digits->len - 3; at > 0; at -= 3)
            g_string_insert_c(digits, at, ',');
        g_strlcpy(out.text, digits->str, sizeof out.text);
    } else {
        g_snprintf(out.text, sizeof out.text, "%g", count);
    }
    return out;
}

numeral spell_small(double value) {
    g_autoptr(GString) digits = g_string_new(NULL);
    g_string_printf(digits, "%g", value);
    g_string_replace(digits, "e-0", "e-", 1);
    numeral out;
    g_strlcpy(out.text, digits->str, sizeof out.text);
    return out;
}

numeral spell_seconds(double seconds) {
    static const char *const units[] = {"s", "ms", "µs", "ns"};
    double value = g_ascii_strtod(significant(seconds, PLAIN_DIGITS).text, NULL);
    size_t unit = 0;
    for (; value < 0.9999 && unit + 1 < G_N_ELEMENTS(units); unit++)
        value *= 1000;
    numeral out;
    g_snprintf(out.text, sizeof out.text, "%g %s", value, units[unit]);
    return out;
}
