/* Julia's grammar, by operator precedence, writing nodes in postfix order.
 *
 *   text           [":" | result "="] sum
 *   sum            juxtaposition {("+" | "-" | "*" | "/") juxtaposition}             by priority
 *   juxtaposition  unary {unary}                      with no space between: 2x1, (x1 + 1)x2
 *   unary          prefixed | primary [exponent]
 *   prefixed       ("+" | "-" | "√" | "∛") unary
 *   exponent       "^" juxtaposition
 *   primary        number | name [subscript] | "'" column "'" | group | function arguments
 *   subscript      "[" integer "]"
 *   group          "(" sum ")"
 *   arguments      "(" sum {"," sum} [","] ")"        an operator is a function too: +(a, b, c)
 *
 * The parser wants an operand and an operator in turn. Brackets and operators that are still open
 * wait on a stack of its own, so deep nesting takes none of the caller's. */
#include "language/names.h"

/* An operator closes those that wait with its own priority or a higher one. `^` closes none, and
 * waits below a juxtaposition, which its exponent may hold. */
typedef enum { BRACKET, SUM, PRODUCT, EXPONENT, JUXTAPOSITION, PREFIX } priority;

static const struct {
    uint8_t op, binding;
} infixes[TOKEN_KINDS] = {['+'] = {OP_ADD, SUM},
                          ['-'] = {OP_SUBTRACT, SUM},
                          ['*'] = {OP_MULTIPLY, PRODUCT},
                          ['/'] = {OP_DIVIDE, PRODUCT}};

typedef struct {
    uint8_t binding, op;
    int32_t commas;         /* between a call's arguments so far */
    const function *called; /* by a bracket, an exponent or a prefix; NULL in a group */
    const char *place;      /* of what is called */
} waiting;

enum { USUAL_WAITING = 64 };

/* At most a sum, a product and a juxtaposition wait at each level of nesting. */
enum { MOST_WAITING = 4 * (WE_MAX_NESTING + 2) };

typedef struct {
    lexer scanner;
    builder *made;
    waiting *bottom, *top, *last; /* the bottom one stands for the whole text */
    int depth;
} parser;

typedef enum { FAILED, WANTS_OPERAND, WANTS_OPERATOR, FINISHED } progress;

static int next_kind(const parser *p) {
    return p->scanner.kind;
}

static progress fail_here(const parser *p, const char *cause) {
    set_error_at(&p->scanner, p->scanner.start, WE_ERROR_SYNTAX, "%s", cause);
    return FAILED;
}

/* Gives the builder's error its place. */
static progress failed_at(const parser *p, const char *place) {
    if (p->scanner.error->status != WE_ERROR_MEMORY)
        point_at(p->scanner.text, place, p->scanner.error);
    return FAILED;
}

static NEVER_INLINE bool move_to_heap(parser *p) {
    waiting *larger_stack = malloc(MOST_WAITING * sizeof *larger_stack);
    if (!larger_stack)
        return OUT_OF_MEMORY(p->scanner.error);
    p->bottom = memcpy(larger_stack, p->bottom, USUAL_WAITING * sizeof *larger_stack);
    p->top = p->bottom + USUAL_WAITING - 1;
    p->last = p->bottom + MOST_WAITING - 1;
    return true;
}

static ALWAYS_INLINE bool push(parser *p) {
    if (RARELY(p->top == p->last) && !move_to_heap(p))
        return false;
    p->top++;
    return true;
}

/* Opens a level of nesting. */
static ALWAYS_INLINE progress descend(parser *p, priority binding, const function *called,
                                      const char *place) {
    if (RARELY(++p->depth >= WE_MAX_NESTING)) {
        set_error_at(&p->scanner, p->scanner.start, WE_ERROR_LIMIT,
                     "an expression may nest at most %d levels deep", WE_MAX_NESTING);
        return FAILED;
    }
    if (!push(p))
        return FAILED;
    *p->top = (waiting){binding, .called = called, .place = place};
    return WANTS_OPERAND;
}

static NEVER_INLINE bool close_nested(parser *p, const waiting *closed) {
    p->depth--;
    return call(p->made, closed->called, closed->called->arity) || failed_at(p, closed->place);
}

static ALWAYS_INLINE bool close_operators(parser *p, priority binding) {
    while (p->top->binding >= binding) {
        const waiting *closed = p->top--;
        if (RARELY(closed->binding == EXPONENT || closed->binding == PREFIX)) {
            if (!close_nested(p, closed))
                return false;
            continue;
        }
        const node *last = next_node(p->made) - 1;
        if (!apply_from(p->made, closed->op, last - subtree_size(last)))
            return failed_at(p, p->scanner.start);
    }
    return true;
}

static ALWAYS_INLINE progress open_infix(parser *p, priority binding, operation op) {
    if (!close_operators(p, binding) || !push(p))
        return FAILED;
    p->top->binding = binding;
    p->top->op = op;
    return WANTS_OPERAND;
}

static progress open_arguments(parser *p, const function *called, const char *place) {
    advance(&p->scanner);
    if (RARELY(next_kind(p) == ')')) {
        advance(&p->scanner);
        return call_in_general(p->made, called, 0) ? WANTS_OPERATOR : failed_at(p, place);
    }
    return descend(p, BRACKET, called, place);
}

static ALWAYS_INLINE progress close_bracket(parser *p) {
    if (RARELY(p->top == p->bottom))
        return fail_here(p, "unmatched ')'");
    waiting *closed = p->top;
    advance(&p->scanner);
    if (RARELY(closed->called == &primitives[OP_SUBTRACT]) && closed->commas == 0) {
        /* -(a)^2 is -(a^2), but -(a, b)^2 is (a - b)^2. */
        closed->binding = PREFIX;
        closed->called = &primitives[OP_NEGATE];
        return WANTS_OPERATOR;
    }
    p->top--;
    p->depth--;
    return !closed->called || call(p->made, closed->called, closed->commas + 1)
               ? WANTS_OPERATOR
               : failed_at(p, closed->place);
}

static ALWAYS_INLINE progress take_leaf(parser *p, identifier name, int64_t subscript) {
    return append_name(p->made, name, subscript, name.start - p->scanner.text)
               ? WANTS_OPERATOR
               : failed_at(p, name.start);
}

static NEVER_INLINE progress parse_subscript(parser *p, identifier name) {
    node index;
    advance(&p->scanner);
    if (next_kind(p) != TOKEN_NUMBER || !read_number(&p->scanner, &index) || !index.integer)
        return fail_here(p, "an index must be an integer");
    advance_to(&p->scanner, p->scanner.number_end);
    if (next_kind(p) != ']')
        return fail_here(p, "expected ']'");
    advance(&p->scanner);
    return take_leaf(p, name, index.value < INT32_MAX ? (int64_t)index.value : INT32_MAX);
}

static NEVER_INLINE progress parse_quoted(parser *p) {
    const char *start = p->scanner.end, *closing = strchr(start, '\'');
    if (!closing)
        return fail_here(p, "unterminated quote");
    advance_to(&p->scanner, closing + 1);
    return take_leaf(p, (identifier){start, (int)(closing - start), 0}, QUOTED);
}

static ALWAYS_INLINE progress parse_name(parser *p) {
    identifier name = take_name(&p->scanner);
    if (next_kind(p) == '(') {
        const function *called = find_function(p->made->input->functions, &name);
        if (called)
            return open_arguments(p, called, name.start);
        if (!after_space(&p->scanner)) {
            refuse_function(p->made, &(identifier){name.start, name.length, name.key});
            return failed_at(p, name.start);
        }
    }
    if (RARELY(next_kind(p) == '[') && !after_space(&p->scanner))
        return parse_subscript(p, name);
    return take_leaf(p, name, NO_SUBSCRIPT);
}

static ALWAYS_INLINE progress parse_number(parser *p) {
    if (!read_number(&p->scanner, next_node(p->made)))
        return FAILED;
    if (!append_number(p->made))
        return failed_at(p, p->scanner.start);
    advance_to(&p->scanner, p->scanner.number_end);
    return WANTS_OPERATOR;
}

/* -2^2 is -(2^2), except from a tool that prints a negative constant without brackets. */
static progress parse_negative_number(parser *p, const char *place) {
    if (parse_number(p) == FAILED)
        return FAILED;
    if (next_kind(p) == '^' &&
        !(*p->scanner.start == '^' && p->made->input->dialect->bare_negatives))
        return descend(p, PREFIX, &primitives[OP_NEGATE], place) == FAILED ? FAILED
                                                                           : WANTS_OPERATOR;
    node *number = next_node(p->made) - 1;
    number->value = number->integer ? 0 - number->value : -number->value;
    return WANTS_OPERATOR;
}

static const function *power_at(const parser *p, const char *place) {
    return *place == '^' ? p->made->input->functions->power : &primitives[OP_POWER];
}

/* An operand that starts with an operator: a prefix, or a call such as *(a, b). */
static NEVER_INLINE progress parse_prefixed(parser *p) {
    const char *place = p->scanner.start;
    int kind = next_kind(p);
    bool is_sign = kind == '+' || kind == '-', is_root = kind == TOKEN_SQRT || kind == TOKEN_CBRT;
    if (!is_sign && !is_root && ((kind != '*' && kind != '/' && kind != '^') || place[1] != '('))
        return fail_here(p, "expected an operand");
    advance(&p->scanner);
    bool adjacent = !after_space(&p->scanner);
    if (!is_root && adjacent && next_kind(p) == '(')
        return open_arguments(p, kind == '^' ? power_at(p, place) : &primitives[infixes[kind].op],
                              place);
    if (kind == '+')
        return WANTS_OPERAND;
    if (kind == '-' && adjacent && next_kind(p) == TOKEN_NUMBER)
        return parse_negative_number(p, place);
    operation op = kind == '-' ? OP_NEGATE : kind == TOKEN_SQRT ? OP_SQRT : OP_CBRT;
    return descend(p, PREFIX, &primitives[op], place);
}

static ALWAYS_INLINE progress parse_operand(parser *p) {
    switch (next_kind(p)) {
    case '(': advance(&p->scanner); return descend(p, BRACKET, NULL, NULL);
    case TOKEN_NAME: return parse_name(p);
    case TOKEN_NUMBER: return parse_number(p);
    default: return next_kind(p) == '\'' ? parse_quoted(p) : parse_prefixed(p);
    }
}

static bool is_juxtaposed(const parser *p) {
    int kind = next_kind(p);
    if (kind == TOKEN_NAME || kind == TOKEN_SQRT || kind == TOKEN_CBRT)
        return !after_space(&p->scanner);
    return kind == '(' && p->scanner.start == p->scanner.number_end;
}

/* Whatever follows an operand but + - * / and a closing bracket. */
static NEVER_INLINE progress parse_other_operator(parser *p) {
    const char *place = p->scanner.start;
    if (next_kind(p) == '^') {
        advance(&p->scanner);
        return descend(p, EXPONENT, power_at(p, place), place);
    }
    if (is_juxtaposed(p))
        return open_infix(p, JUXTAPOSITION, OP_MULTIPLY);
    if (!close_operators(p, SUM))
        return FAILED;
    if (p->top == p->bottom)
        return next_kind(p) == TOKEN_END ? FINISHED : fail_here(p, "expected an operator");
    if (next_kind(p) != ',' || !p->top->called)
        return fail_here(p, "expected an operator or ')'");
    advance(&p->scanner);
    if (next_kind(p) == ')')
        return WANTS_OPERATOR;
    p->top->commas++;
    return WANTS_OPERAND;
}

static ALWAYS_INLINE progress parse_operator(parser *p) {
    int kind = next_kind(p);
    if (kind == ')')
        return close_operators(p, SUM) ? close_bracket(p) : FAILED;
    if (infixes[kind].binding == BRACKET)
        return parse_other_operator(p);
    advance(&p->scanner);
    return open_infix(p, infixes[kind].binding, infixes[kind].op);
}

static bool parse_sum(parser *p) {
    progress state = WANTS_OPERAND;
    while (state == WANTS_OPERAND) {
        state = parse_operand(p);
        while (state == WANTS_OPERATOR)
            state = parse_operator(p);
    }
    return state == FINISHED;
}

/* Julia prints `:(...)`, and PySR `y = ...`. */
static void skip_opening(parser *p) {
    bool any_name = p->made->input->dialect->names_result;
    if (next_kind(p) == ':') {
        advance(&p->scanner);
    } else if (next_kind(p) == TOKEN_NAME && (any_name || *p->scanner.start == 'y')) {
        lexer ahead = p->scanner;
        if ((take_name(&ahead).length == 1 || any_name) && ahead.kind == '=')
            advance_to(&p->scanner, ahead.end);
    }
}

bool read_text(builder *made, const char *whole, const char *start) {
    waiting usual[USUAL_WAITING];
    usual[0] = (waiting){.binding = BRACKET};
    parser p = {{whole, .error = made->error}, made, usual, usual, usual + USUAL_WAITING - 1, 0};
    int64_t length = (int64_t)strnlen(whole, WE_MAX_TEXT_BYTES + 1);
    if (length > WE_MAX_TEXT_BYTES)
        return FAIL_AT(&p.scanner, whole, WE_ERROR_LIMIT, "an expression may have at most %d bytes",
                       WE_MAX_TEXT_BYTES);
    /* A byte makes at most an operand and the product that joins it to its neighbour. */
    made->room = (int32_t)smaller(2 * length, WE_MAX_NODES);
    if (!reserve_room(made, 0))
        return false;
    advance_to(&p.scanner, start);
    if (next_kind(&p) == TOKEN_END)
        return fail_here(&p, "the expression is empty");
    if (!made->arguments)
        skip_opening(&p);
    bool parsed = parse_sum(&p);
    if (!parsed && made->error->status != WE_ERROR_MEMORY)
        blame_bad_token(&p.scanner);
    if (p.bottom != usual)
        free(p.bottom);
    return parsed;
}
