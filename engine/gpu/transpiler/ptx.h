#ifndef GPU_TRANSPILER_PTX_H
#define GPU_TRANSPILER_PTX_H

#include "base/text.h"
#include "gpu/variants.h"
#include "program/programs.h"

typedef struct {
    we_precision precision;
    int rows_per_thread;
    int architecture; /* 90 for sm_90 */
    bool slopes;      /* the programs are of slopes, and the kernel is a fit's pass */
} ptx_options;

static inline variant variant_of(const ptx_options *style) {
    return (style->slopes ? find_slopes_variant : find_variant)(style->precision,
                                                                style->rows_per_thread);
}

/* Writes a module, to be linked with the operators, whose kernel `transpiled` has these expressions
 * as its cases. They must have been lowered without superinstructions or far slots. */
bool write_module(text *out, const programs *all, int64_t first, int64_t count,
                  const ptx_options *options, we_error *error);

#endif
