/* How graph.c lets derive.c add values to an expression's graph. */
#ifndef PROGRAM_GRAPH_H
#define PROGRAM_GRAPH_H

#include "program/lower.h"

static inline value *value_at(const lowerer *work, int32_t id) {
    return &work->values.items[id];
}

static inline bool is_literal(const lowerer *work, int32_t id, double number) {
    return value_at(work, id)->op == OP_LITERAL && value_at(work, id)->literal == number;
}

/* Empties the graph, and makes room for this many leaves and operations. False if memory ran out.
 */
bool clear_graph(lowerer *work, int64_t operations);

/* Each returns a value, which may have been there before. `b` is NO_VALUE for a unary operator. */
int32_t add_literal(lowerer *work, double number);
int32_t add_operation(lowerer *work, operation op, int32_t a, int32_t b);

/* Returns the root's value, and notes each node's in about[count]. */
int32_t add_tree(lowerer *work, const node *nodes, int64_t count, derived_node *about);

#endif
