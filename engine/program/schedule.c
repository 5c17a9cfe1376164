/* Liveness, order, slot allocation and encoding.
 *
 * Values are computed depth first, the operand with the greater need first, which holds a tree of
 * n nodes within log2(n) slots. A value stays in the accumulator if only the next one uses it, and
 * otherwise gets a slot until its last use. Nothing recurses, as a chain may be a million deep.
 */
#include "program/lower.h"

typedef struct {
    lowerer *work;
    word *next;
    int32_t *free_slots; /* a stack */
    int free_count, slots;
} encoder;

static bool has_operands(const value *v) {
    return (unsigned)v->op - OP_LITERAL > OP_PARAMETER - OP_LITERAL;
}

/* Counts the uses of each value, and lists the live constants, last first. Which values are live
 * cannot be predicted, so it adds zeros and overwrites rather than branch. */
static int32_t find_live(lowerer *work, int32_t root, entry *program) {
    value *values = work->values.items;
    int32_t *constants = work->order.items, count = 0, literals = 0;
    values[root].uses = 1;
    for (int32_t id = (int32_t)work->values.count - 1; id >= 0; id--) {
        value *v = &values[id];
        if (v->op == OP_LOG2_LOW && v->kind == VALUE_CONSTANT)
            v->uses = v[-1].uses; /* it is read through its high word */
        bool live = v->uses > 0, unary = live & has_operands(v),
             binary = unary & (v->b != NO_VALUE);
        values[v->a & -unary].uses += unary;
        values[v->b & -binary].uses += binary;
        constants[count] = id;
        count += live & (v->kind == VALUE_CONSTANT);
        literals += live & (v->op == OP_LITERAL);
    }
    program->literals = literals;
    program->steps = count - literals;
    return count;
}

static void write_constants(const lowerer *work, int32_t count, word *words, const entry *program) {
    value *values = work->values.items;
    for (int32_t literals = 0, steps = 0; count > 0;) {
        value *v = &values[work->order.items[--count]];
        v->place = v->op == OP_LITERAL ? literals++ : program->literals + steps;
        words[v->place].bits = 0;
        if (v->op == OP_PARAMETER)
            words[FIRST_STEP(*program) + steps++].hoisted = (step){v->op, v->a, 0};
        else if (v->op != OP_LITERAL)
            words[FIRST_STEP(*program) + steps++].hoisted =
                (step){v->op, values[v->a].place, values[v->b == NO_VALUE ? v->a : v->b].place};
        else if (work->options.precision == WE_FLOAT32)
            words[v->place].float32 = (float)v->literal;
        else
            words[v->place].float64 = v->literal;
    }
}

/* Lists the computed values in the order of evaluation. */
static int32_t order_values(lowerer *work, int32_t root) {
    value *values = work->values.items;
    int32_t *stack = work->stack.items, depth = values[root].need > 0, count = 0;
    stack[0] = root;
    while (depth > 0) {
        int32_t id = stack[depth - 1];
        value *v = &values[id];
        int32_t b = v->b == NO_VALUE ? v->a : v->b;
        int32_t first = values[v->a].need >= values[b].need ? v->a : b;
        /* Only a computed value that is not yet listed has a need. Again without a branch. */
        bool ready = values[first].need == 0;
        stack[depth] = first;
        work->order.items[count] = id;
        v->need &= ready - 1;
        count += ready;
        depth += 1 - 2 * ready;
    }
    return count;
}

static instruction on_slot(operation op, int32_t slot) {
    return (instruction){OPCODE(op, FROM_SLOT), slot};
}

static int32_t staging_slot(const encoder *out) {
    return out->work->options.near_slots - 1;
}

static void store(encoder *out, int32_t slot) {
    int32_t far = slot - staging_slot(out);
    out->next++->code = far < 0 ? on_slot(OP_STORE, slot) : on_slot(OP_SPILL, far);
}

/* Returns the near slot that holds the value. */
static int32_t bring_near(encoder *out, int32_t slot) {
    int32_t staging = staging_slot(out);
    if (slot < staging)
        return slot;
    instruction fetch = on_slot(OP_FETCH, slot - staging);
    fetch.head |= (uint32_t)staging << SCALE_SHIFT;
    out->next++->code = fetch;
    return staging;
}

/* May first write an instruction that fetches the operand. */
static instruction on_value(encoder *out, operation op, int32_t id) {
    value *values = out->work->values.items, *v = &values[id];
    switch (v->kind) {
    case VALUE_CONSTANT: return (instruction){.head = OPCODE(op, FROM_CONSTANT), .index = v->place};
    case VALUE_COLUMN: return (instruction){.head = OPCODE(op, FROM_COLUMN), .index = v->a};
    case VALUE_SCALED:
        return (instruction){OPCODE(op, FROM_SCALED) | (uint32_t)values[v->a].place << SCALE_SHIFT,
                             values[v->b].a};
    default:
        if (--v->uses == 0)
            out->free_slots[out->free_count++] = v->place;
        return on_slot(op, bring_near(out, v->place));
    }
}

static void load(encoder *out, int32_t id, bool first) {
    instruction code = on_value(out, OP_LOAD, id);
    if (!first && out->work->options.fuse) {
        instruction last = out->next[-1].code;
        if (OPCODE_OF(last) == OPCODE(OP_STORE, FROM_SLOT) && last.index < UINT8_MAX) {
            code.head |= (last.index + 1) << PUSH_SHIFT;
            out->next--;
        }
    }
    out->next++->code = code;
}

static void encode(encoder *out, int32_t id, int32_t accumulator) {
    value *values = out->work->values.items;
    const value *v = &values[id];
    bool in_a = v->a == accumulator, in_b = v->b == accumulator && v->b != NO_VALUE;
    if (accumulator != NO_VALUE) {
        value *held = &values[accumulator];
        held->uses -= in_a || in_b;
        if (held->uses > 0) {
            held->place = out->free_count ? out->free_slots[--out->free_count] : out->slots++;
            store(out, held->place);
        }
    }
    /* Loading the operand that varies saves copying a constant to every row. */
    if (!in_a && !in_b) {
        in_b = v->b != NO_VALUE && v->op != OP_RAISE && values[v->a].kind == VALUE_CONSTANT;
        load(out, in_b ? v->b : v->a, accumulator == NO_VALUE);
    }
    instruction code = v->b == NO_VALUE ? (instruction){.head = OPCODE(v->op, FROM_CONSTANT)}
                       : in_b && !in_a  ? on_value(out, reversed(v->op), v->a)
                                        : on_value(out, v->op, v->b);
    out->next++->code = code;
    out->work->operations[v->op]++;
}

bool schedule(lowerer *work, int32_t root, word_array *out, entry *program, int *slots) {
    /* A value takes at most a STORE, a LOAD and its operation, and two FETCHes. */
    if (!RESERVE(*out, out->count + 5 * work->values.count + 2))
        return false;
    word *words = out->items + out->count;
    write_constants(work, find_live(work, root, program), words, program);
    int32_t count = order_values(work, root);

    encoder code = {work, words + FIRST_INSTRUCTION(*program), work->stack.items, 0, 0};
    for (int32_t i = 0; i < count; i++)
        encode(&code, work->order.items[i], i > 0 ? work->order.items[i - 1] : NO_VALUE);
    if (count == 0)
        load(&code, root, true);
    code.next++->code = (instruction){.head = OPCODE(OP_END, FROM_CONSTANT)};

    program->start = out->count;
    out->count = code.next - out->items;
    *slots = (int)larger(*slots, code.slots);
    return true;
}
