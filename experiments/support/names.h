/* How options, configs and results files spell the engine's enums. Each list is indexed by the
 * enum and ends with NULL. */
#ifndef SUPPORT_NAMES_H
#define SUPPORT_NAMES_H

#include "support/failure.h"

extern const char *const evaluator_names[]; /* cpu interpreter transpiler */
extern const char *const precision_names[]; /* f64 f32 */
extern const char *const output_names[];    /* host device loss */
extern const char *const simd_names[];      /* best none avx2 avx512 */
extern const char *const optimise_names[];  /* batch fuse expression none */
extern const char *const launch_names[];    /* batch expression */
extern const char *const mapping_names[];   /* warp thread */
extern const char *const jit_names[];       /* nvjitlink driver */
extern const char *const phase_names[];     /* parse lower generate compile load upload ... */

/* The index of `text`, in any letter case, or -1. */
int find_name(const char *const *names, const char *text);

/* The same, with the error "unknown WHAT 'TEXT': choose A, B or C". */
bool parse_name(const char *const *names, const char *what, const char *text, int *index,
                GError **error);

/* Replaces *names by the pieces of "A, B,C". */
void split_names(const char *list, GStrv *names);

#endif
