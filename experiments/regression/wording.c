#include "regression/wording.h"

#include <math.h>

void namer_add(cell_namer *namer, const cell_axes *axes) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const char *text = axis_text(axes, axis);
        if (!*text)
            continue;
        namer->varies[axis] |= namer->seen[axis] && namer->seen[axis] != text;
        namer->seen[axis] = text;
    }
}

char *namer_name(const cell_namer *namer, const cell_axes *axes) {
    GString *name = g_string_new(NULL);
    g_string_printf(name, "%s %s", axes->set, axis_text(axes, AXIS_EVALUATOR));
    for (int axis = AXIS_SET + 1; axis < AXIS_COUNT; axis++) {
        const char *text = axis_text(axes, axis);
        g_autofree char *word = g_strdup_printf(" %s=%s", axis_fields[axis].name, text);
        /* The label leaves out what is at its default. */
        if (axis == AXIS_EVALUATOR || !namer->varies[axis] || !strstr(axes_key(axes), word))
            continue;
        if (axis == AXIS_PRECISION || axis == AXIS_OUTPUT)
            g_string_append_printf(name, " %s", text);
        else
            g_string_append(name, word);
    }
    return g_string_free(name, FALSE);
}

char *word_ratio(estimate ratio) {
    if (isnan(ratio.low))
        return g_strdup_printf("%.3f", ratio.value);
    return g_strdup_printf(ratio.high < 1000 ? "%.3f [%.3f, %.3f]" : "%.3f [%.3f, %.3g]",
                           ratio.value, ratio.low, ratio.high);
}

char *word_seconds(double seconds) {
    if (seconds >= 1 || seconds == 0)
        return g_strdup_printf("%.4g s", seconds);
    return seconds >= 1e-3 ? g_strdup_printf("%.4g ms", seconds * 1e3)
                           : g_strdup_printf("%.4g us", seconds * 1e6);
}
