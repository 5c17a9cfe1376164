/* Trees and programs as text, for people. */
#ifndef PROGRAM_PRINT_H
#define PROGRAM_PRINT_H

#include "base/text.h"
#include "program/programs.h"

const char *name_of(operation op);

/* Whether the instruction for this operation reads or writes an operand. */
static inline bool takes_operand(operation op) {
    return op != OP_END && arity_of(op) != 1;
}

void print_postfix(text *out, const tree *expression);
void print_program(text *out, const word *words, const entry *program, we_precision precision);

#endif
