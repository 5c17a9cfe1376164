/* A tree as it is written, in postfix order. Text and arrays both go through these calls, which is
 * why they give the same trees. An error here has only its cause; the reader adds the place. */
#ifndef LANGUAGE_BUILDER_H
#define LANGUAGE_BUILDER_H

#include "language/functions.h"

typedef struct {
    int count;
    identifier names[WE_MAX_ARGUMENTS];
} argument_names;

/* Its position, or -1. */
static inline int find_argument(const argument_names *arguments, const identifier *name) {
    int at = arguments->count - 1;
    while (at >= 0 && !same_name(&arguments->names[at], name))
        at--;
    return at;
}

typedef struct {
    const source *input;
    int64_t expression;
    tree *out;
    we_error *error;
    const position_rule *positions;  /* [2] */
    struct evidence *evidence;       /* takes what the names show about the source's naming */
    we_naming naming;                /* stated or inferred; WE_NAMING_AUTO until it is known */
    const argument_names *arguments; /* in a definition's body; otherwise NULL */
    bool frees_literals;

    node *nodes;
    int32_t count;
    int32_t room;     /* the most nodes that the input can make, expansions aside */
    int32_t literals; /* numbered so far, in their `index`, to be freed */
    int32_t mentions; /* of anonymous parameters so far, numbered in their `value` */
    int64_t parameters;
    int64_t highest_parameter; /* where the input names it: a byte of a text, or a node */
    int64_t expanded;          /* how many nodes expansions have added */
    int64_t moved;             /* how many nodes calls have had to move */
} builder;

/* The `index` of a literal that was written as ℯ. */
enum { EULER = -1 };

extern const position_rule no_positions[2];

/* The readers. `start` is where in `whole` the expression begins. */
bool read_text(builder *made, const char *whole, const char *start);
bool read_array(builder *made);

/* The length of an expression's array, or -1 if `node_starts` is out of order. */
static inline int64_t count_nodes(const we_expressions *all, int64_t index) {
    const int64_t *starts = all->node_starts;
    bool in_order = starts[index] >= 0 && starts[index + 1] >= starts[index] &&
                    starts[all->count] >= starts[index + 1];
    return in_order ? starts[index + 1] - starts[index] : -1;
}

/* As point_at, for an array. */
__attribute__((cold)) void point_at_node(int64_t place, we_error *error);

bool reserve_room(builder *made, int64_t nodes);

/* There is always room to write one. */
static inline node *next_node(const builder *made) {
    return &made->nodes[made->count];
}

__attribute__((cold)) bool refuse_more_nodes(const builder *made);

/* Keeps what has been written to next_node. */
static inline bool append(builder *made) {
    if (RARELY(made->count == WE_MAX_NODES))
        return refuse_more_nodes(made);
    made->count++;
    return true;
}

/* The same for a number as the input wrote it. */
static inline bool append_number(builder *made) {
    next_node(made)->index = made->literals += made->frees_literals;
    return append(made);
}

/* The same for any other leaf. */
static inline bool append_leaf(builder *made, int64_t place) {
    const node *leaf = next_node(made);
    int64_t needed = either(leaf->op == OP_PARAMETER, (int64_t)leaf->index + 1, 0);
    made->highest_parameter = either(needed > made->parameters, place, made->highest_parameter);
    made->parameters = larger(needed, made->parameters);
    return append(made);
}

static inline bool keeps_integers(operation op) {
    return op == OP_ADD || op == OP_SUBTRACT || op == OP_MULTIPLY || op == OP_NEGATE ||
           op == OP_ABS || op == OP_ROUND;
}

/* Applies `op` to the last operands. `first` is the root of the first. */
static ALWAYS_INLINE bool apply_from(builder *made, operation op, const node *first) {
    node *root = next_node(made);
    *root = (node){.op = op, .index = (int32_t)(root - first) + subtree_size(first)};
    if (RARELY(first->integer & root[-1].integer))
        root->integer = keeps_integers(op);
    return append(made);
}

static ALWAYS_INLINE bool apply(builder *made, operation op) {
    const node *last = next_node(made) - 1;
    return apply_from(made, op, last - either(arity_of(op) == 2, subtree_size(last), 0));
}

bool call_in_general(builder *made, const function *called, int count);

/* Applies a function to the last `count` operands. */
static ALWAYS_INLINE bool call(builder *made, const function *called, int count) {
    if (RARELY(count != called->arity || called->op == DEFINED || called->op == OP_POWER))
        return call_in_general(made, called, count);
    return apply(made, called->op);
}

/* The error for a name that is called and is no function. */
__attribute__((cold)) bool refuse_function(const builder *made, const identifier *name);

/* Numbers anonymous parameters and freed literals, and checks the count against the caller's. */
bool finish_tree(builder *made);

#endif
