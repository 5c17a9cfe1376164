#include "store/merge.h"
#include "commands/commands.h"
#include "measurement/summary.h"
#include "store/journal.h"
#include "store/successor.h"

#include <argp.h>

enum { OVERWRITE = 256 };

static const struct argp_option options[] = {
    {"overwrite", OVERWRITE, NULL, 0, "Replace OUT.h5 if it exists", 0}, {0}};

typedef struct {
    char **paths; /* the output, then the parts */
    int count;
    bool overwrite;
} merge_arguments;

static error_t parse_option(int key, char *argument G_GNUC_UNUSED, struct argp_state *state) {
    merge_arguments *arguments = state->input;
    if (key == OVERWRITE) {
        arguments->overwrite = true;
    } else if (key == ARGP_KEY_ARGS) {
        arguments->paths = state->argv + state->next;
        arguments->count = state->argc - state->next;
    } else if (key == ARGP_KEY_END && arguments->count < 2) {
        argp_error(state, "an output file and at least one part are needed");
    } else {
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

/* Returns how many there are. */
static guint name_missing_cells(const result_set *merged) {
    guint missing = merged->elsewhere->len;
    for (guint i = 0; i < merged->elsewhere->len; i++)
        fprintf(stderr, "missing: %s: in no part\n",
                axes_key(&g_array_index(merged->elsewhere, cell_axes, i)));
    for (guint i = 0; i < merged->cells->len; i++) {
        const cell_record *cell = CELL_AT(merged, i);
        if (cell->status != CELL_PENDING && cell->status != CELL_PARTIAL)
            continue;
        fprintf(stderr, "missing: %s: its run stopped early\n", axes_key(&cell->axes));
        missing++;
    }
    return missing;
}

/* An output that was left off the command line makes the first part the output. So results of the
 * same suite are replaced only by a superset, and those of another only by a whole suite. */
static bool check_successor(const char *out, const result_set *merged, GError **error) {
    g_autoptr(result_set) older = results_read(out, NULL);
    if (!older)
        return true;
    const cell_record *lost = find_loss(older, merged, true);
    bool same_suite = RUN_AT(older, 0)->config_text == RUN_AT(merged, 0)->config_text;
    if (!same_suite && merged->elsewhere->len == 0 && holds_measurements(merged))
        lost = find_loss(older, merged, false);
    return !lost || FAIL(error,
                         "%s is not replaced: the parts lack what it holds for %s. The first file "
                         "is the output; name it again to make it a part as well",
                         out, axes_key(&lost->axes));
}

static result_set *merge_into(const merge_arguments *arguments, GError **error) {
    const char *out = arguments->paths[0];
    g_autoptr(results_journal) journal = journal_lock(out, error);
    if (!journal ||
        !journal_may_write(journal, arguments->overwrite, "--overwrite replaces them", error))
        return NULL;
    g_autoptr(result_set) merged =
        results_merge((const char *const *)arguments->paths + 1, arguments->count - 1, error);
    return merged && check_successor(out, merged, error) && journal_finish(journal, merged, error)
               ? g_steal_pointer(&merged)
               : NULL;
}

int command_merge(int argc, char **argv) {
    static const struct argp parser = {
        .options = options,
        .parser = parse_option,
        .args_doc = "OUT.h5 PART.h5...",
        .doc =
            "Join the shards of a suite, or its counters and its timings, into one results file. "
            "Doubled cells are named and nothing is written. Missing cells are named, the rest "
            "is written, and the exit code is 2.\v"
            "Example:\n  warpeval merge results/thesis.h5 results/thesis.shard-*.h5"};
    merge_arguments arguments = {0};
    if (argp_parse(&parser, argc, argv, 0, NULL, &arguments) != 0 || !arguments.paths)
        return EXIT_BAD_INPUT;
    g_autoptr(GError) error = NULL;
    g_autoptr(result_set) merged = merge_into(&arguments, &error);
    if (!merged)
        return report_failure(error);
    guint missing = name_missing_cells(merged);
    print_outcome(merged);
    fprintf(stderr, "wrote %s\n", arguments.paths[0]);
    int code = outcome_exit_code(merged);
    return code == EXIT_FINE && missing > 0 ? EXIT_BAD_INPUT : code;
}
