/* Tree to code, in two passes: graph.c builds values in SSA form, and schedule.c orders them,
 * gives them slots and encodes them. For fitting, derive.c adds the slopes in between. */
#ifndef PROGRAM_LOWER_H
#define PROGRAM_LOWER_H

#include "language/slopes.h"
#include "program/code.h"
#include "program/common.h"

typedef struct {
    we_precision precision;
    bool simplify;  /* hoist what does not depend on the row, and share repeated subtrees */
    bool fuse;      /* use scaled operands and pushes */
    int near_slots; /* at least 1 */
    int64_t variables;
    const common_subtrees *common; /* or NULL */
    const slope_rules *rules;      /* for programs of slopes; else NULL */
} lowering_options;

/* Whether the instruction for this operation reads or writes an operand. */
static inline bool takes_operand(operation op) {
    return op != OP_END && arity_of(op) != 1;
}

/* The operation that does the same with its operands swapped. Applied twice it changes nothing. */
static inline operation reversed(operation op) {
#define BOTH_WAYS(identifier, name, arity, ...)                                                    \
    IF_BINARY_##arity([OP_##identifier] = OP_REVERSED_##identifier,                                \
                      [OP_REVERSED_##identifier] = OP_##identifier, )
    static const uint8_t others[OPERATION_COUNT] = {
        [OP_SUBTRACT] = OP_SUBTRACT_FROM, [OP_SUBTRACT_FROM] = OP_SUBTRACT,
        [OP_DIVIDE] = OP_DIVIDE_INTO,     [OP_DIVIDE_INTO] = OP_DIVIDE,
        [OP_POWER] = OP_POWER_OF,         [OP_POWER_OF] = OP_POWER,
        UNUSUAL_OPERATORS(BOTH_WAYS)};
#undef BOTH_WAYS
    return others[op] ? others[op] : op;
}

/* Value 0 stands in for an operand that is not there, so that the passes need not ask. It is a
 * constant with place 0, which is what an instruction without an operand says. */
enum { NO_VALUE = 0 };

typedef struct {
    union {
        double literal;
        uint64_t key; /* with `op`, what makes it differ from every other value */
    };
    int32_t a, b; /* operands */
    uint8_t op;
    uint8_t source; /* where an instruction finds it: FROM_SLOT if instructions compute it */
    /* Sethi-Ullman number: how many results computing it holds at once. The limit on nesting keeps
     * it small. */
    uint16_t need;
    /* Its constant or slot, once it has one; the column that it is or scales; or a parameter's
     * index, until it has a constant. */
    int32_t place;
    int32_t uses;         /* by live values, and while encoding, by those yet to come */
    int32_t ordered_uses; /* by the values that order_values has listed */
} value;

typedef ARRAY_OF(word) word_array;

/* What derive.c knows of a node of the tree. */
typedef struct {
    int32_t value;
    int32_t uniform, varying; /* the two factors of its adjoint */
    bool has_parameter;
} derived_node;

/* And of a value. */
typedef struct {
    uint64_t parameters; /* those that it depends on: see PARAMETER_BIT */
    bool finite;         /* whenever the inputs are, short of an overflow */
} value_traits;

/* One thread's working memory, reused from expression to expression. */
typedef struct {
    lowering_options options;
    ARRAY_OF(value) values; /* operands before their users */
    ARRAY_OF(int32_t) table, stack, order;
    uint32_t table_mask;
    ARRAY_OF(derived_node) nodes;
    ARRAY_OF(value_traits) traits;
    ARRAY_OF(int32_t) outputs; /* the slopes by column, and then the expression's value */
    /* An operation's source, by whether it is a product and by the sources of its operands. */
    uint8_t sources[2][SOURCE_COUNT][SOURCE_COUNT];
    int64_t operations[OPERATION_COUNT]; /* how many of each it has encoded */
} lowerer;

/* Returns the root value, or NO_VALUE if memory ran out. */
int32_t build_graph(lowerer *work, const node *nodes, int64_t count);

/* Appends the program to `out` and fills all of `program` but its parameters. `*slots` is raised
 * to the number that it needs. False if memory ran out. */
bool schedule(lowerer *work, int32_t root, word_array *out, entry *program, int *slots);

/* Builds the graph of the expression with its slopes, and lists them in `work->outputs`. Given the
 * shape's `parameters`, it fills in `linear`. False if memory ran out. */
bool build_slopes(lowerer *work, const node *nodes, int64_t count, slope_shape *shape);

/* Like schedule, for a program that leaves output i in slot i. */
bool schedule_outputs(lowerer *work, word_array *out, entry *program, int *slots);

void free_lowerer(lowerer *work);

#endif
