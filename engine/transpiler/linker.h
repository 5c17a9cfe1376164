/* nvJitLink, loaded at run time like the driver. Unlike the driver's JIT it takes no global lock.
 */
#ifndef TRANSPILER_LINKER_H
#define TRANSPILER_LINKER_H

#include "base/error.h"
#include "base/text.h"

#include <nvJitLink.h>

/* clang-format off */
#define LINKER_FUNCTIONS(X)                                                                        \
    X(nvJitLinkCreate) X(nvJitLinkDestroy) X(nvJitLinkAddData) X(nvJitLinkComplete)                \
    X(nvJitLinkGetLinkedCubinSize) X(nvJitLinkGetLinkedCubin) X(nvJitLinkGetErrorLogSize)          \
    X(nvJitLinkGetErrorLog)
/* clang-format on */

typedef struct {
#define DECLARE(function) __typeof__(function) *function; /* NOLINT(bugprone-macro-parentheses) */
    LINKER_FUNCTIONS(DECLARE)
#undef DECLARE
} linker;

bool open_linker(linker *jit, we_error *error);

/* `architecture` is 90 for sm_90. The caller frees *cubin, whether or not this succeeds. */
bool link_ptx(const linker *jit, const text *ptx, int architecture, bool cache, void **cubin,
              int64_t *bytes, we_error *error);

#endif
