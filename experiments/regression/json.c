/* One line for each finding. Whatever is unknown is null. */
#include "regression/json.h"

#include "regression/evidence.h"
#include "report/escape.h"
#include "support/numbers.h"

#include <math.h>
#include <stdio.h>

/* Each function prints `before`, the punctuation and key, and then its value. */
static void print_text(const char *before, const char *text) {
    if (!text) {
        printf("%snull", before);
        return;
    }
    g_autofree char *plain = escape_plain(text);
    g_autoptr(GString) escaped = g_string_new(plain);
    g_string_replace(escaped, "\\", "\\\\", 0);
    g_string_replace(escaped, "\"", "\\\"", 0);
    printf("%s\"%s\"", before, escaped->str);
}

static void print_number(const char *before, double value) {
    char text[NUMBER_BYTES] = "null";
    if (isfinite(value))
        format_double(text, value);
    printf("%s%s", before, text);
}

static void print_origin(const char *before, const result_set *results, const char *name) {
    printf("%s", before);
    print_text("{\"name\": ", name);
    print_text(", \"commit\": ", RUN_AT(results, 0)->commit);
    printf(", \"dirty\": %s}", RUN_AT(results, 0)->dirty == 1 ? "true" : "false");
}

static void print_side(const char *before, const finding *found, int side) {
    const cell_record *cell = found->cell[side];
    printf("%s", before);
    print_number("{\"seconds\": ", found->seconds[side]);
    print_number(", \"phase_seconds\": ", found->phase ? found->phase_seconds[side] : NAN);
    printf(", \"rounds\": %u", cell ? cell->rounds->len : 0);
    print_number(", \"loss_ratio\": ", cell ? cell->loss_ratio : NAN);
    print_number(", \"reached\": ", cell ? cell->reached : NAN);
    for (int i = 0; i < EVIDENCE_COUNT; i++) {
        print_text(", ", evidence_names[i]);
        print_number(": ", cell_evidence(cell, i));
    }
    putchar('}');
}

static void print_finding(const char *before, const finding *found) {
    g_autofree char *label = axes_label(&finding_cell(found)->axes);
    printf("%s", before);
    print_text("{\"cell\": ", label);
    print_text(", \"time\": ", found->time);
    print_text(", \"verdict\": ", verdict_names[found->verdict]);
    print_text(", \"reason\": ", found->reason);
    print_number(", \"ratio\": ", found->ratio.value);
    print_number(", \"low\": ", found->ratio.low);
    print_number(", \"high\": ", found->ratio.high);
    print_number(", \"drift_low\": ", found->drift.low);
    print_number(", \"drift_high\": ", found->drift.high);
    printf(", \"looks_slower\": %s", found->looks_slower ? "true" : "false");
    print_text(", \"phase\": ", found->phase);
    print_side(", \"base\": ", found, BASE);
    print_side(", \"new\": ", found, NEW);
    putchar('}');
}

void print_json(const comparison *compared, const char *const names[SIDES]) {
    printf("{\n  \"exit_code\": %d", comparison_exit_code(compared));
    print_origin(",\n  \"base\": ", compared->results[BASE], names[BASE]);
    print_origin(",\n  \"new\": ", compared->results[NEW], names[NEW]);
    printf(",\n  \"threshold_percent\": %g", 100 * compared->rule.smallest.steady);
    printf(",\n  \"first_call_threshold_percent\": %g", 100 * compared->rule.smallest.first_call);
    print_number(",\n  \"confidence\": ", 1 - FAMILY_ERROR);
    print_number(",\n  \"interval_confidence\": ", compared->confidence);
    printf(",\n  \"looks\": %d,\n  \"counts\": {", compared->rule.looks);
    for (int i = 0; i < VERDICT_COUNT; i++)
        printf("%s\"%s\": %zu", i ? ", " : "", verdict_names[i], compared->counts[i]);
    printf("},\n  \"notes\": [");
    g_auto(GStrv) notes = comparison_notes(compared);
    for (int i = 0; notes[i]; i++)
        print_text(i ? ", " : "", notes[i]);
    printf("],\n  \"cells\": [");
    for (guint i = 0; i < compared->findings->len; i++)
        print_finding(i ? ",\n    " : "\n    ", FINDING_AT(compared, i));
    puts("\n  ]\n}");
}
