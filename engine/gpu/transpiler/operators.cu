/* The costly operators, as functions for generated code to call. They are compiled to machine code
 * when the library is built, and linked into each module. */
#define WITHOUT_VOTES
#define RARE_PATHS_INLINE
#include "gpu/device/lanes.cuh"

#include "gpu/transpiler/convention.h"
#include "kernel/rows.h"

#if HAS_CUSTOM_CALLS(__CUDACC_VER_MAJOR__, __CUDA_ARCH__ / 10)
#define PRAGMA(text) _Pragma(#text)
#define KEEPING(data, control) PRAGMA(nv_abi preserve_n_data(data) preserve_n_control(control))
#else
#define KEEPING(data, control)
#endif

extern "C" __device__ void prepare_operators(void) {
    load_tables();
}

#define EXPORTED KEEPING(KEPT_REGISTERS, KEPT_BARRIERS) extern "C" __device__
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
EXPORT_1(SQRT)
EXPORT_1(INV)
CORE_OPERATORS(EXPORT)
UNUSUAL_OPERATORS(EXPORT)

EXPORTED rows call_RAISE(rows y, rows high, rows low) {
    rows_of_two_words log2 = {high, low};
    return rows_RAISE(y, log2);
}
