/* The accumulator machine of program/code.h: the GPU interpreter's loop, and the CPU evaluator's.
 *
 * The includer defines `memory`, which says where this thread's rows are, and over it
 * load_instruction, load_constant, load_column, load_slot, store_slot, load_far_slot and
 * store_far_slot.
 */
#ifndef MACHINE_MACHINE_H
#define MACHINE_MACHINE_H

#include "maths/rows.h"
#include "program/code.h"

INLINE rows operand_CONSTANT(const memory *at, instruction code) {
    return on_every_row(load_constant(at, code.index));
}
INLINE rows operand_COLUMN(const memory *at, instruction code) {
    return load_column(at, code.index);
}
INLINE rows operand_SCALED(const memory *at, instruction code) {
    return rows_MULTIPLY(on_every_row(load_constant(at, SCALE_OF(code))),
                         load_column(at, code.index));
}
INLINE rows operand_SLOT(const memory *at, instruction code) {
    return load_slot(at, code.index);
}
INLINE rows operand_FAR_SLOT(const memory *at, instruction code) {
    return load_far_slot(at, code.index);
}

INLINE rows any_operand(const memory *at, instruction code, operation op) {
    uint32_t source = OPCODE_OF(code) - OPCODE(op, 0);
    return source == FROM_CONSTANT ? operand_CONSTANT(at, code)
           : source == FROM_COLUMN ? operand_COLUMN(at, code)
           : source == FROM_SLOT   ? operand_SLOT(at, code)
           : source == FROM_SCALED ? operand_SCALED(at, code)
                                   : operand_FAR_SLOT(at, code);
}

INLINE rows_of_two_words logarithm_operand(const memory *at, instruction code) {
    instruction next = code;
    next.index++;
    rows_of_two_words log2;
    if (OPCODE_OF(code) == OPCODE(OP_RAISE, FROM_CONSTANT)) {
        log2.high = operand_CONSTANT(at, code);
        log2.low = operand_CONSTANT(at, next);
    } else {
        log2.high = operand_COLUMN(at, code);
        log2.low = operand_COLUMN(at, next);
    }
    return log2;
}

/* clang-format off */
/* A cheap operation has a case for each source, so that it costs one dispatch and no copy. */
#define CHEAP_CASE(op, source, before, result)                                                     \
    case OPCODE(OP_##op, FROM_##source):                                                           \
        { before; rows b = operand_##source(at, code); a = result; break; }
#define CHEAP(op, ...)                                                                             \
    CHEAP_CASE(op, CONSTANT, __VA_ARGS__) CHEAP_CASE(op, COLUMN, __VA_ARGS__)                      \
    CHEAP_CASE(op, SCALED, __VA_ARGS__) CHEAP_CASE(op, SLOT, __VA_ARGS__)                          \
    CHEAP_CASE(op, FAR_SLOT, __VA_ARGS__)
/* A costly one has a single case, which keeps the loop within the instruction cache. */
#define EVERY_SOURCE(op)                                                                           \
    case OPCODE(OP_##op, FROM_CONSTANT): case OPCODE(OP_##op, FROM_COLUMN):                        \
    case OPCODE(OP_##op, FROM_SCALED): case OPCODE(OP_##op, FROM_SLOT):                            \
    case OPCODE(OP_##op, FROM_FAR_SLOT)
#define COSTLY(op, statement)                                                                      \
    EVERY_SOURCE(op): { rows b = any_operand(at, code, OP_##op); statement; break; }
#define BINARY(op, ...) COSTLY(op, a = rows_##op(a, b))
#define UNARY(op, ...) case OPCODE(OP_##op, FROM_CONSTANT): a = rows_##op(a); break;

#define MACHINE_UNARY_OPERATORS(X)                                                                 \
    X(NEGATE,) X(ABS,) X(SQRT,) X(INV,) X(SQUARE,) X(FLOOR,) X(CEIL,) X(EXP,) X(LOG,)              \
    UNARY_LIBRARY_OPERATORS(X)

INLINE rows run_instructions(const memory *at, const word *next) {
    rows a = on_every_row(splat(0));
    for (instruction following = load_instruction(next);;) {
        instruction code = following;
        following = load_instruction(++next); /* early, to hide its latency; a word follows END */
        switch (OPCODE_OF(code)) {
        CHEAP(LOAD, if (PUSH_OF(code)) store_slot(at, PUSH_OF(code) - 1, a), b)
        CHEAP(ADD, , rows_ADD(a, b))
        CHEAP(SUBTRACT, , rows_SUBTRACT(a, b))
        CHEAP(SUBTRACT_FROM, , rows_SUBTRACT(b, a))
        CHEAP(MULTIPLY, , rows_MULTIPLY(a, b))
        BINARY(DIVIDE,) BINARY(POWER,) BINARY(MIN,) BINARY(MAX,) BINARY_LIBRARY_OPERATORS(BINARY)
        COSTLY(DIVIDE_INTO, a = rows_DIVIDE(b, a))
        COSTLY(POWER_OF, a = rows_POWER(b, a))
        MACHINE_UNARY_OPERATORS(UNARY)
        case OPCODE(OP_RAISE, FROM_CONSTANT):
        case OPCODE(OP_RAISE, FROM_COLUMN): a = rows_RAISE(a, logarithm_operand(at, code)); break;
        case OPCODE(OP_LOG2_HIGH, FROM_CONSTANT):
        case OPCODE(OP_LOG2_LOW, FROM_CONSTANT): {
            rows_of_two_words log2 = log2_rows(a);
            a = OPCODE_OF(code) == OPCODE(OP_LOG2_LOW, FROM_CONSTANT) ? log2.low : log2.high;
            break;
        }
        case OPCODE(OP_STORE, FROM_SLOT): store_slot(at, code.index, a); break;
        case OPCODE(OP_STORE, FROM_FAR_SLOT): store_far_slot(at, code.index, a); break;
        case OPCODE(OP_END, FROM_CONSTANT): return a;
        default: __builtin_unreachable();
        }
    }
}
/* clang-format on */

#endif
