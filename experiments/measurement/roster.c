#include "measurement/roster.h"

#include "entrants/entrant.h"
#include "support/names.h"

typedef struct {
    we_entrant abilities;
    const char *hash;
    const char *reason; /* why it cannot start, or NULL */
    cell_status status; /* of its cells, then */
} roster_entry;

struct entrant_roster {
    const suite_config *config;
    roster_entry entries[MAX_EVALUATORS];
};

/* The first sweep that holds the entrant, or NULL. */
static const sweep_config *find_sweep(const suite_config *config, const entrant_config *entry) {
    for (guint i = 0; i < config->sweeps->len; i++) {
        const sweep_config *sweep = &g_array_index(config->sweeps, sweep_config, i);
        const GPtrArray *names = sweep->values[AXIS_EVALUATOR];
        for (guint name = 0; name < names->len; name++)
            if (g_ascii_strcasecmp(names->pdata[name], entry->name) == 0)
                return sweep;
    }
    return NULL;
}

static void ask_entrant(entrant_roster *roster, entrant_config *entry, double timeout_seconds) {
    roster_entry *answer = &roster->entries[entry->evaluator];
    g_autoptr(GError) error = NULL;
    answer->hash = entrant_hash(entry);
    if (entrant_probe(entry, timeout_seconds, &answer->abilities, &error)) {
        entry->device = answer->abilities.on_gpu ? DEVICE_GPU : DEVICE_CPU;
        return;
    }
    bool is_absent = entry->optional || error->code == ENTRANT_SKIPS;
    g_prefix_error(&error, "it cannot start: ");
    answer->reason = g_intern_string(error->message);
    answer->status = is_absent ? CELL_SKIPPED : CELL_FAILED;
    if (!is_absent)
        fprintf(stderr, "%s:%d: entrant '%s': %s\n", roster->config->path, entry->line, entry->name,
                answer->reason);
}

entrant_roster *roster_new(suite_config *config, const char *only, GError **error) {
    g_autoptr(GArray) filters = filters_parse(only ? only : "", error);
    if (!filters)
        return NULL;
    entrant_roster *roster = g_new0(entrant_roster, 1);
    roster->config = config;
    for (int evaluator = 0; evaluator < BUILT_IN_EVALUATORS; evaluator++) {
        entrant built_in = {0};
        built_in_load(&built_in, evaluator);
        roster->entries[evaluator].abilities = built_in.interface;
    }
    for (guint i = 0; i < config->entrants->len; i++) {
        entrant_config *entry = ENTRANT_AT(config, i);
        const sweep_config *sweep = find_sweep(config, entry);
        if (sweep && filters_admit_evaluator(filters, entry->evaluator))
            ask_entrant(roster, entry, sweep->sampling.timeout_seconds);
    }
    return roster;
}

void roster_free(entrant_roster *roster) {
    g_free(roster);
}

bool roster_can_count(const entrant_roster *roster, int64_t evaluator) {
    const entrant_config *entry = config_find_entrant(roster->config, evaluator);
    return roster->entries[evaluator].abilities.on_gpu && (!entry || entry->library);
}

/* NULL if it has what the cell asks for. */
static char *find_lack(const we_entrant *abilities, const cell_axes *axes) {
    if (!(abilities->precisions & 1U << axes->precision))
        return g_strdup_printf("it lacks the precision %s", precision_names[axes->precision]);
    if (!(abilities->outputs & 1U << axes->output))
        return g_strdup_printf("it lacks the output `%s`", cell_output_names[axes->output]);
    return NULL;
}

void roster_describe_cell(const entrant_roster *roster, cell_record *cell) {
    const roster_entry *known = &roster->entries[cell->axes.evaluator];
    const entrant_config *entry = config_find_entrant(roster->config, cell->axes.evaluator);
    cell->device = entry ? entry->device : built_in_device(cell->axes.evaluator);
    cell->accuracy = entry ? entry->accuracy : 0;
    cell->entrant_version = known->abilities.version;
    cell->entrant_hash = known->hash;
    g_autofree char *lack = find_lack(&known->abilities, &cell->axes);
    if (cell->status != CELL_PENDING || (!known->reason && !lack))
        return;
    cell->status = known->reason ? known->status : CELL_SKIPPED;
    cell->reason = known->reason ? known->reason : g_intern_string(lack);
}
