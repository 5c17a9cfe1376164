/* The sources aim at the edges of each format (overflow, the smallest normal number, underflow),
 * at the seams of argument reduction, and at results next to a rounding boundary. */
#include "operands.h"

#include "seams.h"

typedef unsigned __int128 wide_integer;

const number_format number_formats[2] = {{53, -1074, 1024}, {24, -149, 128}};

static int normal_exponent(const number_format *format) {
    return format->least_exponent + format->digits - 1;
}

double special_value(int index, const number_format *format) {
    double least = ldexp(1, format->least_exponent), normal = ldexp(1, normal_exponent(format));
    double step = ldexp(1, -format->digits), whole = ldexp(1, format->digits);
    double largest = ldexp(2 - 2 * step, format->overflow_exponent - 1);
    const double magnitudes[SPECIAL_COUNT / 2] = {
        0,   INFINITY, NAN,      least,        normal - least, normal,    largest, 1,
        0.5, 2,        1 - step, 1 + 2 * step, whole - 1,      2 * whole, 3,       2.5};
    return index % 2 ? -magnitudes[index / 2] : magnitudes[index / 2];
}

static double uniform(const operand_request *request, double low, double high) {
    return g_rand_double_range(request->random, low, high);
}

static int between(const operand_request *request, int low, int high) {
    return g_rand_int_range(request->random, low, high + 1);
}

static double sign(const operand_request *request) {
    return g_rand_boolean(request->random) ? 1 : -1;
}

/* Positive, with each of these binary exponents equally likely. */
static double scaled(const operand_request *request, int low, int high) {
    double significand = uniform(request, 1, 2);
    return ldexp(significand, between(request, low, high));
}

static double any_magnitude(const operand_request *request) {
    return scaled(request, request->format->least_exponent, request->format->overflow_exponent - 1);
}

static we_precision precision_of(const operand_request *request) {
    return request->format - number_formats;
}

static double beside(const operand_request *request, double value) {
    return stepped(value, between(request, -2, 2), precision_of(request));
}

/* Off by any relative amount from an ulp to a half. */
static double near(const operand_request *request, double value) {
    double offset = scaled(request, -request->format->digits, -2);
    return value * (1 + sign(request) * offset);
}

/* The binary logarithm of a result at which the format changes its behaviour. */
static double edge(const operand_request *request) {
    const number_format *format = request->format;
    const int edges[] = {format->overflow_exponent,  format->overflow_exponent - 1,
                         -format->overflow_exponent, -normal_exponent(format),
                         normal_exponent(format),    format->least_exponent,
                         format->least_exponent - 1};
    return edges[between(request, 0, COUNT(edges) - 1)];
}

/* The binary logarithm of any finite result, or of one just out of range. */
static double any_logarithm(const operand_request *request) {
    return uniform(request, request->format->least_exponent - 3,
                   request->format->overflow_exponent + 2);
}

/* The same, among results that no fast path would leave out. */
static double safe_logarithm(const operand_request *request) {
    return uniform(request, -0.9, 0.9) * request->format->overflow_exponent;
}

void any_operands(operand_request *request) {
    request->a = any_magnitude(request);
    request->b = any_magnitude(request);
    request->a *= sign(request);
    request->b *= sign(request);
}

void ordinary_operands(operand_request *request) {
    request->a = scaled(request, -6, 3);
    request->b = uniform(request, -8, 8);
}

void cancelling_operands(operand_request *request) {
    any_operands(request);
    double a = request->a;
    switch (request->kind % 3) {
    case 0: request->b = near(request, a); break;
    case 1: request->b = beside(request, a); break;
    default: request->b = ldexp(1, ilogb(a) - between(request, 0, request->format->digits + 2));
    }
    request->b *= sign(request);
}

void product_operands(operand_request *request) {
    double logarithm = request->kind % 2 ? edge(request) : any_logarithm(request);
    request->a = exp2(logarithm * uniform(request, 0.1, 0.9));
    request->b = beside(request, exp2(logarithm - log2(request->a)));
    request->b *= sign(request);
}

/* The q of `bits` bits with q * factor (or q * q, if factor is 0) = residue, modulo 2^bits. */
static uint64_t lift(uint64_t factor, uint64_t residue, int bits) {
    uint64_t q = 1;
    for (int bit = factor ? 1 : 3; bit < bits; bit++)
        if ((q * (factor ? factor : q) - residue) >> bit & 1)
            q += 1ULL << (factor ? bit : bit - 1);
    return q;
}

/* a / b = q - residue / b for an odd q of one digit too many: all but a tie. */
void nearly_tied_quotient(operand_request *request) {
    int digits = request->format->digits, residue = 2 * between(request, -3, 2) + 1;
    uint64_t b, q;
    do {
        b = (uint64_t)scaled(request, digits - 1, digits - 1) | 1;
        q = lift(b, residue, digits + 1);
    } while (!(q >> digits));
    request->a = ldexp((double)(((wide_integer)q * b - residue) >> (digits + 1)), -digits);
    request->b = ldexp((double)b, -digits);
}

void quotient_operands(operand_request *request) {
    const number_format *format = request->format;
    int reach = format->overflow_exponent - 1;
    switch (request->kind % 6) {
    case 0: nearly_tied_quotient(request); break;
    case 1:
        nearly_tied_quotient(request);
        request->a = ldexp(request->a, between(request, -reach, reach));
        request->b = ldexp(request->b, between(request, -reach, reach));
        break;
    case 2: /* true ties, which only subnormal quotients have */
        request->b = 2 * between(request, 1, 1000);
        request->a = ldexp(request->b * (between(request, 0, 1000) + 0.5), format->least_exponent);
        break;
    case 3: /* a divisor of all ones defeats a Newton step for the reciprocal */
        request->a = beside(request, ldexp(1, between(request, -4, 4)));
        request->b = beside(request, ldexp(1, between(request, -reach, reach)));
        break;
    default: product_operands(request); request->b = 1 / request->b;
    }
    request->a *= sign(request);
}

/* a = q^2 - residue for an odd q of one digit too many, so the root is all but a tie. */
void nearly_tied_root(operand_request *request) {
    int digits = request->format->digits, residue = 8 * between(request, -20000, 20000) + 1;
    uint64_t q = lift(0, residue, digits + 2);
    q = q >> digits ? q : (2ULL << digits) - q;
    request->a = ldexp((double)((wide_integer)q * q - residue), -2 * digits - 2);
}

void root_operands(operand_request *request) {
    int reach = request->format->overflow_exponent / 2;
    (request->kind % 3 ? nearly_tied_root : logarithm_operands)(request);
    if (request->kind % 3 == 2)
        request->a = ldexp(request->a, 2 * between(request, -reach, reach));
}

/* On a seam of the logarithm's table or, for odd kinds, just below it. */
static double octave_seam(const operand_request *request) {
    we_precision precision = precision_of(request);
    double seam = (precision == WE_FLOAT32 ? logarithm_seam_32 : logarithm_seam_64)(request->index);
    int inwards = request->index < 64 ? 0 : between(request, 0, 20);
    return stepped(seam, request->kind % 2 ? -1 - inwards : inwards, precision);
}

/* Binary logarithms that move steadily out of range, upwards or, for odd kinds, downwards. A
 * fast path is thus taken right up to its limit, wherever that lies. */
static double leaving_the_range(const operand_request *request) {
    const number_format *format = request->format;
    double first = 0.95 * format->overflow_exponent, last = 8 - format->least_exponent;
    double logarithm = first + (last - first) * request->index / KIND_LENGTH;
    return request->kind % 2 ? -logarithm : logarithm;
}

void logarithm_operands(operand_request *request) {
    const number_format *format = request->format;
    switch (request->kind % 12 / 2) {
    case 0: request->a = octave_seam(request); break;
    case 1: request->a = ldexp(octave_seam(request), between(request, -3, 3)); break;
    case 2: request->a = near(request, 1); break;
    case 3: request->a = beside(request, exp2(round(any_logarithm(request)))); break;
    case 4: request->a = scaled(request, format->least_exponent, normal_exponent(format)); break;
    default: request->a = request->kind % 2 ? uniform(request, 0.5, 2) : any_magnitude(request);
    }
}

void exponential_operands(operand_request *request) {
    const number_format *format = request->format;
    /* These include the seams of any table with at most 128 entries. */
    double seam = (request->index - KIND_LENGTH / 2.0) / 256 * M_LN2;
    switch (request->kind % 12) {
    case 0: request->a = beside(request, edge(request) * M_LN2); break;
    case 1: request->a = near(request, edge(request) * M_LN2); break;
    case 2: request->a = any_logarithm(request) * M_LN2; break;
    case 3: request->a = safe_logarithm(request) * M_LN2; break;
    case 4: request->a = stepped(seam, 2, precision_of(request)); break;
    case 5: request->a = stepped(seam, -2, precision_of(request)); break;
    case 6: request->a = beside(request, round(safe_logarithm(request)) * M_LN2 - seam); break;
    case 7:
        request->a = scaled(request, -format->digits - 4, 4) * (request->index % 2 - 0.5);
        break;
    case 8: request->a = beside(request, round(any_logarithm(request) * M_LN2)); break;
    case 10:
    case 11: request->a = leaving_the_range(request) * M_LN2; break;
    default:
        request->a = uniform(request, format->least_exponent - 2, normal_exponent(format)) * M_LN2;
    }
}

/* The exponent that takes the base, as it will be rounded, to 2^logarithm. */
static void aim_power(operand_request *request, double base, double logarithm) {
    request->a = rounded(base, precision_of(request));
    request->b = logarithm / log2(fabs(request->a));
}

void power_operands(operand_request *request) {
    double safe = safe_logarithm(request), any = any_logarithm(request);
    double at_edge = near(request, edge(request));
    switch (request->kind % 16) {
    case 0: aim_power(request, near(request, 1), safe); break;
    case 1: aim_power(request, near(request, 1), at_edge); break;
    case 2: aim_power(request, any_magnitude(request), any); break;
    case 3: aim_power(request, uniform(request, 0.5, 2), safe); break;
    case 4: aim_power(request, scaled(request, -20, 20), at_edge); break;
    case 5:
    case 6: aim_power(request, octave_seam(request), safe); break;
    case 7:
    case 8: aim_power(request, octave_seam(request), leaving_the_range(request)); break;
    case 12: aim_power(request, ldexp(octave_seam(request), between(request, -9, 9)), safe); break;
    case 13:
        aim_power(
            request,
            scaled(request, request->format->least_exponent, normal_exponent(request->format)),
            any);
        break;
    case 14: aim_power(request, beside(request, 1), any); break;
    case 9:
    case 10: /* negative bases, with exponents that are odd, even or neither */
        aim_power(request, request->kind % 2 ? -near(request, 1) : -scaled(request, -9, 9), any);
        request->b = round(request->b) + (request->index % 8 == 0 ? 0.5 : 0);
        break;
    case 11:
        request->a = between(request, -40, 40) / 4.0;
        request->b = between(request, -24, 24) / 2.0;
        break;
    default: aim_power(request, uniform(request, 0.97, 1.03), safe);
    }
}

void angle_operands(operand_request *request) {
    switch (request->kind % 5) {
    case 0: request->a = beside(request, request->index * M_PI_4); break;
    case 1: request->a = beside(request, round(scaled(request, 0, 50)) * M_PI_2); break;
    case 2: request->a = scaled(request, -30, 60); break;
    case 3: request->a = any_magnitude(request); break;
    default: request->a = uniform(request, 0, 100);
    }
    request->a *= sign(request);
}

void unit_operands(operand_request *request) {
    switch (request->kind % 4) {
    case 0: request->a = near(request, 1); break;
    case 1: request->a = uniform(request, 0, 1); break;
    case 2: request->a = near(request, ldexp(1, request->format->overflow_exponent - 1)); break;
    default: request->a = scaled(request, -request->format->digits - 4, 8);
    }
    request->a *= sign(request);
}

void integer_operands(operand_request *request) {
    request->a = beside(request, round(scaled(request, -2, request->format->digits + 12)) / 2);
    request->a *= sign(request);
}

/* erfc underflows at about the root of -log(the least number). */
void error_function_operands(operand_request *request) {
    double last = sqrt(-request->format->least_exponent * M_LN2);
    switch (request->kind % 4) {
    case 0: request->a = uniform(request, -7, 7); break;
    case 1: request->a = uniform(request, 0, last); break;
    case 2: request->a = uniform(request, 0.9, 1.02) * last; break;
    default: request->a = scaled(request, request->format->least_exponent, 0) * sign(request);
    }
}

/* Around the poles, digamma's positive zero, and where gamma overflows and underflows. */
void gamma_operands(operand_request *request) {
    double last = precision_of(request) == WE_FLOAT32 ? 35.04 : 171.62;
    switch (request->kind % 8) {
    case 0: request->a = uniform(request, -12, 12); break;
    case 1: request->a = uniform(request, -1.2, 1.05) * last; break;
    case 2: request->a = near(request, -between(request, 1, (int)(1.2 * last))); break;
    case 3: request->a = near(request, 1.4616321449683623); break;
    case 4: request->a = near(request, last); break;
    case 5: request->a = between(request, -60, 360) / 2.0; break;
    case 6: request->a = scaled(request, -60, 60) * sign(request); break;
    default: request->a = scaled(request, request->format->least_exponent, 0) * sign(request);
    }
}

/* Half are next to a multiple of the divisor. */
void remainder_operands(operand_request *request) {
    any_operands(request);
    if (request->kind % 2) {
        request->b = scaled(request, -20, 20) * sign(request);
        request->a = beside(request, request->b * between(request, -1000, 1000));
    }
}
