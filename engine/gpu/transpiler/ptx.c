/* Programs to PTX.
 *
 * Each expression is one straight run of code, chosen by an indirect branch in frame.cu's loop.
 * Compile time follows the amount of code, so cheap operators are written out for each of the
 * thread's rows and costly ones are one call for all of them.
 *
 * Registers come in groups of one for each row: the accumulator, two temporaries, a few that keep
 * columns once loaded, and one for each slot of the program. LOAD and STORE only rename.
 */
#include "gpu/transpiler/ptx.h"

#include "gpu/device/fit_arguments.h"
#include "gpu/driver/images.h"
#include "gpu/transpiler/convention.h"

#include <cuda.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { KEPT_COLUMNS = 4 };
enum {
    ACCUMULATOR = -1,
    TEMPORARY,
    FIRST_KEPT = TEMPORARY + 2,
    FIRST_SLOT = FIRST_KEPT + KEPT_COLUMNS,
    UNIFORM = -2
};

/* A group of registers, or if that is UNIFORM, one register or literal for every row. */
typedef struct {
    int group;
    char uniform[24];
} place;

typedef struct {
    char text[24];
} spelling;

typedef struct {
    text *out;
    ptx_options options;
    const char *type;
    const word *words;
    int64_t start; /* of those words, among the module's */
    int32_t literals, slots;
    uint32_t kept[KEPT_COLUMNS];
    int kept_count;
    place accumulator;
    int operand_counts[OPERATION_COUNT]; /* of the functions called so far */
    int outputs;
    const word *last_stores[WE_MAX_FIT_PARAMETERS + 1];
} writer;

static int row_bytes(const writer *w) {
    return w->options.precision == WE_FLOAT32 ? 4 : 8;
}

static spelling row_of(const writer *w, place at, int row) {
    spelling name;
    if (at.group == UNIFORM)
        memcpy(name.text, at.uniform, sizeof name.text);
    else if (at.group == ACCUMULATOR)
        snprintf(name.text, sizeof name.text, "%%b%d", row);
    else
        snprintf(name.text, sizeof name.text, "%%v%d", at.group * w->options.rows_per_thread + row);
    return name;
}

/* `b` is NULL for a unary instruction. */
static void on_rows(const writer *w, const char *mnemonic, place to, place a, const place *b) {
    for (int row = 0; row < w->options.rows_per_thread; row++)
        emit(w->out, "%s%s %s,%s%s%s;\n", mnemonic, w->type, row_of(w, to, row).text,
             row_of(w, a, row).text, b ? "," : "", b ? row_of(w, *b, row).text : "");
}

/* An instruction's offset has 32 bits, and may yet grow by a strip. */
static spelling address(const writer *w, const char *base, int64_t *offset) {
    spelling near = {"%at"};
    if (*offset <= INT32_MAX - STRIP_BYTES) {
        snprintf(near.text, sizeof near.text, "%s", base);
    } else {
        emit(w->out, "add.u64 %%at,%s,%" PRId64 ";\n", base, *offset);
        *offset = 0;
    }
    return near;
}

static place constant(const writer *w, uint32_t index, const char *reg) {
    place at = {.group = UNIFORM};
    uint64_t bits = w->words[index].bits;
    if ((int32_t)index >= w->literals) {
        snprintf(at.uniform, sizeof at.uniform, "%s", reg);
        int64_t offset = (w->start + index) * (int64_t)sizeof(word);
        spelling base = address(w, "%constants", &offset);
        emit(w->out, "ld.global.nc%s %s,[%s+%" PRId64 "];\n", w->type, reg, base.text, offset);
    } else if (w->options.precision == WE_FLOAT32) {
        snprintf(at.uniform, sizeof at.uniform, "0f%08" PRIX32, (uint32_t)bits);
    } else {
        snprintf(at.uniform, sizeof at.uniform, "0d%016" PRIX64, bits);
    }
    return at;
}

/* A thread's rows lie in packs: see gpu/device/packs.cuh. */
static int pack_rows(const writer *w) {
    return w->options.rows_per_thread == 1 ? 1 : PACK_BYTES / row_bytes(w);
}

static const char *vector_suffix(const writer *w) {
    return pack_rows(w) == 4 ? ".v4" : pack_rows(w) == 2 ? ".v2" : "";
}

static void write_pack(const writer *w, place at, int first_row) {
    for (int i = 0; i < pack_rows(w); i++)
        emit(w->out, "%c%s", i ? ',' : '{', row_of(w, at, first_row + i).text);
    emit(w->out, "}");
}

static place load_column(const writer *w, uint32_t index, int group) {
    place at = {.group = group};
    int64_t offset = (int64_t)index * STRIP_BYTES;
    spelling base = address(w, "%columns", &offset);
    for (int row = 0; row < w->options.rows_per_thread; row += pack_rows(w)) {
        emit(w->out, "ld.global.nc%s%s ", vector_suffix(w), w->type);
        write_pack(w, at, row);
        emit(w->out, ",[%s+%" PRId64 "];\n", base.text, offset + row * WARP_SIZE * row_bytes(w));
    }
    return at;
}

static place column(writer *w, uint32_t index, int spare_group) {
    for (int i = 0; i < w->kept_count; i++)
        if (w->kept[i] == index)
            return (place){.group = FIRST_KEPT + i};
    if (w->kept_count == KEPT_COLUMNS)
        return load_column(w, index, spare_group);
    w->kept[w->kept_count] = index;
    return load_column(w, index, FIRST_KEPT + w->kept_count++);
}

static place slot(instruction code) {
    return (place){.group = FIRST_SLOT + (int)code.index};
}

static place operand(writer *w, instruction code) {
    bool loads = OPERATION_OF(code) == OP_LOAD;
    switch (SOURCE_OF(code)) {
    case FROM_CONSTANT: return constant(w, code.index, loads ? "%loaded" : "%operand");
    case FROM_COLUMN: return column(w, code.index, loads ? ACCUMULATOR : TEMPORARY);
    default: return slot(code);
    }
}

static const char *function_for(operation op) {
#define IDENTIFIER(identifier, ...) #identifier,
    static const char *const functions[OPERATION_COUNT] = {OPERATORS(IDENTIFIER)[OP_RAISE] =
                                                               "RAISE"};
    return functions[op];
}

/* `name` is that of a parameter or a result that holds one value for each row. */
static void declare_rows(const writer *w, char name) {
    emit(w->out, ".param .align %d .b8 %c[%d]", row_bytes(w), name,
         w->options.rows_per_thread * row_bytes(w));
}

static void pass_rows(const writer *w, char name, place from) {
    for (int row = 0; row < w->options.rows_per_thread; row++)
        emit(w->out, "st.param%s [%c+%d],%s;\n", w->type, name, row * row_bytes(w),
             row_of(w, from, row).text);
}

static void call(writer *w, operation op, place to, const place *operands, int count) {
    emit(w->out, "{\n");
    for (int i = 0; i <= count; i++) {
        declare_rows(w, "abcd"[i]);
        emit(w->out, ";\n");
    }
    for (int i = 0; i < count; i++)
        pass_rows(w, "bcd"[i], operands[i]);
    emit(w->out, "call.uni (a),call_%s,(%.*s);\n", function_for(op), 2 * count - 1, "b,c,d");
    for (int row = 0; row < w->options.rows_per_thread; row++)
        emit(w->out, "ld.param%s %s,[a+%d];\n", w->type, row_of(w, to, row).text,
             row * row_bytes(w));
    emit(w->out, "}\n");
    w->operand_counts[op] = count;
    w->kept_count = 0; /* loading again is cheaper than keeping a column across a call */
}

static void write_raise(writer *w, instruction code, place to) {
    bool hoisted = SOURCE_OF(code) == FROM_CONSTANT;
    place operands[3] = {w->accumulator};
    for (int half = 0; half < 2; half++)
        operands[1 + half] = hoisted ? constant(w, code.index + half, half ? "%low" : "%operand")
                                     : load_column(w, code.index + half, TEMPORARY + half);
    call(w, OP_RAISE, to, operands, 3);
}

static void write_times_or_zero(const writer *w, place to, place a, place b) {
    const char *zero = w->options.precision == WE_FLOAT32 ? "0f00000000" : "0d0000000000000000";
    emit(w->out, "{\n.reg .pred %%zero;\n.reg %s %%product;\n", w->type);
    for (int row = 0; row < w->options.rows_per_thread; row++) {
        spelling left = row_of(w, a, row), right = row_of(w, b, row);
        emit(w->out, "setp.eq%s %%zero,%s,%s;\n", w->type, left.text, zero);
        emit(w->out, "setp.eq.or%s %%zero,%s,%s,%%zero;\n", w->type, right.text, zero);
        emit(w->out, "mul.rn%s %%product,%s,%s;\n", w->type, left.text, right.text);
        emit(w->out, "selp%s %s,%s,%%product,%%zero;\n", w->type, row_of(w, to, row).text, zero);
    }
    emit(w->out, "}\n");
}

static void write_sign(const writer *w, place to, place a) {
    emit(w->out, "{\n.reg .pred %%signed;\n.reg %s %%unit;\n", w->type);
    for (int row = 0; row < w->options.rows_per_thread; row++) {
        spelling from = row_of(w, a, row);
        emit(w->out, "setp.ne%s %%signed,%s,0.0;\n", w->type, from.text);
        emit(w->out, "copysign%s %%unit,%s,1.0;\n", w->type, from.text);
        emit(w->out, "selp%s %s,%%unit,%s,%%signed;\n", w->type, row_of(w, to, row).text,
             from.text);
    }
    emit(w->out, "}\n");
}

static void write_operation(writer *w, instruction code, place to) {
    static const char *const mnemonics[OPERATION_COUNT] = {
        [OP_ADD] = "add.rn",    [OP_SUBTRACT] = "sub.rn", [OP_MULTIPLY] = "mul.rn",
        [OP_SQUARE] = "mul.rn", [OP_NEGATE] = "neg",      [OP_ABS] = "abs"};
    operation written = OPERATION_OF(code), op = written < OP_LITERAL ? written : reversed(written);
    place other = takes_operand(op) ? operand(w, code) : w->accumulator;
    place a = op == written ? w->accumulator : other, b = op == written ? other : w->accumulator;
    if (mnemonics[op])
        on_rows(w, mnemonics[op], to, a, takes_operand(op) || op == OP_SQUARE ? &b : NULL);
    else if (op == OP_TIMES_OR_ZERO)
        write_times_or_zero(w, to, a, b);
    else if (op == OP_SIGN)
        write_sign(w, to, a);
    else
        call(w, op, to, (place[]){a, b}, arity_of(op));
}

/* A program of slopes leaves each output in a slot that it may have used for other values before.
 * The last STORE to it also goes to memory. */
static void find_last_stores(writer *w, const word *next, int outputs) {
    w->outputs = outputs;
    for (; outputs > 0 && OPERATION_OF(next->code) != OP_END; next++)
        if (OPERATION_OF(next->code) == OP_STORE && (int)next->code.index < outputs)
            w->last_stores[next->code.index] = next;
}

static void write_output(const writer *w, const word *store) {
    int index = (int)store->code.index, rows = w->options.rows_per_thread;
    if (index >= w->outputs || w->last_stores[index] != store)
        return;
    int first = index * (WARP_SIZE * rows * row_bytes(w) + SLOT_PADDING);
    for (int row = 0; row < rows; row += pack_rows(w)) {
        emit(w->out, "st%s%s [%%slots+%d],", vector_suffix(w), w->type,
             first + row * WARP_SIZE * row_bytes(w));
        write_pack(w, slot(store->code), row);
        emit(w->out, ";\n");
    }
}

static void write_expression(writer *w, const word *next) {
    /* Registers of its own: ptxas takes far longer over one that many expressions write. */
    int rows = w->options.rows_per_thread;
    emit(w->out, "{\n.reg %s %%b<%d>,%%v<%d>,%%loaded,%%operand,%%low;\n.reg .u64 %%at;\n", w->type,
         rows, (FIRST_SLOT + w->slots) * rows);
    w->kept_count = 0;
    for (; OPERATION_OF(next->code) != OP_END; next++) {
        instruction code = next->code;
        if (OPERATION_OF(code) == OP_LOAD) {
            w->accumulator = operand(w, code);
            continue;
        }
        if (OPERATION_OF(code) == OP_STORE) { /* a copy, which only outputs need */
            on_rows(w, "mov", slot(code), w->accumulator, NULL);
            write_output(w, next);
            continue;
        }
        bool stored = OPERATION_OF(next[1].code) == OP_STORE;
        place to = stored ? slot((++next)->code) : (place){.group = ACCUMULATOR};
        if (OPERATION_OF(code) == OP_RAISE)
            write_raise(w, code, to);
        else
            write_operation(w, code, to);
        w->accumulator = to;
        if (stored)
            write_output(w, next);
    }
    for (int row = 0; !w->options.slopes && row < rows; row++)
        emit(w->out, "mov%s %%a%d,%s;\n", w->type, row, row_of(w, w->accumulator, row).text);
    emit(w->out, "bra.uni evaluated;\n}\n");
}

static void write_cases(writer *w, const programs *all, int64_t first, int64_t count) {
    emit(w->out, "cases: .branchtargets ");
    for (int64_t i = 0; i < count; i++)
        emit(w->out, "expression_%" PRId64 "%s", first + i, i + 1 < count ? "," : ";\n");
    emit(w->out, "brx.idx.uni %%case,cases;\n");
    for (int64_t i = first; i < first + count; i++) {
        emit(w->out, "expression_%" PRId64 ":\n", i);
        w->words = words_of(all, i);
        w->start = all->entries[i].start - all->entries[first].start;
        w->literals = all->entries[i].literals;
        const word *instructions = w->words + FIRST_INSTRUCTION(all->entries[i]);
        w->slots = all->shapes ? all->shapes[i].slots : all->slots;
        find_last_stores(w, instructions, all->shapes ? all->shapes[i].parameters + 1 : 0);
        write_expression(w, instructions);
    }
    emit(w->out, "evaluated:");
}

static void declare_functions(const writer *w) {
    bool custom = HAS_CUSTOM_CALLS(CUDA_VERSION / 1000, w->options.architecture);
    for (int op = 0; op < OPERATION_COUNT; op++) {
        if (w->operand_counts[op] == 0)
            continue;
        emit(w->out, ".extern .func (");
        declare_rows(w, 'a');
        emit(w->out, ") call_%s", function_for(op));
        for (int i = 0; i < w->operand_counts[op]; i++) {
            emit(w->out, i ? "," : "(");
            declare_rows(w, "bcd"[i]);
        }
        emit(w->out, ")");
        if (custom)
            emit(w->out, " .abi_preserve %d .abi_preserve_control %d",
                 variant_of(&w->options).kept_registers, KEPT_BARRIERS);
        emit(w->out, ";\n");
    }
}

bool write_module(text *out, const programs *all, int64_t first, int64_t count,
                  const ptx_options *options, we_error *error) {
    static const char head[] = ".address_size 64\n", mark[] = "EXPRESSIONS_GO_HERE;";
    const char *frame = find_image(options->slopes ? IMAGE_SLOPES_FRAME : IMAGE_FRAME,
                                   options->precision, options->rows_per_thread)
                            .bytes;
    const char *target = strstr(frame, ".target"), *body = strstr(target, head) + strlen(head);
    const char *middle = strstr(body, mark);
    text cases = {0};
    writer w = {&cases, *options, .type = options->precision == WE_FLOAT32 ? ".f32" : ".f64"};
    write_cases(&w, all, first, count);
    w.out = out;
    emit(out, "%.*s.target sm_%d\n%s", (int)(target - frame), frame,
         (int)smaller(options->architecture, CUSTOM_CALLS_FROM), head);
    declare_functions(&w);
    if (!cases.failed)
        emit(out, "%.*s%s%s", (int)(middle - body), body, cases.bytes.items, middle + strlen(mark));
    free(cases.bytes.items);
    return !(cases.failed || out->failed) || OUT_OF_MEMORY(error);
}
