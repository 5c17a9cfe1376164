/* Programs to loaded modules. */
#ifndef GPU_TRANSPILER_JIT_H
#define GPU_TRANSPILER_JIT_H

#include "gpu/driver/card.h"
#include "gpu/transpiler/ptx.h"

typedef struct {
    CUmodule module;
    kernel code;
} compiled_module;

/* Module i holds expressions from i * expressions_per_module on. Whatever was loaded stays in
 * `modules`, for the caller to unload, whether or not this succeeds. */
bool compile_modules(card *gpu, const programs *all, const we_batch_options *options,
                     const ptx_options *style, compiled_module *modules, we_error *error);

#endif
