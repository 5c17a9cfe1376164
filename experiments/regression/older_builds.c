/* Every build starts its complaint about a config with "PATH:LINE: ", which tells the sweep. */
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
    yaml_emitter_set_output(&emitter, append_bytes, text);
    bool written = yaml_emitter_dump(&emitter, document) && yaml_emitter_close(&emitter);
    yaml_emitter_delete(&emitter);
    return written ? g_intern_string(text->str) : NULL;
}

/* The config without the sweep on a line. NULL if none is there, or if it is the only one. */
static const char *without_sweep(const char *text, int64_t line, GString *names) {
    g_autoptr(GError) error = NULL;
    g_auto(yaml_file) file = {0};
    yaml_node_t *root = yaml_open(&file, "", text, &error);
    yaml_node_t *sweeps = root ? yaml_find(&file, root, "sweeps") : NULL;
    int count = sweeps ? yaml_length(sweeps) : 0;
    /* A sweep in block style ends on the line where the next begins, so the last match counts. */
    for (int i = count - 1; count > 1 && i >= 0; i--) {
        yaml_node_t *sweep = yaml_item(&file, sweeps, i), *name = yaml_find(&file, sweep, "name");
        if (line < yaml_line(sweep) || line > (int64_t)sweep->end_mark.line + 1)
            continue;
        const char *called = name ? yaml_text(&file, name, "name") : NULL;
        g_string_append_printf(names, "%s%s", names->len ? ", " : "",
                               called ? called : "(unnamed)");
        yaml_node_item_t *items = sweeps->data.sequence.items.start;
        memmove(items + i, items + i + 1, (count - i - 1) * sizeof *items);
        sweeps->data.sequence.items.top--;
        return document_text(&file.document);
    }
    return NULL;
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
        run.config_text = without_sweep(run.config_text, line, names);
        runner = run.config_text ? runner_open(&run, &failure) : NULL;
        line = failure ? refused_line(failure, run.config) : 0;
    }
    if (runner)
        fprintf(stderr, "%s cannot read these sweeps, and goes without them: %s\n", run.program,
                names->str);
    else
        g_propagate_error(error, g_steal_pointer(&first));
    return runner;
}
