#include "commands/task_options.h"

#include "support/names.h"

#include <stddef.h>

enum { COLUMNS = 256, DEFINE, PRECISION, SKIP_INVALID, SKIP_EMPTY, EVALUATOR, OUT, TEXT_KEYS };

/* Most options only hand their text to the request. Their key tells which member takes it. */
#define TEXT(member) (TEXT_KEYS + (int)offsetof(problem_request, member))

enum { RESULT_GROUP = 2, EXPRESSION_GROUP, DATA_GROUP };

static const struct argp_option language_table[] = {
    {"precision", PRECISION, "NAME", 0, "f64 (default) or f32", RESULT_GROUP},
    {NULL, 0, NULL, 0, "Expressions:", EXPRESSION_GROUP},
    {"dialect", TEXT(options.dialect), "NAME", 0, "the tool that wrote them:", 0},
    {"naming", TEXT(options.naming), "HOW", 0,
     "what x1 means: auto (default), names, from-0 or from-1", 0},
    {"columns", COLUMNS, "A,B,...", 0, "the variables, in order (default: all other columns)", 0},
    {"define", DEFINE, "'f(a, b) = ...'", 0, "a function of your own; may be repeated", 0},
    {"constants", TEXT(options.constants), "fixed|free", 0,
     "free makes the numbers in an expression parameters too", 0},
    {0}};

static const struct argp_option task_table[] = {
    {"target", TEXT(target), "COLUMN", 0, "take the mean squared error from this column",
     RESULT_GROUP},
    {"weights", TEXT(weights), "COLUMN", 0, "weigh each row's squared error by this column", 0},
    {"errors", TEXT(errors), "COLUMN", 0, "the same, with the weight 1 / error^2", 0},
    {"evaluator", EVALUATOR, "NAME", 0, "auto (default), cpu, interpreter or transpiler", 0},
    {"out", OUT, "FILE", 0, "write CSV to FILE, or HDF5 if it ends in .h5", 0},
    {"params", TEXT(parameters), "FILE|random:SEED", 0,
     "line i holds the i-th expression's parameters; or draw them from 0.5 to 2.5",
     EXPRESSION_GROUP},
    {"params-decimal", TEXT(options.params_decimal), "point|comma", 0,
     "the decimal mark of the parameter file", 0},
    {"expression-column", TEXT(options.expression_column), "COLUMN", 0,
     "where a table has its expressions", 0},
    {"expression-encoding", TEXT(options.expression_encoding), "NAME", 0,
     "of the expression and parameter files (default UTF-8)", 0},
    {"skip-invalid", SKIP_INVALID, NULL, 0, "go on without the bad lines", 0},
    {NULL, 0, NULL, 0, "Data:", DATA_GROUP},
    {"header", TEXT(options.header), "yes|no|LINE", 0, "whether, or where, the columns are named",
     0},
    {"footer", TEXT(options.footer), "N", 0, "the last N rows are not data", 0},
    {"separator", TEXT(options.separator), "MARK", 0, "such as ';', tab or space", 0},
    {"decimal", TEXT(options.decimal), "point|comma", 0, "the other mark then groups thousands", 0},
    {"encoding", TEXT(options.encoding), "NAME", 0, "such as UTF-16 (default UTF-8)", 0},
    {"skip-empty", SKIP_EMPTY, NULL, 0, "drop the rows that have an empty cell", 0},
    {0}};

static void parse_evaluator(const char *name, task_options *options, GError **error) {
    const char *const choices[] = {"auto", evaluator_names[WE_CPU], evaluator_names[WE_INTERPRETER],
                                   evaluator_names[WE_TRANSPILER], NULL};
    int choice;
    options->evaluator_stated =
        parse_name(choices, "evaluator", name, &choice, error) && choice > 0;
    if (options->evaluator_stated)
        options->evaluator = find_name(evaluator_names, name);
}

static void add_definition(const char *text, task_options *options) {
    guint count = options->definitions ? g_strv_length(options->definitions) : 0;
    options->definitions = g_renew(char *, options->definitions, count + 2);
    options->definitions[count] = g_strdup(text);
    options->definitions[count + 1] = NULL;
}

static error_t parse_option(int key, char *argument, struct argp_state *state) {
    task_options *options = state->input;
    problem_request *request = &options->request;
    g_autoptr(GError) error = NULL;
    int precision;
    switch (key) {
    case COLUMNS: split_names(argument, &options->columns); break;
    case DEFINE: add_definition(argument, options); break;
    case SKIP_INVALID: request->options.skip_invalid = true; break;
    case SKIP_EMPTY: request->options.skip_empty = true; break;
    case EVALUATOR: parse_evaluator(argument, options, &error); break;
    case PRECISION:
        if (parse_name(precision_names, "precision", argument, &precision, &error))
            options->precision = precision;
        break;
    case OUT: options->out = argument; break;
    default:
        if (key < TEXT_KEYS || key >= TEXT_KEYS + (int)sizeof *request)
            return ARGP_ERR_UNKNOWN;
        *(const char **)((char *)request + key - TEXT_KEYS) = argument;
    }
    request->columns = (const char *const *)options->columns;
    request->definitions = (const char *const *)options->definitions;
    if (error)
        argp_error(state, "%s", error->message);
    return 0;
}

static error_t parse_task(int key, char *argument, struct argp_state *state) {
    problem_request *request = &((task_options *)state->input)->request;
    switch (key) {
    case ARGP_KEY_INIT: state->child_inputs[0] = state->input; return 0;
    case ARGP_KEY_ARG:
        if (state->arg_num >= 2)
            return ARGP_ERR_UNKNOWN;
        *(state->arg_num == 0 ? &request->expressions : &request->data) = argument;
        return 0;
    case ARGP_KEY_END:
        if (!request->data)
            argp_error(state, "give a file of expressions and a data file");
        if (request->weights && request->errors)
            argp_error(state, "give --weights or --errors, not both");
        if ((request->weights || request->errors) && !request->target)
            argp_error(state, "weights need a --target");
        return 0;
    default: return parse_option(key, argument, state);
    }
}

/* The engine knows the dialects. argp frees what this returns, unless that is `text`. */
static char *list_dialects(int key, const char *text, void *input) {
    (void)input;
    if (key != TEXT(options.dialect))
        return (char *)text;
    GString *help = g_string_new(text);
    for (int i = 0; we_dialect_at(i); i++)
        g_string_append_printf(help, i == 0 ? " %s (default)" : ", %s", we_dialect_at(i)->name);
    return g_string_free(help, false);
}

const struct argp language_parser = {
    .options = language_table, .parser = parse_option, .help_filter = list_dialects};

static const struct argp_child task_children[] = {{.argp = &language_parser}, {0}};

const struct argp task_parser = {.options = task_table,
                                 .parser = parse_task,
                                 .args_doc = "EXPRS DATA",
                                 .children = task_children};

void task_options_clear(task_options *options) {
    g_strfreev(options->columns);
    g_strfreev(options->definitions);
}
