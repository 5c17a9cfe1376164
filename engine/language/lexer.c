/* Julia's tokens, as far as expressions use them. Nothing here depends on the locale: a number
 * reaches strtod as bare digits and an exponent, with no decimal point. */
#include "language/lexer.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#define MINUS_SIGN "−"
#define SQRT_SIGN "√"
#define CBRT_SIGN "∛"
#define NO_BREAK_SPACE "\xc2\xa0"
#define STARTS_WITH(text, literal) (strncmp(text, literal, sizeof(literal) - 1) == 0)

/* No more digits than this decide how a number rounds, if one stands for all the rest. */
enum { MAX_DIGITS = 800, CONTEXT_BYTES = 60 };

/* clang-format off */
const uint8_t kind_by_first_byte[256] = {
    ['0' ... '9'] = TOKEN_NUMBER,
    ['A' ... 'Z'] = TOKEN_NAME, ['a' ... 'z'] = TOKEN_NAME, ['_'] = TOKEN_NAME,
    ['+'] = '+', ['-'] = '-', ['*'] = '*', ['/'] = '/', ['^'] = '^',
    ['('] = '(', [')'] = ')', ['['] = '[', [']'] = ']', [','] = ','};
/* clang-format on */

static bool is_continuation(char c) {
    return (c & 0xc0) == 0x80;
}

static int64_t count_characters(const char *from, const char *to) {
    int64_t count = 0;
    for (; from < to; from++)
        count += !is_continuation(*from);
    return count;
}

void point_at(const char *whole, const char *place, we_error *error) {
    const char *from = place - smaller(place - whole, CONTEXT_BYTES);
    const char *to = place + strnlen(place, CONTEXT_BYTES);
    while (from < place && is_continuation(*from))
        from++;
    while (to > place && is_continuation(*to))
        to--;
    char excerpt[2 * CONTEXT_BYTES + 1] = {0};
    for (const char *c = from; c < to; c++)
        excerpt[c - from] = (unsigned char)*c < ' ' || *c == 0x7f ? ' ' : *c;
    const char *lead = from > whole ? "..." : "";
    size_t used = strlen(error->message);
    snprintf(error->message + used, sizeof error->message - used, "\n%s%s%s\n%*s^", lead, excerpt,
             *to ? "..." : "", (int)(strlen(lead) + count_characters(from, place)), "");
    error->column = count_characters(whole, place) + 1;
}

void set_error_at(const lexer *scanner, const char *place, we_status status, const char *format,
                  ...) {
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    set_error(scanner->error, status, "%s", cause);
    point_at(scanner->text, place, scanner->error);
}

bool is_wide_symbol(const char *c) {
    return STARTS_WITH(c, MINUS_SIGN) || STARTS_WITH(c, SQRT_SIGN) || STARTS_WITH(c, CBRT_SIGN) ||
           STARTS_WITH(c, NO_BREAK_SPACE);
}

/* Returns where the next token starts, or an unterminated comment. */
static const char *skip_space(const char *c) {
    for (;;) {
        if (*c == ' ' || *c == '\t' || *c == '\r' || *c == '\n') {
            c++;
        } else if (*c == NO_BREAK_SPACE[0] && c[1] == NO_BREAK_SPACE[1]) {
            c += 2;
        } else if (*c != '#') {
            return c;
        } else if (c[1] != '=') {
            c += strcspn(c, "\n");
        } else {
            const char *opening = c;
            int depth = 0;
            do {
                if (!*c)
                    return opening;
                int change = STARTS_WITH(c, "#=") - STARTS_WITH(c, "=#");
                depth += change;
                c += change ? 2 : 1;
            } while (depth > 0);
        }
    }
}

void find_token(lexer *scanner) {
    const char *c = scanner->start = skip_space(scanner->start);
    scanner->end = c + 1;
    if (!*c) {
        scanner->kind = TOKEN_END;
    } else if (is_digit(*c) || (*c == '.' && is_digit(c[1]))) {
        scanner->kind = TOKEN_NUMBER;
    } else if (is_name_character(c)) {
        scanner->kind = TOKEN_NAME;
    } else if (*c & 0x80) {
        scanner->kind = STARTS_WITH(c, SQRT_SIGN)   ? TOKEN_SQRT
                        : STARTS_WITH(c, CBRT_SIGN) ? TOKEN_CBRT
                                                    : '-';
        scanner->end = c + strlen(MINUS_SIGN); /* all three have this length */
    } else if (STARTS_WITH(c, "**")) {
        scanner->kind = '^';
        scanner->end = c + 2;
    } else {
        scanner->kind = STARTS_WITH(c, "++") ? TOKEN_DOUBLE_PLUS
                        : *c == '#'          ? TOKEN_OPEN_COMMENT
                                             : (uint8_t)*c;
    }
}

/* Its digits, read as one integer, times a power of ten. */
typedef struct {
    const char *start, *end; /* of the digits, with any point and underscores */
    uint64_t whole;          /* the integer, if `count` shows that it fits */
    int count;
    int exponent;
} decimal;

static inline void scan_digits(decimal *number) {
    const char *c = number->end;
    while (is_digit(*c)) {
        number->whole = 10 * number->whole + (uint64_t)(*c++ - '0');
        number->count++;
        if (RARELY(*c == '_') && is_digit(c[1]))
            c++;
    }
    number->end = c;
}

/* Returns `marker` itself if no exponent follows it: `2e` is 2 times a name. */
static const char *scan_exponent(const char *marker, decimal *number) {
    const char *c = marker + 1;
    bool negative = *c == '-' || STARTS_WITH(c, MINUS_SIGN);
    c += *c == '-' || *c == '+' ? 1 : negative ? strlen(MINUS_SIGN) : 0;
    if (!is_digit(*c))
        return marker;
    int magnitude = 0;
    for (; is_digit(*c); c++)
        magnitude = (int)smaller(10 * magnitude + (*c - '0'), 100000000);
    number->exponent += negative ? -magnitude : magnitude;
    return c;
}

static double convert_by_library(decimal number, bool single) {
    char digits[MAX_DIGITS + 16];
    int count = 0;
    for (const char *c = number.start; c < number.end; c++) {
        if (!is_digit(*c) || (count == 0 && *c == '0'))
            continue;
        if (count < MAX_DIGITS) {
            digits[count++] = *c;
        } else {
            number.exponent++;
            if (*c != '0')
                digits[MAX_DIGITS - 1] = '1';
        }
    }
    snprintf(digits + count, sizeof digits - count, "e%d", number.exponent);
    return single ? strtof(digits, NULL) : strtod(digits, NULL);
}

static double decimal_value(decimal number, bool single) {
    /* Integers to 2^53 and powers to 10^22 are exact in Float64: one operation rounds correctly. */
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (single || number.count > 19 || number.whole > UINT64_C(1) << 53 ||
        abs(number.exponent) >= COUNT_OF(powers))
        return convert_by_library(number, single);
    double whole = (double)number.whole, scale = powers[abs(number.exponent)];
    return number.exponent < 0 ? whole / scale : whole * scale;
}

static bool read_hexadecimal(lexer *scanner, node *literal) {
    const char *digits = scanner->start + 2;
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (count == 0 || count > 16 || digits[count] == '.' || is_name_character(digits + count))
        return FAIL_AT(scanner, scanner->start, WE_ERROR_SYNTAX, "malformed hexadecimal number");
    *literal = (node){OP_LITERAL, .integer = true, .value = (double)strtoull(digits, NULL, 16)};
    scanner->number_end = digits + count;
    return true;
}

bool read_number(lexer *scanner, node *literal) {
    const char *start = scanner->start;
    if (!memcmp(start, "0x", 2))
        return read_hexadecimal(scanner, literal);

    decimal number = {.start = start, .end = start};
    scan_digits(&number);
    const char *integer_end = number.end;
    if (*number.end == '.') {
        int before_point = number.count;
        number.end++;
        scan_digits(&number);
        number.exponent = before_point - number.count;
    }
    const char *marker = number.end, *c = marker;
    if (*c == 'e' || *c == 'E' || *c == 'f')
        c = scan_exponent(marker, &number);
    bool single = c != marker && *marker == 'f';

    if (*c == '.' || (c[-1] == '.' && (*c == '(' || is_name_character(c))))
        return FAIL_AT(scanner, start, WE_ERROR_SYNTAX, "malformed number");
    *literal = (node){OP_LITERAL, c == integer_end, .value = decimal_value(number, single)};
    scanner->number_end = c;
    return isfinite(literal->value) || FAIL_AT(scanner, start, WE_ERROR_SYNTAX,
                                               "the number overflows Float%d", single ? 32 : 64);
}

void blame_bad_token(lexer *scanner) {
    if (scanner->kind == TOKEN_NUMBER)
        read_number(scanner, &(node){0});
    else if (scanner->kind == TOKEN_DOUBLE_PLUS)
        set_error_at(scanner, scanner->start, WE_ERROR_SYNTAX, "unknown operator '++'");
    else if (scanner->kind == TOKEN_OPEN_COMMENT)
        set_error_at(scanner, scanner->start, WE_ERROR_SYNTAX, "unterminated comment");
}
