#include "suite/yaml_file.h"

#include "support/names.h"

enum { MAX_DEPTH = 32 };

static bool start_parser(yaml_parser_t *parser, const char *text) {
    if (!yaml_parser_initialize(parser))
        return false;
    yaml_parser_set_input_string(parser, (const unsigned char *)text, strlen(text));
    return true;
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_parser_t, yaml_parser_delete)

static bool parser_failure(const yaml_file *file, const yaml_parser_t *parser) {
    return FAIL(file->error, "%s:%zu: %s%s%s", file->path, parser->problem_mark.line + 1,
                parser->problem ? parser->problem : "out of memory", parser->context ? " " : "",
                parser->context ? parser->context : "");
}

/* The loader would ignore a second document, and take quadratic time over deep nesting. */
static bool check_outline(const yaml_file *file, const char *text) {
    g_auto(yaml_parser_t) parser = {0};
    yaml_event_t event;
    int depth = 0, documents = 0;
    for (bool started = start_parser(&parser, text);
         started && yaml_parser_parse(&parser, &event);) {
        yaml_event_type_t type = event.type;
        size_t line = event.start_mark.line + 1;
        yaml_event_delete(&event);
        depth += type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT;
        depth -= type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT;
        documents += type == YAML_DOCUMENT_START_EVENT;
        if (depth > MAX_DEPTH)
            return FAIL(file->error, "%s:%zu: nested more than %d deep", file->path, line,
                        MAX_DEPTH);
        if (documents > 1)
            return FAIL(file->error, "%s:%zu: a second YAML document starts here", file->path,
                        line);
        if (type == YAML_STREAM_END_EVENT)
            return documents == 1 || FAIL(file->error, "%s:1: the file is empty", file->path);
    }
    return parser_failure(file, &parser);
}

yaml_node_t *yaml_open(yaml_file *file, const char *path, const char *text, GError **error) {
    *file = (yaml_file){.path = path, .error = error};
    if (!check_outline(file, text))
        return NULL;
    g_auto(yaml_parser_t) parser = {0};
    if (start_parser(&parser, text) && yaml_parser_load(&parser, &file->document))
        return yaml_document_get_root_node(&file->document);
    parser_failure(file, &parser);
    return NULL;
}

void yaml_close(yaml_file *file) {
    yaml_document_delete(&file->document);
}

int yaml_line(const yaml_node_t *node) {
    return (int)node->start_mark.line + 1;
}

void yaml_locate(yaml_file *file, const yaml_node_t *node) {
    g_prefix_error(file->error, "%s:%d: ", file->path, yaml_line(node));
}

const char *yaml_text(yaml_file *file, const yaml_node_t *node, const char *what) {
    if (node->type == YAML_SCALAR_NODE && node->data.scalar.value[0])
        return g_intern_string((const char *)node->data.scalar.value);
    (void)YAML_FAIL(file, node, "%s needs a single value", what);
    return NULL;
}

int yaml_length(const yaml_node_t *node) {
    if (node->type == YAML_SEQUENCE_NODE)
        return node->data.sequence.items.top - node->data.sequence.items.start;
    return 1;
}

int yaml_pairs(const yaml_node_t *node) {
    if (node->type == YAML_MAPPING_NODE)
        return node->data.mapping.pairs.top - node->data.mapping.pairs.start;
    return 0;
}

yaml_node_t *yaml_item(yaml_file *file, yaml_node_t *list, int index) {
    if (list->type == YAML_SEQUENCE_NODE)
        return yaml_document_get_node(&file->document, list->data.sequence.items.start[index]);
    return list;
}

yaml_node_t *yaml_key(yaml_file *file, yaml_node_t *mapping, int index) {
    return yaml_document_get_node(&file->document, mapping->data.mapping.pairs.start[index].key);
}

yaml_node_t *yaml_value(yaml_file *file, yaml_node_t *mapping, int index) {
    return yaml_document_get_node(&file->document, mapping->data.mapping.pairs.start[index].value);
}

yaml_node_t *yaml_find(yaml_file *file, yaml_node_t *mapping, const char *key) {
    for (int i = 0; i < yaml_pairs(mapping); i++) {
        const yaml_node_t *name = yaml_key(file, mapping, i);
        if (name->type == YAML_SCALAR_NODE &&
            g_ascii_strcasecmp((const char *)name->data.scalar.value, key) == 0)
            return yaml_value(file, mapping, i);
    }
    return NULL;
}

bool yaml_texts(yaml_file *file, yaml_node_t *list, const char *what, GPtrArray *texts) {
    if (yaml_length(list) == 0)
        return YAML_FAIL(file, list, "%s is an empty list", what);
    for (int i = 0; i < yaml_length(list); i++) {
        const char *text = yaml_text(file, yaml_item(file, list, i), what);
        if (!text)
            return false;
        g_ptr_array_add(texts, (void *)text);
    }
    return true;
}

bool yaml_field(yaml_file *file, const yaml_node_t *node, const field_info *field, void *record) {
    const char *text = yaml_text(file, node, field->name);
    if (!text)
        return false;
    if (field_parse(field, record, text, file->error))
        return true;
    yaml_locate(file, node);
    return false;
}

bool yaml_record(yaml_file *file, yaml_node_t *mapping, const field_info *fields, size_t count,
                 const char *const *other_keys, void *record) {
    if (mapping->type != YAML_MAPPING_NODE)
        return YAML_FAIL(file, mapping, "expected keys with values, as in {key: value}");
    g_autoptr(GPtrArray) keys = g_ptr_array_new_null_terminated(count, NULL, true);
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(keys, (void *)fields[i].name);
    for (; other_keys && *other_keys; other_keys++)
        g_ptr_array_add(keys, (void *)*other_keys);
    g_autofree bool *seen = g_new0(bool, keys->len);
    for (int i = 0; i < yaml_pairs(mapping); i++) {
        const yaml_node_t *key = yaml_key(file, mapping, i);
        const char *name = yaml_text(file, key, "a key");
        int index;
        if (!name)
            return false;
        if (!parse_name((const char *const *)keys->pdata, "key", name, &index, file->error)) {
            yaml_locate(file, key);
            return false;
        }
        if (seen[index])
            return YAML_FAIL(file, key, "the key '%s' is given twice", name);
        seen[index] = true;
        if ((size_t)index < count &&
            !yaml_field(file, yaml_value(file, mapping, i), &fields[index], record))
            return false;
    }
    return true;
}
