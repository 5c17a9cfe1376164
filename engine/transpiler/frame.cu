/* The frame of every generated module: the sweep, and the costly operators as functions. It is
 * compiled to PTX when the library is built, and ptx.c writes the expressions in at the mark.
 * The two meet in named registers: %case, %constants, %columns, %column_lines and
 * %mailbox in, %a<ROWS> out.
 */
#define WITHOUT_VOTES
#define RARE_PATHS_INLINE
#include "cuda/sweep.cuh"

/* A call has only twelve registers for arguments, and its stack is in global memory. So a second
 * operand goes through this thread's part of a mailbox, whose shared address the call passes. */
static __shared__ pack mailboxes[TRANSPILED_BLOCK(PRECISION, ROWS) * PACKS];

INLINE rows collect(uint32_t mailbox) {
    return load_packs((const pack *)__cvta_shared_to_generic(mailbox));
}

#define REAL_TYPE BY_PRECISION(".f64", ".f32")

INLINE rows evaluate_rows(const sweep_arguments *job, uint32_t expression, const word *words,
                          const word *, const char *columns) {
    asm volatile(".reg .u32 %%case, %%column_lines, %%mailbox; .reg .u64 %%constants, %%columns;\n"
                 ".reg " REAL_TYPE " %%a<%0>;\n"
                 "mov.u32 %%case, %1; mov.u32 %%column_lines, %2;\n"
                 "mov.u64 %%constants, %3; mov.u64 %%columns, %4;\n"
                 "mov.u32 %%mailbox, %5;\n"
                 "EXPRESSIONS_GO_HERE;\n" ::"n"(ROWS),
                 "r"(job->first_case + expression), "r"(job->column_lines),
                 "l"(__cvta_generic_to_global(words)), "l"(__cvta_generic_to_global(columns)),
                 "r"((uint32_t)__cvta_generic_to_shared(
                     &mailboxes[threadIdx.x / WARP_SIZE * WARP_SIZE * PACKS + lane_number()])));
    rows values;
#define TAKE(i)                                                                                    \
    if ((i) < ROWS)                                                                                \
    asm volatile("mov" REAL_TYPE " %0, %%a" #i ";"                                                 \
                 : BY_PRECISION("=d", "=f")(values.row[(i) % ROWS]))
    /* clang-format off */
    TAKE(0); TAKE(1); TAKE(2); TAKE(3); TAKE(4); TAKE(5); TAKE(6); TAKE(7);
    TAKE(8); TAKE(9); TAKE(10); TAKE(11); TAKE(12); TAKE(13); TAKE(14); TAKE(15);
    /* clang-format on */
    return values;
}

extern "C" __global__ void __launch_bounds__(TRANSPILED_BLOCK(PRECISION, ROWS), 1)
    transpiled(const __grid_constant__ sweep_arguments job) {
    sweep(&job);
}

#define EXPORTED extern "C" __device__ __noinline__ __attribute__((used))
#define EXPORT_1(op)                                                                               \
    EXPORTED rows call_##op(rows a) {                                                              \
        return rows_##op(a);                                                                       \
    }
#define EXPORT_2(op)                                                                               \
    EXPORTED rows call_##op(rows a, uint32_t b) {                                                  \
        return rows_##op(a, collect(b));                                                           \
    }
#define EXPORT(op, name, arity, ...) EXPORT_##arity(op)

EXPORT_2(DIVIDE)
EXPORT_2(MIN)
EXPORT_2(MAX)
EXPORT_1(SQRT)
EXPORT_1(INV)
EXPORT_1(FLOOR)
EXPORT_1(CEIL)
EXPORT_1(EXP)
EXPORT_1(LOG)
UNARY_LIBRARY_OPERATORS(EXPORT)
BINARY_LIBRARY_OPERATORS(EXPORT)

/* Every form of power in one function, which keeps the code small. The base is `x`, or if `log2` is
 * given, the number whose logarithm is there: in two columns, or with no `column_lines`, constants.
 */
EXPORTED rows call_POWER(rows y, const char *log2, uint32_t column_lines, uint32_t x) {
    rows_of_two_words base;
    if (!log2) {
        base = log2_rows(collect(x));
    } else if (column_lines) {
        __builtin_assume(__isGlobal(log2));
        base.high = load_packs((const pack *)log2);
        base.low = load_packs((const pack *)(log2 + (size_t)column_lines * LINE_BYTES));
    } else {
        base.high = on_every_row(__ldg((const scalar *)log2));
        base.low = on_every_row(__ldg((const scalar *)(log2 + sizeof(word))));
    }
    return rows_RAISE(y, base);
}
