#include "suite/axes.h"

#include "support/names.h"
#include "support/numbers.h"

#include <warpeval.h>

#define AXIS(member, type, choices)                                                                \
    { #member, type, offsetof(cell_axes, member), NULL, choices }

const field_info axis_fields[AXIS_COUNT] = {
    [AXIS_SET] = AXIS(set, FIELD_TEXT, NULL),
    [AXIS_EXPRESSIONS] = AXIS(expressions, FIELD_INTEGER, NULL),
    [AXIS_SIZE] = AXIS(size, FIELD_INTEGER, NULL),
    [AXIS_MIX] = AXIS(mix, FIELD_TEXT, NULL),
    [AXIS_ROWS] = AXIS(rows, FIELD_INTEGER, NULL),
    [AXIS_EVALUATOR] = AXIS(evaluator, FIELD_CHOICE, evaluator_names),
    [AXIS_PRECISION] = AXIS(precision, FIELD_CHOICE, precision_names),
    [AXIS_OUTPUT] = AXIS(output, FIELD_CHOICE, output_names),
    [AXIS_STEPS] = AXIS(steps, FIELD_INTEGER, NULL),
    [AXIS_THREADS] = AXIS(threads, FIELD_INTEGER, NULL),
    [AXIS_SIMD] = AXIS(simd, FIELD_CHOICE, simd_names),
    [AXIS_OPTIMISE] = AXIS(optimise, FIELD_CHOICE, optimise_names),
    [AXIS_ROWS_PER_THREAD] = AXIS(rows_per_thread, FIELD_INTEGER, NULL),
    [AXIS_BLOCK_SIZE] = AXIS(block_size, FIELD_INTEGER, NULL),
    [AXIS_LAUNCH] = AXIS(launch, FIELD_CHOICE, launch_names),
    [AXIS_MAPPING] = AXIS(mapping, FIELD_CHOICE, mapping_names),
    [AXIS_EXPRESSIONS_PER_MODULE] = AXIS(expressions_per_module, FIELD_INTEGER, NULL),
    [AXIS_JIT] = AXIS(jit, FIELD_CHOICE, jit_names),
    [AXIS_JIT_THREADS] = AXIS(jit_threads, FIELD_INTEGER, NULL),
    [AXIS_JIT_CACHE] = AXIS(jit_cache, FIELD_CHOICE, flag_names),
    [AXIS_FLUSH_L2] = AXIS(flush_l2, FIELD_CHOICE, flag_names),
};

/* Rows and expressions are capped so that the bytes of a result fit 63 bits. */
static const int64_t largest_counts[AXIS_COUNT] = {
    [AXIS_EXPRESSIONS] = 10000000, [AXIS_SIZE] = 100000,
    [AXIS_ROWS] = 10000000000,     [AXIS_STEPS] = 1000000000,
    [AXIS_THREADS] = 4096,         [AXIS_ROWS_PER_THREAD] = 16,
    [AXIS_BLOCK_SIZE] = 512,       [AXIS_EXPRESSIONS_PER_MODULE] = WE_MAX_EXPRESSIONS,
    [AXIS_JIT_THREADS] = 4096,
};

const char *axis_config_key(axis_id axis) {
    return axis == AXIS_SET         ? "sets"
           : axis == AXIS_EVALUATOR ? "evaluators"
                                    : axis_fields[axis].name;
}

int64_t axis_number(const cell_axes *axes, axis_id axis) {
    const field_info *field = &axis_fields[axis];
    return field->type == FIELD_TEXT ? ABSENT : FIELD_AT(int64_t, field, axes);
}

const char *axis_text(const cell_axes *axes, axis_id axis) {
    const field_info *field = &axis_fields[axis];
    if (field->type == FIELD_INTEGER && axis_number(axes, axis) == AUTOMATIC)
        return g_intern_static_string("auto");
    g_autoptr(GString) text = g_string_new(NULL);
    field_append(text, field, axes);
    return g_intern_string(text->str);
}

static bool is_in_label(const cell_axes *axes, axis_id axis) {
    if (axis == AXIS_MIX)
        return axes->mix && strcmp(axes->mix, DEFAULT_MIX) != 0;
    return (axis < AXIS_FIRST_TUNING && axis != AXIS_SIZE) || axis_number(axes, axis) > 0;
}

char *axes_label(const cell_axes *axes) {
    GString *label = g_string_new(NULL);
    for (axis_id axis = 0; axis < AXIS_COUNT; axis++)
        if (is_in_label(axes, axis))
            g_string_append_printf(label, "%s%s=%s", label->len ? " " : "", axis_fields[axis].name,
                                   axis_text(axes, axis));
    return g_string_free(label, false);
}

const char *axes_key(const cell_axes *axes) {
    g_autofree char *label = axes_label(axes);
    return g_intern_string(label);
}

int64_t precision_bytes(int64_t precision) {
    return precision == WE_FLOAT64 ? sizeof(double) : sizeof(float);
}

int64_t axes_result_bytes(const cell_axes *axes) {
    if (axes->output == WE_OUTPUT_LOSS)
        return axes->expressions * (int64_t)sizeof(double);
    return axes->expressions * axes->rows * precision_bytes(axes->precision);
}

void axes_drop_unused(cell_axes *axes) {
    if (axes->evaluator == WE_CPU) {
        axes->rows_per_thread = axes->block_size = axes->launch = axes->flush_l2 = ABSENT;
        if (axes->output == WE_OUTPUT_DEVICE)
            axes->output = WE_OUTPUT_HOST;
    } else {
        axes->simd = ABSENT;
    }
    if (axes->evaluator != WE_INTERPRETER)
        axes->mapping = ABSENT;
    if (axes->mapping == WE_THREAD_PER_EXPRESSION)
        axes->rows_per_thread = AUTOMATIC;
    if (axes->evaluator != WE_TRANSPILER)
        axes->expressions_per_module = axes->jit = axes->jit_threads = axes->jit_cache = ABSENT;
}

static bool parse_axis_count(axis_id axis, const char *text, int64_t *count, GError **error) {
    if (axis != AXIS_STEPS && g_ascii_strcasecmp(text, "auto") == 0) {
        *count = AUTOMATIC;
        return true;
    }
    if (!parse_count(text, count) || *count < 1 || *count > largest_counts[axis])
        return FAIL(error, "%s must be a whole number from 1 to %" G_GINT64_FORMAT ", not '%s'",
                    axis_fields[axis].name, largest_counts[axis], text);
    if (axis == AXIS_BLOCK_SIZE && *count % 32 != 0)
        return FAIL(error, "block_size must be a multiple of 32, not %s", text);
    return true;
}

bool axis_parse(cell_axes *axes, axis_id axis, const char *text, GError **error) {
    const field_info *field = &axis_fields[axis];
    if (field->type == FIELD_TEXT) {
        FIELD_AT(const char *, field, axes) = g_intern_string(text);
        return true;
    }
    if (field->type == FIELD_INTEGER)
        return parse_axis_count(axis, text, &FIELD_AT(int64_t, field, axes), error);
    int choice;
    if (!parse_name(field->choices, field->name, text, &choice, error))
        return false;
    FIELD_AT(int64_t, field, axes) = choice;
    return true;
}
