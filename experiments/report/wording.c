#include "report/wording.h"

#include "report/digits.h"
#include "report/study.h"

const char *interned(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_intern_string(text);
}

const char *evaluator_title(const char *name) {
    return g_intern_string(g_str_equal(name, CPU_NAME) ? "CPU" : name);
}

const char *route_title(int64_t jit) {
    return jit == WE_JIT_DRIVER ? "driver JIT" : "nvJitLink";
}

/* A count has a singular and a plural, which follow it; a choice has a phrase for each value. */
static const struct {
    const char *one, *many;
    const char *choices[OUTPUT_COUNT];
} phrases[AXIS_COUNT] = {
    [AXIS_EXPRESSIONS] = {.one = "expression", "expressions"},
    [AXIS_SIZE] = {.one = "node", "nodes"},
    [AXIS_STEPS] = {.one = "step", "steps"},
    [AXIS_THREADS] = {.one = "thread", "threads"},
    [AXIS_ROWS_PER_THREAD] = {.one = "row a thread", "rows a thread"},
    [AXIS_BLOCK_SIZE] = {.one = "thread a block", "threads a block"},
    [AXIS_EXPRESSIONS_PER_MODULE] = {.one = "expression a module", "expressions a module"},
    [AXIS_JIT_THREADS] = {.one = "JIT thread", "JIT threads"},
    [AXIS_PRECISION] = {.choices = {"Float64", "Float32"}},
    [AXIS_OUTPUT] = {.choices = {"results to host", "results in place", "fused loss", "gradient",
                                 "fit"}},
    [AXIS_SIMD] = {.choices = {"widest SIMD", "no SIMD", "AVX2", "AVX-512"}},
    [AXIS_OPTIMISE] = {.choices = {"sharing across the batch", "superinstructions",
                                   "hoisting and sharing in an expression", "no optimisation"}},
    [AXIS_LAUNCH] = {.choices = {"one launch", "launch per expression"}},
    [AXIS_MAPPING] = {.choices = {"warp per expression", "thread per expression"}},
    [AXIS_JIT_CACHE] = {.choices = {"no JIT cache", "JIT cache"}},
    [AXIS_FLUSH_L2] = {.choices = {"warm L2", "flushed L2"}},
};

const char *key_title(int key) {
    static const char *const titles[KEY_COUNT] = {[AXIS_EXPRESSIONS] = "Expressions in the batch",
                                                  [AXIS_SIZE] = "Nodes per expression",
                                                  [AXIS_ROWS] = "Rows N",
                                                  [AXIS_STEPS] = "Evaluations of the batch (steps)",
                                                  [AXIS_THREADS] = "Host threads",
                                                  [AXIS_ROWS_PER_THREAD] = "Rows per thread",
                                                  [AXIS_BLOCK_SIZE] = "Threads per block",
                                                  [AXIS_EXPRESSIONS_PER_MODULE] =
                                                      "Expressions per module",
                                                  [AXIS_JIT_THREADS] = "JIT threads",
                                                  [AXIS_ITERATIONS] = "Most iterations of a fit",
                                                  [KEY_SOURCE] = "file",
                                                  [KEY_BASELINE] = "baseline"};
    return titles[key] ? titles[key] : axis_fields[key].name;
}

static const char *evaluator_phrase(const study_point *point) {
    const char *title = evaluator_title(point->evaluator);
    if (cell_accuracy(point->cell) == 0)
        return title;
    return interned("%s (accuracy\u00a0%s)", title, spell_small(cell_accuracy(point->cell)).text);
}

static const char *phrase_for(const study_point *point, int key, int64_t value) {
    const cell_axes *axes = &point->cell->axes;
    if (key == AXIS_LAUNCH && value == WE_LAUNCH_PER_BATCH && axes->jit != ABSENT)
        return "launch per module";
    switch (key) {
    case KEY_SOURCE: return point->source;
    case KEY_BASELINE:
        return point->baseline ? interned("against %s", evaluator_title(point->baseline)) : NULL;
    case AXIS_SET: return point->sets ? interned("mean of %s", point->sets) : axes->set;
    case AXIS_MIX: return axes->mix ? interned("%s mix", axes->mix) : NULL;
    case AXIS_ROWS:
        return value ? interned("N\u00a0=\u00a0%s", spell_count((double)value).text) : NULL;
    case AXIS_EVALUATOR: return evaluator_phrase(point);
    case AXIS_ITERATIONS:
        value = MAX(value, point->cell->settings.iterations);
        return is_fit(point) && value > 0
                   ? interned("at most %s iteration%s", spell_count((double)value).text,
                              value == 1 ? "" : "s")
                   : NULL;
    case AXIS_JIT: return route_title(value);
    default:
        if (!phrases[key].one)
            return phrases[key].choices[value];
        return value <= 0 ? NULL
                          : interned("%s %s", spell_count((double)value).text,
                                     value == 1 ? phrases[key].one : phrases[key].many);
    }
}

static const char *join_phrases(const study_point *point, key_set keys, bool in_force) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int key = 0; key < KEY_COUNT; key++) {
        int64_t value = point->key[key];
        bool is_default = value == 0 && (TUNING_KEYS | KEY(AXIS_MIX)) & KEY(key);
        if (!(keys & KEY(key)) || (is_default && !in_force) ||
            (is_default && key != AXIS_MIX && axis_number(&point->cell->axes, key) == ABSENT))
            continue;
        if (is_default && phrases[key].one)
            value = axis_number(&point->cell->settings, key);
        const char *phrase = phrase_for(point, key, value);
        if (phrase)
            g_string_append_printf(text, "%s%s", text->len ? ", " : "", phrase);
    }
    return g_intern_string(text->str);
}

const char *describe(const study_point *point, key_set keys) {
    return join_phrases(point, keys, false);
}

const char *describe_in_force(const study_point *point, key_set keys) {
    return join_phrases(point, keys, true);
}

const char *describe_conditions(const study_point *point, key_set varying) {
    key_set unsaid = KEY(AXIS_EVALUATOR) | KEY(AXIS_STEPS) | KEY(KEY_SOURCE) | KEY(KEY_BASELINE);
    const char *shared = describe(point, ALL_KEYS & ~varying & ~unsaid);
    g_autoptr(GString) text = g_string_new(NULL);
    if (*shared)
        g_string_printf(text, "Throughout: %s. ", shared);
    const run_record *run = point->run;
    if (!(varying & KEY(KEY_SOURCE)) && run->cpu_name)
        g_string_append_printf(text, "%s%s%s with %" G_GINT64_FORMAT " threads.",
                               run->gpu_name ? run->gpu_name : "", run->gpu_name ? "; " : "",
                               run->cpu_name, run->cpu_threads);
    return g_intern_string(g_strchomp(text->str));
}

const char *describe_rivals(const GPtrArray *points, const char *evaluator) {
    g_autoptr(GPtrArray) named = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (guint i = 0; i < points->len; i++) {
        const study_point *point = POINT_AT(points, i);
        const study_point *rival = rival_of(point, evaluator ? evaluator : point->baseline);
        const char *name = rival ? describe(rival, METHOD_KEYS) : NULL;
        if (rival && name != evaluator_title(rival->evaluator) &&
            !g_ptr_array_find(named, name, NULL))
            g_ptr_array_add(named, (void *)name);
    }
    if (named->len == 0)
        return "";
    g_autofree char *list = g_strjoinv("; ", (char **)named->pdata);
    return interned(" Compared with: %s.", list);
}

const char *reason_for_no_result(const study_point *point) {
    if (point->cell->status >= CELL_SKIPPED)
        return cell_status_names[point->cell->status];
    return has_problem(point) ? "incomplete" : "no data";
}
