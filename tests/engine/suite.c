/* What every test needs: checking a status, and comparing, reading and writing numbers. */
#include "suite.h"

test_subject subject;

void expect_status(we_status expected, we_status status, const we_error *error, const char *file,
                   int line) {
    if (status != expected)
        fail_msg("%s:%d: status %d, not %d: %s", file, line, status, expected,
                 status == WE_OK ? "" : error->message);
    if (status != WE_OK && (error->status != status || !error->message[0]))
        fail_msg("%s:%d: status %d came without its we_error", file, line, status);
}

bool same_bits(double a, double b) {
    return (isnan(a) && isnan(b)) || (a == b && !signbit(a) == !signbit(b));
}

double rounded(double value, we_precision precision) {
    return precision == WE_FLOAT32 ? (float)value : value;
}

double stepped(double value, int steps, we_precision precision) {
    float towards = steps < 0 ? -INFINITY : INFINITY;
    for (int i = 0; i < ABS(steps); i++)
        value = precision == WE_FLOAT32 ? nextafterf(value, towards) : nextafter(value, towards);
    return value;
}

int64_t value_bytes(we_precision precision) {
    return precision == WE_FLOAT32 ? sizeof(float) : sizeof(double);
}

GArray *parse_numbers(const char *list) {
    GArray *numbers = g_array_new(false, false, sizeof(double));
    g_auto(GStrv) fields = g_strsplit(list, ",", -1);
    for (char **field = fields; *field; field++) {
        double number = g_ascii_strtod(*field, NULL);
        g_array_append_val(numbers, number);
    }
    return numbers;
}

char *literal_text(double value) {
    if (!isfinite(value))
        return g_strdup(isnan(value) ? "NaN" : value > 0 ? "Inf" : "-Inf");
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(g_ascii_formatd(text, sizeof text, "%.16e", value));
}
