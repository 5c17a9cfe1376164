/* Trees and programs as text, for people. */
#ifndef PROGRAM_PRINT_H
#define PROGRAM_PRINT_H

#include "base/text.h"
#include "program/programs.h"

const char *name_of(operation op);

void print_postfix(text *out, const tree *expression);
void print_program(text *out, const word *words, const entry *program, we_precision precision);

#endif
