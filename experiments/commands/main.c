/* Finds the command that the first argument names, and hands it the rest. */
#include "commands/commands.h"
#include "support/affinity.h"
#include "support/failure.h"

#include <argp.h>
#include <errno.h>
#include <string.h>

typedef struct {
    const char *name;
    command_function *run;
    const char *summary; /* NULL hides the command */
} command;

static const command commands[] = {
    {"eval", command_eval, "evaluate a file of expressions on a data file"},
    {"fit", command_fit, "fit the parameters of a file of expressions to a data file"},
    {"run", command_run, "measure the sweep in a config, into an HDF5 results file"},
    {"report", command_report, "draw figures and tables from results files"},
    {"compare", command_compare, "tell which cells of two results files differ in speed"},
    {"regress", command_regress, "build, measure and compare two git revisions"},
    {"history", command_history, "plot results along git history and find the steps"},
    {"export", command_export, "print a results file as CSV"},
    {"merge", command_merge, "join shards, or counters and timings, into one results file"},
    {"show", command_show, "print an expression's postfix form, lowered program and PTX"},
    {"devices", command_devices, "describe the CPU and each GPU"},
    {"worker", command_worker, NULL},
};

typedef struct {
    const command *command;
    int position; /* of its name in argv */
} choice;

static error_t parse_option(int key, char *argument, struct argp_state *state) {
    choice *chosen = state->input;
    if (key == ARGP_KEY_NO_ARGS)
        argp_state_help(state, stderr, ARGP_HELP_STD_HELP ^ ARGP_HELP_EXIT_OK ^ ARGP_HELP_EXIT_ERR);
    if (key != ARGP_KEY_ARG)
        return ARGP_ERR_UNKNOWN;
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (strcmp(commands[i].name, argument) == 0)
            *chosen = (choice){&commands[i], state->next - 1};
    if (!chosen->command)
        argp_error(state, "unknown command '%s'", argument);
    state->next = state->argc;
    return 0;
}

static char *help_text(void) {
    GString *text = g_string_new("Evaluate and benchmark symbolic-regression expressions on the "
                                 "GPU and the CPU.\n\nCommands:\n");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (commands[i].summary)
            g_string_append_printf(text, "  %-9s%s\n", commands[i].name, commands[i].summary);
    g_string_append(text, "\nOptions:\v"
                          "'warpeval COMMAND --help' describes a command, with an example.\n\n"
                          "Exit codes: 0 fine; 1 a regression or a wrong result; 2 bad input or "
                          "could not measure.");
    return g_string_free(text, false);
}

int main(int argc, char **argv) {
    argp_program_version = "warpeval " PROGRAM_VERSION;
    argp_err_exit_status = EXIT_BAD_INPUT;
    g_autofree char *help = help_text();
    const struct argp parser = {
        .parser = parse_option, .args_doc = "COMMAND [ARGUMENT...]", .doc = help};
    choice chosen = {0};
    if (argp_parse(&parser, argc, argv, ARGP_IN_ORDER, NULL, &chosen) != 0 || !chosen.command)
        return EXIT_BAD_INPUT;

    g_autofree char *name = g_strconcat("warpeval ", chosen.command->name, NULL);
    argv[chosen.position] = name;
    /* Only these evaluate in their own process. */
    command_function *run = chosen.command->run;
    if (run != command_eval && run != command_fit && run != command_worker)
        unbind_thread();
    int code = run(argc - chosen.position, argv + chosen.position);
    if ((fflush(stdout) != 0 || ferror(stdout)) && code != EXIT_BAD_INPUT) {
        fprintf(stderr, "warpeval: cannot write standard output: %s\n", g_strerror(errno));
        return EXIT_BAD_INPUT;
    }
    return code;
}
