/* nvJitLink, loaded at run time like the driver. Unlike the driver's JIT it takes no global lock.
 */
#ifndef GPU_TRANSPILER_LINKER_H
#define GPU_TRANSPILER_LINKER_H

#include "gpu/driver/images.h"
#include "gpu/transpiler/ptx.h"

#include <nvJitLink.h>

/* clang-format off */
#define LINKER_FUNCTIONS(X)                                                                        \
    X(nvJitLinkCreate) X(nvJitLinkDestroy) X(nvJitLinkAddData) X(nvJitLinkComplete)                \
    X(nvJitLinkGetLinkedCubinSize) X(nvJitLinkGetLinkedCubin) X(nvJitLinkGetErrorLogSize)          \
    X(nvJitLinkGetErrorLog) X(nvJitLinkVersion)
/* clang-format on */

typedef struct {
#define DECLARE(function) __typeof__(function) *function; /* NOLINT(bugprone-macro-parentheses) */
    LINKER_FUNCTIONS(DECLARE)
#undef DECLARE
} linker;

bool open_linker(linker *jit, we_error *error);

/* What a module of this style is linked with. */
static inline image operators_for(const ptx_options *style) {
    return find_image(style->slopes ? IMAGE_SLOPES_LIBRARY : IMAGE_OPERATORS, style->precision,
                      style->rows_per_thread);
}

/* The kernel's limit does not reach the operators, which for a card that the build has no machine
 * code for are compiled with the module. */
static inline int register_limit(const ptx_options *style) {
    return variant_of(style).registers;
}

/* The caller frees *cubin, whether or not this succeeds. */
bool link_ptx(const linker *jit, const text *ptx, const ptx_options *style, bool cache,
              void **cubin, int64_t *bytes, we_error *error);

#endif
