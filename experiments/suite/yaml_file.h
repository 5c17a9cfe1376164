/* A YAML document whose every complaint names its line. Scalars are read from their text by the
 * type that the reader expects, never by YAML's guesses. */
#ifndef SUITE_YAML_FILE_H
#define SUITE_YAML_FILE_H

#include "suite/field.h"

#include <yaml.h>

typedef struct {
    const char *path;
    yaml_document_t document;
    GError **error; /* where every function below reports */
} yaml_file;

/* Returns the root, or NULL. Either way the file must be closed. */
yaml_node_t *yaml_open(yaml_file *file, const char *path, const char *text, GError **error);
void yaml_close(yaml_file *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_file, yaml_close)

int yaml_line(const yaml_node_t *node);

/* Puts "PATH:LINE: " before the error that has just been set. */
void yaml_locate(yaml_file *file, const yaml_node_t *node);

#define YAML_FAIL(file, node, ...)                                                                 \
    (set_failure((file)->error, __VA_ARGS__), yaml_locate(file, node), false)

/* The interned text of a scalar that is not empty, or NULL. `what` names it in the error. */
const char *yaml_text(yaml_file *file, const yaml_node_t *node, const char *what);

/* Whatever is not a list counts as a list of one. */
int yaml_length(const yaml_node_t *node);
yaml_node_t *yaml_item(yaml_file *file, yaml_node_t *list, int index);

/* Whatever is not a mapping has no pairs. */
int yaml_pairs(const yaml_node_t *node);
yaml_node_t *yaml_key(yaml_file *file, yaml_node_t *mapping, int index);
yaml_node_t *yaml_value(yaml_file *file, yaml_node_t *mapping, int index);

/* The value at a key, or NULL. */
yaml_node_t *yaml_find(yaml_file *file, yaml_node_t *mapping, const char *key);

/* Appends the texts of a list of scalars, which must not be empty. */
bool yaml_texts(yaml_file *file, yaml_node_t *list, const char *what, GPtrArray *texts);

bool yaml_field(yaml_file *file, const yaml_node_t *node, const field_info *field, void *record);

/* Reads those of `fields` that the mapping holds. It may also hold `other_keys` (NULL, or ended by
 * NULL), which are the caller's to read. Any further key, or one given twice, is an error. */
bool yaml_record(yaml_file *file, yaml_node_t *mapping, const field_info *fields, size_t count,
                 const char *const *other_keys, void *record);

#endif
