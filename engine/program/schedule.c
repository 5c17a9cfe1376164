/* Liveness, order, slot allocation and encoding.
 *
 * Values are computed depth first, the operand with the greater need first, which holds a tree of
 * n nodes within log2(n) slots. A value stays in the accumulator if only the next one uses it, and
 * otherwise gets a slot until its last use. Nothing recurses, as a chain may be a million deep.
 *
 * Which values are live, and of what kind, cannot be predicted. So these passes add zeros, and
 * write past the top of a stack, rather than branch.
 */
#include "program/lower.h"

/* A value that is its operand again, in a slot of its own. It takes no instruction. */
#define COPY OP_STORE

typedef struct {
    value *values;
    word *next;
    int32_t *free_slots; /* a stack from index 1, over the next new slot */
    int free_count, slots;
    int32_t staging; /* the last near slot */
    bool fuse;
} encoder;

static int32_t other_operand(const value *v, int32_t operand) {
    return v->a ^ v->b ^ operand;
}

/* Counts the uses of each value, starting from the results', and lists the live constants, last
 * first. */
static int32_t find_live(lowerer *work, entry *program) {
    value *values = work->values.items;
    int32_t *constants = work->order.items, count = 0, literals = 0;
    for (int32_t id = (int32_t)work->values.count - 1; id != NO_VALUE; id--) {
        value *v = &values[id];
        if (RARELY(v->op == OP_LOG2_LOW) && v->source == FROM_CONSTANT)
            v->uses = v[-1].uses; /* it is read through its high word */
        bool live = v->uses > 0;
        values[v->a].uses += live;
        values[v->b].uses += live;
        constants[count] = id;
        count += live & (v->source == FROM_CONSTANT);
        literals += live & (v->op == OP_LITERAL);
    }
    program->literals = literals;
    program->hoisted = count - literals;
    return count;
}

static void write_constants(const lowerer *work, int32_t count, word *words, const entry *program) {
    value *values = work->values.items;
    word *operations = words + FIRST_HOISTED(*program);
    for (int32_t literals = 0, results = program->literals; count > 0;) {
        int32_t id = work->order.items[--count];
        value *v = &values[id];
        if (v->op == OP_LITERAL) {
            v->place = literals++;
            words[v->place].bits = 0;
            if (work->options.precision == WE_FLOAT32)
                words[v->place].float32 = (float)v->literal;
            else
                words[v->place].float64 = v->literal;
        } else {
            int32_t a = either(v->op == OP_PARAMETER, id, v->a);
            int32_t b = either(v->b == NO_VALUE, v->a, v->b);
            operations++->hoisted = (hoisted_operation){v->op, values[a].place, values[b].place};
            v->place = results++;
            words[v->place].bits = 0;
        }
    }
}

/* Lists the computed values, last first: a value is due once all its users are listed, and the
 * operand with the greater need waits for the other. The stack starts with the `depth` results that
 * are due. */
static ALWAYS_INLINE int32_t order_values(lowerer *work, int32_t depth) {
    value *values = work->values.items;
    int32_t *stack = work->stack.items, count = 0;
    while (depth > 0) {
        int32_t id = stack[--depth];
        const value *v = &values[id];
        work->order.items[count++] = id;
        int32_t first = either(values[v->a].need < values[v->b].need, v->b, v->a);
        int32_t operands[] = {first, other_operand(v, first)};
        for (int i = 0; i < 2; i++) {
            value *operand = &values[operands[i]];
            operand->ordered_uses++;
            stack[depth] = operands[i];
            depth += (operand->ordered_uses == operand->uses) & (operand->source == FROM_SLOT);
        }
    }
    return count;
}

static instruction on_slot(operation op, int32_t slot) {
    return (instruction){OPCODE(op, FROM_SLOT), slot};
}

static void store(encoder *out, value *held) {
    bool reused = out->free_count > 0;
    out->free_slots[0] = out->slots;
    held->place = out->free_slots[out->free_count];
    out->free_count -= reused;
    out->slots += !reused;
    int32_t far = held->place - out->staging;
    out->next++->code = far < 0 ? on_slot(OP_STORE, held->place) : on_slot(OP_SPILL, far);
}

/* May first write an instruction that fetches the operand. */
static ALWAYS_INLINE instruction on_value(encoder *out, operation op, int32_t id) {
    value *v = &out->values[id];
    bool in_slot = v->source == FROM_SLOT;
    out->free_slots[out->free_count + 1] = v->place;
    out->free_count += in_slot & (--v->uses == 0);
    if (RARELY(either(in_slot, v->place, -1) >= out->staging)) {
        instruction fetch = on_slot(OP_FETCH, v->place - out->staging);
        fetch.head |= (uint32_t)out->staging << SCALE_SHIFT;
        out->next++->code = fetch;
        return on_slot(op, out->staging);
    }
    uint32_t scale = either(v->source == FROM_SCALED, out->values[v->a].place, 0);
    return (instruction){OPCODE(op, v->source) | scale << SCALE_SHIFT, v->place};
}

/* Joins a LOAD with the STORE before it, if there is one. */
static ALWAYS_INLINE void write_load(encoder *out, instruction code, bool first) {
    if (!first && out->fuse) {
        instruction last = out->next[-1].code;
        if (OPCODE_OF(last) == OPCODE(OP_STORE, FROM_SLOT) && last.index < MAX_PUSH) {
            code.head |= (last.index + 1) << PUSH_SHIFT;
            out->next--;
        }
    }
    out->next++->code = code;
}

static ALWAYS_INLINE void load(encoder *out, int32_t id, bool first) {
    write_load(out, on_value(out, OP_LOAD, id), first);
}

/* Loads an operand of `v` and returns it. The one that varies saves copying a constant to every
 * row. */
static ALWAYS_INLINE int32_t load_operand(encoder *out, const value *v, bool first) {
    bool second =
        (v->b != NO_VALUE) & (v->op != OP_RAISE) & (out->values[v->a].source == FROM_CONSTANT);
    int32_t id = either(second, v->b, v->a);
    load(out, id, first);
    return id;
}

/* Puts an operand of `user` in the accumulator, which holds `last`, and returns that operand. */
static ALWAYS_INLINE int32_t hand_over(encoder *out, int32_t last, const value *user) {
    value *held = &out->values[last];
    bool is_operand = either(user->a == last, last, user->b) == last; /* one branch, not two */
    if (!is_operand) {
        store(out, held);
        return load_operand(out, user, false);
    }
    if (RARELY(--held->uses > 0))
        store(out, held);
    return last;
}

/* Encodes the computed values, which `order` lists last first. */
static void encode(encoder *out, const int32_t *order, int32_t count, int64_t *operations) {
    int32_t held = load_operand(out, &out->values[order[count - 1]], true);
    for (int32_t i = count - 1; i >= 0; i--) {
        const value *v = &out->values[order[i]];
        operation op = either(v->a == held, v->op, reversed(v->op));
        instruction code = on_value(out, op, other_operand(v, held));
        out->next->code = code;
        out->next += op != COPY;
        operations[v->op]++;
        if (i > 0)
            held = hand_over(out, order[i], &out->values[order[i - 1]]);
    }
}

/* Writes the constants, and returns an encoder that is ready for the instructions. Its `next` is
 * NULL if memory ran out. */
static ALWAYS_INLINE encoder begin_program(lowerer *work, word_array *out, entry *program) {
    /* A value takes at most a STORE, a LOAD and its operation, and two FETCHes. */
    if (!RESERVE(*out, out->count + 5 * work->values.count))
        return (encoder){0};
    word *words = out->items + out->count;
    write_constants(work, find_live(work, program), words, program);
    return (encoder){.values = work->values.items,
                     .next = words + FIRST_INSTRUCTION(*program),
                     .free_slots = work->stack.items,
                     .staging = work->options.near_slots - 1,
                     .fuse = work->options.fuse};
}

static ALWAYS_INLINE void end_program(encoder *code, word_array *out, entry *program, int *slots) {
    code->next++->code = (instruction){.head = OPCODE(OP_END, FROM_CONSTANT)};
    program->start = out->count;
    out->count = code->next - out->items;
    *slots = (int)larger(*slots, code->slots);
}

bool schedule(lowerer *work, int32_t root, word_array *out, entry *program, int *slots) {
    work->values.items[root].uses = 1;
    encoder code = begin_program(work, out, program);
    if (!code.next)
        return false;
    work->stack.items[0] = root;
    int32_t count = order_values(work, code.values[root].source == FROM_SLOT);
    if (count > 0)
        encode(&code, work->order.items, count, work->operations);
    else
        load(&code, root, true);
    end_program(&code, out, program, slots);
    return true;
}

/* Gives each output a use that never comes, so that it keeps its slot. One that no instruction
 * computes, or that is an earlier output too, becomes a copy. */
static void hold_outputs(lowerer *work) {
    value *values = work->values.items;
    for (int64_t i = 0; i < work->outputs.count; i++) {
        int32_t *id = &work->outputs.items[i];
        if (values[*id].source != FROM_SLOT || values[*id].uses > 0) {
            values[work->values.count] = (value){.a = *id, .op = COPY, .source = FROM_SLOT};
            *id = (int32_t)work->values.count++;
        }
        values[*id].uses = 1;
    }
}

/* Renames the slots of the instructions from `first` on, so that output i is in slot i. Only
 * then is it known which stores fit in a push. */
static void rename_slots(lowerer *work, encoder *code, word *first) {
    int32_t *names = work->stack.items, next = (int32_t)work->outputs.count;
    for (int32_t slot = 0; slot < code->slots; slot++)
        names[slot] = -1;
    for (int32_t i = 0; i < work->outputs.count; i++)
        names[code->values[work->outputs.items[i]].place] = i;
    for (int32_t slot = 0; slot < code->slots; slot++)
        if (names[slot] < 0)
            names[slot] = next++;
    const word *end = code->next;
    code->next = first;
    code->fuse = work->options.fuse;
    for (const word *each = first; each < end; each++) {
        instruction renamed = each->code;
        if (SOURCE_OF(renamed) == FROM_SLOT)
            renamed.index = (uint32_t)names[renamed.index];
        if (OPERATION_OF(renamed) == OP_LOAD)
            write_load(code, renamed, each == first);
        else
            code->next++->code = renamed;
    }
}

bool schedule_outputs(lowerer *work, word_array *out, entry *program, int *slots) {
    hold_outputs(work);
    encoder code = begin_program(work, out, program);
    if (!code.next)
        return false;
    int32_t due = 0;
    for (int64_t i = work->outputs.count - 1; i >= 0; i--) {
        value *output = &code.values[work->outputs.items[i]];
        if (++output->ordered_uses == output->uses)
            work->stack.items[due++] = work->outputs.items[i];
    }
    int32_t count = order_values(work, due);
    word *first = code.next;
    code.fuse = false;
    encode(&code, work->order.items, count, work->operations);
    store(&code, &code.values[work->order.items[0]]);
    rename_slots(work, &code, first);
    end_program(&code, out, program, slots);
    return true;
}
