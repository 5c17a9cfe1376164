/* Recursive descent over Julia's grammar, writing nodes in postfix order.
 *
 *   text           [":"] sum
 *   sum            product {("+" | "-") product}
 *   product        juxtaposition {("*" | "/") juxtaposition}
 *   juxtaposition  unary {unary}                      with no space between: 2x1, (x1 + 1)x2
 *   unary          ("+" | "-" | "√" | "∛") unary | power
 *   power          primary exponent
 *   exponent       ["^" juxtaposition]
 *   primary        number | name | name "[" integer "]" | "(" sum ")" | function arguments
 *   arguments      "(" sum {"," sum} [","] ")"        an operator is a function too: +(a, b, c)
 */
#include "language/names.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

typedef struct {
    lexer scanner;
    const source *input;
    tree *out;
    int depth;
    int64_t parameter_uses;
    const char *highest_parameter; /* where the text names it */
} parser;

static bool parse_sum(parser *p);
static bool parse_juxtaposition(parser *p);

static int next_kind(const parser *p) {
    return p->scanner.current.kind;
}

static bool fail_here(const parser *p, const char *cause) {
    return FAIL_AT(&p->scanner, p->scanner.current.start, WE_ERROR_SYNTAX, "%s", cause);
}

static bool expect(parser *p, int kind, const char *cause) {
    return next_kind(p) == kind ? advance(&p->scanner) : fail_here(p, cause);
}

static node *last_node(const parser *p) {
    return &p->out->nodes.items[p->out->nodes.count - 1];
}

static bool append(parser *p, node added) {
    if (p->out->nodes.count == WE_MAX_NODES)
        return FAIL_AT(&p->scanner, p->scanner.current.start, WE_ERROR_LIMIT,
                       "an expression may have at most %d nodes", WE_MAX_NODES);
    if (!RESERVE(p->out->nodes, p->out->nodes.count + 1))
        return OUT_OF_MEMORY(p->scanner.error);
    p->out->nodes.items[p->out->nodes.count++] = added;
    return true;
}

/* Applies `op` to the operands just parsed. */
static bool apply(parser *p, operation op) {
    if (!append(p, (node){.op = op}))
        return false;
    node *root = last_node(p);
    const node *first = first_operand(root);
    root->index = (int32_t)(root - first) + subtree_size(first);
    root->integer =
        first->integer && root[-1].integer &&
        (op == OP_ADD || op == OP_SUBTRACT || op == OP_MULTIPLY || op == OP_NEGATE || op == OP_ABS);
    return true;
}

static bool descend(parser *p) {
    return ++p->depth <= WE_MAX_NESTING ||
           FAIL_AT(&p->scanner, p->scanner.current.start, WE_ERROR_LIMIT,
                   "an expression may nest at most %d levels deep", WE_MAX_NESTING);
}

/* Parses the arguments and applies `op` between each two. Returns their number, or -1. */
static int parse_arguments(parser *p, operation op) {
    int count = 0;
    if (!advance(&p->scanner))
        return -1;
    while (next_kind(p) != ')') {
        if (!parse_sum(p) || (count++ > 0 && !apply(p, op)))
            return -1;
        if (next_kind(p) != ')' && !expect(p, ',', "expected an operator or ')'"))
            return -1;
    }
    return advance(&p->scanner) ? count : -1;
}

static bool check_arity(const parser *p, const char *place, operation op, int count) {
    bool any_number = op == OP_ADD || op == OP_MULTIPLY || op == OP_MIN || op == OP_MAX;
    if (count < 0)
        return false;
    return count == arity_of(op) || (any_number && count > 0) ||
           FAIL_AT(&p->scanner, place, WE_ERROR_SYNTAX, "'%s' takes %d argument%s, not %d",
                   operator_table[op].public.name, arity_of(op), arity_of(op) == 1 ? "" : "s",
                   count);
}

static bool parse_call(parser *p, const char *place, operation op) {
    return check_arity(p, place, op, parse_arguments(p, op)) && (arity_of(op) == 2 || apply(p, op));
}

static bool parse_subscript(parser *p, int64_t *subscript) {
    if (!advance(&p->scanner))
        return false;
    const token *index = &p->scanner.current;
    if (index->kind != TOKEN_NUMBER || !index->integer)
        return fail_here(p, "an index must be an integer");
    *subscript = index->value < INT32_MAX ? (int64_t)index->value : INT32_MAX;
    return advance(&p->scanner) && expect(p, ']', "expected ']'");
}

/* Parses a leaf whole, or a function's name alone, which `*function` then gives. Out of line, to
 * keep the recursive frames small. */
__attribute__((noinline)) static bool parse_name(parser *p, int *function) {
    token name = p->scanner.current;
    if (!advance(&p->scanner))
        return false;
    bool adjacent = !p->scanner.current.after_space;
    if (next_kind(p) == '(' && ((*function = find_function(&name)) != NO_FUNCTION || adjacent))
        return *function != NO_FUNCTION ||
               FAIL_AT(&p->scanner, name.start, WE_ERROR_SYNTAX, "unknown function '%.*s'",
                       shown_length(&name), name.start);
    int64_t subscript = NO_SUBSCRIPT;
    node leaf;
    if ((next_kind(p) == '[' && adjacent && !parse_subscript(p, &subscript)) ||
        !resolve_name(p->input, &p->scanner, &name, subscript, &leaf))
        return false;
    if (leaf.op == OP_PARAMETER) {
        p->parameter_uses++;
        if (leaf.index >= p->out->parameters) {
            p->out->parameters = (int64_t)leaf.index + 1;
            p->highest_parameter = name.start;
        }
    }
    return append(p, leaf);
}

static bool parse_primary(parser *p) {
    const token *current = &p->scanner.current;
    const char *place = current->start;
    int function = NO_FUNCTION;
    switch (current->kind) {
    case TOKEN_NUMBER:
        return append(p, (node){OP_LITERAL, current->integer, 0, current->value}) &&
               advance(&p->scanner);
    case '(':
        return advance(&p->scanner) && parse_sum(p) &&
               expect(p, ')', "expected an operator or ')'");
    case TOKEN_NAME:
        if (!parse_name(p, &function))
            return false;
        break;
    case '*':
    case '/':
    case '^':
        if (place[1] != '(')
            return fail_here(p, "expected an operand");
        function = find_function(current);
        if (!advance(&p->scanner))
            return false;
        break;
    default: return fail_here(p, "expected an operand");
    }
    return function == NO_FUNCTION || parse_call(p, place, function);
}

static bool parse_exponent(parser *p) {
    return next_kind(p) != '^' ||
           (advance(&p->scanner) && parse_juxtaposition(p) && apply(p, OP_POWER));
}

static bool parse_power(parser *p) {
    bool named = next_kind(p) == TOKEN_NAME;
    if (!parse_primary(p))
        return false;
    if (!named || next_kind(p) != '^' || last_node(p)->value != M_E)
        return parse_exponent(p);
    /* Julia defines ℯ^x as exp(x); a power of the rounded constant drifts from it. */
    p->out->nodes.count--;
    return advance(&p->scanner) && parse_juxtaposition(p) && apply(p, OP_EXP);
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

static bool parse_unary(parser *p) {
    int kind = next_kind(p);
    const char *place = p->scanner.current.start;
    if (kind != '+' && kind != '-' && kind != TOKEN_SQRT && kind != TOKEN_CBRT)
        return parse_power(p);
    if (!advance(&p->scanner))
        return false;
    bool adjacent = !p->scanner.current.after_space;
    if (adjacent && next_kind(p) == '(' && (kind == '+' || kind == '-')) {
        /* -(a)^2 is -(a^2), but -(a, b)^2 is (a - b)^2. */
        operation op = kind == '+' ? OP_ADD : OP_SUBTRACT;
        int count = parse_arguments(p, op);
        if (count == 1)
            return parse_exponent(p) && apply_prefix(p, kind, false);
        return check_arity(p, place, op, count) && parse_exponent(p);
    }
    bool touches_number = adjacent && next_kind(p) == TOKEN_NUMBER;
    bool parsed = descend(p) && parse_unary(p) && apply_prefix(p, kind, touches_number);
    p->depth--;
    return parsed;
}

static bool is_juxtaposed(const parser *p) {
    int kind = next_kind(p);
    return !p->scanner.current.after_space &&
           (kind == TOKEN_NAME || kind == TOKEN_SQRT || kind == TOKEN_CBRT ||
            (kind == '(' && p->scanner.previous_kind == TOKEN_NUMBER));
}

static bool parse_juxtaposition(parser *p) {
    bool parsed = descend(p) && parse_unary(p);
    while (parsed && is_juxtaposed(p)) {
        parsed = parse_unary(p) && apply(p, OP_MULTIPLY);
    }
    p->depth--;
    return parsed;
}

static bool parse_product(parser *p) {
    bool parsed = parse_juxtaposition(p);
    while (parsed && (next_kind(p) == '*' || next_kind(p) == '/')) {
        operation op = next_kind(p) == '*' ? OP_MULTIPLY : OP_DIVIDE;
        parsed = advance(&p->scanner) && parse_juxtaposition(p) && apply(p, op);
    }
    return parsed;
}

static bool parse_sum(parser *p) {
    bool parsed = parse_product(p);
    while (parsed && (next_kind(p) == '+' || next_kind(p) == '-')) {
        operation op = next_kind(p) == '+' ? OP_ADD : OP_SUBTRACT;
        parsed = advance(&p->scanner) && parse_product(p) && apply(p, op);
    }
    return parsed;
}

static bool parse_text(parser *p) {
    if (strnlen(p->scanner.text, WE_MAX_TEXT_BYTES + 1) > WE_MAX_TEXT_BYTES)
        return FAIL_AT(&p->scanner, p->scanner.text, WE_ERROR_LIMIT,
                       "an expression may have at most %d bytes", WE_MAX_TEXT_BYTES);
    if (!advance(&p->scanner))
        return false;
    if (next_kind(p) == TOKEN_END)
        return fail_here(p, "the expression is empty");
    if ((next_kind(p) == ':' && !advance(&p->scanner)) || !parse_sum(p))
        return false;
    return next_kind(p) == TOKEN_END ||
           fail_here(p, next_kind(p) == ')' ? "unmatched ')'" : "expected an operator");
}

static bool check_parameters(parser *p, int64_t index) {
    const we_dialect *dialect = p->input->dialect;
    tree *out = p->out;
    if (dialect->anonymous_parameters && out->parameters == 1 && p->parameter_uses > 1) {
        out->parameters = 0;
        for (node *each = out->nodes.items; each <= last_node(p); each++)
            if (each->op == OP_PARAMETER)
                each->index = (int32_t)out->parameters++;
    }
    const char *place = p->highest_parameter ? p->highest_parameter : p->scanner.text;
    const int64_t *counts = p->input->expressions.parameter_counts;
    if (counts && counts[index] < 0)
        return FAIL(p->scanner.error, WE_ERROR_ARGUMENT, "a parameter count is negative");
    if (out->parameters > WE_MAX_PARAMETERS || (counts && counts[index] > WE_MAX_PARAMETERS))
        return FAIL_AT(&p->scanner, place, WE_ERROR_LIMIT,
                       "an expression may have at most %d parameters", WE_MAX_PARAMETERS);
    if (counts && out->parameters > counts[index])
        return FAIL_AT(&p->scanner, place, WE_ERROR_MISSING_INPUT,
                       "there is no %c%" PRId64 ": the expression has %" PRId64
                       " parameter value%s",
                       dialect->parameter, out->parameters - 1 + dialect->first_index,
                       counts[index], counts[index] == 1 ? "" : "s");
    return true;
}

bool parse_expression(const source *input, int64_t index, tree *out, we_error *error) {
    const char *text = input->expressions.texts[index];
    parser p = {.scanner = {.text = text, .current.start = text, .error = error},
                .input = input,
                .out = out};
    out->nodes.count = out->parameters = 0;
    bool parsed = text ? parse_text(&p) && check_parameters(&p, index)
                       : FAIL(error, WE_ERROR_ARGUMENT, "an expression's text is NULL");
    if (!parsed)
        error->expression = index;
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
