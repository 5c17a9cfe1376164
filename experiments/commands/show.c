/* `warpeval show`: one expression at each stage of the engine. */
#include "commands/commands.h"
#include "commands/task_options.h"
#include "inputs/language_options.h"
#include "support/names.h"

#include <argp.h>
#include <stdlib.h>

static const char *const view_names[] = {
    [WE_SHOW_POSTFIX] = "postfix", [WE_SHOW_PROGRAM] = "program", [WE_SHOW_PTX] = "ptx", NULL};

enum { ALL_VIEWS = -1 };

typedef struct {
    const char *text;
    int view;
    task_options common;
} show_options;

enum { VIEW = 256 };

static const struct argp_option option_table[] = {
    {"view", VIEW, "NAME", 0, "print only postfix, program or ptx", 0}, {0}};

static error_t parse_option(int key, char *argument, struct argp_state *state) {
    show_options *options = state->input;
    g_autoptr(GError) error = NULL;
    switch (key) {
    case ARGP_KEY_INIT: state->child_inputs[0] = &options->common; break;
    case VIEW: parse_name(view_names, "view", argument, &options->view, &error); break;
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

static const struct argp_child children[] = {{.argp = &language_parser}, {0}};

static const struct argp parser = {
    .options = option_table,
    .parser = parse_option,
    .children = children,
    .args_doc = "EXPR",
    .doc = "Print an expression's postfix form, its lowered program and its PTX. No GPU is needed."
           "\vPut -- before an expression that starts with a minus sign.\n\n"
           "Example:\n  warpeval show 'p1 * exp(-x1^2) + x2'"};

static bool show(const show_options *options, GError **error) {
    const problem_request *request = &options->common.request;
    we_expressions expressions = {.count = 1,
                                  .texts = &options->text,
                                  .variable_names = request->columns,
                                  .definitions = request->definitions};
    int64_t variables = request->columns ? g_strv_length(options->common.columns) : 0;
    if (!apply_language_options(&request->options, &expressions, error) ||
        (!request->columns && !count_needed_variables(&expressions, &variables, error)))
        return false;
    bool all = options->view == ALL_VIEWS;
    for (int view = 0; view_names[view]; view++) {
        if (!all && view != options->view)
            continue;
        char *text;
        we_error failure;
        we_status status =
            we_show(&expressions, variables, 0, options->common.precision, view, &text, &failure);
        if (all && status == WE_ERROR_NO_GPU) {
            fprintf(stderr, "left out %s: %s\n", view_names[view], failure.message);
            continue;
        }
        if (status != WE_OK)
            return FAIL(error, "%s%s", failure.message,
                        status == WE_ERROR_AMBIGUOUS ? "\n" NAMING_HINT : "");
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
    task_options_clear(&options.common);
    return shown ? EXIT_FINE : error ? report_failure(error) : EXIT_BAD_INPUT;
}
