#include "report/wording.h"

#include "report/digits.h"

const char *evaluator_title(int64_t evaluator) {
    static const char *const titles[] = {"CPU", "interpreter", "transpiler"};
    return titles[evaluator];
}

const char *route_title(int64_t jit) {
    return jit == WE_JIT_DRIVER ? "driver JIT" : "nvJitLink";
}

/* A count has a singular and a plural, which follow it; a choice has a phrase for each value. */
static const struct {
    const char *one, *many;
    const char *choices[4];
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
    [AXIS_OUTPUT] = {.choices = {"results to host", "results in place", "fused loss"}},
    [AXIS_SIMD] = {.choices = {"widest SIMD", "no SIMD", "AVX2", "AVX-512"}},
    [AXIS_OPTIMISE] = {.choices = {"sharing across the batch", "superinstructions",
                                   "hoisting and sharing in an expression", "no optimisation"}},
    [AXIS_LAUNCH] = {.choices = {"one launch", "launch per expression"}},
    [AXIS_MAPPING] = {.choices = {"warp per expression", "thread per expression"}},
    [AXIS_JIT_CACHE] = {.choices = {"no JIT cache", "JIT cache"}},
    [AXIS_FLUSH_L2] = {.choices = {"warm L2", "flushed L2"}},
};

static char *phrase_for(const study_point *point, int key, int64_t value) {
    if (key == AXIS_LAUNCH && value == WE_LAUNCH_PER_BATCH &&
        point->key[AXIS_EVALUATOR] == WE_TRANSPILER)
        return g_strdup("launch per module");
    switch (key) {
    case KEY_SOURCE: return g_strdup(point->source);
    case AXIS_SET: return g_strdup(point->cell->axes.set);
    case AXIS_MIX: return value ? g_strconcat(point->cell->axes.mix, " mix", NULL) : NULL;
    case AXIS_ROWS: return g_strconcat("N\u00a0=\u00a0", spell_count((double)value).text, NULL);
    case AXIS_EVALUATOR: return g_strdup(evaluator_title(value));
    case AXIS_JIT: return g_strdup(route_title(value));
    default:
        if (!phrases[key].one)
            return g_strdup(phrases[key].choices[value]);
        return value <= 0 ? NULL
                          : g_strconcat(spell_count((double)value).text, " ",
                                        value == 1 ? phrases[key].one : phrases[key].many, NULL);
    }
}

static const char *join_phrases(const study_point *point, key_set keys, bool in_force) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int key = 0; key < KEY_COUNT; key++) {
        int64_t value = point->key[key];
        bool is_default = value == 0 && TUNING_KEYS & KEY(key);
        if (!(keys & KEY(key)) || (is_default && !in_force))
            continue;
        if (is_default && phrases[key].one)
            value = axis_number(&point->cell->settings, key);
        g_autofree char *phrase = phrase_for(point, key, value);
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
    key_set unsaid = KEY(AXIS_EVALUATOR) | KEY(AXIS_STEPS) | KEY(KEY_SOURCE);
    g_autoptr(GString) text = g_string_new(describe(point, ALL_KEYS & ~varying & ~unsaid));
    if (text->len)
        g_string_append(text, ". ");
    const run_record *run = point->run;
    if (!(varying & KEY(KEY_SOURCE)) && run->cpu_name)
        g_string_append_printf(text, "%s%s%s with %" G_GINT64_FORMAT " threads.",
                               run->gpu_name ? run->gpu_name : "", run->gpu_name ? "; " : "",
                               run->cpu_name, run->cpu_threads);
    return g_intern_string(g_strchomp(text->str));
}

const char *describe_rivals(const GPtrArray *points, int evaluators) {
    g_autoptr(GPtrArray) named = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (guint i = 0; i < points->len; i++) {
        for (int evaluator = 0; evaluator < evaluators; evaluator++) {
            const study_point *rival = POINT_AT(points, i)->rival[evaluator];
            if (!rival || evaluator == POINT_AT(points, i)->key[AXIS_EVALUATOR] ||
                !*describe(rival, TUNING_KEYS))
                continue;
            void *name = (void *)describe(rival, METHOD_KEYS);
            if (!g_ptr_array_find(named, name, NULL))
                g_ptr_array_add(named, name);
        }
    }
    if (named->len == 0)
        return "";
    g_autofree char *list = g_strjoinv("; ", (char **)named->pdata);
    g_autofree char *sentence = g_strdup_printf(" Compared with: %s.", list);
    return g_intern_string(sentence);
}

const char *reason_for_no_result(const study_point *point) {
    int64_t status = point->cell->status;
    return status >= CELL_SKIPPED ? cell_status_names[status] : "no data";
}
