/* Builds an expression's values. Equal values are made once, by hashing. Every rewrite here keeps
 * every bit of the result, and only correctly rounded operations are folded. */
#include "program/lower.h"

#include <math.h>
#include <string.h>

/* A node makes at most this many values: a power makes two logarithms and a RAISE. */
enum { VALUES_PER_NODE = 3 };

static value *at(const lowerer *work, int32_t id) {
    return &work->values.items[id];
}

static uint64_t bits_of(double number) {
    return (word){.float64 = number}.bits;
}

static inline __attribute__((always_inline)) int32_t intern(lowerer *work, value wanted) {
    if (work->options.simplify) {
        const uint64_t mixer = 0x9e3779b97f4a7c15;
        uint64_t key = (bits_of(wanted.literal) +
                        ((uint64_t)wanted.a << 32 | (uint32_t)wanted.b << 8 | wanted.op)) *
                       mixer;
        int32_t *bucket;
        for (uint64_t hash = (key ^ key >> 32) * mixer >> 36;; hash++) {
            bucket = &work->table.items[hash & (uint64_t)work->table_mask];
            if (*bucket == NO_VALUE)
                break;
            const value *other = at(work, *bucket);
            if (other->op == wanted.op && other->a == wanted.a && other->b == wanted.b &&
                bits_of(other->literal) == bits_of(wanted.literal))
                return *bucket;
        }
        *bucket = (int32_t)work->values.count;
    }
    work->values.items[work->values.count] = wanted;
    return (int32_t)work->values.count++;
}

static int32_t literal(lowerer *work, double number) {
    return intern(work,
                  (value){.op = OP_LITERAL, .literal = round_to(work->options.precision, number)});
}

static int32_t column(lowerer *work, int64_t index) {
    return intern(work, (value){.op = OP_VARIABLE, .kind = VALUE_COLUMN, .a = (int32_t)index});
}

static bool is_literal(const lowerer *work, int32_t id, double number) {
    return at(work, id)->op == OP_LITERAL && at(work, id)->literal == number;
}

/* A unary operation has `b` equal to NO_VALUE. */
static int32_t operate(lowerer *work, operation op, int32_t a, int32_t b) {
    const value *left = at(work, a), *right = b == NO_VALUE ? left : at(work, b);
    if (is_exact(op) && left->op == OP_LITERAL && right->op == OP_LITERAL)
        return literal(work, meaning_of(op, left->literal, right->literal));
    if (op == OP_MULTIPLY && a == b)
        return operate(work, OP_SQUARE, a, NO_VALUE);
    if ((op == OP_ADD || op == OP_MULTIPLY) &&
        (left->kind != right->kind ? left->kind > right->kind : a > b))
        return operate(work, op, b, a);

    value result = {.op = op, .kind = VALUE_COMPUTED, .a = a, .b = b};
    if (left->kind == VALUE_CONSTANT && right->kind == VALUE_CONSTANT && work->options.simplify)
        result.kind = VALUE_CONSTANT;
    else if (op == OP_MULTIPLY && left->kind == VALUE_CONSTANT && right->kind == VALUE_COLUMN &&
             work->scales)
        result.kind = VALUE_SCALED;
    else
        result.need = (int32_t)larger(
            larger(left->need, right->need) + (left != right && left->need == right->need), 1);
    return intern(work, result);
}

static int32_t small_power(lowerer *work, int32_t base, int exponent) {
    if (exponent < 0)
        return small_power(work, operate(work, OP_INV, base, NO_VALUE), -exponent);
    if (exponent < 2)
        return exponent == 0 ? literal(work, 1) : base;
    if (exponent % 2)
        return operate(work, OP_MULTIPLY, small_power(work, base, exponent - 1), base);
    return operate(work, OP_SQUARE, small_power(work, base, exponent / 2), NO_VALUE);
}

static int32_t common_column(lowerer *work, const node *root, bool is_base) {
    const common_subtrees *common = work->options.common;
    bool may_be = common && (is_base || (common->root_operations >> root->op & 1));
    int found = may_be ? find_common(common, root, is_base) : NOT_COMMON;
    return found == NOT_COMMON ? NO_VALUE : column(work, work->options.variables + found);
}

static int32_t power(lowerer *work, const node *root, int32_t base, int32_t exponent) {
    if (is_small_power(root))
        return small_power(work, base, (int)root[-1].value);
    if (is_literal(work, exponent, 2))
        return operate(work, OP_SQUARE, base, NO_VALUE);
    /* An even power ignores the sign, and a negative base would take the slow path. */
    if (at(work, exponent)->op == OP_LITERAL && fmod(at(work, exponent)->literal, 2) == 0)
        base = operate(work, OP_ABS, base, NO_VALUE);
    else {
        int32_t logarithm = common_column(work, first_operand(root), true);
        if (logarithm != NO_VALUE)
            return operate(work, OP_RAISE, exponent, logarithm);
    }
    if (at(work, base)->kind != VALUE_CONSTANT || at(work, exponent)->kind == VALUE_CONSTANT ||
        !work->options.simplify)
        return operate(work, OP_POWER, base, exponent);
    int32_t high = operate(work, OP_LOG2_HIGH, base, NO_VALUE);
    operate(work, OP_LOG2_LOW, base, NO_VALUE); /* the next value, and so the next constant */
    return operate(work, OP_RAISE, exponent, high);
}

static int32_t divide(lowerer *work, int32_t a, int32_t b) {
    const value *divisor = at(work, b);
    int exponent = 0;
    if (is_literal(work, a, 1))
        return operate(work, OP_INV, b, NO_VALUE);
    if (divisor->op == OP_LITERAL && fabs(frexp(divisor->literal, &exponent)) == 0.5 &&
        abs(exponent) < 100)
        return operate(work, OP_MULTIPLY, a, literal(work, 1 / divisor->literal));
    return operate(work, OP_DIVIDE, a, b);
}

static int32_t lower_node(lowerer *work, const node *each, const int32_t *operands) {
    switch (each->op) {
    case OP_LITERAL: return literal(work, each->value);
    case OP_VARIABLE: return column(work, each->index);
    case OP_PARAMETER: return intern(work, (value){.op = OP_PARAMETER, .a = each->index});
    default: break;
    }
    int32_t common = common_column(work, each, false);
    if (common != NO_VALUE)
        return common;
    switch (each->op) {
    case OP_POWER: return power(work, each, operands[0], operands[1]);
    case OP_DIVIDE: return divide(work, operands[0], operands[1]);
    case OP_CUBE: return small_power(work, operands[0], 3);
    default: break;
    }
    int32_t id =
        operate(work, each->op, operands[0], arity_of(each->op) == 2 ? operands[1] : NO_VALUE);
    return each->integer ? literal(work, at(work, id)->literal + 0.0) : id;
}

int32_t build_graph(lowerer *work, const node *nodes, int64_t count) {
    int64_t most = VALUES_PER_NODE * count + 1, buckets = 16;
    while (buckets <= most)
        buckets *= 2;
    if (!RESERVE(work->values, most) || !RESERVE(work->table, buckets) ||
        !RESERVE(work->stack, most) || !RESERVE(work->order, most))
        return NO_VALUE;
    memset(work->table.items, NO_VALUE, (size_t)buckets * sizeof(int32_t));
    work->table_mask = (int32_t)buckets - 1;
    work->values.count = 0;
    work->scales = work->options.fuse && most <= UINT16_MAX; /* an instruction's `scale` must fit */

    int32_t *top = work->stack.items;
    for (const node *each = nodes; each < nodes + count; each++) {
        top -= arity_of(each->op);
        *top = lower_node(work, each, top);
        top++;
    }
    return work->stack.items[0];
}

void free_lowerer(lowerer *work) {
    free(work->values.items);
    free(work->table.items);
    free(work->stack.items);
    free(work->order.items);
}
