/* Tree to code, in two passes: graph.c builds values in SSA form, and schedule.c orders them,
 * gives them slots and encodes them. */
#ifndef PROGRAM_LOWER_H
#define PROGRAM_LOWER_H

#include "program/code.h"
#include "program/common.h"

typedef struct {
    we_precision precision;
    bool simplify;  /* hoist what does not depend on the row, and share repeated subtrees */
    bool fuse;      /* use scaled operands and pushes */
    int near_slots; /* at least 1 */
    int64_t variables;
    const common_subtrees *common; /* or NULL */
} lowering_options;

/* Whether the instruction for this operation reads or writes an operand. */
static inline bool takes_operand(operation op) {
    return op != OP_END && arity_of(op) != 1;
}

/* The operation that does the same with its operands swapped. Applied twice it changes nothing. */
static inline operation reversed(operation op) {
    switch (op) {
    case OP_SUBTRACT: return OP_SUBTRACT_FROM;
    case OP_SUBTRACT_FROM: return OP_SUBTRACT;
    case OP_DIVIDE: return OP_DIVIDE_INTO;
    case OP_DIVIDE_INTO: return OP_DIVIDE;
    case OP_POWER: return OP_POWER_OF;
    case OP_POWER_OF: return OP_POWER;
    default: return op;
    }
}

typedef enum { VALUE_CONSTANT, VALUE_COLUMN, VALUE_SCALED, VALUE_COMPUTED } value_kind;

enum { NO_VALUE = -1 };

typedef struct {
    uint8_t op;
    uint8_t kind;
    int32_t a, b;  /* operands; for a variable or a parameter, `a` is its index */
    int32_t need;  /* Sethi-Ullman number: how many results computing it holds at once */
    int32_t uses;  /* by live values, and while encoding, by those yet to come */
    int32_t place; /* its constant or its slot */
    double literal;
} value;

typedef ARRAY_OF(word) word_array;

/* One thread's working memory, reused from expression to expression. */
typedef struct {
    lowering_options options;
    ARRAY_OF(value) values; /* operands before their users */
    ARRAY_OF(int32_t) table, stack, order;
    int32_t table_mask;
    bool scales;
    int64_t operations[OPERATION_COUNT]; /* how many of each it has encoded */
} lowerer;

/* Returns the root value, or NO_VALUE if memory ran out. */
int32_t build_graph(lowerer *work, const node *nodes, int64_t count);

/* Appends the program to `out` and fills all of `program` but its parameters. `*slots` is raised
 * to the number that it needs. False if memory ran out. */
bool schedule(lowerer *work, int32_t root, word_array *out, entry *program, int *slots);

void free_lowerer(lowerer *work);

#endif
