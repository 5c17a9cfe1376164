#include "store/export.h"
#include "commands/commands.h"
#include "support/names.h"

#include <argp.h>

enum { SAMPLES = 256, TABLE };

static const struct argp_option options[] = {
    {"samples", SAMPLES, NULL, 0, "A row for each sample, not for each cell", 0},
    {"table", TABLE, "NAME", 0,
     "A row for each row of this table: modules (the JIT ledger), rounds, launches, kernels, ...",
     0},
    {0}};

typedef struct {
    const char *path, *table;
} export_arguments;

static error_t parse_option(int key, char *argument, struct argp_state *state) {
    export_arguments *arguments = state->input;
    if (key == SAMPLES || key == TABLE)
        arguments->table = key == TABLE ? argument : table_at(TABLE_SAMPLES)->name;
    else if (key == ARGP_KEY_ARG && !arguments->path)
        arguments->path = argument;
    else if (key == ARGP_KEY_NO_ARGS)
        argp_error(state, "a results file is needed");
    else
        return ARGP_ERR_UNKNOWN;
    return 0;
}

int command_export(int argc, char **argv) {
    static const struct argp parser = {
        .options = options,
        .parser = parse_option,
        .args_doc = "FILE.h5",
        .doc = "Print a results file as CSV, with a row for each cell. Times are in seconds.\v"
               "Example:\n  warpeval export results/quick.h5 --samples > samples.csv"};
    export_arguments arguments = {.table = table_at(TABLE_CELLS)->name};
    if (argp_parse(&parser, argc, argv, 0, NULL, &arguments) != 0)
        return EXIT_BAD_INPUT;
    const char *names[TABLE_COUNT - TABLE_CELLS + 1] = {NULL};
    for (table_id table = TABLE_CELLS; table < TABLE_COUNT; table++)
        names[table - TABLE_CELLS] = table_at(table)->name;
    int index;
    g_autoptr(GError) error = NULL;
    if (!parse_name(names, "table", arguments.table, &index, &error))
        return report_failure(error);
    g_autoptr(result_set) results = results_read(arguments.path, &error);
    if (!results)
        return report_failure(error);
    if (index == 0)
        export_cells(results, stdout);
    else
        export_table(results, TABLE_CELLS + index, stdout);
    return EXIT_FINE;
}
