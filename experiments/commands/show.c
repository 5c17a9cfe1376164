/* `warpeval show`: one expression at each stage of the engine. */
#include "commands/commands.h"
#include "inputs/problem.h"
#include "support/names.h"

#include <argp.h>
#include <stdlib.h>

static const char *const view_names[] = {
    [WE_SHOW_POSTFIX] = "postfix", [WE_SHOW_PROGRAM] = "program", [WE_SHOW_PTX] = "ptx", NULL};

enum { ALL_VIEWS = -1 };

typedef struct {
    const char *text, *dialect;
    GStrv names;
    int precision, view;
} show_options;

enum { VIEW = 256, DIALECT, COLUMNS, PRECISION };

static const struct argp_option option_table[] = {
    {"view", VIEW, "NAME", 0, "print only postfix, program or ptx", 0},
    {"dialect", DIALECT, "NAME", 0, DIALECT_HELP, 0},
    {"columns", COLUMNS, "A,B,...", 0, "names of the variables, in order", 0},
    {"precision", PRECISION, "NAME", 0, "f64 (default) or f32", 0},
    {0}};

static error_t parse_option(int key, char *argument, struct argp_state *state) {
    show_options *options = state->input;
    g_autoptr(GError) error = NULL;
    switch (key) {
    case VIEW: parse_name(view_names, "view", argument, &options->view, &error); break;
    case DIALECT: options->dialect = argument; break;
    case COLUMNS: split_names(argument, &options->names); break;
    case PRECISION:
        parse_name(precision_names, "precision", argument, &options->precision, &error);
        break;
    case ARGP_KEY_ARG:
        if (options->text)
            argp_error(state, "give one expression, in quotes");
        options->text = argument;
        break;
    case ARGP_KEY_NO_ARGS: argp_error(state, "give an expression"); break;
    default: return ARGP_ERR_UNKNOWN;
    }
    if (error)
        argp_error(state, "%s", error->message);
    return 0;
}

static const struct argp parser = {
    .options = option_table,
    .parser = parse_option,
    .args_doc = "EXPR",
    .doc = "Print an expression's postfix form, its lowered program and its PTX. No GPU is needed."
           "\vPut -- before an expression that starts with a minus sign.\n\n"
           "Example:\n  warpeval show 'p1 * exp(-x1^2) + x2'"};

static bool show(const show_options *options, GError **error) {
    const we_dialect *dialect = find_dialect(options->dialect, error);
    if (!dialect)
        return false;
    we_expressions expressions = {.count = 1,
                                  .texts = &options->text,
                                  .dialect = dialect->name,
                                  .variable_names = (const char *const *)options->names};
    int64_t variables = options->names ? g_strv_length(options->names) : 0;
    if (!options->names && !count_needed_variables(&expressions, &variables, error))
        return false;
    bool all = options->view == ALL_VIEWS;
    for (int view = 0; view_names[view]; view++) {
        if (!all && view != options->view)
            continue;
        char *text;
        we_error failure;
        we_status status =
            we_show(&expressions, variables, 0, options->precision, view, &text, &failure);
        if (all && status == WE_ERROR_NO_GPU) {
            fprintf(stderr, "left out %s: %s\n", view_names[view], failure.message);
            continue;
        }
        if (status != WE_OK)
            return FAIL(error, "%s", failure.message);
        if (all)
            printf("%s%s:\n", view > 0 ? "\n" : "", view_names[view]);
        puts(g_strchomp(text));
        free(text);
    }
    return true;
}

int command_show(int argc, char **argv) {
    show_options options = {.view = ALL_VIEWS};
    g_autoptr(GError) error = NULL;
    bool shown = argp_parse(&parser, argc, argv, 0, NULL, &options) == 0 && show(&options, &error);
    g_strfreev(options.names);
    return shown ? EXIT_FINE : error ? report_failure(error) : EXIT_BAD_INPUT;
}
