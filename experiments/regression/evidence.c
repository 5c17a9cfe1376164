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
    case EVIDENCE_PTX_BYTES: return ptx_bytes(cell);
    case EVIDENCE_COUNT: break;
    }
    return NAN;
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

static void note_yardstick(GStrvBuilder *notes, const comparison *compared) {
    for (guint i = 0; !compared->rule.paired && i < compared->findings->len; i++) {
        const finding *found = FINDING_AT(compared, i);
        if (!found->time ||
            (cell_has_yardstick(found->cell[BASE]) && cell_has_yardstick(found->cell[NEW])))
            continue;
        g_strv_builder_add(notes, "Caution: a file from an older build has no yardstick, so a host "
                                  "that drifted between the files can look like a change.");
        return;
    }
}

/* Once for each evaluator and difference. */
static void note_evaluators(GStrvBuilder *notes, const comparison *compared) {
    g_autoptr(GHashTable) noted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < compared->findings->len; i++) {
        const finding *found = FINDING_AT(compared, i);
        const cell_record *base = found->cell[BASE], *new = found->cell[NEW];
        if (!found->time)
            continue;
        const char *name = axis_text(&base->axes, AXIS_EVALUATOR);
        char *texts[2] = {NULL, NULL};
        if (cell_accuracy(base) != cell_accuracy(new))
            texts[0] = g_strdup_printf("The accuracy asked of %s differs: %g, then %g.", name,
                                       cell_accuracy(base), cell_accuracy(new));
        if (base->entrant_version != new->entrant_version)
            texts[1] = g_strdup_printf("The version of %s differs: '%s', then '%s'.", name,
                                       base->entrant_version ? base->entrant_version : "",
                                       new->entrant_version ? new->entrant_version : "");
        for (size_t text = 0; text < G_N_ELEMENTS(texts); text++)
            if (texts[text] && g_hash_table_add(noted, texts[text]))
                g_strv_builder_add(notes, texts[text]);
    }
}

GStrv comparison_notes(const comparison *compared) {
    g_autoptr(GStrvBuilder) notes = g_strv_builder_new();
    note_yardstick(notes, compared);
    note_skipped(notes, compared);
    note_evaluators(notes, compared);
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
