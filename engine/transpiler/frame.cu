/* The frame of every generated module: the sweep, and the costly operators as functions. It is
 * compiled to PTX when the library is built, and ptx.c writes the expressions in at the mark.
 * The two meet in named registers: %case, %constants, %columns and %column_lines in, %a<ROWS> out.
 */
#include "cuda/sweep.cuh"

#define REAL_TYPE BY_PRECISION(".f64", ".f32")

INLINE rows evaluate_rows(const sweep_arguments *job, uint32_t expression, const word *words,
                          const word *, const char *columns) {
    asm volatile(".reg .u32 %%case, %%column_lines; .reg .u64 %%constants, %%columns;\n"
                 ".reg " REAL_TYPE " %%a<%0>;\n"
                 "mov.u32 %%case, %1; mov.u32 %%column_lines, %2;\n"
                 "mov.u64 %%constants, %3; mov.u64 %%columns, %4;\n"
                 "EXPRESSIONS_GO_HERE;\n" ::"n"(ROWS),
                 "r"(job->first_case + expression), "r"(job->column_lines),
                 "l"(__cvta_generic_to_global(words)), "l"(__cvta_generic_to_global(columns)));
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

extern "C" __global__ void __launch_bounds__(MAX_BLOCK_SIZE, 1)
    transpiled(const __grid_constant__ sweep_arguments job) {
    sweep(&job);
}

#define EXPORTED extern "C" __device__ __noinline__ __attribute__((used))
#define EXPORT_1(op)                                                                               \
    EXPORTED rows call_##op(rows a) {                                                              \
        return rows_##op(a);                                                                       \
    }
#define EXPORT_2(op)                                                                               \
    EXPORTED rows call_##op(rows a, rows b) {                                                      \
        return rows_##op(a, b);                                                                    \
    }
#define EXPORT(op, name, arity, ...) EXPORT_##arity(op)

EXPORT_2(DIVIDE)
EXPORT_2(MIN)
EXPORT_2(MAX)
EXPORT_1(SQRT)
EXPORT_1(INV)
EXPORT_1(FLOOR)
EXPORT_1(CEIL)
CORE_OPERATORS(EXPORT)
UNARY_LIBRARY_OPERATORS(EXPORT)
BINARY_LIBRARY_OPERATORS(EXPORT)

/* These two fetch the base's logarithm themselves, which keeps it out of the generated code. */
EXPORTED rows call_RAISE_CONSTANT(rows y, const word *log2) {
    rows_of_two_words base = {on_every_row(__ldg(&log2[0].BY_PRECISION(float64, float32))),
                              on_every_row(__ldg(&log2[1].BY_PRECISION(float64, float32)))};
    return rows_RAISE(y, base);
}

EXPORTED rows call_RAISE_COLUMN(rows y, const char *high, uint32_t column_lines) {
    __builtin_assume(__isGlobal(high));
    rows_of_two_words base = {load_packs((const pack *)high),
                              load_packs((const pack *)(high + (size_t)column_lines * LINE_BYTES))};
    return rows_RAISE(y, base);
}
