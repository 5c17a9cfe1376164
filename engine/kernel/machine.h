/* The accumulator machine of program/code.h: the GPU interpreter's loop, and the CPU evaluator's.
 *
 * The includer defines `memory`, which says where this thread's rows are, and over it
 * load_instruction, load_constant, load_column, load_slot, store_slot, load_far_slot and
 * store_far_slot. It also defines `opaque`, which each case passes its instruction through, so that
 * the compiler does not start on every case before the dispatch. With RUNS_SLOPES the loop also
 * holds the two operators that derivatives are full of.
 *
 * A multiprocessor that misses its 32 KB instruction cache runs several times slower. So the loop
 * holds each costly operator as few times as it can, and leaves the unusual ones to a function.
 */
#ifndef KERNEL_MACHINE_H
#define KERNEL_MACHINE_H

#include "kernel/rows.h"
#include "program/code.h"

INLINE rows near_operand(operand_source from, const memory *at, instruction code) {
    if (from == FROM_CONSTANT)
        return on_every_row(load_constant(at, code.index));
    if (from == FROM_SLOT)
        return load_slot(at, code.index);
    rows column = load_column(at, code.index);
    return from == FROM_COLUMN
               ? column
               : rows_MULTIPLY(on_every_row(load_constant(at, SCALE_OF(code))), column);
}

INLINE rows operand_of(operation op, const memory *at, instruction code) {
    return near_operand((operand_source)(OPCODE_OF(code) - OPCODE(op, 0)), at, code);
}

INLINE rows_of_two_words logarithm_operand(operand_source from, const memory *at,
                                           instruction code) {
    instruction next = {code.head, code.index + 1};
    rows_of_two_words log2 = {near_operand(from, at, code), near_operand(from, at, next)};
    return log2;
}

/* One copy of each half of a power serves all its forms. */
INLINE rows any_power(const memory *at, instruction code, rows a) {
    uint32_t opcode = OPCODE_OF(code);
    rows_of_two_words log2;
    if (opcode == OPCODE(OP_RAISE, FROM_COLUMN)) {
        log2 = logarithm_operand(FROM_COLUMN, at, code);
    } else if (opcode == OPCODE(OP_RAISE, FROM_CONSTANT)) {
        log2 = logarithm_operand(FROM_CONSTANT, at, code);
    } else {
        rows base = a;
        if (opcode < OPCODE(OP_POWER_OF, 0))
            a = operand_of(OP_POWER, at, code);
        else
            base = operand_of(OP_POWER_OF, at, code);
        log2 = log2_rows(base);
    }
    return rows_RAISE(a, log2);
}

INLINE void push(const memory *at, instruction code, rows accumulator) {
    if (PUSH_OF(code))
        store_slot(at, PUSH_OF(code) - 1, accumulator);
}

/* clang-format off */
#define LABEL_IF_BINARY(op, name, arity, ...) IF_BINARY_##arity(case OP_##op:)
#define LABEL_IF_REVERSED(op, name, arity, ...) IF_BINARY_##arity(case OP_REVERSED_##op:)
#define UNUSUAL_CASE(op, name, arity, ...)                                                         \
    IF_BINARY_##arity(case OP_REVERSED_##op:)                                                      \
    case OP_##op: return rows_##op(a IF_BINARY_##arity(, b));

/* The second switch has no default, so an operation that neither it nor the loop runs does not
 * compile. */
OUT_OF_LINE rows unusual_instruction(memory at, instruction code, rows a) {
    operation op = OPERATION_OF(code);
    rows b = a;
    switch (op) {
    UNUSUAL_OPERATORS(LABEL_IF_BINARY) case OP_TIMES_OR_ZERO:
        b = near_operand(SOURCE_OF(code), &at, code); break;
    UNUSUAL_OPERATORS(LABEL_IF_REVERSED) a = near_operand(SOURCE_OF(code), &at, code); break;
    default: break;
    }
    switch (op) {
    UNUSUAL_OPERATORS(UNUSUAL_CASE)
    case OP_TIMES_OR_ZERO: return rows_TIMES_OR_ZERO(a, b);
    case OP_FETCH: store_slot(&at, SCALE_OF(code), load_far_slot(&at, code.index)); return a;
    case OP_SPILL: store_far_slot(&at, code.index, a); return a;
    case OP_LOG2_HIGH: case OP_LOG2_LOW: {
        rows_of_two_words log2 = log2_rows(a);
        return op == OP_LOG2_HIGH ? log2.high : log2.low;
    }
    /* The loop runs these, */
    case OP_LOAD: case OP_STORE: case OP_END: case OP_ADD: case OP_SUBTRACT: case OP_SUBTRACT_FROM:
    case OP_MULTIPLY: case OP_DIVIDE: case OP_DIVIDE_INTO: case OP_NEGATE: case OP_ABS:
    case OP_SQUARE: case OP_SQRT: case OP_INV: case OP_EXP: case OP_LOG: case OP_POWER:
    case OP_POWER_OF: case OP_RAISE:
    /* and these are no instructions. */
    case OP_CUBE: case OP_LITERAL: case OP_VARIABLE: case OP_PARAMETER: case OPERATION_COUNT: break;
    }
    return on_every_row(splat(NAN));
}

#define CASE(op, from) case OPCODE(OP_##op, FROM_##from): code = opaque(code);
#define UNARY(op) CASE(op, CONSTANT) a = rows_##op(a); break;

/* A cheap operation has a case for each source, so that it costs one dispatch and no copy. */
#define CHEAP_FROM(from, op, before, result)                                                       \
    CASE(op, from) (before); b = near_operand(FROM_##from, at, code); a = (result); break;
#define CHEAP(...)                                                                                 \
    CHEAP_FROM(CONSTANT, __VA_ARGS__) CHEAP_FROM(COLUMN, __VA_ARGS__)                              \
    CHEAP_FROM(SCALED, __VA_ARGS__) CHEAP_FROM(SLOT, __VA_ARGS__)
#define EVERY_SOURCE(op)                                                                           \
    case OPCODE(OP_##op, FROM_CONSTANT): case OPCODE(OP_##op, FROM_COLUMN):                        \
    case OPCODE(OP_##op, FROM_SCALED): case OPCODE(OP_##op, FROM_SLOT):
#define COSTLY(op, result)                                                                         \
    EVERY_SOURCE(op) b = operand_of(OP_##op, at, opaque(code)); a = (result); break;

INLINE rows run_instructions(const memory *at, const word *next) {
    rows a = on_every_row(splat(0)), b;
    for (instruction following = load_instruction(next);;) {
        instruction code = following;
        following = load_instruction(++next); /* early, to hide its latency; a word follows END */
        switch (OPCODE_OF(code)) {
        CHEAP(LOAD, push(at, code, a), b)
        CHEAP(ADD, (void)0, rows_ADD(a, b))
        CHEAP(SUBTRACT, (void)0, rows_SUBTRACT(a, b))
        CHEAP(SUBTRACT_FROM, (void)0, rows_SUBTRACT(b, a))
        CHEAP(MULTIPLY, (void)0, rows_MULTIPLY(a, b))
        COSTLY(DIVIDE, rows_DIVIDE(a, b))
        COSTLY(DIVIDE_INTO, rows_DIVIDE(b, a))
        UNARY(NEGATE) UNARY(ABS) UNARY(SQUARE) UNARY(SQRT) UNARY(INV) UNARY(EXP) UNARY(LOG)
        EVERY_SOURCE(POWER) EVERY_SOURCE(POWER_OF) case OPCODE(OP_RAISE, FROM_CONSTANT):
        CASE(RAISE, COLUMN) a = any_power(at, code, a); break;
#ifdef RUNS_SLOPES
        CHEAP(TIMES_OR_ZERO, (void)0, rows_TIMES_OR_ZERO(a, b))
        UNARY(SIGN)
#endif
        CASE(STORE, SLOT) store_slot(at, code.index, a); break;
        case OPCODE(OP_END, FROM_CONSTANT): return a;
        default: a = unusual_instruction(*at, opaque(code), a);
        }
    }
}
/* clang-format on */

#endif
