/* Every build starts its complaint about a config with "PATH:LINE: ", which tells the set or sweep.
 */
#include "regression/older_builds.h"

#include "suite/yaml_file.h"

#include <stdio.h>

static int append_bytes(void *text, unsigned char *bytes, size_t size) {
    g_string_append_len(text, (const char *)bytes, (gssize)size);
    return true;
}

/* Interned, or NULL. It uses the document up. */
static const char *document_text(yaml_document_t *document) {
    g_autoptr(GString) text = g_string_new(NULL);
    yaml_emitter_t emitter;
    if (!yaml_emitter_initialize(&emitter))
        return NULL;
    yaml_emitter_set_width(&emitter, -1);
    yaml_emitter_set_output(&emitter, append_bytes, text);
    bool written = yaml_emitter_dump(&emitter, document) && yaml_emitter_close(&emitter);
    yaml_emitter_delete(&emitter);
    return written ? g_intern_string(text->str) : NULL;
}

/* Takes the entry on a line out of a list, unless it is the only one, and adds its name to `names`.
 */
static bool remove_entry(yaml_file *file, yaml_node_t *list, int64_t line, GString *names) {
    int count = list ? yaml_length(list) : 0;
    /* An entry in block style ends on the line where the next begins, so the last match counts. */
    for (int i = count - 1; count > 1 && i >= 0; i--) {
        yaml_node_t *entry = yaml_item(file, list, i), *name = yaml_find(file, entry, "name");
        const yaml_mark_t *end = &entry->end_mark;
        if (line < yaml_line(entry) || line > (int64_t)end->line + (end->column > 0))
            continue;
        const char *called = name ? yaml_text(file, name, "name") : NULL;
        g_string_append_printf(names, "%s%s", names->len ? ", " : "",
                               called ? called : "(unnamed)");
        yaml_node_item_t *items = list->data.sequence.items.start;
        memmove(items + i, items + i + 1, (count - i - 1) * sizeof *items);
        list->data.sequence.items.top--;
        return true;
    }
    return false;
}

/* The config without the set or sweep on a line, or NULL. */
static const char *without_entry(const char *text, int64_t line, GString *names) {
    g_autoptr(GError) error = NULL;
    g_auto(yaml_file) file = {0};
    yaml_node_t *root = yaml_open(&file, "", text, &error);
    bool removed = root && (remove_entry(&file, yaml_find(&file, root, "sweeps"), line, names) ||
                            remove_entry(&file, yaml_find(&file, root, "sets"), line, names));
    return removed ? document_text(&file.document) : NULL;
}

/* 0 unless the failure is at a line of the config. */
static int64_t refused_line(const GError *failure, const char *path) {
    g_autofree char *prefix = g_strconcat(path, ":", NULL);
    return g_str_has_prefix(failure->message, prefix)
               ? g_ascii_strtoll(failure->message + strlen(prefix), NULL, 10)
               : 0;
}

suite_runner *open_readable_sweeps(run_options run, GError **error) {
    g_autoptr(GError) first = NULL;
    suite_runner *runner = runner_open(&run, &first);
    if (runner)
        return runner;
    g_autoptr(GString) names = g_string_new(NULL);
    run.config_text = config_load_text(run.config, NULL);
    for (int64_t line = refused_line(first, run.config); !runner && line > 0 && run.config_text;) {
        g_autoptr(GError) failure = NULL;
        run.config_text = without_entry(run.config_text, line, names);
        runner = run.config_text ? runner_open(&run, &failure) : NULL;
        line = failure ? refused_line(failure, run.config) : 0;
    }
    if (runner)
        fprintf(stderr, "%s cannot read these sets and sweeps, and goes without them: %s\n",
                run.program, names->str);
    else
        g_propagate_error(error, g_steal_pointer(&first));
    return runner;
}
