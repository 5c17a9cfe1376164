/* warpeval report: figures and tables from results files. */
#include "report/report.h"
#include "commands/commands.h"
#include "suite/filter.h"

#include <argp.h>
#include <string.h>

enum {
    OPTION_OUT = 256,
    OPTION_NAME,
    OPTION_ONLY,
    OPTION_STYLE,
    OPTION_FIGURES,
    OPTION_BASELINE,
    OPTION_PREFIX
};

typedef struct {
    report_options options;
    GString *filters;
    GPtrArray *baselines;
    char **paths;
    int count;
} report_arguments;

static const struct argp_option options[] = {
    {"out", OPTION_OUT, "DIR", 0, "Write under DIR instead of the current folder", 0},
    {"name", OPTION_NAME, "NAME", 0, "Name the report (default: after its files)", 0},
    {"only", OPTION_ONLY, "KEY=VALUE", 0, "Use only these cells, as in `run`; may be repeated", 0},
    {"baseline", OPTION_BASELINE, "EVALUATOR", 0,
     "Take ratios against it (default: cpu). If repeated, each job uses the first that ran it", 0},
    {"figures", OPTION_FIGURES, "FILE.yaml", 0,
     "Add the figures and tables that FILE describes; may be repeated", 0},
    {"prefix", OPTION_PREFIX, "LETTERS", 0, "Start each LaTeX macro's name so (default: warpeval)",
     0},
    {"style", OPTION_STYLE, "FILE", 0, "Run these gnuplot commands after the shared style", 0},
    {0}};

static const char DESCRIPTION[] =
    "Draw figures into DIR/plots/NAME and write tables into DIR/thesis_tables/NAME. Several files "
    "are shown side by side. No GPU is needed.\v"
    "Example:\n"
    "  warpeval report results/quick.h5      then open plots/quick/index.html";

/* A name becomes a folder, and part of LaTeX's paths and labels. */
static const char NAME_CHARACTERS[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "._-";

static bool is_plain_name(const char *name) {
    return *name && *name != '.' && !name[strspn(name, NAME_CHARACTERS)];
}

static error_t parse_option(int key, char *value, struct argp_state *state) {
    report_arguments *arguments = state->input;
    switch (key) {
    case OPTION_OUT: arguments->options.folder = value; return 0;
    case OPTION_STYLE: arguments->options.extra_style = value; return 0;
    case OPTION_FIGURES: g_ptr_array_add(arguments->options.descriptions, value); return 0;
    case OPTION_BASELINE: g_ptr_array_add(arguments->baselines, value); return 0;
    case OPTION_PREFIX:
        /* LaTeX refuses to define a command that starts with "end". */
        if (!g_regex_match_simple("^(?!end)[A-Za-z]+\\z", value, 0, 0))
            argp_error(state, "--prefix takes only letters, and cannot start with 'end'");
        arguments->options.macro_prefix = value;
        return 0;
    case OPTION_ONLY:
        g_string_append_printf(arguments->filters, "%s%s", arguments->filters->len ? "\n" : "",
                               value);
        return 0;
    case OPTION_NAME:
        if (!is_plain_name(value))
            argp_error(state, "--name takes letters, digits, '_', '-' and, but for the first, '.'");
        arguments->options.name = value;
        return 0;
    case ARGP_KEY_ARGS:
        arguments->paths = state->argv + state->next;
        arguments->count = state->argc - state->next;
        return 0;
    case ARGP_KEY_NO_ARGS: argp_error(state, "name at least one results file"); return EINVAL;
    default: return ARGP_ERR_UNKNOWN;
    }
}

static char *stem_of(const char *path) {
    char *stem = g_path_get_basename(path);
    char *dot = strrchr(stem, '.');
    if (dot && dot > stem)
        *dot = '\0';
    return stem;
}

/* A stem that has to be respelt gets a checksum, so that two files never share a folder. */
static void append_plain_stem(GString *name, const char *path) {
    g_autofree char *stem = stem_of(path);
    if (is_plain_name(stem)) {
        g_string_append(name, stem);
        return;
    }
    g_autofree char *valid = g_utf8_make_valid(stem, -1);
    g_autofree char *plain = g_strcanon(g_str_to_ascii(valid, "C"), NAME_CHARACTERS, '_');
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, stem, -1);
    g_string_append_printf(name, "%s-%.8s", plain + strspn(plain, "."), checksum);
}

static char *name_after_files(const report_arguments *arguments) {
    GString *name = g_string_new(NULL);
    for (int i = 0; i < arguments->count; i++)
        append_plain_stem(g_string_append(name, i ? "-vs-" : ""), arguments->paths[i]);
    return g_string_free(name, FALSE);
}

/* A file is known by its stem, or by its path if another has the same stem. */
static char *label_of(const report_arguments *arguments, int index, GError **error) {
    g_autofree char *stem = stem_of(arguments->paths[index]);
    bool unique = true;
    for (int i = 0; i < arguments->count; i++) {
        g_autofree char *other = stem_of(arguments->paths[i]);
        unique &= i == index || !g_str_equal(stem, other);
        if (i != index && g_str_equal(arguments->paths[i], arguments->paths[index])) {
            set_failure(error, "%s is named twice", arguments->paths[i]);
            return NULL;
        }
    }
    return g_strdup(unique ? stem : arguments->paths[index]);
}

static bool make_report(report_arguments *arguments, GError **error) {
    g_autoptr(GArray) filters = filters_parse(arguments->filters->str, error);
    if (!filters)
        return false;
    g_autoptr(study) from = study_new();
    for (int i = 0; i < arguments->count; i++) {
        g_autofree char *label = label_of(arguments, i, error);
        result_set *results = label ? results_read(arguments->paths[i], error) : NULL;
        if (!results)
            return false;
        guint before = from->points->len;
        study_add(from, results, label, filters);
        if (from->points->len == before)
            return FAIL(error, "%s: %s", arguments->paths[i],
                        filters->len ? "--only leaves no cell" : "no cell has been measured yet");
    }
    if (!study_finish(from, arguments->baselines, error))
        return false;
    g_autofree char *name = name_after_files(arguments);
    report_options chosen = arguments->options;
    chosen.name = chosen.name ? chosen.name : name;
    return write_report(from, &chosen, error);
}

int command_report(int argc, char **argv) {
    static const struct argp parser = {
        .options = options, .parser = parse_option, .args_doc = "FILE.h5...", .doc = DESCRIPTION};
    g_autoptr(GString) filters = g_string_new(NULL);
    g_autoptr(GPtrArray) descriptions = g_ptr_array_new();
    g_autoptr(GPtrArray) baselines = g_ptr_array_new();
    report_arguments arguments = {
        .options = {.folder = ".", .macro_prefix = "warpeval", .descriptions = descriptions},
        .filters = filters,
        .baselines = baselines};
    argp_parse(&parser, argc, argv, 0, NULL, &arguments);
    g_autoptr(GError) error = NULL;
    return make_report(&arguments, &error) ? EXIT_FINE : report_failure(error);
}
