/* Liveness, order, slot allocation and encoding.
 *
 * Values are computed depth first, the operand with the greater need first, which holds a tree of
 * n nodes within log2(n) slots. A value stays in the accumulator if only the next one uses it, and
 * otherwise gets a slot until its last use. Nothing recurses, as a chain may be a million deep.
 */
#include "program/lower.h"

enum { UNVISITED = 0, VISITED = -1 }; /* a computed value's `place` before it has a slot */

typedef struct {
    const lowerer *work;
    word *next;
    int32_t *free_slots; /* a stack */
    int free_count, slots;
} encoder;

static bool has_operands(const value *v) {
    return v->op != OP_LITERAL && v->op != OP_VARIABLE && v->op != OP_PARAMETER;
}

static void count_uses(value *values, int32_t count, int32_t root) {
    values[root].uses = 1;
    for (value *v = &values[count - 1]; v >= values; v--) {
        if (v->uses == 0 || !has_operands(v))
            continue;
        values[v->a].uses++;
        if (v->b != NO_VALUE)
            values[v->b].uses++;
        if (v->op == OP_LOG2_HIGH && v->kind == VALUE_CONSTANT)
            v[1].uses++; /* the low word */
    }
}

static bool is_live_constant(const value *v) {
    return v->kind == VALUE_CONSTANT && v->uses > 0;
}

static void write_constants(const lowerer *work, word *words, entry *program) {
    value *values = work->values.items, *end = values + work->values.count;
    program->literals = program->steps = 0;
    for (const value *v = values; v < end; v++)
        if (is_live_constant(v))
            ++*(v->op == OP_LITERAL ? &program->literals : &program->steps);

    int32_t literals = 0, steps = 0;
    for (value *v = values; v < end; v++) {
        if (!is_live_constant(v))
            continue;
        v->place = v->op == OP_LITERAL ? literals++ : program->literals + steps;
        words[v->place].bits = 0;
        if (v->op == OP_LITERAL && work->options.precision == WE_FLOAT32)
            words[v->place].float32 = (float)v->literal;
        else if (v->op == OP_LITERAL)
            words[v->place].float64 = v->literal;
        else if (v->op == OP_PARAMETER)
            words[FIRST_STEP(*program) + steps++].hoisted = (step){v->op, v->a, 0};
        else
            words[FIRST_STEP(*program) + steps++].hoisted =
                (step){v->op, values[v->a].place, values[v->b == NO_VALUE ? v->a : v->b].place};
    }
}

static bool is_pending(const value *values, int32_t id) {
    return id != NO_VALUE && values[id].kind == VALUE_COMPUTED && values[id].place == UNVISITED;
}

static int32_t order_values(lowerer *work, int32_t root) {
    value *values = work->values.items;
    int32_t *stack = work->stack.items, depth = 0, count = 0;
    if (is_pending(values, root))
        stack[depth++] = root;
    while (depth > 0) {
        value *v = &values[stack[depth - 1]];
        bool left = is_pending(values, v->a), right = is_pending(values, v->b);
        if (left || right) {
            stack[depth++] =
                left && (!right || values[v->a].need >= values[v->b].need) ? v->a : v->b;
        } else {
            v->place = VISITED;
            work->order.items[count++] = stack[--depth];
        }
    }
    return count;
}

static instruction on_slot(const encoder *out, operation op, int32_t slot) {
    int near = out->work->options.near_slots;
    return slot < near ? (instruction){.head = OPCODE(op, FROM_SLOT), .index = slot}
                       : (instruction){.head = OPCODE(op, FROM_FAR_SLOT), .index = slot - near};
}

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
        return on_slot(out, op, v->place);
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
            out->next++->code = on_slot(out, OP_STORE, held->place);
        }
    }
    /* Loading the operand that varies saves copying a constant to every row. */
    if (!in_a && !in_b) {
        in_b = v->b != NO_VALUE && v->op != OP_RAISE && values[v->a].kind == VALUE_CONSTANT;
        load(out, in_b ? v->b : v->a, accumulator == NO_VALUE);
    }
    if (v->b == NO_VALUE)
        out->next++->code = (instruction){.head = OPCODE(v->op, FROM_CONSTANT)};
    else if (in_b && !in_a)
        out->next++->code = on_value(out, reversed(v->op), v->a);
    else
        out->next++->code = on_value(out, v->op, v->b);
}

bool schedule(lowerer *work, int32_t root, word_array *out, entry *program, int *slots) {
    /* A value takes at most a STORE, a LOAD and its operation. */
    if (!RESERVE(*out, out->count + 3 * work->values.count + 2))
        return false;
    count_uses(work->values.items, (int32_t)work->values.count, root);
    word *words = out->items + out->count;
    write_constants(work, words, program);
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
