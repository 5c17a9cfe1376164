/* The top level of a config is itself a sweep, whose axes and sampling every entry of `sweeps`
 * inherits and may override. The steps of an ablation inherit from one another in the same way. */
#include "suite/config.h"

#include "suite/config_entrants.h"
#include "suite/config_sets.h"
#include "support/names.h"

#include <errno.h>

enum { MAX_CONFIG_BYTES = 1 << 20, MAX_ROUNDS = 1000000, MAX_SAMPLES = 1000000 };

static const field_info root_fields[] = {
    TEXT_FIELD(suite_config, name),
    INTEGER_FIELD(suite_config, seed, NULL),
    REAL_FIELD(suite_config, perturbation, NULL),
    CHOICE_FIELD(suite_config, ceilings, flag_names),
};

static const field_info sweep_name_field = TEXT_FIELD(sweep_config, name);

static void clear_sweep(sweep_config *sweep) {
    for (axis_id axis = 0; axis < AXIS_COUNT; axis++)
        if (sweep->values[axis])
            g_ptr_array_unref(sweep->values[axis]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sweep_config, clear_sweep)

static sweep_config copy_sweep(const sweep_config *sweep) {
    for (axis_id axis = 0; axis < AXIS_COUNT; axis++)
        if (sweep->values[axis])
            g_ptr_array_ref(sweep->values[axis]);
    return *sweep;
}

static void add_sweep(suite_config *config, const sweep_config *sweep) {
    sweep_config copy = copy_sweep(sweep);
    g_array_append_val(config->sweeps, copy);
}

/* Checks the keys of a mapping that may hold axes and sampling, and reads its own `fields`. */
static bool read_level(yaml_file *file, yaml_node_t *node, const field_info *fields, size_t count,
                       const char *const *more_keys, void *record) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (axis_id axis = 0; axis < AXIS_COUNT; axis++)
        g_strv_builder_add(builder, axis_config_key(axis));
    g_strv_builder_add_many(builder, "sampling", "counters", NULL);
    g_strv_builder_addv(builder, (const char **)more_keys);
    g_auto(GStrv) keys = g_strv_builder_end(builder);
    return yaml_record(file, node, fields, count, (const char *const *)keys, record);
}

static bool read_axis(yaml_file *file, yaml_node_t *list, const suite_config *config, axis_id axis,
                      sweep_config *sweep) {
    g_clear_pointer(&sweep->values[axis], g_ptr_array_unref);
    GPtrArray *texts = sweep->values[axis] = g_ptr_array_new();
    sweep->lines[axis] = yaml_line(list);
    if (!yaml_texts(file, list, axis_config_key(axis), texts))
        return false;
    g_autoptr(GPtrArray) evaluators = config_evaluator_names(config);
    for (guint i = 0; i < texts->len; i++) {
        const char *text = texts->pdata[i];
        const yaml_node_t *node = yaml_item(file, list, (int)i);
        cell_axes scratch;
        int known;
        if ((axis == AXIS_EVALUATOR && !parse_name((const char *const *)evaluators->pdata,
                                                   "evaluator", text, &known, file->error)) ||
            !axis_parse(&scratch, axis, text, file->error)) {
            yaml_locate(file, node);
            return false;
        }
        if (axis == AXIS_SET && !config_find_set(config, text))
            return YAML_FAIL(file, node, "no set at the top level is named '%s'", text);
        if (axis == AXIS_MIX && !check_mix_name(file, node, config, text))
            return false;
    }
    return true;
}

static bool read_sampling(yaml_file *file, yaml_node_t *node, sampling_rule *rule) {
    if (!yaml_record(file, node, sampling_fields, SAMPLING_COUNTERS, NULL, rule))
        return false;
    for (int i = 0; i < SAMPLING_COUNTERS; i++) {
        const field_info *field = &sampling_fields[i];
        const yaml_node_t *value = yaml_find(file, node, field->name);
        if (value && field->type == FIELD_REAL && FIELD_AT(double, field, rule) < 0)
            return YAML_FAIL(file, value, "%s cannot be negative", field->name);
        if (value && field->type == FIELD_INTEGER && FIELD_AT(int64_t, field, rule) < 1)
            return YAML_FAIL(file, value, "%s must be at least 1", field->name);
    }
    if (!yaml_find(file, node, "min_samples"))
        rule->min_samples = MIN(rule->min_samples, rule->max_samples);
    if (!yaml_find(file, node, "max_samples"))
        rule->max_samples = MAX(rule->min_samples, rule->max_samples);
    if (rule->min_samples > rule->max_samples)
        return YAML_FAIL(file, node, "min_samples is more than max_samples");
    return (rule->rounds <= MAX_ROUNDS && rule->max_samples <= MAX_SAMPLES) ||
           YAML_FAIL(file, node, "the limits are %d rounds, and %d samples a round", MAX_ROUNDS,
                     MAX_SAMPLES);
}

static bool override_sweep(yaml_file *file, yaml_node_t *node, const suite_config *config,
                           axis_id first_axis, sweep_config *sweep) {
    for (axis_id axis = first_axis; axis < AXIS_COUNT; axis++) {
        yaml_node_t *list = yaml_find(file, node, axis_config_key(axis));
        if (list && !read_axis(file, list, config, axis, sweep))
            return false;
    }
    yaml_node_t *sampling = yaml_find(file, node, "sampling"),
                *counters = yaml_find(file, node, "counters");
    return (!sampling || read_sampling(file, sampling, &sweep->sampling)) &&
           (!counters ||
            yaml_field(file, counters, &sampling_fields[SAMPLING_COUNTERS], &sweep->sampling));
}

static bool read_ablation(yaml_file *file, yaml_node_t *steps, suite_config *config,
                          sweep_config *sweep) {
    static const char *const no_more_keys[] = {NULL};
    if (!sweep->name)
        sweep->name = g_intern_static_string("ablation");
    for (int i = 0; i < yaml_length(steps); i++) {
        sweep->step = i;
        yaml_node_t *step = yaml_item(file, steps, i);
        if (!read_level(file, step, NULL, 0, no_more_keys, NULL) ||
            !override_sweep(file, step, config, AXIS_SET, sweep))
            return false;
        add_sweep(config, sweep);
    }
    return yaml_length(steps) > 0 || YAML_FAIL(file, steps, "ablation is an empty list");
}

static bool read_sweep(yaml_file *file, yaml_node_t *node, suite_config *config,
                       const sweep_config *top) {
    static const char *const more_keys[] = {"ablation", NULL};
    g_auto(sweep_config) sweep = copy_sweep(top);
    if (!read_level(file, node, &sweep_name_field, 1, more_keys, &sweep) ||
        !override_sweep(file, node, config, AXIS_SET, &sweep))
        return false;
    yaml_node_t *ablation = yaml_find(file, node, "ablation");
    if (ablation)
        return read_ablation(file, ablation, config, &sweep);
    add_sweep(config, &sweep);
    return true;
}

static bool read_sweeps(yaml_file *file, yaml_node_t *root, suite_config *config) {
    g_auto(sweep_config) top = {.step = ABSENT, .sampling = default_sampling};
    top.values[AXIS_SET] = g_ptr_array_new();
    for (guint i = 0; i < config->sets->len; i++)
        g_ptr_array_add(top.values[AXIS_SET],
                        (void *)g_array_index(config->sets, set_config, i).name);
    top.values[AXIS_EVALUATOR] = config_evaluator_names(config);
    if (!override_sweep(file, root, config, AXIS_SET + 1, &top))
        return false;
    yaml_node_t *sweeps = yaml_find(file, root, "sweeps");
    if (!sweeps) {
        add_sweep(config, &top);
        return true;
    }
    for (int i = 0; i < yaml_length(sweeps); i++)
        if (!read_sweep(file, yaml_item(file, sweeps, i), config, &top))
            return false;
    return yaml_length(sweeps) > 0 || YAML_FAIL(file, sweeps, "sweeps is an empty list");
}

static const char *name_from_path(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    char *extension = strrchr(name, '.');
    if (extension && extension != name)
        *extension = '\0';
    return g_intern_string(name);
}

static bool read_root(yaml_file *file, yaml_node_t *root, suite_config *config) {
    static const char *const more_keys[] = {"sweeps", "mixes", "metrics", "entrants", NULL};
    if (!read_level(file, root, root_fields, G_N_ELEMENTS(root_fields), more_keys, config))
        return false;
    const yaml_node_t *name = yaml_find(file, root, "name");
    if (name && (strchr(config->name, '/') || config->name[0] == '.'))
        return YAML_FAIL(file, name,
                         "the name becomes a file's name: it cannot hold '/' or start with '.'");
    if (config->perturbation < 0 || config->perturbation > 0.5)
        return YAML_FAIL(file, yaml_find(file, root, "perturbation"),
                         "perturbation must be from 0 to 0.5");
    yaml_node_t *metrics = yaml_find(file, root, "metrics");
    config->metrics_line = yaml_line(metrics ? metrics : root);
    return (!metrics || yaml_texts(file, metrics, "metrics", config->metrics)) &&
           read_mixes_and_sets(file, root, config) && read_entrants(file, root, config) &&
           read_sweeps(file, root, config);
}

suite_config *config_parse(const char *path, const char *text, GError **error) {
    g_autoptr(suite_config) config = g_new(suite_config, 1);
    *config = (suite_config){.path = g_intern_string(path),
                             .text = g_intern_string(text),
                             .name = name_from_path(path),
                             .seed = 1,
                             .perturbation = 0.01,
                             .ceilings = true,
                             .mixes = g_array_new(false, false, sizeof(operator_mix)),
                             .sets = g_array_new(false, false, sizeof(set_config)),
                             .entrants = g_array_new(false, false, sizeof(entrant_config)),
                             .sweeps = g_array_new(false, false, sizeof(sweep_config)),
                             .metrics = g_ptr_array_new()};
    g_array_set_clear_func(config->sweeps, (GDestroyNotify)clear_sweep);
    g_auto(yaml_file) file = {0};
    yaml_node_t *root = yaml_open(&file, path, text, error);
    return root && read_root(&file, root, config) ? g_steal_pointer(&config) : NULL;
}

const char *config_load_text(const char *path, GError **error) {
    FILE *stream = fopen(path, "re");
    g_autofree char *text = g_malloc0(MAX_CONFIG_BYTES + 2);
    size_t bytes = stream ? fread(text, 1, MAX_CONFIG_BYTES + 1, stream) : 0;
    int reason = !stream || ferror(stream) ? errno : 0;
    if (stream)
        fclose(stream);
    if (reason)
        set_failure(error, "cannot read %s: %s", path, g_strerror(reason));
    else if (bytes > MAX_CONFIG_BYTES)
        set_failure(error, "%s: a config can be at most %d bytes", path, MAX_CONFIG_BYTES);
    else if (!g_utf8_validate_len(text, bytes, NULL))
        set_failure(error, "%s: a config must be UTF-8 text", path);
    else
        return g_intern_string(text);
    return NULL;
}

void config_free(suite_config *config) {
    if (!config)
        return;
    g_array_unref(config->mixes);
    g_array_unref(config->sets);
    g_array_unref(config->entrants);
    g_array_unref(config->sweeps);
    g_ptr_array_unref(config->metrics);
    g_free(config);
}
