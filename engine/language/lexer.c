/* Julia's tokens, as far as expressions use them. Nothing here depends on the locale: a number
 * reaches strtod as bare digits and an exponent, with no decimal point. */
#include "language/lexer.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define MINUS_SIGN "−"
#define SQRT_SIGN "√"
#define CBRT_SIGN "∛"
#define NO_BREAK_SPACE "\xc2\xa0"
#define STARTS_WITH(text, literal) (strncmp(text, literal, sizeof(literal) - 1) == 0)

/* No more digits than this decide how a number rounds, if one stands for all the rest. */
enum { MAX_DIGITS = 800, CONTEXT_BYTES = 60 };

static bool is_continuation(char c) {
    return (c & 0xc0) == 0x80;
}

static int64_t count_characters(const char *from, const char *to) {
    int64_t count = 0;
    for (; from < to; from++)
        count += !is_continuation(*from);
    return count;
}

void set_error_at(const lexer *scanner, const char *place, we_status status, const char *format,
                  ...) {
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    const char *from = place - smaller(place - scanner->text, CONTEXT_BYTES);
    const char *to = place + strnlen(place, CONTEXT_BYTES);
    while (from < place && is_continuation(*from))
        from++;
    while (to > place && is_continuation(*to))
        to--;
    char excerpt[2 * CONTEXT_BYTES + 1] = {0};
    for (const char *c = from; c < to; c++)
        excerpt[c - from] = (unsigned char)*c < ' ' || *c == 0x7f ? ' ' : *c;
    const char *lead = from > scanner->text ? "..." : "";
    set_error(scanner->error, status, "%s\n%s%s%s\n%*s^", cause, lead, excerpt, *to ? "..." : "",
              (int)(strlen(lead) + count_characters(from, place)), "");
    scanner->error->column = count_characters(scanner->text, place) + 1;
}

static bool is_ascii_name_character(char c) {
    return ((unsigned)(c | 0x20) - 'a' < 26) | (c == '_') | ((unsigned)c - '0' < 10);
}

/* Any other byte of UTF-8 may be part of a name too. */
static inline bool is_name_character(const char *c) {
    return is_ascii_name_character(*c) ||
           ((*c & 0x80) && !STARTS_WITH(c, MINUS_SIGN) && !STARTS_WITH(c, SQRT_SIGN) &&
            !STARTS_WITH(c, CBRT_SIGN) && !STARTS_WITH(c, NO_BREAK_SPACE));
}

/* Returns where the next token starts, or NULL inside an unterminated comment. */
static const char *skip_space(const lexer *scanner, const char *c) {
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
                if (!*c) {
                    set_error_at(scanner, opening, WE_ERROR_SYNTAX, "unterminated comment");
                    return NULL;
                }
                int change = STARTS_WITH(c, "#=") - STARTS_WITH(c, "=#");
                depth += change;
                c += change ? 2 : 1;
            } while (depth > 0);
        }
    }
}

typedef struct {
    char digits[MAX_DIGITS + 32];
    int count;
    int exponent; /* of ten */
} decimal;

static const char *scan_digits(const char *c, decimal *number, int exponent_step) {
    for (const char *first = c; is_digit(*c) || (*c == '_' && c > first && is_digit(c[1])); c++) {
        if (*c == '_')
            continue;
        number->exponent += exponent_step;
        if (number->count == MAX_DIGITS) {
            number->exponent++;
            if (*c != '0')
                number->digits[MAX_DIGITS - 1] = '1';
        } else if (number->count > 0 || *c != '0') {
            number->digits[number->count++] = *c;
        }
    }
    return c;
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

static double decimal_value(decimal *number, bool single) {
    /* Up to 15 digits and 10^22 are exact in Float64, so one operation rounds correctly. */
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (!single && number->count <= 15 && abs(number->exponent) < COUNT_OF(powers)) {
        int64_t whole = 0;
        for (int i = 0; i < number->count; i++)
            whole = 10 * whole + (number->digits[i] - '0');
        double scale = powers[abs(number->exponent)];
        return number->exponent < 0 ? (double)whole / scale : (double)whole * scale;
    }
    snprintf(number->digits + number->count, 16, "e%d", number->exponent);
    return single ? strtof(number->digits, NULL) : strtod(number->digits, NULL);
}

static bool scan_hexadecimal(lexer *scanner, token *out) {
    const char *digits = out->start + 2;
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (count == 0 || count > 16 || digits[count] == '.' || is_name_character(digits + count))
        return FAIL_AT(scanner, out->start, WE_ERROR_SYNTAX, "malformed hexadecimal number");
    out->value = (double)strtoull(digits, NULL, 16);
    out->length = (int)count + 2;
    return true;
}

/* Out of line, to keep its buffer out of the recursive parser's frames. */
__attribute__((noinline)) static bool scan_number(lexer *scanner, token *out) {
    out->kind = TOKEN_NUMBER;
    out->integer = true;
    if (STARTS_WITH(out->start, "0x"))
        return scan_hexadecimal(scanner, out);

    decimal number;
    number.count = number.exponent = 0;
    const char *c = scan_digits(out->start, &number, 0);
    if (*c == '.') {
        out->integer = false;
        c = scan_digits(c + 1, &number, -1);
    }
    const char *marker = c;
    if (*c == 'e' || *c == 'E' || *c == 'f')
        c = scan_exponent(marker, &number);
    out->integer &= c == marker;
    bool single = c != marker && *marker == 'f';

    if (*c == '.' || (c[-1] == '.' && (*c == '(' || is_name_character(c))))
        return FAIL_AT(scanner, out->start, WE_ERROR_SYNTAX, "malformed number");
    out->value = decimal_value(&number, single);
    out->length = (int)(c - out->start);
    return isfinite(out->value) || FAIL_AT(scanner, out->start, WE_ERROR_SYNTAX,
                                           "the number overflows Float%d", single ? 32 : 64);
}

static bool scan_token(lexer *scanner, const char *end) {
    token *out = &scanner->current;
    const char *c = skip_space(scanner, end);
    if (!c)
        return false;
    *out = (token){.kind = *c, .start = c, .length = *c != 0, .after_space = c != end};

    if (is_digit(*c) || (*c == '.' && is_digit(c[1])))
        return scan_number(scanner, out);
    if (is_name_character(c)) {
        out->kind = TOKEN_NAME;
        while (is_name_character(c + out->length))
            out->length++;
    } else if (*c & 0x80) {
        out->kind = STARTS_WITH(c, SQRT_SIGN)   ? TOKEN_SQRT
                    : STARTS_WITH(c, CBRT_SIGN) ? TOKEN_CBRT
                                                : '-';
        out->length = (int)strlen(MINUS_SIGN); /* all three have this length */
    } else if (*c == '*' && c[1] == '*') {
        out->kind = '^';
        out->length = 2;
    } else if (*c == '+' && c[1] == '+') {
        return FAIL_AT(scanner, c, WE_ERROR_SYNTAX, "unknown operator '++'");
    }
    return true;
}

/* Mispredicted branches are most of the cost of parsing, so the commonest tokens take only one. */
bool advance(lexer *scanner) {
    token *out = &scanner->current;
    const char *end = out->start + out->length, *c = end + (*end == ' ');
    scanner->previous_kind = out->kind;
    static const bool is_punctuation[256] = {
        ['('] = 1, [')'] = 1, ['+'] = 1, ['-'] = 1, ['*'] = 1, ['/'] = 1, ['^'] = 1};
    if (!is_punctuation[(uint8_t)*c] || ((c[1] == *c) & ((*c == '*') | (*c == '+'))))
        return scan_token(scanner, end);
    *out = (token){.kind = *c, .start = c, .length = 1, .after_space = c != end};
    return true;
}
