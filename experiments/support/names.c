#include "support/names.h"

#include <warpeval.h>

const char *const evaluator_names[] = {
    [WE_CPU] = "cpu", [WE_INTERPRETER] = "interpreter", [WE_TRANSPILER] = "transpiler", NULL};
const char *const precision_names[] = {[WE_FLOAT64] = "f64", [WE_FLOAT32] = "f32", NULL};
const char *const output_names[] = {
    [WE_OUTPUT_HOST] = "host", [WE_OUTPUT_DEVICE] = "device", [WE_OUTPUT_LOSS] = "loss", NULL};
const char *const simd_names[] = {[WE_SIMD_BEST] = "best",
                                  [WE_SIMD_NONE] = "none",
                                  [WE_SIMD_AVX2] = "avx2",
                                  [WE_SIMD_AVX512] = "avx512",
                                  NULL};
const char *const optimise_names[] = {[WE_OPTIMISE_BATCH] = "batch",
                                      [WE_OPTIMISE_FUSE] = "fuse",
                                      [WE_OPTIMISE_EXPRESSION] = "expression",
                                      [WE_OPTIMISE_NONE] = "none",
                                      NULL};
const char *const launch_names[] = {
    [WE_LAUNCH_PER_BATCH] = "batch", [WE_LAUNCH_PER_EXPRESSION] = "expression", NULL};
const char *const mapping_names[] = {
    [WE_WARP_PER_EXPRESSION] = "warp", [WE_THREAD_PER_EXPRESSION] = "thread", NULL};
const char *const jit_names[] = {
    [WE_JIT_NVJITLINK] = "nvjitlink", [WE_JIT_DRIVER] = "driver", NULL};
const char *const phase_names[] = {
    [WE_PHASE_PARSE] = "parse",       [WE_PHASE_LOWER] = "lower",
    [WE_PHASE_GENERATE] = "generate", [WE_PHASE_COMPILE] = "compile",
    [WE_PHASE_LOAD] = "load",         [WE_PHASE_UPLOAD] = "upload",
    [WE_PHASE_KERNEL] = "kernel",     [WE_PHASE_DOWNLOAD] = "download",
    [WE_PHASE_COUNT] = NULL};

int find_name(const char *const *names, const char *text) {
    for (int index = 0; names[index]; index++)
        if (g_ascii_strcasecmp(names[index], text) == 0)
            return index;
    return -1;
}

bool parse_name(const char *const *names, const char *what, const char *text, int *index,
                GError **error) {
    *index = find_name(names, text);
    if (*index >= 0)
        return true;
    g_autoptr(GString) choices = g_string_new(names[0]);
    for (int i = 1; names[i]; i++)
        g_string_append_printf(choices, "%s%s", names[i + 1] ? ", " : " or ", names[i]);
    return FAIL(error, "unknown %s '%s': choose %s", what, text, choices->str);
}

void split_names(const char *list, GStrv *names) {
    g_strfreev(*names);
    *names = g_strsplit(list, ",", -1);
    for (char **name = *names; *name; name++)
        g_strstrip(*name);
}
