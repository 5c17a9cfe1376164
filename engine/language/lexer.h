/* Tokens, which point into the text so that any stage can show a caret.
 *
 * Looking ahead finds only a token's kind, for most tokens from one byte. A name or a number is
 * read when the parser takes it. Looking ahead never fails: a parser that cannot go on calls
 * blame_bad_token. */
#ifndef LANGUAGE_LEXER_H
#define LANGUAGE_LEXER_H

#include "language/language.h"

#include <string.h>

/* Punctuation is its own ASCII character: `**` is '^' and the minus sign is '-'. */
enum {
    TOKEN_UNSURE, /* one byte does not tell */
    TOKEN_END = 128,
    TOKEN_DOUBLE_PLUS,
    TOKEN_OPEN_COMMENT,
    TOKEN_NUMBER, /* in kind_by_first_byte, this and above are the characters of a name */
    TOKEN_NAME,
    TOKEN_SQRT,
    TOKEN_CBRT,
    TOKEN_KINDS
};

typedef struct {
    const char *text;
    int kind;                 /* of the next token */
    const char *start;        /* of the next token */
    const char *end;          /* of the next token, if it is punctuation */
    const char *previous_end; /* of the last token taken */
    const char *number_end;   /* of the last number taken */
    we_error *error;
} lexer;

typedef struct {
    const char *start;
    int length;
    uint64_t key; /* its last eight bytes */
} identifier;

extern const uint8_t kind_by_first_byte[256];

/* Finds the next token whatever it is, and whatever space and comments come first. */
void find_token(lexer *scanner);

/* Takes the token that ends at `end`. */
static inline void advance_to(lexer *scanner, const char *end) {
    const char *c = *end == ' ' ? end + 1 : end;
    scanner->previous_end = end;
    scanner->start = c;
    scanner->end = c + 1;
    scanner->kind = kind_by_first_byte[(uint8_t)*c];
    if (RARELY(scanner->kind == TOKEN_UNSURE || !memcmp(c, "**", 2) || !memcmp(c, "++", 2)))
        find_token(scanner);
}

/* Takes punctuation. */
static inline void advance(lexer *scanner) {
    advance_to(scanner, scanner->end);
}

static inline bool after_space(const lexer *scanner) {
    return scanner->start != scanner->previous_end;
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Whether a byte outside ASCII starts a sign or a space. Any other may be part of a name. */
bool is_wide_symbol(const char *c);

static inline bool is_name_character(const char *c) {
    return kind_by_first_byte[(uint8_t)*c] >= TOKEN_NUMBER ||
           (RARELY(*c & 0x80) && !is_wide_symbol(c));
}

static inline uint64_t extend_key(uint64_t key, char c) {
    return key << 8 | (uint8_t)c;
}

static inline identifier take_name(lexer *scanner) {
    const char *start = scanner->start, *c = start;
    uint64_t key = 0;
    do
        key = extend_key(key, *c++);
    while (is_name_character(c));
    advance_to(scanner, c);
    return (identifier){start, (int)(c - start), key};
}

/* The whole of a string, as if it had been taken. */
static inline identifier identifier_of(const char *name) {
    const char *c = name;
    uint64_t key = 0;
    while (*c)
        key = extend_key(key, *c++);
    return (identifier){name, (int)smaller(c - name, INT32_MAX), key};
}

static inline bool same_name(const identifier *a, const identifier *b) {
    return a->key == b->key && a->length == b->length &&
           (a->length <= (int)sizeof a->key || !memcmp(a->start, b->start, (size_t)a->length));
}

/* Starts at the first token of `whole`. */
static inline lexer start_lexer(const char *whole, we_error *error) {
    lexer scanner = {.text = whole, .error = error};
    advance_to(&scanner, whole);
    return scanner;
}

/* Reads the next token, a number, into a leaf. advance_to `number_end` then takes it. */
bool read_number(lexer *scanner, node *literal);

/* If the next token is malformed, makes that the error. */
void blame_bad_token(lexer *scanner);

/* Adds to the error the text around `place`, and a caret. */
__attribute__((cold)) void point_at(const char *whole, const char *place, we_error *error);

__attribute__((cold, format(printf, 4, 5))) void
set_error_at(const lexer *scanner, const char *place, we_status status, const char *format, ...);
#define FAIL_AT(...) (set_error_at(__VA_ARGS__), false)

/* A name's length, cut to what fits in a message. */
static inline int shown_length(const identifier *name) {
    return (int)smaller(name->length, 80);
}

#endif
