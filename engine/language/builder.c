#include "language/builder.h"

#include <inttypes.h>
#include <stdio.h>

/* Each of many nested calls may move all the nodes within it. This many take under a second. */
enum { MAX_MOVED_NODES = 1 << 28 };

const position_rule no_positions[2];

bool reserve_room(builder *made, int64_t nodes) {
    if (!RESERVE(made->out->nodes, nodes + made->room + 1))
        return OUT_OF_MEMORY(made->error);
    made->nodes = made->out->nodes.items;
    return true;
}

bool refuse_more_nodes(const builder *made) {
    return FAIL(made->error, WE_ERROR_LIMIT, "an expression may have at most %d nodes",
                WE_MAX_NODES);
}

bool refuse_function(const builder *made, const identifier *name) {
    char hint[256] = "";
    for (int i = 0, used = 0; i < DIALECT_COUNT; i++)
        if (find_function(vocabulary_of(&dialects[i]), name))
            used +=
                snprintf(hint + used, sizeof hint - used, "%s%s",
                         used ? ", " : ": define it, or name one of the dialects that have it: ",
                         dialects[i].public.name);
    return FAIL(made->error, WE_ERROR_SYNTAX, "unknown function '%.*s'%s", shown_length(name),
                name->start, hint);
}

static bool move_nodes(builder *made, int32_t to, int32_t from, int32_t count) {
    made->moved += count;
    if (made->moved > MAX_MOVED_NODES)
        return FAIL(made->error, WE_ERROR_LIMIT,
                    "calls are nested so deeply around so many nodes that expanding them would "
                    "move more than %d nodes",
                    MAX_MOVED_NODES);
    memmove(made->nodes + to, made->nodes + from, (size_t)count * sizeof(node));
    return true;
}

/* Where the operand starts that ends just before `end`. */
static int32_t start_of_operand(const builder *made, int32_t end) {
    return end - subtree_size(&made->nodes[end - 1]);
}

/* Sets the arguments aside, past where the body will end, and writes the body with their copies. */
static bool expand(builder *made, const function *called) {
    int32_t starts[WE_MAX_ARGUMENTS + 1];
    starts[called->arity] = made->count;
    for (int i = called->arity; i > 0; i--)
        starts[i - 1] = start_of_operand(made, starts[i]);
    int32_t first = starts[0], former_end = made->count;
    int64_t end = first;
    const node *body_end = called->body + called->size;
    for (const node *each = called->body; each < body_end; each++)
        end += each->op == OP_PARAMETER ? starts[each->index + 1] - starts[each->index] : 1;
    if (end > WE_MAX_NODES)
        return FAIL(made->error, WE_ERROR_LIMIT,
                    "expanding '%.*s' passes the %d nodes that an expression may have",
                    shown_length(&called->name), called->name.start, WE_MAX_NODES);
    if (!reserve_room(made, end + former_end - first) ||
        !move_nodes(made, (int32_t)end, first, former_end - first))
        return false;
    const node *aside = made->nodes + (end - first);
    made->count = first;
    for (const node *each = called->body; each < body_end; each++) {
        if (each->op == OP_PARAMETER) {
            int32_t size = starts[each->index + 1] - starts[each->index];
            memcpy(next_node(made), aside + starts[each->index], (size_t)size * sizeof(node));
            made->count += size;
        } else if (each->op == OP_LITERAL) {
            made->nodes[made->count++] = *each;
        } else if (each->op != OP_ABS || next_node(made)[-1].op != OP_ABS) {
            apply(made, each->op);
        }
    }
    made->expanded += made->count - (former_end + 1);
    made->moved += larger(called->size - (former_end - first), 0);
    return true;
}

/* a b c d becomes a b + c + d +. Each operand after the second moves up, the last one first. */
static bool fold_left(builder *made, operation op, int count) {
    int32_t first = made->count, end = made->count;
    int integers = count; /* how many operands at the start are integers */
    for (int i = count - 1; i >= 0; i--) {
        if (!made->nodes[first - 1].integer)
            integers = i;
        first = start_of_operand(made, first);
    }
    if (made->count + count - 1 > WE_MAX_NODES)
        return refuse_more_nodes(made);
    if (!reserve_room(made, made->count + count))
        return false;
    for (int i = count - 1; i > 0; i--) {
        int32_t start = start_of_operand(made, end), root = end + i - 1;
        if (i > 1 && !move_nodes(made, start + i - 1, start, end - start))
            return false;
        made->nodes[root] =
            (node){op, i < integers && keeps_integers(op), .index = root - first + 1};
        end = start;
    }
    made->count += count - 1;
    return true;
}

/* Julia defines ℯ^x as exp(x); a power of the rounded constant drifts from it. */
static bool raise_to(builder *made, const function *power) {
    int32_t exponent = start_of_operand(made, made->count);
    const node *base = &made->nodes[exponent - 1];
    if (base->index != EULER)
        return power->op == DEFINED ? expand(made, power) : apply_from(made, OP_POWER, base);
    int32_t size = made->count-- - exponent;
    return move_nodes(made, exponent - 1, exponent, size) && apply(made, OP_EXP);
}

bool call_in_general(builder *made, const function *called, int count) {
    int op = called->op;
    if (count == called->arity && (op == OP_POWER || called == made->input->functions->power))
        return raise_to(made, called);
    if (count == called->arity)
        return op == DEFINED ? expand(made, called) : apply(made, op);
    if (count > 0 && (op == OP_ADD || op == OP_MULTIPLY || op == OP_MIN || op == OP_MAX))
        return fold_left(made, op, count);
    if (count == 1 && called == &primitives[OP_SUBTRACT])
        return apply(made, OP_NEGATE);
    if (count == 2 && called == &primitives[OP_ATAN])
        return apply(made, OP_ATAN2);
    return FAIL(made->error, WE_ERROR_SYNTAX, "'%.*s' takes %d argument%s, not %d",
                shown_length(&called->name), called->name.start, called->arity,
                called->arity == 1 ? "" : "s", count);
}

static void number_anonymous_parameters(builder *made) {
    for (node *each = made->nodes; each < next_node(made); each++)
        if (each->op == OP_PARAMETER)
            each->index = (int32_t)each->value;
    made->parameters = made->mentions;
}

enum { UNUSED = 0, FIXED = -1, FREED = 1 };

/* A literal may have several copies, and stays fixed if any is part of an integer exponent. */
static void choose_literals(const builder *made, int32_t *fates) {
    for (int32_t i = made->count - 1, exponent_start = INT32_MAX; i >= 0; i--) {
        const node *each = &made->nodes[i];
        if (each->op == OP_POWER && each[-1].integer)
            exponent_start = start_of_operand(made, i);
        if (each->op == OP_LITERAL && each->index > 0 && fates[each->index] != FIXED)
            fates[each->index] = i >= exponent_start ? FIXED : FREED;
    }
}

static bool free_literals(builder *made) {
    int32_t *fates = calloc((size_t)made->literals + 1, sizeof *fates), freed = 0;
    if (!fates)
        return OUT_OF_MEMORY(made->error);
    choose_literals(made, fates);
    for (int32_t i = 1; i <= made->literals; i++)
        if (fates[i] == FREED)
            fates[i] = ++freed;
    for (node *each = made->nodes; each < next_node(made); each++) {
        if (arity_of(each->op) > 0) {
            each->integer &= each[-1].integer & first_operand(each)->integer;
        } else if (each->op == OP_LITERAL && each->index > 0) {
            int32_t fate = fates[each->index];
            each->index = 0;
            if (fate != FIXED)
                *each =
                    (node){OP_PARAMETER, false, (int32_t)made->parameters + fate - 1, each->value};
        }
    }
    free(fates);
    made->parameters += made->out->literals = freed;
    return true;
}

static bool refuse_missing_parameter(const builder *made, int64_t given) {
    const we_dialect *spelling = &made->input->dialect->public;
    const char *plural = given == 1 ? "" : "s";
    if (made->parameters - made->out->literals <= given)
        return FAIL(made->error, WE_ERROR_MISSING_INPUT,
                    "with its literals the expression needs %" PRId64 " parameter values, and has "
                    "%" PRId64,
                    made->parameters, given);
    return FAIL(made->error, WE_ERROR_MISSING_INPUT,
                "there is no %c%" PRId64 ": the expression has %" PRId64 " parameter value%s",
                spelling->parameter,
                made->parameters - made->out->literals - 1 + spelling->first_index, given, plural);
}

bool finish_tree(builder *made) {
    const int64_t *counts = made->input->expressions.parameter_counts;
    int64_t given = counts ? counts[made->expression] : WE_MAX_PARAMETERS;
    if (given < 0)
        return FAIL(made->error, WE_ERROR_ARGUMENT, "a parameter count is negative");
    if (made->mentions > 1 && made->parameters == 1)
        number_anonymous_parameters(made);
    if (made->literals > 0 && made->parameters <= WE_MAX_PARAMETERS && !free_literals(made))
        return false;
    if (larger(made->parameters, given) > WE_MAX_PARAMETERS)
        return FAIL(made->error, WE_ERROR_LIMIT, "an expression may have at most %d parameters",
                    WE_MAX_PARAMETERS);
    if (made->parameters > given)
        return refuse_missing_parameter(made, given);
    made->out->nodes.count = made->count;
    made->out->parameters = made->parameters;
    made->out->written = made->count - made->expanded;
    return true;
}
