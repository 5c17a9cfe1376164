#include "suite/config_sets.h"

#include "support/names.h"

#include <math.h>
#include <warpeval.h>

static const char *const distribution_names[] = {
    [DATA_UNIFORM] = "uniform", [DATA_NORMAL] = "normal", [DATA_GRID] = "grid", NULL};

#define READING_FIELD(member, type, choices)                                                       \
    { #member, type, offsetof(set_config, reading.member), NULL, choices }
#define READING_TEXT(member) READING_FIELD(member, FIELD_TEXT, NULL)

static const field_info set_fields[] = {
    TEXT_FIELD(set_config, name),
    TEXT_FIELD(set_config, file),
    TEXT_FIELD(set_config, params),
    TEXT_FIELD(set_config, target),
    TEXT_FIELD(set_config, best),
    INTEGER_FIELD(set_config, lines, NULL),
    INTEGER_FIELD(set_config, min_parameters, NULL),
    INTEGER_FIELD(set_config, max_parameters, NULL),
    CHOICE_FIELD(set_config, optional, flag_names),
    READING_TEXT(dialect),
    READING_TEXT(naming),
    READING_TEXT(constants),
    READING_TEXT(expression_column),
    READING_TEXT(expression_encoding),
    READING_TEXT(params_decimal),
    READING_TEXT(encoding),
    READING_TEXT(separator),
    READING_TEXT(decimal),
    READING_TEXT(header),
    READING_TEXT(footer),
    READING_FIELD(skip_invalid, FIELD_CHOICE, flag_names),
    READING_FIELD(skip_empty, FIELD_CHOICE, flag_names),
};

static const field_info generate_fields[] = {
    INTEGER_FIELD(generate_config, variables, NULL),
    INTEGER_FIELD(generate_config, seed, NULL),
    TEXT_FIELD(generate_config, mix),
};

static const field_info data_fields[] = {
    CHOICE_FIELD(data_recipe, distribution, distribution_names),
    REAL_FIELD(data_recipe, low, NULL),
    REAL_FIELD(data_recipe, high, NULL),
    REAL_FIELD(data_recipe, mean, NULL),
    REAL_FIELD(data_recipe, deviation, NULL),
    INTEGER_FIELD(data_recipe, variables, NULL),
    INTEGER_FIELD(data_recipe, seed, NULL),
    REAL_FIELD(data_recipe, target, NULL),
};

static const field_info expect_fields[] = {
    REAL_FIELD(expectation, value, NULL),
    REAL_FIELD(expectation, tolerance, NULL),
    REAL_FIELD(expectation, deviation, NULL),
};

const set_config *config_find_set(const suite_config *config, const char *name) {
    for (guint i = 0; i < config->sets->len; i++)
        if (g_array_index(config->sets, set_config, i).name == name)
            return &g_array_index(config->sets, set_config, i);
    return NULL;
}

const operator_mix *config_find_mix(const suite_config *config, const char *name) {
    for (guint i = 0; i < config->mixes->len; i++)
        if (g_array_index(config->mixes, operator_mix, i).name == name)
            return &g_array_index(config->mixes, operator_mix, i);
    return NULL;
}

bool check_mix_name(yaml_file *file, const yaml_node_t *node, const suite_config *config,
                    const char *name) {
    if (config_find_mix(config, name))
        return true;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < config->mixes->len; i++)
        g_string_append_printf(names, "%s, ", g_array_index(config->mixes, operator_mix, i).name);
    return YAML_FAIL(file, node, "unknown mix '%s': choose %sor add it to 'mixes'", name,
                     names->str);
}

static bool read_weights(yaml_file *file, yaml_node_t *node, operator_mix *mix) {
    field_info fields[OPERATOR_COUNT];
    for (int i = 0; i < OPERATOR_COUNT; i++)
        fields[i] = (field_info){operator_names()[i], FIELD_REAL, i * sizeof(double), NULL, NULL};
    if (!yaml_record(file, node, fields, OPERATOR_COUNT, NULL, mix->weights))
        return false;
    double total = 0;
    for (int i = 0; i < OPERATOR_COUNT; i++)
        total += mix->weights[i] < 0 ? NAN : mix->weights[i];
    return (total > 0 && isfinite(total)) ||
           YAML_FAIL(file, node, "a mix needs a positive weight, and no negative one");
}

static bool read_mixes(yaml_file *file, yaml_node_t *node, suite_config *config) {
    if (node->type != YAML_MAPPING_NODE)
        return YAML_FAIL(file, node, "expected named mixes, as in {waves: {\"+\": 3, sin: 1}}");
    for (int i = 0; i < yaml_pairs(node); i++) {
        operator_mix mix = {.name = yaml_text(file, yaml_key(file, node, i), "a mix's name")};
        if (!mix.name || !read_weights(file, yaml_value(file, node, i), &mix))
            return false;
        if (config_find_mix(config, mix.name))
            return YAML_FAIL(file, yaml_key(file, node, i), "there is already a mix '%s'",
                             mix.name);
        g_array_append_val(config->mixes, mix);
    }
    return true;
}

/* A key that takes the same values as an axis. It is left alone if the mapping lacks it. */
static bool read_count(yaml_file *file, yaml_node_t *mapping, const char *key, axis_id axis,
                       int64_t *count) {
    const yaml_node_t *node = yaml_find(file, mapping, key);
    if (!node)
        return true;
    const char *text = yaml_text(file, node, key);
    if (text && parse_axis_count(axis, key, text, count, file->error))
        return true;
    if (text)
        yaml_locate(file, node);
    return false;
}

static bool read_generate(yaml_file *file, yaml_node_t *node, const suite_config *config,
                          set_config *set) {
    static const char *const counts[] = {"count", "min_nodes", "max_nodes", NULL};
    generate_config *generate = &set->generate;
    *generate = (generate_config){
        .count = 1024, .variables = 5, .seed = 1, .mix = g_intern_static_string(DEFAULT_MIX)};
    if (!yaml_record(file, node, generate_fields, G_N_ELEMENTS(generate_fields), counts,
                     generate) ||
        !read_count(file, node, "count", AXIS_EXPRESSIONS, &generate->count) ||
        !read_count(file, node, "min_nodes", AXIS_SIZE, &generate->min_nodes) ||
        !read_count(file, node, "max_nodes", AXIS_SIZE, &generate->max_nodes))
        return false;
    if (generate->max_nodes == AUTOMATIC)
        generate->max_nodes = MAX(50, generate->min_nodes);
    if (generate->min_nodes == AUTOMATIC)
        generate->min_nodes = MIN(10, generate->max_nodes);
    if (generate->count == AUTOMATIC)
        return YAML_FAIL(file, node, "a generated set needs a count");
    if (generate->min_nodes > generate->max_nodes)
        return YAML_FAIL(file, node, "min_nodes is more than max_nodes");
    if (generate->variables < 1 || generate->variables > WE_MAX_VARIABLES)
        return YAML_FAIL(file, node, "variables must be from 1 to %d", WE_MAX_VARIABLES);
    return check_mix_name(file, node, config, generate->mix);
}

static const char *relative_to_config(const yaml_file *file, const char *path) {
    if (!path || g_path_is_absolute(path))
        return path;
    g_autofree char *folder = g_path_get_dirname(file->path);
    g_autofree char *joined = g_build_filename(folder, path, NULL);
    return g_intern_string(joined);
}

static bool read_data(yaml_file *file, yaml_node_t *node, set_config *set) {
    if (node->type != YAML_MAPPING_NODE) {
        set->data_file = relative_to_config(file, yaml_text(file, node, "data"));
        return set->data_file;
    }
    data_recipe *data = &set->data;
    if (!yaml_record(file, node, data_fields, G_N_ELEMENTS(data_fields), NULL, data))
        return false;
    bool normal = data->distribution == DATA_NORMAL;
    if (yaml_find(file, node, normal ? "low" : "mean") ||
        yaml_find(file, node, normal ? "high" : "deviation"))
        return YAML_FAIL(file, node,
                         "normal data takes mean and deviation; the others, low and high");
    value_range range = data_recipe_range(data);
    if (!(range.low < range.high) || !isfinite(range.high - range.low))
        return YAML_FAIL(file, node, "%s",
                         normal ? "deviation must be positive" : "low must be below high");
    return data->variables <= WE_MAX_VARIABLES ||
           YAML_FAIL(file, node, "variables must be at most %d", WE_MAX_VARIABLES);
}

static bool read_expect(yaml_file *file, yaml_node_t *node, expectation *expect) {
    if (!yaml_record(file, node, expect_fields, G_N_ELEMENTS(expect_fields), NULL, expect))
        return false;
    return (!isnan(expect->value) && expect->tolerance >= 0 && expect->deviation >= 0) ||
           YAML_FAIL(file, node,
                     "expect needs a value; its tolerance and deviation cannot be negative");
}

static bool check_generated_keys(yaml_file *file, yaml_node_t *node) {
    static const char *const keys[] = {
        "params", "dialect",        "naming",         "constants",         "define", "best",
        "lines",  "min_parameters", "max_parameters", "expression_column", NULL};
    for (const char *const *key = keys; *key; key++)
        if (yaml_find(file, node, *key))
            return YAML_FAIL(file, node,
                             "a generated set makes its own parameters and expressions, in Julia's "
                             "syntax: it takes no '%s'",
                             *key);
    return true;
}

static bool read_set(yaml_file *file, yaml_node_t *node, const suite_config *config,
                     set_config *set) {
    static const char *const others[] = {"generate", "texts",  "data",   "columns",
                                         "count",    "expect", "define", NULL};
    if (!yaml_record(file, node, set_fields, G_N_ELEMENTS(set_fields), others, set))
        return false;
    yaml_node_t *generate = yaml_find(file, node, "generate"),
                *texts = yaml_find(file, node, "texts"), *data = yaml_find(file, node, "data"),
                *columns = yaml_find(file, node, "columns"),
                *expect = yaml_find(file, node, "expect"),
                *define = yaml_find(file, node, "define");
    if (!set->name)
        return YAML_FAIL(file, node, "a set needs a name");
    if (config_find_set(config, set->name) != set)
        return YAML_FAIL(file, node, "there is already a set '%s'", set->name);
    if (!!generate + !!texts + !!set->file != 1)
        return YAML_FAIL(file, node, "a set needs exactly one of 'file', 'texts' and 'generate'");
    set->generated = generate;
    if (!read_count(file, node, "count", AXIS_EXPRESSIONS, &set->count) ||
        (generate &&
         (!check_generated_keys(file, node) || !read_generate(file, generate, config, set))) ||
        (define && !yaml_texts(file, define, "define", set->definitions)) ||
        (texts && !yaml_texts(file, texts, "texts", set->texts)) ||
        (columns && !yaml_texts(file, columns, "columns", set->columns)) ||
        (data && !read_data(file, data, set)) ||
        (expect && !read_expect(file, expect, &set->expect)))
        return false;
    if (!set->data_file && (set->target || columns))
        return YAML_FAIL(
            file, node,
            "'target' and 'columns' name columns of a data file, and this set has none");
    if (generate && set->data.variables != AUTOMATIC &&
        set->data.variables < set->generate.variables)
        return YAML_FAIL(file, node,
                         "the data has fewer variables than the expressions are to use");
    set->file = relative_to_config(file, set->file);
    set->best = relative_to_config(file, set->best);
    if (set->params && !g_str_has_prefix(set->params, "random:"))
        set->params = relative_to_config(file, set->params);
    return true;
}

static void clear_set(void *set) {
    g_ptr_array_unref(((set_config *)set)->texts);
    g_ptr_array_unref(((set_config *)set)->columns);
    g_ptr_array_unref(((set_config *)set)->definitions);
}

bool read_mixes_and_sets(yaml_file *file, yaml_node_t *root, suite_config *config) {
    add_standard_mixes(config->mixes);
    yaml_node_t *mixes = yaml_find(file, root, "mixes"), *sets = yaml_find(file, root, "sets");
    if (mixes && !read_mixes(file, mixes, config))
        return false;
    if (!sets || yaml_length(sets) == 0)
        return YAML_FAIL(file, sets ? sets : root,
                         "a config needs at least one entry under 'sets'");
    g_array_set_clear_func(config->sets, clear_set);
    for (int i = 0; i < yaml_length(sets); i++) {
        yaml_node_t *node = yaml_item(file, sets, i);
        set_config set = {
            .line = yaml_line(node),
            .texts = g_ptr_array_new_null_terminated(1, NULL, true),
            .columns = g_ptr_array_new_null_terminated(1, NULL, true),
            .definitions = g_ptr_array_new_null_terminated(1, NULL, true),
            .data = {.low = 0.5, .high = 2.5, .deviation = 1, .seed = 1, .target = NAN},
            .expect = {.value = NAN}};
        g_array_append_val(config->sets, set);
        if (!read_set(file, node, config, &g_array_index(config->sets, set_config, i)))
            return false;
    }
    return true;
}
