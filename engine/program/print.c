#include "program/print.h"

#include "language/format.h"

const char *name_of(operation op) {
#define REVERSED_NAME(identifier, name, arity, ...)                                                \
    IF_BINARY_##arity([OP_REVERSED_##identifier] = ("reversed " name), )
    static const char *const names[OPERATION_COUNT] = {[OP_SUBTRACT_FROM] = "reversed -",
                                                       [OP_DIVIDE_INTO] = "reversed /",
                                                       [OP_POWER_OF] = "reversed ^",
                                                       [OP_LOG2_HIGH] = "log2_high",
                                                       [OP_LOG2_LOW] = "log2_low",
                                                       [OP_RAISE] = "raise",
                                                       [OP_LOAD] = "load",
                                                       [OP_STORE] = "store",
                                                       [OP_FETCH] = "fetch",
                                                       [OP_SPILL] = "spill",
                                                       [OP_END] = "end",
                                                       UNUSUAL_OPERATORS(REVERSED_NAME)};
    return op < OP_LITERAL ? operator_table[op].public.name : names[op];
}

void print_postfix(text *out, const tree *expression) {
    for (int64_t i = 0; i < expression->nodes.count; i++) {
        const node *each = &expression->nodes.items[i];
        if (each->op == OP_LITERAL)
            format_number(out, each->value, WE_FLOAT64);
        else if (arity_of(each->op) == 0)
            emit(out, "%c%d", each->op == OP_VARIABLE ? 'x' : 'p', each->index + 1);
        else
            emit(out, "%s", name_of(each->op));
        emit(out, "%c", i + 1 < expression->nodes.count ? ' ' : '\n');
    }
}

static void print_hoisted(text *out, hoisted_operation hoisted) {
    if (hoisted.op == OP_PARAMETER)
        emit(out, "p%d", hoisted.a + 1);
    else if (arity_of(hoisted.op) == 1)
        emit(out, "%s c%d", name_of(hoisted.op), hoisted.a);
    else
        emit(out, "%s c%d c%u", name_of(hoisted.op), hoisted.a, hoisted.b);
}

static void print_instruction(text *out, instruction code) {
    operation op = OPERATION_OF(code);
    operand_source from = SOURCE_OF(code);
    emit(out, "    ");
    if (PUSH_OF(code))
        emit(out, "store s%u, ", PUSH_OF(code) - 1);
    emit(out, "%s", name_of(op));
    if (from == FROM_SCALED)
        emit(out, " c%u*x%u", SCALE_OF(code), code.index + 1);
    else if (from == FROM_COLUMN)
        emit(out, " x%u", code.index + 1);
    else if (takes_operand(op))
        emit(out, " %c%u", from == FROM_CONSTANT ? 'c' : 's', code.index);
    emit(out, "\n");
}

void print_program(text *out, const word *words, const entry *program, we_precision precision) {
    if (FIRST_HOISTED(*program) > 0)
        emit(out, "once an evaluation:\n");
    for (int32_t i = 0; i < FIRST_HOISTED(*program); i++) {
        emit(out, "    c%d = ", i);
        if (i < program->literals)
            format_number(out, precision == WE_FLOAT32 ? words[i].float32 : words[i].float64,
                          precision);
        else
            print_hoisted(out, words[i + program->hoisted].hoisted);
        emit(out, "\n");
    }
    emit(out, "on every row:\n");
    for (const word *at = words + FIRST_INSTRUCTION(*program); OPERATION_OF(at->code) != OP_END;
         at++)
        print_instruction(out, at->code);
}
