#include "regression/quality.h"

#include <math.h>

/* A change in rounding alone sends the odd fit to another minimum. */
#define TOLERATED_SHARE 0.02

fit_quality quality_of(const cell_record *cell) {
    return (fit_quality){cell->loss_ratio, cell->reached};
}

bool quality_fell(fit_quality before, fit_quality after, double threshold) {
    return after.loss_ratio > before.loss_ratio * (1 + threshold) ||
           after.reached < before.reached - TOLERATED_SHARE;
}

char *word_qualities(fit_quality before, fit_quality after) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "loss ratio %.4g to %.4g", before.loss_ratio, after.loss_ratio);
    if (!isnan(before.reached + after.reached))
        g_string_append_printf(text, ", reached %.1f%% to %.1f%%", 100 * before.reached,
                               100 * after.reached);
    return g_string_free(text, FALSE);
}
