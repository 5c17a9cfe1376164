/* The headline numbers all come from one workload of the first file: that measured at the most
 * values of N, and of those the first in the config. Results in place are preferred, since then
 * the evaluators are compared rather than the link. */
#include "report/macros.h"

#include "report/digits.h"
#include "report/escape.h"
#include "report/metrics.h"
#include "report/wording.h"

#include <math.h>

static bool is_candidate(const study_point *point) {
    return point->usual && point->fewest_steps && !is_fit(point);
}

static guint merit(const GPtrArray *workload) {
    g_autoptr(GPtrArray) listed = points_where(workload, is_listed);
    g_autoptr(GPtrArray) timed = points_where(listed, has_times);
    return 2 * timed->len + (POINT_AT(workload, 0)->key[AXIS_OUTPUT] == WE_OUTPUT_DEVICE);
}

/* The largest N may have been too large for the card. */
static const study_point *largest_that_fits(const GPtrArray *workload) {
    for (guint i = workload->len; i-- > 0;)
        if (is_on_gpu(POINT_AT(workload, i)) && was_tried(POINT_AT(workload, i)))
            return POINT_AT(workload, i);
    return POINT_AT(workload, workload->len - 1);
}

headline_jobs find_headline_jobs(const study *from) {
    g_autoptr(GPtrArray) sources = group_points(from->points, KEY(KEY_SOURCE));
    g_autoptr(GPtrArray) candidates = points_where(GROUP_AT(sources, 0), is_candidate);
    g_autoptr(GPtrArray) workloads = group_points(candidates, WORKLOAD_KEYS);
    if (workloads->len == 0)
        return (headline_jobs){0};
    const GPtrArray *best = GROUP_AT(workloads, 0);
    for (guint i = 1; i < workloads->len; i++)
        if (merit(GROUP_AT(workloads, i)) > merit(best))
            best = GROUP_AT(workloads, i);
    return (headline_jobs){POINT_AT(best, 0), largest_that_fits(best)};
}

typedef struct {
    GString *text;
    const char *prefix;
    const study *from;
    GPtrArray *stems; /* by evaluator: its name in a macro's */
} macro_file;

static void define(macro_file *out, const char *name, const char *body) {
    g_string_append_printf(out->text, "\\newcommand{\\%s%s}{%s}\n", out->prefix, name,
                           body ? body : "\\textbf{??}");
}

static void define_text(macro_file *out, const char *name, const char *text) {
    g_autofree char *escaped = text ? escape_latex(text) : NULL;
    define(out, name, escaped);
}

static void define_number(macro_file *out, const char *name, numeral number) {
    g_autofree char *body = *number.text ? latex_number(number.text) : NULL;
    define(out, name, body);
}

/* A macro's name holds only letters: `my-kernel2` gives MyKernelTwo. Where that is taken, X
 * follows. */
static void add_stem(GPtrArray *stems, const char *evaluator) {
    static const char *const digits[] = {"Zero", "One", "Two",   "Three", "Four",
                                         "Five", "Six", "Seven", "Eight", "Nine"};
    g_autoptr(GString) stem = g_string_new(NULL);
    for (const char *at = evaluator; *at; at++) {
        if (g_ascii_isdigit(*at))
            g_string_append(stem, digits[*at - '0']);
        else if (g_ascii_isalpha(*at))
            g_string_append_c(
                stem, at > evaluator && g_ascii_isalpha(at[-1]) ? *at : g_ascii_toupper(*at));
    }
    while (g_ptr_array_find(stems, g_intern_string(stem->str), NULL))
        g_string_append_c(stem, 'X');
    g_ptr_array_add(stems, (void *)g_intern_string(stem->str));
}

typedef struct {
    const char *name, *metric;
    const char *baseline; /* NULL for the report's */
    double factor;
    const char *meaning;
} headline;

static const headline of_each_evaluator[] = {
    {"Throughput", "gnodes_per_second", NULL, 1, "Gnodes/s, steady state"},
    {"Speedup", "speedup", NULL, 1, "over the baseline, steady state"},
    {"FirstCall", "first_seconds", NULL, 1e3, "ms"},
    {"Occupancy", "achieved_occupancy", NULL, 1, "percent, achieved"},
    {"ActiveThreads", "threads_per_instruction", NULL, 1, "of 32"},
};

static const headline of_the_transpiler[] = {
    {"Lead", "speedup", INTERPRETER_NAME, 1, "the transpiler over the interpreter, steady state"},
    {"JitPerExpression", "jit_seconds", NULL, 1e3, "ms of wall time"},
    {"JitPerModule", "module_seconds", NULL, 1e3, "ms"},
    {"BreakEven", "break_even", INTERPRETER_NAME, 1, "evaluations, against the interpreter"},
};

static void define_headline(macro_file *out, const headline *number, const study_point *job,
                            const char *evaluator, const char *name) {
    const study_point *own = job ? rival_of(job, g_intern_string(evaluator)) : NULL;
    const study_point *baseline = own ? study_baseline(out->from, own) : NULL;
    const char *against = number->baseline ? g_intern_string(number->baseline)
                          : baseline       ? baseline->evaluator
                                           : NULL;
    estimate value = own ? measure(number->metric, own, against) : exactly(NAN);
    rounded_estimate rounded = round_estimate(scaled(value, number->factor));
    g_string_append_printf(out->text, "%% %s\n", number->meaning);
    define_number(out, name, rounded.value);
    define_number(out, interned("%sLow", name), rounded.low);
    define_number(out, interned("%sHigh", name), rounded.high);
}

static void define_headlines(macro_file *out, const study_point *job, const char *end) {
    g_string_append_c(out->text, '\n');
    const study_point *baseline = job ? study_baseline(out->from, job) : NULL;
    define_number(out, interned("Rows%s", end), fixed(job ? (double)job->key[AXIS_ROWS] : NAN, 0));
    define_text(out, interned("Baseline%s", end),
                baseline ? describe(baseline, METHOD_KEYS) : NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(of_the_transpiler); i++)
        define_headline(out, &of_the_transpiler[i], job, TRANSPILER_NAME,
                        interned("%s%s", of_the_transpiler[i].name, end));
    for (guint evaluator = 0; evaluator < out->stems->len; evaluator++)
        for (size_t i = 0; i < G_N_ELEMENTS(of_each_evaluator); i++)
            define_headline(out, &of_each_evaluator[i], job, known_evaluators[evaluator],
                            interned("%s%s%s", (char *)g_ptr_array_index(out->stems, evaluator),
                                     of_each_evaluator[i].name, end));
}

char *make_macros(const study *from, const char *prefix) {
    g_autoptr(GPtrArray) stems = g_ptr_array_new();
    for (const char **name = known_evaluators; *name; name++)
        add_stem(stems, *name);
    macro_file out = {g_string_new(NULL), prefix, from, stems};
    g_string_printf(
        out.text,
        "%% Headline numbers; needs siunitx. They are of \\%sWorkload, at its smallest "
        "and its\n%% largest N. Low and High bound the 95%% interval; those of BreakEven "
        "are wider. What was not\n%% measured prints as ??.\n",
        prefix);
    headline_jobs jobs = find_headline_jobs(from);
    const run_record *run = (jobs.largest ? jobs.largest : POINT_AT(from->points, 0))->run;
    define_text(&out, "Gpu", run->gpu_name);
    define_text(&out, "Cpu", run->cpu_name);
    define_number(&out, "CpuThreads", fixed((double)run->cpu_threads, 0));
    define_text(&out, "Workload",
                jobs.largest ? describe(jobs.largest, WORKLOAD_KEYS & ~KEY(KEY_SOURCE)) : NULL);
    g_autoptr(GString) tunings = g_string_new(NULL);
    for (guint i = 0; jobs.largest && i < jobs.largest->rivals->len; i++)
        g_string_append_printf(tunings, "%s%s", i ? "; " : "",
                               describe(POINT_AT(jobs.largest->rivals, i), METHOD_KEYS));
    define_text(&out, "Evaluators", tunings->str);
    define_headlines(&out, jobs.smallest, "Small");
    define_headlines(&out, jobs.largest, "Large");
    return g_string_free(out.text, FALSE);
}
