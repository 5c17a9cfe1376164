#include "suite/filter.h"

#include "support/names.h"

enum { FILTER_SWEEP = AXIS_COUNT };

typedef struct {
    int key;           /* an axis, or FILTER_SWEEP */
    const char *value; /* interned, as axis_text spells it */
} cell_filter;

static bool parse_filter(const char *text, cell_filter *filter, GError **error) {
    const char *keys[FILTER_SWEEP + 2] = {[FILTER_SWEEP] = "sweep"};
    g_auto(GStrv) parts = g_strsplit(text, "=", 2);
    if (!parts[0] || !parts[1])
        return FAIL(error, "expected KEY=VALUE");
    const char *key = parts[0];
    for (axis_id axis = 0; axis < AXIS_COUNT; axis++) {
        keys[axis] = axis_fields[axis].name;
        if (strcmp(key, axis_config_key(axis)) == 0)
            key = keys[axis];
    }
    cell_axes axes;
    if (!parse_name(keys, "key", key, &filter->key, error) ||
        (filter->key != FILTER_SWEEP && !axis_parse(&axes, filter->key, parts[1], error)))
        return false;
    filter->value =
        filter->key == FILTER_SWEEP ? g_intern_string(parts[1]) : axis_text(&axes, filter->key);
    return true;
}

GArray *filters_parse(const char *lines, GError **error) {
    g_auto(GStrv) texts = g_strsplit(lines, "\n", 0);
    g_autoptr(GArray) filters = g_array_new(false, false, sizeof(cell_filter));
    for (char **text = texts; *text; text++) {
        cell_filter filter;
        if (!parse_filter(*text, &filter, error)) {
            g_prefix_error(error, "--only %s: ", *text);
            return NULL;
        }
        g_array_append_val(filters, filter);
    }
    return g_steal_pointer(&filters);
}

bool filters_admit_evaluator(const GArray *filters, int64_t evaluator) {
    bool asked = false, matched = false;
    for (guint i = 0; i < filters->len; i++) {
        const cell_filter *filter = &g_array_index(filters, cell_filter, i);
        asked |= filter->key == AXIS_EVALUATOR;
        matched |= filter->key == AXIS_EVALUATOR &&
                   strcmp(filter->value, known_evaluators[evaluator]) == 0;
    }
    return asked == matched;
}

static bool is_in_sweep(const GArray *sweeps, const char *name) {
    for (guint i = 0; i < sweeps->len; i++)
        if (g_array_index(sweeps, sweep_record, i).name == name)
            return true;
    return false;
}

bool filters_match(const GArray *filters, const cell_axes *axes, const GArray *sweeps) {
    uint64_t asked = 0, matched = 0;
    for (guint i = 0; i < filters->len; i++) {
        const cell_filter *filter = &g_array_index(filters, cell_filter, i);
        asked |= 1ULL << filter->key;
        if (filter->key == FILTER_SWEEP ? is_in_sweep(sweeps, filter->value)
                                        : axis_text(axes, filter->key) == filter->value)
            matched |= 1ULL << filter->key;
    }
    return asked == matched;
}
