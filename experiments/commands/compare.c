/* warpeval compare: the verdict on two results files. */
#include "commands/commands.h"
#include "regression/options.h"

typedef struct {
    const char *files[SIDES];
    shared_options shared;
} compare_request;

static const struct argp_child children[] = {
    {.argp = &threshold_parser}, {.argp = &format_parser}, {0}};

static error_t parse_option(int key, char *argument, struct argp_state *state) {
    compare_request *request = state->input;
    if (key == ARGP_KEY_INIT)
        shared_options_start(&request->shared, G_N_ELEMENTS(children) - 1, state);
    else if (key == ARGP_KEY_ARG && state->arg_num < SIDES)
        request->files[state->arg_num] = argument;
    else if (key == ARGP_KEY_END && state->arg_num < SIDES)
        argp_error(state, "two results files are needed");
    else
        return ARGP_ERR_UNKNOWN;
    return 0;
}

static const struct argp parser = {
    .parser = parse_option,
    .children = children,
    .args_doc = "BASE.h5 NEW.h5",
    .doc =
        "Tell which cells are faster, slower, the same or undecided.\v"
        "Exit codes: 1 a cell is slower, wrong or fits worse; 2 cells of the baseline could not be "
        "compared, or an undecided time looks slower; else 0.\n\n"
        "Example:\n  warpeval compare before.h5 after.h5 --threshold 3 --format markdown"};

static int compare(const compare_request *request) {
    g_autoptr(GError) error = NULL;
    g_autoptr(result_set) base = results_read(request->files[BASE], &error);
    g_autoptr(result_set) new = base ? results_read(request->files[NEW], &error) : NULL;
    if (!new)
        return report_failure(error);
    comparison_rule rule = {.smallest = request->shared.smallest, .looks = 1};
    g_autoptr(comparison) compared = compare_results(base, new, rule);
    return present_comparison(compared, request->files, request->shared.format);
}

int command_compare(int argc, char **argv) {
    compare_request request = {0};
    int code =
        argp_parse(&parser, argc, argv, 0, NULL, &request) ? EXIT_BAD_INPUT : compare(&request);
    shared_options_clear(&request.shared);
    return code;
}
