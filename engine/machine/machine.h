/* The accumulator machine of program/code.h: the GPU interpreter's loop, and the CPU evaluator's.
 *
 * The includer defines `memory`, which says where this thread's rows are, and over it load_word,
 * load_constant, load_column, load_slot, store_slot, load_far_slot and store_far_slot.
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
    return rows_MULTIPLY(on_every_row(load_constant(at, code.scale)), load_column(at, code.index));
}
INLINE rows operand_SLOT(const memory *at, instruction code) {
    return load_slot(at, code.index);
}
INLINE rows operand_FAR_SLOT(const memory *at, instruction code) {
    return load_far_slot(at, code.index);
}

INLINE rows any_operand(const memory *at, instruction code, operation op) {
    int source = code.opcode - OPCODE(op, 0);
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
    if (code.opcode == OPCODE(OP_RAISE, FROM_CONSTANT)) {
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
#define CHEAP_CASE(op, source, statement)                                                          \
    case OPCODE(OP_##op, FROM_##source): { rows b = operand_##source(at, code); statement; break; }
#define CHEAP(op, statement)                                                                       \
    CHEAP_CASE(op, CONSTANT, statement) CHEAP_CASE(op, COLUMN, statement)                          \
    CHEAP_CASE(op, SCALED, statement) CHEAP_CASE(op, SLOT, statement)                              \
    CHEAP_CASE(op, FAR_SLOT, statement)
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
    for (instruction following = load_word(next).code;;) {
        instruction code = following;
        following = load_word(++next).code; /* early, to hide its latency; a word follows END */
        switch (code.opcode) {
        CHEAP(LOAD, if (code.push) store_slot(at, code.push - 1, a); a = b)
        CHEAP(ADD, a = rows_ADD(a, b))
        CHEAP(SUBTRACT, a = rows_SUBTRACT(a, b))
        CHEAP(SUBTRACT_FROM, a = rows_SUBTRACT(b, a))
        CHEAP(MULTIPLY, a = rows_MULTIPLY(a, b))
        BINARY(DIVIDE,) BINARY(POWER,) BINARY(MIN,) BINARY(MAX,) BINARY_LIBRARY_OPERATORS(BINARY)
        COSTLY(DIVIDE_INTO, a = rows_DIVIDE(b, a))
        COSTLY(POWER_OF, a = rows_POWER(b, a))
        MACHINE_UNARY_OPERATORS(UNARY)
        case OPCODE(OP_RAISE, FROM_CONSTANT):
        case OPCODE(OP_RAISE, FROM_COLUMN): a = rows_RAISE(a, logarithm_operand(at, code)); break;
        case OPCODE(OP_LOG2_HIGH, FROM_CONSTANT):
        case OPCODE(OP_LOG2_LOW, FROM_CONSTANT): {
            rows_of_two_words log2 = log2_rows(a);
            a = code.opcode == OPCODE(OP_LOG2_LOW, FROM_CONSTANT) ? log2.low : log2.high;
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
