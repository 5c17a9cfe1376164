/* warpeval regress: builds two revisions, measures them in turn, and gives the verdict. */
#include "commands/commands.h"
#include "regression/builds.h"
#include "regression/contest.h"
#include "regression/git.h"
#include "regression/options.h"
#include "support/numbers.h"
#include "support/output_file.h"

/* What `git bisect run` takes for "this commit cannot be tested". */
enum { EXIT_UNTESTABLE = 125 };

enum { MAX_ROUNDS = 1000, MAX_SECONDS, SAVE, PROGRAMS, CONFIGS };

/* What the two arguments are. */
typedef enum { GIVEN_REVISIONS, GIVEN_PROGRAMS, GIVEN_CONFIGS } argument_kind;

typedef struct {
    const char *revisions[SIDES]; /* NULL is the working tree */
    argument_kind given;
    const char *save;
    int64_t max_rounds, max_seconds;
    shared_options shared;
} regress_request;

static const struct argp_option options[] = {
    {"max-rounds", MAX_ROUNDS, "N", 0, "stop after N rounds of each build (default: 200)", 0},
    {"max-seconds", MAX_SECONDS, "N", 0,
     "after N seconds of measuring, take no more rounds than the config's (default: 120)", 0},
    {"save", SAVE, "DIR", 0, "keep the measurements as DIR/base.h5 and DIR/new.h5", 0},
    {"programs", PROGRAMS, NULL, 0, "the arguments are two warpeval programs, already built", 0},
    {"configs", CONFIGS, NULL, 0,
     "the arguments are two configs, such as for two builds of an entrant", 0},
    {0}};

static const struct argp_child children[] = {
    {.argp = &threshold_parser}, {.argp = &format_parser}, {.argp = &suite_parser}, {0}};

static error_t parse_option(int key, char *argument, struct argp_state *state) {
    regress_request *request = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        shared_options_start(&request->shared, G_N_ELEMENTS(children) - 1, state);
        return 0;
    case MAX_ROUNDS:
        if (!parse_count(argument, &request->max_rounds) || request->max_rounds < 2)
            argp_error(state, "--max-rounds takes a whole number from 2, not '%s'", argument);
        return 0;
    case MAX_SECONDS:
        if (!parse_count(argument, &request->max_seconds))
            argp_error(state, "--max-seconds takes a whole number, not '%s'", argument);
        return 0;
    case SAVE: request->save = argument; return 0;
    case PROGRAMS:
    case CONFIGS:
        if (request->given != GIVEN_REVISIONS)
            argp_error(state, "give at most one of --programs and --configs");
        request->given = key == PROGRAMS ? GIVEN_PROGRAMS : GIVEN_CONFIGS;
        return 0;
    case ARGP_KEY_ARG:
        if (state->arg_num >= SIDES)
            return ARGP_ERR_UNKNOWN;
        request->revisions[state->arg_num] = argument;
        return 0;
    case ARGP_KEY_END:
        if (request->given == GIVEN_REVISIONS && !request->revisions[BASE])
            argp_error(state, "a base revision is needed");
        if (request->given != GIVEN_REVISIONS && !request->revisions[NEW])
            argp_error(state, "two %s are needed",
                       request->given == GIVEN_PROGRAMS ? "programs" : "configs");
        if (request->given == GIVEN_CONFIGS && request->shared.config)
            argp_error(state, "--configs takes the place of --config");
        return 0;
    default: return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .options = options,
    .parser = parse_option,
    .children = children,
    .args_doc = "BASE_REV [NEW_REV]",
    .doc = "Build two revisions, measure them in turn and compare them. NEW_REV is the working "
           "tree unless given. The checkout is only read.\v"
           "Exit codes: 1 a cell is slower, wrong or fits worse; 2 could not compare, or an "
           "undecided time looks slower; 125 a revision does not "
           "build or, in a bisection, cannot be judged; else 0.\n\n"
           "Examples:\n  warpeval regress main\n  git bisect run warpeval regress v0.1.0"};

static bool add_round(void *runner, const bool *wanted, GError **error) {
    return runner_round(runner, wanted, error);
}

static suite_runner *open_side(const regress_request *request, int side, const char *program,
                               GError **error) {
    const char *file = side == BASE ? "base.h5" : "new.h5";
    g_autofree char *path = request->save ? g_build_filename(request->save, file, NULL) : NULL;
    if (path && !make_folder(request->save, error))
        return NULL;
    run_options run = {.program = program,
                       .out = g_intern_string(path),
                       .advice = "remove them, or --save to another folder"};
    shared_options suite = request->shared;
    if (request->given == GIVEN_CONFIGS)
        suite.config = request->revisions[side];
    return open_suite(&suite, run, error);
}

/* Counters take long and decide nothing, so they are read only to explain a change. */
static bool add_counters(const contender sides[SIDES], comparison_rule rule, GError **error) {
    g_autoptr(comparison) compared = compare_results(sides[BASE].results, sides[NEW].results, rule);
    return !(compared->counts[VERDICT_SLOWER] || compared->counts[VERDICT_FASTER]) ||
           (runner_complete(sides[BASE].source, error) &&
            runner_complete(sides[NEW].source, error));
}

static bool is_in_doubt(const comparison *compared) {
    for (guint i = 0; i < compared->findings->len; i++)
        if (FINDING_AT(compared, i)->suspect)
            return true;
    return false;
}

static int measure(const regress_request *request, const char *const programs[SIDES],
                   bool *in_doubt) {
    g_autoptr(GError) error = NULL;
    g_autoptr(suite_runner) base = open_side(request, BASE, programs[BASE], &error);
    g_autoptr(suite_runner) new = base ? open_side(request, NEW, programs[NEW], &error) : NULL;
    if (!new)
        return report_failure(error);
    const contender sides[SIDES] = {{runner_results(base), add_round, base},
                                    {runner_results(new), add_round, new}};
    int64_t first_look = MAX(planned_rounds(sides[BASE].results), 2);
    contest_plan plan = {.smallest = request->shared.smallest,
                         .first_look = first_look,
                         .max_rounds = MAX(request->max_rounds, first_look),
                         .max_seconds = (double)request->max_seconds};
    comparison_rule rule;
    if (!hold_contest(sides, &plan, &rule, &error) || !add_counters(sides, rule, &error) ||
        !runner_save(base, &error) || !runner_save(new, &error))
        return report_failure(error);
    g_autoptr(comparison) compared = compare_results(sides[BASE].results, sides[NEW].results, rule);
    const char *const names[SIDES] = {request->revisions[BASE], request->revisions[NEW]
                                                                    ? request->revisions[NEW]
                                                                    : "the working tree"};
    *in_doubt = is_in_doubt(compared);
    return present_comparison(compared, names, request->shared.format);
}

/* A mistake in the request should show before minutes of building. */
static bool check_request(const regress_request *request, GError **error) {
    for (int side = BASE; side < SIDES && request->revisions[side]; side++) {
        g_autofree char *commit = git_commit(request->revisions[side], error);
        if (!commit)
            return false;
    }
    return check_suite(&request->shared, error);
}

static int build_and_measure(const regress_request *request, bool *in_doubt) {
    g_autoptr(GError) error = NULL;
    if (!check_request(request, &error))
        return report_failure(error);
    g_autoptr(build_cache) cache = build_cache_open(request->shared.definitions, &error);
    g_autofree char *base = cache ? build_revision(cache, request->revisions[BASE], &error) : NULL;
    g_autofree char *new = base ? build_revision(cache, request->revisions[NEW], &error) : NULL;
    if (new)
        return measure(request, (const char *const[]){base, new}, in_doubt);
    report_failure(error);
    return does_not_build(error) ? EXIT_UNTESTABLE : EXIT_BAD_INPUT;
}

static int prepare_and_measure(const regress_request *request, bool *in_doubt) {
    if (request->given == GIVEN_REVISIONS)
        return build_and_measure(request, in_doubt);
    if (request->given == GIVEN_CONFIGS)
        return measure(request, (const char *const[]){NULL, NULL}, in_doubt);
    g_autoptr(GError) error = NULL;
    return check_suite(&request->shared, &error) ? measure(request, request->revisions, in_doubt)
                                                 : report_failure(error);
}

static int regress(const regress_request *request) {
    bool in_doubt = false;
    int code = prepare_and_measure(request, &in_doubt);
    /* git would take 2 for "bad" and 0 for "good", and go on to blame the wrong commit. */
    if ((code == EXIT_BAD_INPUT || (code == EXIT_FINE && in_doubt)) && git_is_bisecting()) {
        fputs("This commit cannot be judged, so the bisection should skip it.\n", stderr);
        return EXIT_UNTESTABLE;
    }
    return code;
}

int command_regress(int argc, char **argv) {
    regress_request request = {.max_rounds = 200, .max_seconds = 120};
    int code =
        argp_parse(&parser, argc, argv, 0, NULL, &request) ? EXIT_BAD_INPUT : regress(&request);
    shared_options_clear(&request.shared);
    return code;
}
