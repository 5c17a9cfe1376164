#include "suite/config_entrants.h"

#include "support/names.h"

static const field_info entrant_fields[] = {
    TEXT_FIELD(entrant_config, name),
    TEXT_FIELD(entrant_config, library),
    TEXT_FIELD(entrant_config, options),
    REAL_FIELD(entrant_config, accuracy, NULL),
    CHOICE_FIELD(entrant_config, optional, flag_names),
};

entrant_config *config_find_entrant(const suite_config *config, int64_t evaluator) {
    for (guint i = 0; i < config->entrants->len; i++)
        if (ENTRANT_AT(config, i)->evaluator == evaluator)
            return ENTRANT_AT(config, i);
    return NULL;
}

GPtrArray *config_evaluator_names(const suite_config *config) {
    GPtrArray *names = g_ptr_array_new_null_terminated(BUILT_IN_EVALUATORS, NULL, true);
    for (int evaluator = 0; evaluator < BUILT_IN_EVALUATORS; evaluator++)
        g_ptr_array_add(names, (void *)known_evaluators[evaluator]);
    for (guint i = 0; i < config->entrants->len; i++)
        g_ptr_array_add(names, (void *)ENTRANT_AT(config, i)->name);
    return names;
}

static bool read_name(yaml_file *file, yaml_node_t *node, const suite_config *config,
                      entrant_config *entry) {
    if (!entry->name ||
        !g_regex_match_simple("\\A[A-Za-z][A-Za-z0-9_.+-]{0,39}\\z", entry->name, 0, 0))
        return YAML_FAIL(file, node,
                         "an entrant needs a name: a letter, then up to 39 letters, digits or "
                         "any of _ . + -");
    if (!evaluator_admit(entry->name, file->error)) {
        yaml_locate(file, node);
        return false;
    }
    int64_t evaluator = find_name(known_evaluators, entry->name);
    if (evaluator_is_built_in(evaluator) || config_find_entrant(config, evaluator))
        return YAML_FAIL(file, node, "there is already an evaluator '%s'", entry->name);
    entry->evaluator = evaluator;
    return true;
}

static bool read_entrant(yaml_file *file, yaml_node_t *node, const suite_config *config,
                         entrant_config *entry) {
    static const char *const others[] = {"command", NULL};
    if (!yaml_record(file, node, entrant_fields, G_N_ELEMENTS(entrant_fields), others, entry) ||
        !read_name(file, node, config, entry))
        return false;
    yaml_node_t *command = yaml_find(file, node, "command");
    if (!command == !entry->library)
        return YAML_FAIL(file, node, "an entrant needs exactly one of 'library' and 'command'");
    if (command && !yaml_texts(file, command, "command", entry->command))
        return false;
    if (command && command->type == YAML_SCALAR_NODE && strchr(entry->command->pdata[0], ' '))
        return YAML_FAIL(file, command,
                         "no shell reads the command: give a list, as in [python3, mine.py]");
    if (entry->accuracy < 0 || entry->accuracy > 0.01)
        return YAML_FAIL(file, node, "accuracy is a relative error from 0 to 0.01");
    g_autofree char *relative = g_path_get_dirname(file->path);
    g_autofree char *folder = g_canonicalize_filename(relative, NULL);
    g_autofree char *library = command ? NULL : g_canonicalize_filename(entry->library, folder);
    entry->folder = g_intern_string(folder);
    entry->library = g_intern_string(library);
    return true;
}

static void clear_entrant(void *entry) {
    g_ptr_array_unref(((entrant_config *)entry)->command);
}

bool read_entrants(yaml_file *file, yaml_node_t *root, suite_config *config) {
    yaml_node_t *list = yaml_find(file, root, "entrants");
    g_array_set_clear_func(config->entrants, clear_entrant);
    for (int i = 0; list && i < yaml_length(list); i++) {
        yaml_node_t *node = yaml_item(file, list, i);
        entrant_config entry = {.line = yaml_line(node),
                                .evaluator = ABSENT,
                                .command = g_ptr_array_new_null_terminated(1, NULL, true),
                                .options = "",
                                .device = ABSENT};
        g_array_append_val(config->entrants, entry);
        if (!read_entrant(file, node, config, ENTRANT_AT(config, i)))
            return false;
    }
    return true;
}
