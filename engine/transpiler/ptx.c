/* Programs to PTX.
 *
 * Each expression is one straight run of code, chosen by an indirect branch in frame.cu's loop.
 * Compile time follows the amount of code, so cheap operators are written out for each of the
 * thread's rows and costly ones are one call for all of them.
 *
 * Registers come in groups of one for each row: the accumulator, a temporary, a few that keep
 * columns once loaded, and one for each slot of the program. LOAD and STORE only rename.
 */
#include "transpiler/ptx.h"

#include "cuda/arguments.h"
#include "cuda/images.h"
#include "transpiler/frame.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { KEPT_COLUMNS = 4 };
enum {
    ACCUMULATOR = -1,
    TEMPORARY,
    FIRST_KEPT,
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
    int32_t literals, slots;
    uint32_t kept[KEPT_COLUMNS];
    int kept_count;
    place accumulator;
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

static place constant(const writer *w, uint32_t index, const char *reg) {
    place at = {.group = UNIFORM};
    uint64_t bits = w->words[index].bits;
    if ((int32_t)index >= w->literals) {
        snprintf(at.uniform, sizeof at.uniform, "%s", reg);
        emit(w->out, "ld.global.nc%s %s,[%%constants+%zu];\n", w->type, reg, index * sizeof(word));
    } else if (w->options.precision == WE_FLOAT32) {
        snprintf(at.uniform, sizeof at.uniform, "0f%08" PRIX32, (uint32_t)bits);
    } else {
        snprintf(at.uniform, sizeof at.uniform, "0d%016" PRIX64, bits);
    }
    return at;
}

static void address_column(const writer *w, uint32_t index) {
    emit(w->out, "mad.wide.u32 %%at,%%column_lines,%u,%%columns;\n", index * LINE_BYTES);
}

/* Loads or stores a group in the layout of cuda/sweep.cuh. */
static void move_packs(const writer *w, const char *mnemonic, const char *address, place at) {
    int rows = w->options.rows_per_thread, pack = rows == 1 ? 1 : PACK_BYTES / row_bytes(w);
    bool stores = mnemonic[0] == 's';
    for (int row = 0; row < rows; row += pack) {
        int offset = row * WARP_SIZE * row_bytes(w);
        emit(w->out, "%s%s%s ", mnemonic, pack == 4 ? ".v4" : pack == 2 ? ".v2" : "", w->type);
        if (stores)
            emit(w->out, "[%s+%d],", address, offset);
        for (int i = 0; i < pack; i++)
            emit(w->out, "%c%s", i ? ',' : '{', row_of(w, at, row + i).text);
        if (stores)
            emit(w->out, "};\n");
        else
            emit(w->out, "},[%s+%d];\n", address, offset);
    }
}

static place column(writer *w, uint32_t index, int spare_group) {
    for (int i = 0; i < w->kept_count; i++)
        if (w->kept[i] == index)
            return (place){.group = FIRST_KEPT + i};
    place at = {.group = spare_group};
    if (w->kept_count < KEPT_COLUMNS) {
        at.group = FIRST_KEPT + w->kept_count;
        w->kept[w->kept_count++] = index;
    }
    address_column(w, index);
    move_packs(w, "ld.global.nc", "%at", at);
    return at;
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

/* `a` is the first argument and `rest` any others. `b`, unless it is NULL, goes to the mailbox. */
static void call(writer *w, const char *function, const char *rest, place to, place a,
                 const place *b) {
    int rows = w->options.rows_per_thread, bytes = row_bytes(w);
    if (b)
        move_packs(w, "st.shared", "%mailbox", *b);
    emit(w->out, "{\n.param .align %d .b8 a[%d],r[%d];\n", bytes, rows * bytes, rows * bytes);
    for (int row = 0; row < rows; row++)
        emit(w->out, "st.param%s [a+%d],%s;\n", w->type, row * bytes, row_of(w, a, row).text);
    w->kept_count = 0; /* loading again is cheaper than keeping a column across a call */
    emit(w->out, "call.uni (r),call_%s,(a%s);\n", function, rest);
    for (int row = 0; row < rows; row++)
        emit(w->out, "ld.param%s %s,[r+%d];\n", w->type, row_of(w, to, row).text, row * bytes);
    emit(w->out, "}\n");
}

static void write_raise(writer *w, instruction code, place to) {
    bool hoisted = SOURCE_OF(code) == FROM_CONSTANT;
    if (hoisted)
        emit(w->out, "add.u64 %%at,%%constants,%zu;\n", code.index * sizeof(word));
    else
        address_column(w, code.index);
    call(w, "POWER", hoisted ? ",%at,0,0" : ",%at,%column_lines,0", to, w->accumulator, NULL);
}

static void write_operation(writer *w, instruction code, place to) {
#define IDENTIFIER(identifier, ...) #identifier,
    static const char *const functions[OPERATOR_COUNT] = {OPERATORS(IDENTIFIER)};
    static const char *const mnemonics[OPERATOR_COUNT] = {
        [OP_ADD] = "add.rn",    [OP_SUBTRACT] = "sub.rn", [OP_MULTIPLY] = "mul.rn",
        [OP_SQUARE] = "mul.rn", [OP_NEGATE] = "neg",      [OP_ABS] = "abs"};
    operation written = OPERATION_OF(code), op = written < OP_LITERAL ? written : reversed(written);
    place other = takes_operand(op) ? operand(w, code) : w->accumulator;
    place a = op == written ? w->accumulator : other, b = op == written ? other : w->accumulator;
    if (mnemonics[op])
        on_rows(w, mnemonics[op], to, a, takes_operand(op) || op == OP_SQUARE ? &b : NULL);
    else if (op == OP_POWER)
        call(w, "POWER", ",0,0,%mailbox", to, b, &a);
    else
        call(w, functions[op], takes_operand(op) ? ",%mailbox" : "", to, a,
             takes_operand(op) ? &b : NULL);
}

static void write_expression(writer *w, const word *next) {
    /* Registers of its own: ptxas takes far longer over one that many expressions write. */
    int rows = w->options.rows_per_thread;
    emit(w->out, "{\n.reg %s %%b<%d>,%%v<%d>,%%loaded,%%operand;\n.reg .u64 %%at;\n", w->type, rows,
         (FIRST_SLOT + w->slots) * rows);
    w->kept_count = 0;
    for (; OPERATION_OF(next->code) != OP_END; next++) {
        instruction code = next->code;
        if (OPERATION_OF(code) == OP_LOAD) {
            w->accumulator = operand(w, code);
            continue;
        }
        bool stored = OPERATION_OF(next[1].code) == OP_STORE;
        place to = stored ? slot((++next)->code) : (place){.group = ACCUMULATOR};
        if (OPERATION_OF(code) == OP_RAISE)
            write_raise(w, code, to);
        else
            write_operation(w, code, to);
        w->accumulator = to;
    }
    for (int row = 0; row < rows; row++)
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
        w->literals = all->entries[i].literals;
        write_expression(w, w->words + FIRST_INSTRUCTION(all->entries[i]));
    }
    emit(w->out, "evaluated:");
}

bool write_module(text *out, const programs *all, int64_t first, int64_t count,
                  const ptx_options *options, we_error *error) {
    text cases = {0};
    writer w = {&cases, *options, .slots = all->slots,
                .type = options->precision == WE_FLOAT32 ? ".f32" : ".f64"};
    write_cases(&w, all, first, count);
    if (!cases.failed)
        write_framed(out, find_image(IMAGE_FRAME, options->precision, options->rows_per_thread),
                     cases.bytes.items);
    free(cases.bytes.items);
    return !(cases.failed || out->failed) || OUT_OF_MEMORY(error);
}
