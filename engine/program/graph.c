/* Builds an expression's values. Equal values are made once, by hashing. Every rewrite here keeps
 * every bit of the result, and only correctly rounded operations are folded.
 *
 * The shape of a tree cannot be predicted, so the one uncertain branch on most nodes is whether
 * they are leaves. */
#include "program/graph.h"

#include <math.h>
#include <string.h>

/* A node makes at most this many values: a power makes two logarithms and a RAISE. */
enum { VALUES_PER_NODE = 3 };

/* Enough to make collisions rare in a small expression, and still quick to clear. */
enum { MIN_BUCKETS = 512 };

/* The bucket that holds this value, or the empty one where it would go. The key is hashed twice:
 * the ids along a chain rise in even steps, which one hash may leave in a cluster. */
static ALWAYS_INLINE int32_t *find_bucket(const lowerer *work, operation op, uint64_t key) {
    uint64_t mixed = hash_of(key + op, 64);
    for (uint64_t bucket = hash_of(mixed ^ mixed >> 32, 28);; bucket++) {
        int32_t *id = &work->table.items[bucket & work->table_mask];
        uint64_t difference = (value_at(work, *id)->key ^ key) | (value_at(work, *id)->op ^ op);
        if (!RARELY(either(*id != NO_VALUE, difference, 0)))
            return id;
    }
}

/* Writes the leaf even if it exists already: that is cheaper than a branch which cannot be
 * predicted. */
static ALWAYS_INLINE int32_t leaf(lowerer *work, operation op, uint64_t key, int32_t place) {
    int32_t *bucket = find_bucket(work, op, key);
    bool is_new = *bucket == NO_VALUE;
    int32_t id = *bucket + either(is_new, work->values.count, 0);
    work->values.count += is_new;
    if (work->options.simplify)
        *bucket = id;
    *value_at(work, id) = (value){.key = key,
                                  .op = op,
                                  .place = place,
                                  .source = op == OP_VARIABLE ? FROM_COLUMN : FROM_CONSTANT};
    return id;
}

int32_t add_literal(lowerer *work, double number) {
    word rounded = {.float64 = round_to(work->options.precision, number)};
    return leaf(work, OP_LITERAL, rounded.bits, 0);
}

/* A column or a parameter. Like an operation's, its key leaves the low byte for the hash to add
 * `op`. */
static ALWAYS_INLINE int32_t input(lowerer *work, operation op, int32_t index) {
    return leaf(work, op, (uint64_t)index << 8, index);
}

/* The operands of a sum or product are put in this order, so that b + a is found as a + b. */
static int64_t rank(const lowerer *work, int32_t id) {
    return (int64_t)value_at(work, id)->source << 32 | (uint32_t)id;
}

/* The operation as it stands. A unary one has `b` equal to NO_VALUE. */
static ALWAYS_INLINE int32_t combine(lowerer *work, operation op, int32_t a, int32_t b) {
    bool swap = ((op == OP_ADD) | (op == OP_MULTIPLY)) & (rank(work, a) > rank(work, b));
    int32_t first = either(swap, b, a), second = a ^ b ^ first;
    uint64_t key = (uint64_t)first << 32 | (uint64_t)second << 8;

    int32_t *bucket = find_bucket(work, op, key);
    if (RARELY(*bucket != NO_VALUE))
        return *bucket;
    int32_t id = (int32_t)work->values.count++;
    if (work->options.simplify)
        *bucket = id;
    int left = value_at(work, a)->need, right = RARELY(a == b) ? 0 : value_at(work, b)->need;
    int need = (int)larger(left, right) + (left == right);
    int from = work->sources[op == OP_MULTIPLY][value_at(work, first)->source]
                            [value_at(work, second)->source];
    *value_at(work, id) = (value){.key = key,
                                  .a = first,
                                  .b = second,
                                  .op = op,
                                  .source = from,
                                  .need = either(from == FROM_SLOT, need, 0),
                                  .place = value_at(work, second)->place};
    return id;
}

static int32_t operate(lowerer *work, operation op, int32_t a, int32_t b) {
    const value *left = value_at(work, a), *right = b == NO_VALUE ? left : value_at(work, b);
    if (left->op == OP_LITERAL && right->op == OP_LITERAL && is_exact(op))
        return add_literal(work, meaning_of(op, left->literal, right->literal));
    bool square = a == b && op == OP_MULTIPLY;
    return combine(work, square ? OP_SQUARE : op, a, square ? NO_VALUE : b);
}

static int32_t small_power(lowerer *work, int32_t base, int exponent) {
    if (exponent < 0)
        return small_power(work, operate(work, OP_INV, base, NO_VALUE), -exponent);
    if (exponent < 2)
        return exponent == 0 ? add_literal(work, 1) : base;
    if (exponent % 2)
        return operate(work, OP_MULTIPLY, small_power(work, base, exponent - 1), base);
    return operate(work, OP_SQUARE, small_power(work, base, exponent / 2), NO_VALUE);
}

static ALWAYS_INLINE int32_t common_column(lowerer *work, const node *root, bool is_base) {
    int found = find_common(work->options.common, root, is_base);
    return found == NOT_COMMON ? NO_VALUE
                               : input(work, OP_VARIABLE, (int32_t)work->options.variables + found);
}

/* `root` is the power's node, or NULL if it stands in no tree. */
static int32_t power(lowerer *work, const node *root, int32_t base, int32_t exponent) {
    if (root && is_small_power(root))
        return small_power(work, base, (int)root[-1].value);
    if (is_literal(work, exponent, 2))
        return operate(work, OP_SQUARE, base, NO_VALUE);
    /* An even power ignores the sign, and a negative base would take the slow path. */
    if (value_at(work, exponent)->op == OP_LITERAL &&
        fmod(value_at(work, exponent)->literal, 2) == 0)
        base = operate(work, OP_ABS, base, NO_VALUE);
    else if (root) {
        int32_t logarithm = common_column(work, first_operand(root), true);
        if (logarithm != NO_VALUE)
            return operate(work, OP_RAISE, exponent, logarithm);
    }
    if (value_at(work, base)->source != FROM_CONSTANT ||
        value_at(work, exponent)->source == FROM_CONSTANT || !work->options.simplify)
        return operate(work, OP_POWER, base, exponent);
    int32_t high = operate(work, OP_LOG2_HIGH, base, NO_VALUE);
    operate(work, OP_LOG2_LOW, base, NO_VALUE); /* the next value, and so the next constant */
    return operate(work, OP_RAISE, exponent, high);
}

static int32_t divide(lowerer *work, int32_t a, int32_t b) {
    const value *divisor = value_at(work, b);
    int exponent = 0;
    if (is_literal(work, a, 1))
        return operate(work, OP_INV, b, NO_VALUE);
    if (divisor->op == OP_LITERAL && fabs(frexp(divisor->literal, &exponent)) == 0.5 &&
        abs(exponent) < 100)
        return operate(work, OP_MULTIPLY, a, add_literal(work, 1 / divisor->literal));
    return operate(work, OP_DIVIDE, a, b);
}

static int32_t rewrite(lowerer *work, const node *root, int32_t a, int32_t b) {
    switch (root->op) {
    case OP_POWER: return power(work, root, a, b);
    case OP_DIVIDE: return divide(work, a, b);
    case OP_CUBE: return small_power(work, a, 3);
    default: break;
    }
    int32_t id = operate(work, root->op, a, b);
    return root->integer ? add_literal(work, value_at(work, id)->literal + 0.0) : id;
}

int32_t add_operation(lowerer *work, operation op, int32_t a, int32_t b) {
    if (op != OP_POWER)
        return rewrite(work, &(node){.op = op}, a, b);
    double exponent = value_at(work, b)->op == OP_LITERAL ? value_at(work, b)->literal : NAN;
    bool multiplies = exponent == floor(exponent) && exponent >= -3 && exponent <= 5;
    return multiplies ? small_power(work, a, (int)exponent) : power(work, NULL, a, b);
}

static ALWAYS_INLINE int32_t lower_operator(lowerer *work, const node *root, int32_t a, int32_t b) {
    int32_t common = common_column(work, root, false);
    if (common != NO_VALUE)
        return common;
    /* Only a power, a literal or equal operands give `rewrite` anything to do. */
    if (RARELY(root->op == OP_POWER || root->op == OP_CUBE || value_at(work, a)->op == OP_LITERAL ||
               value_at(work, b)->op == OP_LITERAL || a == b))
        return rewrite(work, root, a, b);
    return combine(work, root->op, a, b);
}

static void choose_sources(lowerer *work, int64_t most_values) {
    memset(work->sources, FROM_SLOT, sizeof work->sources);
    for (int product = 0; product < 2 && work->options.simplify; product++)
        work->sources[product][FROM_CONSTANT][FROM_CONSTANT] = FROM_CONSTANT;
    if (work->options.fuse && most_values <= UINT16_MAX) /* an instruction's `scale` must fit */
        work->sources[true][FROM_CONSTANT][FROM_COLUMN] = FROM_SCALED;
}

bool clear_graph(lowerer *work, int64_t operations) {
    int64_t most = VALUES_PER_NODE * operations + 1, buckets = MIN_BUCKETS;
    while (buckets <= most)
        buckets *= 2;
    if (!RESERVE(work->values, most + 1) || !RESERVE(work->table, buckets) ||
        !RESERVE(work->stack, most) || !RESERVE(work->order, most))
        return false;
    memset(work->table.items, NO_VALUE, (size_t)buckets * sizeof(int32_t));
    work->table_mask = (uint32_t)buckets - 1;
    *value_at(work, NO_VALUE) = (value){.source = FROM_CONSTANT};
    work->values.count = 1;
    choose_sources(work, most);
    return true;
}

static ALWAYS_INLINE int32_t lower_tree(lowerer *work, const node *nodes, int64_t count,
                                        derived_node *about) {
    /* The top of the stack is `last`. */
    int32_t last = NO_VALUE, *below = work->stack.items;
    for (const node *each = nodes; each < nodes + count; each++) {
        int arity = arity_of(each->op);
        if (arity == 0) {
            *below++ = last;
            last = each->op == OP_LITERAL ? add_literal(work, each->value)
                                          : input(work, each->op, each->index);
        } else {
            bool binary = arity == 2;
            *below = last;
            below -= binary;
            last = lower_operator(work, each, *below, either(binary, last, NO_VALUE));
        }
        if (about)
            about[each - nodes].value = last;
    }
    return last;
}

int32_t add_tree(lowerer *work, const node *nodes, int64_t count, derived_node *about) {
    return lower_tree(work, nodes, count, about);
}

int32_t build_graph(lowerer *work, const node *nodes, int64_t count) {
    return clear_graph(work, count) ? lower_tree(work, nodes, count, NULL) : NO_VALUE;
}

void free_lowerer(lowerer *work) {
    free(work->values.items);
    free(work->table.items);
    free(work->stack.items);
    free(work->order.items);
    free(work->nodes.items);
    free(work->traits.items);
    free(work->outputs.items);
}
