/* A lowered expression, as the host writes it and every evaluator reads it.
 *
 * It is a run of 8-byte words:
 *
 *     | literals | results of the hoisted | hoisted | instructions ... END |
 *      \________ constants ______________/
 *
 * Hoisted operations do not depend on the row, and run once an evaluation, on the parameters.
 * The instructions are postfix code for a machine with one accumulator:
 *
 *     LOAD                                   accumulator = operand
 *     STORE                                  slot = accumulator
 *     SPILL                                  far slot = accumulator
 *     FETCH                                  slot `scale` = far slot
 *     a unary operator                       accumulator = op(accumulator)
 *     a binary operator                      accumulator = accumulator op operand
 *     SUBTRACT_FROM, DIVIDE_INTO, POWER_OF   accumulator = operand op accumulator
 *     REVERSED_MOD and the like              the same, for the unusual binary operators
 *     RAISE                                  accumulator = base ^ accumulator
 *
 * Far slots are those that a GPU has no shared memory left for. The last near slot is kept free
 * for fetching them into.
 *
 * RAISE takes the base as its two-word logarithm, which LOG2_HIGH and LOG2_LOW left in two
 * neighbouring constants or columns. That is half the work of a power, with the same bits.
 *
 * An ordinary program leaves its value in the accumulator. A program of slopes, for an expression
 * with P parameters, leaves the slope by parameter i in slot COLUMN_OF(linear, i), and the value in
 * slot P.
 */
#ifndef PROGRAM_CODE_H
#define PROGRAM_CODE_H

#include "language/operators.h"

#include <assert.h>
#include <stdint.h>

typedef enum {
    FROM_CONSTANT, /* also what an instruction without an operand says */
    FROM_COLUMN,   /* a variable, or after those a subtree common to the batch */
    FROM_SCALED,   /* constant `scale` times a column */
    FROM_SLOT,
    SOURCE_COUNT
} operand_source;

#define OPCODE(op, source) ((op)*SOURCE_COUNT + (source))

/* The head is | scale 16 | push 7 | opcode 9 |, by hand because nvcc takes bit-fields apart as soon
 * as they are loaded. A LOAD with a push first stores the accumulator in slot `push` - 1. */
typedef struct {
    uint32_t head;
    uint32_t index; /* of the constant, column or slot */
} instruction;

enum { PUSH_SHIFT = 9, SCALE_SHIFT = 16 };
enum { MAX_OPCODE = (1 << PUSH_SHIFT) - 1, MAX_PUSH = (1 << (SCALE_SHIFT - PUSH_SHIFT)) - 1 };
static_assert(OPCODE(OPERATION_COUNT, 0) <= MAX_OPCODE + 1, "every operation has its opcodes");
#define OPCODE_OF(code) ((code).head & MAX_OPCODE)
#define OPERATION_OF(code) ((operation)(OPCODE_OF(code) / SOURCE_COUNT))
#define SOURCE_OF(code) ((operand_source)(OPCODE_OF(code) % SOURCE_COUNT))
#define PUSH_OF(code) ((code).head >> PUSH_SHIFT & MAX_PUSH)
#define SCALE_OF(code) ((code).head >> SCALE_SHIFT)

/* op(constant a, constant b), or for OP_PARAMETER parameter a. */
typedef struct {
    uint32_t op : 8, a : 24;
    uint32_t b;
} hoisted_operation;

typedef union {
    uint64_t bits;
    instruction code;
    hoisted_operation hoisted;
    double float64;
    float float32;
} word;

typedef struct {
    int64_t start;      /* among the batch's words */
    int64_t parameters; /* where its vector starts among the batch's parameters */
    int32_t literals, hoisted;
} entry;

/* What a program of slopes has beside its entry. */
typedef struct {
    uint64_t linear; /* a set of parameters in which the expression is linear, by PARAMETER_BIT */
    int32_t parameters; /* P; its vector may have spare values after those */
    int32_t slots;
} slope_shape;

/* Sets of parameters tell the first 63 apart, and have one bit for all the others. */
enum { MARKED_PARAMETERS = 63 };
#define PARAMETER_BIT(index)                                                                       \
    ((uint64_t)1 << ((index) < MARKED_PARAMETERS ? (index) : MARKED_PARAMETERS))

/* The slopes by the linear parameters come first, so that a fit can solve for those on their own.
 */
#ifdef __CUDACC__
#define SET_SIZE(set) __popcll(set)
#else
#define SET_SIZE(set) __builtin_popcountll(set)
#endif
#define LINEAR_BEFORE(linear, index) SET_SIZE((linear) & (PARAMETER_BIT(index) - 1))
#define COLUMN_OF(linear, index)                                                                   \
    ((linear)&PARAMETER_BIT(index) ? LINEAR_BEFORE(linear, index)                                  \
                                   : SET_SIZE(linear) + (index)-LINEAR_BEFORE(linear, index))

#define FIRST_HOISTED(program) ((program).literals + (program).hoisted)
#define FIRST_INSTRUCTION(program) ((program).literals + 2 * (program).hoisted)

#endif
