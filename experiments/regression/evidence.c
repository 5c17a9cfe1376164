#include "regression/evidence.h"

#include <math.h>

const char *const evidence_names[EVIDENCE_COUNT] = {"instructions", "registers", "local_bytes",
                                                    "ptx_bytes"};

static double known(int64_t count) {
    return count == ABSENT ? NAN : (double)count;
}

/* Every first call generates the same code, so one of them tells. */
static double ptx_bytes(const cell_record *cell) {
    const GArray *modules = cell->rounds->len ? ROUND_AT(cell, 0)->modules : NULL;
    double bytes = 0;
    for (guint i = 0; modules && i < modules->len; i++)
        if (g_array_index(modules, module_record, i).call == 0)
            bytes += known(g_array_index(modules, module_record, i).ptx_bytes);
    return bytes > 0 ? bytes : NAN;
}

double cell_evidence(const cell_record *cell, evidence_id evidence) {
    if (!cell)
        return NAN;
    switch (evidence) {
    case EVIDENCE_INSTRUCTIONS: return cell->counters[COUNTER_INSTRUCTIONS];
    case EVIDENCE_REGISTERS: return known(cell->registers);
    case EVIDENCE_LOCAL_BYTES: return known(cell->local_bytes);
    default: return ptx_bytes(cell);
    }
}

static const field_info circumstances[] = {
    {.name = "host", .type = FIELD_TEXT, .offset = offsetof(run_record, host)},
    {.name = "system", .type = FIELD_TEXT, .offset = offsetof(run_record, system)},
    {.name = "compiler", .type = FIELD_TEXT, .offset = offsetof(run_record, compiler)},
    {.name = "build", .type = FIELD_TEXT, .offset = offsetof(run_record, build_flags)},
    {.name = "driver", .type = FIELD_TEXT, .offset = offsetof(run_record, driver)},
    {.name = "toolkit", .type = FIELD_INTEGER, .offset = offsetof(run_record, toolkit_version)},
};

static void note_skipped(GStrvBuilder *notes, const comparison *compared) {
    for (guint i = 0; i < compared->findings->len; i++) {
        const finding *found = FINDING_AT(compared, i);
        if (found->verdict == VERDICT_SKIPPED && found->reason) {
            g_autofree char *note =
                g_strdup_printf("Cells skipped on both sides: %zu. The first reason: %s.",
                                compared->counts[VERDICT_SKIPPED], found->reason);
            g_strv_builder_add(notes, note);
            return;
        }
    }
}

GStrv comparison_notes(const comparison *compared) {
    g_autoptr(GStrvBuilder) notes = g_strv_builder_new();
    note_skipped(notes, compared);
    for (size_t i = 0; i < G_N_ELEMENTS(circumstances); i++) {
        g_autoptr(GString) before = g_string_new(NULL), after = g_string_new(NULL);
        field_append(before, &circumstances[i], RUN_AT(compared->results[BASE], 0));
        field_append(after, &circumstances[i], RUN_AT(compared->results[NEW], 0));
        if (g_string_equal(before, after))
            continue;
        g_autofree char *note = g_strdup_printf("The %s differs: '%s', then '%s'.",
                                                circumstances[i].name, before->str, after->str);
        g_strv_builder_add(notes, note);
    }
    return g_strv_builder_end(notes);
}
