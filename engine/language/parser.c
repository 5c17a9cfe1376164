/* Recursive descent over Julia's grammar, writing nodes in postfix order.
 *
 *   text           [":"] sum
 *   sum            juxtaposition {("+" | "-" | "*" | "/") juxtaposition}             by priority
 *   juxtaposition  unary {unary}                      with no space between: 2x1, (x1 + 1)x2
 *   unary          prefixed | primary [exponent]
 *   prefixed       ("+" | "-" | "√" | "∛") unary
 *   exponent       "^" juxtaposition
 *   primary        number | name [subscript] | group | function arguments
 *   subscript      "[" integer "]"
 *   group          "(" sum ")"
 *   arguments      "(" sum {"," sum} [","] ")"        an operator is a function too: +(a, b, c)
 *
 * What is inlined was measured. A rule that is copied into its callers gives each copy's branches
 * their own prediction, and one kept out of line keeps its variables out of the recursive frames,
 * whose size the header states at WE_MAX_NESTING.
 */
#include "language/names.h"

#include <inttypes.h>
#include <math.h>

typedef struct {
    lexer scanner;
    const source *input;
    node *nodes; /* with room for all that the text can make, and one to spare */
    int32_t count;
    int depth;
    int64_t parameters;
    int64_t highest_parameter; /* the offset at which the text names it */
} parser;

/* The priority of `^` is in the grammar, since it binds tighter than a sign. */
static const struct {
    uint8_t op, priority;
} infixes[TOKEN_KINDS] = {['+'] = {OP_ADD, 1},
                          ['-'] = {OP_SUBTRACT, 1},
                          ['*'] = {OP_MULTIPLY, 2},
                          ['/'] = {OP_DIVIDE, 2},
                          ['^'] = {OP_POWER, 0}};

static bool parse_juxtaposition(parser *p);
static bool parse_prefixed(parser *p);
static bool parse_tighter(parser *p, int limit);

static int next_kind(const parser *p) {
    return p->scanner.kind;
}

static bool fail_here(const parser *p, const char *cause) {
    return FAIL_AT(&p->scanner, p->scanner.start, WE_ERROR_SYNTAX, "%s", cause);
}

static ALWAYS_INLINE bool expect(parser *p, int kind, const char *cause) {
    if (next_kind(p) != kind)
        return fail_here(p, cause);
    advance(&p->scanner);
    return true;
}

static node *last_node(const parser *p) {
    return &p->nodes[p->count - 1];
}

static node *next_node(const parser *p) {
    return &p->nodes[p->count];
}

/* Keeps what has been written to next_node. */
static bool append(parser *p) {
    if (p->count == WE_MAX_NODES)
        return FAIL_AT(&p->scanner, p->scanner.start, WE_ERROR_LIMIT,
                       "an expression may have at most %d nodes", WE_MAX_NODES);
    p->count++;
    return true;
}

/* Applies `op` to the operands just parsed. */
static NEVER_INLINE bool apply(parser *p, operation op) {
    node *root = next_node(p);
    root->op = op;
    const node *first = first_operand(root);
    *root = (node){.op = op, .index = (int32_t)(root - first) + subtree_size(first)};
    if (RARELY(first->integer & root[-1].integer))
        root->integer = op == OP_ADD || op == OP_SUBTRACT || op == OP_MULTIPLY || op == OP_NEGATE ||
                        op == OP_ABS;
    return append(p);
}

static bool descend(parser *p) {
    return ++p->depth <= WE_MAX_NESTING ||
           FAIL_AT(&p->scanner, p->scanner.start, WE_ERROR_LIMIT,
                   "an expression may nest at most %d levels deep", WE_MAX_NESTING);
}

/* After an operand, takes the infix operators whose priority is above `limit`. */
static ALWAYS_INLINE bool parse_infixes(parser *p, int limit) {
    while (infixes[next_kind(p)].priority > limit) {
        int kind = next_kind(p), priority = infixes[kind].priority;
        advance(&p->scanner);
        if (!parse_juxtaposition(p) ||
            (infixes[next_kind(p)].priority > priority && !parse_tighter(p, priority)) ||
            !apply(p, infixes[kind].op))
            return false;
    }
    return true;
}

/* The copy that recurses, for the `* c` of `a + b * c`. */
static bool parse_tighter(parser *p, int limit) {
    return parse_infixes(p, limit);
}

static ALWAYS_INLINE bool parse_sum(parser *p) {
    return parse_juxtaposition(p) && parse_infixes(p, 0);
}

/* Parses the arguments and applies `op` between each two. Returns their number, or -1. */
static ALWAYS_INLINE int parse_arguments(parser *p, operation op) {
    int count = 0;
    advance(&p->scanner);
    while (next_kind(p) != ')') {
        if (!parse_sum(p) || (count++ > 0 && !apply(p, op)))
            return -1;
        if (next_kind(p) != ')' && !expect(p, ',', "expected an operator or ')'"))
            return -1;
    }
    advance(&p->scanner);
    return count;
}

static NEVER_INLINE bool check_arity(const parser *p, const char *place, operation op, int count) {
    bool any_number = op == OP_ADD || op == OP_MULTIPLY || op == OP_MIN || op == OP_MAX;
    if (count < 0)
        return false;
    return count == arity_of(op) || (any_number && count > 0) ||
           FAIL_AT(&p->scanner, place, WE_ERROR_SYNTAX, "'%s' takes %d argument%s, not %d",
                   operator_table[op].public.name, arity_of(op), arity_of(op) == 1 ? "" : "s",
                   count);
}

static NEVER_INLINE bool parse_call(parser *p, const char *place, operation op) {
    return check_arity(p, place, op, parse_arguments(p, op)) && (arity_of(op) == 2 || apply(p, op));
}

static bool parse_operator_call(parser *p) {
    const char *place = p->scanner.start;
    int kind = next_kind(p);
    if ((kind != '*' && kind != '/' && kind != '^') || place[1] != '(')
        return fail_here(p, "expected an operand");
    advance(&p->scanner);
    return parse_call(p, place, infixes[kind].op);
}

static ALWAYS_INLINE bool append_name(parser *p, identifier name, int64_t subscript) {
    node *leaf = next_node(p);
    if (!resolve_name(p->input, &p->scanner, name, subscript, leaf))
        return false;
    int64_t needed = either(leaf->op == OP_PARAMETER, (int64_t)leaf->index + 1, 0);
    p->highest_parameter =
        either(needed > p->parameters, name.start - p->scanner.text, p->highest_parameter);
    p->parameters = larger(needed, p->parameters);
    return append(p);
}

static bool parse_subscript(parser *p, identifier name) {
    node *index = next_node(p);
    advance(&p->scanner);
    if (next_kind(p) != TOKEN_NUMBER || !read_number(&p->scanner, index) || !index->integer)
        return fail_here(p, "an index must be an integer");
    advance_to(&p->scanner, p->scanner.number_end);
    return expect(p, ']', "expected ']'") &&
           append_name(p, name, index->value < INT32_MAX ? (int64_t)index->value : INT32_MAX);
}

static NEVER_INLINE bool parse_name(parser *p) {
    identifier name = take_name(&p->scanner);
    if (next_kind(p) == '(') {
        int function = find_function(p->input, name);
        if (function != NO_FUNCTION)
            return parse_call(p, name.start, function);
        if (!after_space(&p->scanner))
            return FAIL_AT(&p->scanner, name.start, WE_ERROR_SYNTAX, "unknown function '%.*s'",
                           shown_length(&name), name.start);
    }
    if (RARELY(next_kind(p) == '[') && !after_space(&p->scanner))
        return parse_subscript(p, name);
    return append_name(p, name, NO_SUBSCRIPT);
}

static bool parse_number(parser *p) {
    if (!read_number(&p->scanner, next_node(p)) || !append(p))
        return false;
    advance_to(&p->scanner, p->scanner.number_end);
    return true;
}

static NEVER_INLINE bool parse_group(parser *p) {
    advance(&p->scanner);
    return parse_sum(p) && expect(p, ')', "expected an operator or ')'");
}

static ALWAYS_INLINE bool parse_primary(parser *p) {
    switch (next_kind(p)) {
    case '(': return parse_group(p);
    case TOKEN_NAME: return parse_name(p);
    case TOKEN_NUMBER: return parse_number(p);
    default: return parse_operator_call(p);
    }
}

/* `named` if the base started with a name. */
static bool parse_exponent(parser *p, bool named) {
    /* Julia defines ℯ^x as exp(x); a power of the rounded constant drifts from it. */
    bool natural = named && last_node(p)->value == M_E;
    p->count -= natural;
    advance(&p->scanner);
    return parse_juxtaposition(p) && apply(p, natural ? OP_EXP : OP_POWER);
}

static ALWAYS_INLINE bool parse_unary(parser *p) {
    int kind = next_kind(p);
    if (kind == '+' || kind == '-' || kind == TOKEN_SQRT || kind == TOKEN_CBRT)
        return parse_prefixed(p);
    return parse_primary(p) && (next_kind(p) != '^' || parse_exponent(p, kind == TOKEN_NAME));
}

static bool apply_prefix(parser *p, int kind, bool touches_number) {
    if (kind == '+')
        return true;
    if (kind != '-')
        return apply(p, kind == TOKEN_SQRT ? OP_SQRT : OP_CBRT);
    node *last = last_node(p);
    if (!touches_number || last->op != OP_LITERAL) /* -2^2 is -(2^2) */
        return apply(p, OP_NEGATE);
    last->value = last->integer ? 0 - last->value : -last->value;
    return true;
}

static bool parse_prefixed(parser *p) {
    int kind = next_kind(p);
    const char *place = p->scanner.start;
    advance(&p->scanner);
    bool adjacent = !after_space(&p->scanner);
    if (adjacent && next_kind(p) == '(' && (kind == '+' || kind == '-')) {
        /* -(a)^2 is -(a^2), but -(a, b)^2 is (a - b)^2. */
        int count = parse_arguments(p, infixes[kind].op);
        return (count == 1 || check_arity(p, place, infixes[kind].op, count)) &&
               (next_kind(p) != '^' || parse_exponent(p, false)) &&
               (count > 1 || apply_prefix(p, kind, false));
    }
    bool touches_number = adjacent && next_kind(p) == TOKEN_NUMBER;
    bool parsed = descend(p) && parse_unary(p) && apply_prefix(p, kind, touches_number);
    p->depth--;
    return parsed;
}

static bool is_juxtaposed(const parser *p) {
    int kind = next_kind(p);
    if (RARELY(kind == TOKEN_NAME || kind == TOKEN_SQRT || kind == TOKEN_CBRT))
        return !after_space(&p->scanner);
    return RARELY(kind == '(') && p->scanner.start == p->scanner.number_end;
}

static bool parse_juxtaposition(parser *p) {
    bool parsed = descend(p) && parse_unary(p);
    while (parsed && is_juxtaposed(p))
        parsed = parse_unary(p) && apply(p, OP_MULTIPLY);
    p->depth--;
    return parsed;
}

static bool parse_text(parser *p, tree *out) {
    int64_t length = (int64_t)strnlen(p->scanner.text, WE_MAX_TEXT_BYTES + 1);
    if (length > WE_MAX_TEXT_BYTES)
        return FAIL_AT(&p->scanner, p->scanner.text, WE_ERROR_LIMIT,
                       "an expression may have at most %d bytes", WE_MAX_TEXT_BYTES);
    /* A byte makes at most an operand and the product that joins it to its neighbour. */
    if (!RESERVE(out->nodes, smaller(2 * length, WE_MAX_NODES) + 1))
        return OUT_OF_MEMORY(p->scanner.error);
    p->nodes = out->nodes.items;
    advance_to(&p->scanner, p->scanner.text);
    if (next_kind(p) == TOKEN_END)
        return fail_here(p, "the expression is empty");
    if (next_kind(p) == ':')
        advance(&p->scanner);
    return parse_sum(p) &&
           (next_kind(p) == TOKEN_END ||
            fail_here(p, next_kind(p) == ')' ? "unmatched ')'" : "expected an operator"));
}

static bool check_parameters(parser *p, int64_t index) {
    const we_dialect *dialect = p->input->dialect;
    if (dialect->anonymous_parameters && p->parameters == 1) {
        p->parameters = 0;
        for (node *each = p->nodes; each <= last_node(p); each++)
            if (each->op == OP_PARAMETER)
                each->index = (int32_t)p->parameters++;
    }
    const char *place = p->scanner.text + p->highest_parameter;
    const int64_t *counts = p->input->expressions.parameter_counts;
    if (counts && counts[index] < 0)
        return FAIL(p->scanner.error, WE_ERROR_ARGUMENT, "a parameter count is negative");
    if (p->parameters > WE_MAX_PARAMETERS || (counts && counts[index] > WE_MAX_PARAMETERS))
        return FAIL_AT(&p->scanner, place, WE_ERROR_LIMIT,
                       "an expression may have at most %d parameters", WE_MAX_PARAMETERS);
    if (counts && p->parameters > counts[index])
        return FAIL_AT(&p->scanner, place, WE_ERROR_MISSING_INPUT,
                       "there is no %c%" PRId64 ": the expression has %" PRId64
                       " parameter value%s",
                       dialect->parameter, p->parameters - 1 + dialect->first_index, counts[index],
                       counts[index] == 1 ? "" : "s");
    return true;
}

bool parse_expression(const source *input, int64_t index, tree *out, we_error *error) {
    const char *text = input->expressions.texts[index];
    parser p = {.scanner = {.text = text, .error = error}, .input = input};
    bool parsed = text ? parse_text(&p, out) && check_parameters(&p, index)
                       : FAIL(error, WE_ERROR_ARGUMENT, "an expression's text is NULL");
    out->nodes.count = p.count;
    out->parameters = p.parameters;
    if (!parsed) {
        blame_bad_token(&p.scanner);
        error->expression = index;
    }
    return parsed;
}

bool parse_alone(const we_expressions *expressions, int64_t variables, int64_t index, tree *out,
                 we_error *error) {
    source input;
    bool parsed = open_source(&input, expressions, variables, error);
    if (parsed && (index < 0 || index >= expressions->count))
        parsed = FAIL(error, WE_ERROR_ARGUMENT, "there is no expression %" PRId64, index);
    parsed = parsed && parse_expression(&input, index, out, error);
    close_source(&input);
    return parsed;
}
