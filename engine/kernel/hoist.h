/* Runs a program's hoisted operations, through the rows' own functions. Needs ROWS = 1. */
#ifndef KERNEL_HOIST_H
#define KERNEL_HOIST_H

#include "kernel/rows.h"
#include "program/code.h"

#define CONSTANT_IN(word) (word).BY_PRECISION(float64, float32)

/* clang-format off */
#define HOISTED(op, name, arity, ...) case OP_##op: return rows_##op(a IF_BINARY_##arity(, b));
/* clang-format on */

INLINE rows apply_hoisted(operation op, rows a, rows b) {
    switch (op) {
        OPERATORS(HOISTED)
    default: return on_every_row(splat(NAN)); /* not an operator */
    }
}

/* Does every `stride`-th of the operations that copy a parameter, from the `first`. */
INLINE void copy_parameters(word *words, entry program, const double *parameters, int first,
                            int stride) {
    for (int i = program.literals + first; i < FIRST_HOISTED(program); i += stride) {
        hoisted_operation next = words[i + program.hoisted].hoisted;
        if (next.op == OP_PARAMETER)
            CONSTANT_IN(words[i]) = (scalar)parameters[next.a];
    }
}

/* Does the other operations. */
INLINE void compute_hoisted(word *words, entry program) {
    for (word *out = words + program.literals; out < words + FIRST_HOISTED(program); out++) {
        hoisted_operation next = out[program.hoisted].hoisted;
        if (next.op == OP_PARAMETER)
            continue;
        rows a = on_every_row(splat(CONSTANT_IN(words[next.a])));
        rows b = on_every_row(splat(CONSTANT_IN(words[next.b])));
        if (next.op == OP_LOG2_HIGH) {
            rows_of_two_words log2 = log2_rows(a);
            CONSTANT_IN(*out) = first_lane(log2.high.row[0]);
            CONSTANT_IN(*++out) =
                first_lane(log2.low.row[0]); /* the next operation, which is LOG2_LOW */
        } else {
            CONSTANT_IN(*out) = first_lane(apply_hoisted((operation)next.op, a, b).row[0]);
        }
    }
}

#endif
