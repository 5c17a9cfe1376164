#include "entrants/entrant.h"

#include "entrants/greeting.h"
#include "support/installation.h"

#include <math.h>

static const char *const *command_of(const entrant_config *entry) {
    return (const char *const *)entry->command->pdata;
}

entrant *entrant_load(int64_t evaluator, const entrant_config *entry, GError **error) {
    g_autoptr(entrant) self = g_new0(entrant, 1);
    if (!entry)
        built_in_load(self, evaluator);
    else if (entry->library ? !plug_in_load(self, entry->library, error)
                            : !bridge_load(self, command_of(entry), entry->folder, INFINITY, error))
        return NULL;
    return g_steal_pointer(&self);
}

void entrant_free(entrant *self) {
    if (self && self->child) {
        child_stop(self->child);
        g_strfreev((char **)self->interface.operators);
    }
    g_free(self);
}

bool entrant_probe(const entrant_config *entry, double timeout_seconds, we_entrant *description,
                   GError **error) {
    g_autofree char *program = program_path(error);
    const char *const for_plug_in[] = {program, "worker", entry->library, NULL};
    g_autoptr(entrant) probed = g_new0(entrant, 1);
    if (!program || !bridge_load(probed, entry->library ? for_plug_in : command_of(entry),
                                 entry->library ? NULL : entry->folder, timeout_seconds, error))
        return false;
    *description = (we_entrant){.interface = probed->interface.interface,
                                .version = probed->interface.version,
                                .on_gpu = probed->interface.on_gpu,
                                .precisions = probed->interface.precisions,
                                .outputs = probed->interface.outputs};
    return true;
}

int entrant_answer_probe(const char *library) {
    entrant loaded = {0};
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) line = g_string_new(NULL);
    if (plug_in_load(&loaded, library, &error)) {
        greeting_write(line, &loaded.interface);
    } else {
        g_string_append(line, "error");
        line_add(line, "reason", "%s", error->message);
    }
    return dprintf(CHILD_CHANNEL, "%s\n", line->str) > 0 ? EXIT_FINE : EXIT_BAD_INPUT;
}

static bool hash_file(GChecksum *checksum, const char *path) {
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, false, NULL) : NULL;
    if (file)
        g_checksum_update(checksum, (const void *)g_mapped_file_get_contents(file),
                          (gssize)g_mapped_file_get_length(file));
    return file;
}

const char *entrant_hash(const entrant_config *entry) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    bool found = entry->library && hash_file(checksum, entry->library);
    for (guint i = 0; i < entry->command->len; i++) {
        g_autofree char *path = g_canonicalize_filename(entry->command->pdata[i], entry->folder);
        found |= hash_file(checksum, path);
    }
    return found ? g_intern_string(g_checksum_get_string(checksum)) : NULL;
}
