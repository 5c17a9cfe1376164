#include "suite/axes.h"

#include "support/names.h"
#include "support/numbers.h"

#include <warpeval.h>

const char *const cell_output_names[] = {
    [WE_OUTPUT_HOST] = "host",      [WE_OUTPUT_DEVICE] = "device", [WE_OUTPUT_LOSS] = "loss",
    [OUTPUT_GRADIENT] = "gradient", [OUTPUT_FIT] = "fit",          NULL};

const field_info axis_fields[AXIS_COUNT] = {
    [AXIS_SET] = TEXT_FIELD(cell_axes, set),
    [AXIS_EXPRESSIONS] = INTEGER_FIELD(cell_axes, expressions, NULL),
    [AXIS_SIZE] = INTEGER_FIELD(cell_axes, size, NULL),
    [AXIS_MIX] = TEXT_FIELD(cell_axes, mix),
    [AXIS_ROWS] = INTEGER_FIELD(cell_axes, rows, NULL),
    [AXIS_EVALUATOR] = CHOICE_FIELD(cell_axes, evaluator, known_evaluators),
    [AXIS_PRECISION] = CHOICE_FIELD(cell_axes, precision, precision_names),
    [AXIS_OUTPUT] = CHOICE_FIELD(cell_axes, output, cell_output_names),
    [AXIS_STEPS] = INTEGER_FIELD(cell_axes, steps, NULL),
    [AXIS_THREADS] = INTEGER_FIELD(cell_axes, threads, NULL),
    [AXIS_SIMD] = CHOICE_FIELD(cell_axes, simd, simd_names),
    [AXIS_OPTIMISE] = CHOICE_FIELD(cell_axes, optimise, optimise_names),
    [AXIS_ROWS_PER_THREAD] = INTEGER_FIELD(cell_axes, rows_per_thread, NULL),
    [AXIS_BLOCK_SIZE] = INTEGER_FIELD(cell_axes, block_size, NULL),
    [AXIS_LAUNCH] = CHOICE_FIELD(cell_axes, launch, launch_names),
    [AXIS_MAPPING] = CHOICE_FIELD(cell_axes, mapping, mapping_names),
    [AXIS_EXPRESSIONS_PER_MODULE] = INTEGER_FIELD(cell_axes, expressions_per_module, NULL),
    [AXIS_JIT] = CHOICE_FIELD(cell_axes, jit, jit_names),
    [AXIS_JIT_THREADS] = INTEGER_FIELD(cell_axes, jit_threads, NULL),
    [AXIS_JIT_CACHE] = CHOICE_FIELD(cell_axes, jit_cache, flag_names),
    [AXIS_FLUSH_L2] = CHOICE_FIELD(cell_axes, flush_l2, flag_names),
    [AXIS_ITERATIONS] = INTEGER_FIELD(cell_axes, iterations, NULL),
};

/* Rows and expressions are capped so that the bytes of a result fit 63 bits. The engine judges a
 * launch's shape once the cell's other axes are known. */
static const int64_t largest_counts[AXIS_COUNT] = {
    [AXIS_EXPRESSIONS] = 10000000,       [AXIS_SIZE] = 100000,
    [AXIS_ROWS] = 10000000000,           [AXIS_STEPS] = 1000000000,
    [AXIS_THREADS] = WE_MAX_THREADS,     [AXIS_ROWS_PER_THREAD] = INT_MAX,
    [AXIS_BLOCK_SIZE] = INT_MAX,         [AXIS_EXPRESSIONS_PER_MODULE] = WE_MAX_EXPRESSIONS,
    [AXIS_JIT_THREADS] = WE_MAX_THREADS, [AXIS_ITERATIONS] = 1000000,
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

bool axes_give_matrix(const cell_axes *axes) {
    return axes->output == WE_OUTPUT_HOST || axes->output == WE_OUTPUT_DEVICE;
}

int64_t axes_result_bytes(const cell_axes *axes) {
    if (!axes_give_matrix(axes))
        return axes->expressions * (int64_t)sizeof(double);
    return axes->expressions * axes->rows * precision_bytes(axes->precision);
}

#define BIT(axis) (1U << (axis))
#define ANY_EVALUATOR (BIT(AXIS_THREADS) | BIT(AXIS_FLUSH_L2) | BIT(AXIS_ITERATIONS))
#define GPU_KERNELS (BIT(AXIS_ROWS_PER_THREAD) | BIT(AXIS_BLOCK_SIZE) | BIT(AXIS_LAUNCH))

/* The tuning axes that each built-in evaluator has besides those of ANY_EVALUATOR. */
static const unsigned own_axes[BUILT_IN_EVALUATORS] = {
    [WE_CPU] = BIT(AXIS_OPTIMISE) | BIT(AXIS_SIMD),
    [WE_INTERPRETER] = BIT(AXIS_OPTIMISE) | GPU_KERNELS | BIT(AXIS_MAPPING),
    [WE_TRANSPILER] = BIT(AXIS_OPTIMISE) | GPU_KERNELS | BIT(AXIS_EXPRESSIONS_PER_MODULE) |
                      BIT(AXIS_JIT) | BIT(AXIS_JIT_THREADS) | BIT(AXIS_JIT_CACHE)};

void axes_drop_gpu(cell_axes *axes) {
    axes->flush_l2 = ABSENT;
    if (axes->output == WE_OUTPUT_DEVICE)
        axes->output = WE_OUTPUT_HOST;
}

void axes_drop_unused(cell_axes *axes) {
    unsigned used =
        ANY_EVALUATOR | (evaluator_is_built_in(axes->evaluator) ? own_axes[axes->evaluator] : 0);
    for (axis_id axis = AXIS_FIRST_TUNING; axis < AXIS_COUNT; axis++)
        if (!(used & BIT(axis)))
            field_clear(&axis_fields[axis], axes);
    if (built_in_device(axes->evaluator) == DEVICE_CPU)
        axes_drop_gpu(axes);
    if (axes->mapping == WE_THREAD_PER_EXPRESSION)
        axes->rows_per_thread = AUTOMATIC;
    if (axes->output != OUTPUT_FIT)
        axes->iterations = ABSENT;
}

we_batch_options axes_batch_options(const cell_axes *axes) {
    return (we_batch_options){.optimise = axes->optimise,
                              .rows_per_thread = (int)MAX(0, axes->rows_per_thread),
                              .block_size = (int)MAX(0, axes->block_size),
                              .launch = MAX(0, axes->launch),
                              .mapping = MAX(0, axes->mapping),
                              .expressions_per_module = (int)MAX(0, axes->expressions_per_module),
                              .jit = MAX(0, axes->jit),
                              .jit_threads = (int)MAX(0, axes->jit_threads),
                              .jit_cache = axes->jit_cache > 0,
                              .derivatives = axes->output >= OUTPUT_GRADIENT};
}

bool parse_axis_count(axis_id axis, const char *key, const char *text, int64_t *count,
                      GError **error) {
    if (axis != AXIS_STEPS && g_ascii_strcasecmp(text, "auto") == 0) {
        *count = AUTOMATIC;
        return true;
    }
    if (!parse_count(text, count) || *count < 1 || *count > largest_counts[axis])
        return FAIL(error, "%s must be a whole number from 1 to %" G_GINT64_FORMAT ", not '%s'",
                    key, largest_counts[axis], text);
    /* One row a thread allows every block size that the engine has. */
    we_batch_options widest = {.rows_per_thread = 1, .block_size = (int)*count};
    we_error failure;
    return axis != AXIS_BLOCK_SIZE ||
           we_check_options(WE_INTERPRETER, WE_FLOAT64, &widest, &failure) == WE_OK ||
           FAIL(error, "%s", failure.message);
}

bool axis_parse(cell_axes *axes, axis_id axis, const char *text, GError **error) {
    const field_info *field = &axis_fields[axis];
    if (field->type == FIELD_INTEGER)
        return parse_axis_count(axis, field->name, text, &FIELD_AT(int64_t, field, axes), error);
    return field_parse(field, axes, text, error);
}
