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

typedef struct {
    int architecture; /* 90 for sm_90 */
    int registers;    /* the kernel's own limit does not reach the functions that it calls */
    bool cache;
} link_options;

/* The caller frees *cubin, whether or not this succeeds. */
bool link_ptx(const linker *jit, const text *ptx, link_options wanted, void **cubin, int64_t *bytes,
              we_error *error);

#endif
