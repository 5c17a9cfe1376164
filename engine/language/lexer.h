/* Tokens, which point into the text so that any stage can show a caret. */
#ifndef LANGUAGE_LEXER_H
#define LANGUAGE_LEXER_H

#include "language/language.h"

/* Punctuation is its own ASCII character: `**` is '^' and the minus sign is '-'. */
enum { TOKEN_END = 0, TOKEN_NUMBER = 256, TOKEN_NAME, TOKEN_SQRT, TOKEN_CBRT };

typedef struct {
    int kind;
    const char *start;
    int length;
    bool after_space;
    bool integer;
    double value;
} token;

typedef struct {
    const char *text;
    token current;
    int previous_kind;
    we_error *error;
} lexer;

bool advance(lexer *scanner);

__attribute__((format(printf, 4, 5))) void set_error_at(const lexer *scanner, const char *place,
                                                        we_status status, const char *format, ...);
#define FAIL_AT(...) (set_error_at(__VA_ARGS__), false)

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* A name's length, cut to what fits in a message. */
static inline int shown_length(const token *name) {
    return (int)smaller(name->length, 80);
}

#endif
