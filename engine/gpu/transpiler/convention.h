/* How generated code and the operators that it calls share a thread's registers.
 *
 * The standard calling convention has twelve registers for arguments, and puts the rest on a stack
 * in global memory. A custom one, which takes CUDA 13 and compute capability 8.0, has as many as
 * are needed, and says how many of the caller's registers a call leaves alone. */
#ifndef GPU_TRANSPILER_CONVENTION_H
#define GPU_TRANSPILER_CONVENTION_H

#define CUSTOM_CALLS_FROM 80
#define HAS_CUSTOM_CALLS(toolkit, architecture)                                                    \
    ((toolkit) >= 13 && (architecture) >= CUSTOM_CALLS_FROM)

/* The registers that are kept depend on the variant: see gpu/variants.h. */
#define KEPT_BARRIERS 4

#endif
