/* Expressions as arrays of we_node, in postfix or prefix order. */
#include "language/names.h"

#include <inttypes.h>
#include <math.h>

/* A prefix operator whose operands are being read. */
typedef struct {
    int32_t place, missing;
} open_operator;

enum { USUAL_NODES = 256 };

static ALWAYS_INLINE int operands_of(const we_node *given) {
    if (given->code >= 0 && given->code < OPERATOR_COUNT)
        return arity_of(given->code);
    return given->code == WE_NODE_NAME ? given->arguments : 0;
}

static bool take_integer(builder *made, double value) {
    *next_node(made) = (node){OP_LITERAL, true, .value = value + 0.0};
    if (!isfinite(value) || value != floor(value))
        return FAIL(made->error, WE_ERROR_SYNTAX, "an integer node holds no whole number");
    return append_number(made);
}

static bool refuse_index(const builder *made, const we_node *given) {
    if (given->index < 0)
        return FAIL(made->error, WE_ERROR_SYNTAX, "the index %d is negative", given->index);
    return FAIL(made->error, WE_ERROR_MISSING_INPUT,
                "there is no variable of index %d: the data has %" PRId64 " variable%s",
                given->index, made->input->variables, made->input->variables == 1 ? "" : "s");
}

static bool take_name_node(builder *made, const we_node *given, int64_t place) {
    if (!given->name)
        return FAIL(made->error, WE_ERROR_ARGUMENT, "a node's name is NULL");
    identifier name = identifier_of(given->name);
    if (given->arguments > 0) {
        const function *called = find_function(made->input->functions, &name);
        return called ? call(made, called, given->arguments) : refuse_function(made, &name);
    }
    return given->index < 0 ? refuse_index(made, given)
                            : append_name(made, name, given->index - 1, place);
}

/* Its operands have been taken. */
static ALWAYS_INLINE bool take_node(builder *made, const we_node *given, int64_t place) {
    int code = given->code;
    if (code >= 0 && code < OPERATOR_COUNT)
        return call(made, &primitives[code], primitives[code].arity);
    if ((code == WE_NODE_VARIABLE) | (code == WE_NODE_PARAMETER)) {
        bool is_parameter = code == WE_NODE_PARAMETER;
        if (RARELY((uint32_t)given->index >=
                   either(is_parameter, INT32_MAX + INT64_C(1), made->input->variables)))
            return refuse_index(made, given);
        *next_node(made) = (node){.op = OP_VARIABLE + is_parameter, .index = given->index};
        return append_leaf(made, place);
    }
    switch (code) {
    case WE_NODE_NUMBER:
        *next_node(made) = (node){.op = OP_LITERAL, .value = given->value};
        return isfinite(given->value) ? append_number(made) : append(made); /* as Inf in a text */
    case WE_NODE_INTEGER: return take_integer(made, given->value);
    case WE_NODE_NAME: return take_name_node(made, given, place);
    default: return FAIL(made->error, WE_ERROR_SYNTAX, "unknown code %d", code);
    }
}

static bool failed_at(const builder *made, int64_t place) {
    point_at_node(place, made->error);
    return false;
}

static bool refuse_shape(const builder *made, int64_t place, const char *cause) {
    set_error(made->error, WE_ERROR_SYNTAX, "%s", cause);
    return failed_at(made, place);
}

static bool read_postfix(builder *made, const we_node *given, int32_t count) {
    int32_t unused = 0; /* operands */
    for (int32_t place = 0; place < count; place++) {
        unused -= operands_of(&given[place]);
        if (RARELY(unused++ < 0))
            return refuse_shape(made, place, "an operator lacks an operand");
        if (!take_node(made, &given[place], place))
            return failed_at(made, place);
    }
    return unused == 1 || refuse_shape(made, count - 1, "operands are left without an operator");
}

/* `open` has room for `count`. */
static bool read_prefix(builder *made, const we_node *given, int32_t count, open_operator *open) {
    int32_t depth = 0;
    for (int32_t place = 0; place < count; place++) {
        int operands = operands_of(&given[place]);
        if (operands > 0) {
            open[depth++] = (open_operator){place, operands};
            continue;
        }
        if (!take_node(made, &given[place], place))
            return failed_at(made, place);
        while (depth > 0 && --open[depth - 1].missing == 0) {
            int32_t closed = open[--depth].place;
            if (!take_node(made, &given[closed], closed))
                return failed_at(made, closed);
        }
        if (depth == 0 && place + 1 < count)
            return refuse_shape(made, place + 1, "operands are left without an operator");
    }
    return depth == 0 || refuse_shape(made, open[depth - 1].place, "an operator lacks an operand");
}

bool read_array(builder *made) {
    const we_expressions *all = &made->input->expressions;
    if (!all->node_starts)
        return FAIL(made->error, WE_ERROR_ARGUMENT, "an expression's text is NULL");
    int64_t count = count_nodes(all, made->expression);
    if (count < 0)
        return FAIL(made->error, WE_ERROR_ARGUMENT, "node_starts must not be negative, or fall");
    if (count == 0)
        return FAIL(made->error, WE_ERROR_SYNTAX, "the expression is empty");
    if (count > WE_MAX_NODES)
        return refuse_more_nodes(made);
    made->room = (int32_t)count;
    if (!reserve_room(made, 0))
        return false;
    const we_node *given = all->nodes + all->node_starts[made->expression];
    if (all->order == WE_POSTFIX)
        return read_postfix(made, given, (int32_t)count);
    open_operator usual[USUAL_NODES];
    open_operator *open = count <= USUAL_NODES ? usual : malloc((size_t)count * sizeof *open);
    bool ok = open ? read_prefix(made, given, (int32_t)count, open) : OUT_OF_MEMORY(made->error);
    if (open != usual)
        free(open);
    return ok;
}
