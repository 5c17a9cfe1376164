/* The headline numbers all come from one workload of the first file: that measured at the most
 * values of N, and of those the first in the config. Results in place are preferred, since then
 * the evaluators are compared rather than the link. */
#include "report/escape.h"
#include "report/metrics.h"
#include "report/tables.h"
#include "report/wording.h"

#include <math.h>

static guint merit(const GPtrArray *workload) {
    g_autoptr(GPtrArray) compared = points_where(workload, is_compared);
    g_autoptr(GPtrArray) timed = points_where(compared, has_times);
    return 2 * timed->len + (POINT_AT(workload, 0)->key[AXIS_OUTPUT] == WE_OUTPUT_DEVICE);
}

/* The largest N may have been too large for the card. */
static const study_point *largest_that_fits(const GPtrArray *workload) {
    for (guint i = workload->len; i-- > 0;)
        if (is_on_gpu(POINT_AT(workload, i)) && POINT_AT(workload, i)->cell->status != CELL_SKIPPED)
            return POINT_AT(workload, i);
    return POINT_AT(workload, workload->len - 1);
}

static void define(GString *out, const char *name, const char *suffix, const char *body) {
    g_string_append_printf(out, "\\newcommand{\\warpeval%s%s}{%s}\n", name, suffix,
                           body ? body : "\\textbf{??}");
}

static void define_text(GString *out, const char *name, const char *text) {
    g_autofree char *escaped = text ? escape_latex(text) : NULL;
    define(out, name, "", escaped);
}

static void define_number(GString *out, const char *name, const char *suffix, numeral number) {
    g_autofree char *body = *number.text ? latex_number(number.text) : NULL;
    define(out, name, suffix, body);
}

typedef struct {
    const char *name;
    we_evaluator evaluator;
    point_metric *metric;
    double factor;
    const char *meaning;
} headline;

static const headline headlines[] = {
    {"CpuThroughput", WE_CPU, throughput, 1, "Gnodes/s, steady state"},
    {"InterpreterThroughput", WE_INTERPRETER, throughput, 1, "Gnodes/s, steady state"},
    {"TranspilerThroughput", WE_TRANSPILER, throughput, 1, "Gnodes/s, steady state"},
    {"InterpreterSpeedup", WE_INTERPRETER, steady_speedup, 1, "over the CPU, steady state"},
    {"TranspilerSpeedup", WE_TRANSPILER, steady_speedup, 1, "over the CPU, steady state"},
    {"CpuFirstCall", WE_CPU, first_time, 1e3, "ms"},
    {"InterpreterFirstCall", WE_INTERPRETER, first_time, 1e3, "ms"},
    {"TranspilerFirstCall", WE_TRANSPILER, first_time, 1e3, "ms"},
    {"JitPerExpression", WE_TRANSPILER, jit_time_per_expression, 1e3, "ms of wall time"},
    {"JitPerModule", WE_TRANSPILER, module_time, 1e3, "ms"},
    {"BreakEven", WE_TRANSPILER, break_even_with_interpreter, 1,
     "evaluations, against the interpreter"},
    {"InterpreterOccupancy", WE_INTERPRETER, achieved_occupancy, 1, "percent, achieved"},
    {"TranspilerOccupancy", WE_TRANSPILER, achieved_occupancy, 1, "percent, achieved"},
    {"InterpreterActiveThreads", WE_INTERPRETER, threads_per_instruction, 1, "of 32"},
    {"TranspilerActiveThreads", WE_TRANSPILER, threads_per_instruction, 1, "of 32"},
};

static void define_headlines(GString *out, const study_point *point, const char *end) {
    g_string_append_c(out, '\n');
    g_autofree char *rows = g_strconcat("Rows", end, NULL);
    define_number(out, rows, "", fixed((double)point->key[AXIS_ROWS], 0));
    for (size_t i = 0; i < G_N_ELEMENTS(headlines); i++) {
        const study_point *own = point->rival[headlines[i].evaluator];
        estimate value = own ? headlines[i].metric(own) : (estimate){NAN, NAN, NAN};
        rounded_estimate rounded = round_estimate(scaled(value, headlines[i].factor));
        g_autofree char *name = g_strconcat(headlines[i].name, end, NULL);
        g_string_append_printf(out, "%% %s\n", headlines[i].meaning);
        define_number(out, name, "", rounded.value);
        define_number(out, name, "Low", rounded.low);
        define_number(out, name, "High", rounded.high);
    }
}

char *make_macros(const study *from) {
    g_autoptr(GPtrArray) sources = group_points(from->points, KEY(KEY_SOURCE));
    g_autoptr(GPtrArray) candidates = points_where(GROUP_AT(sources, 0), is_usual);
    g_autoptr(GPtrArray) workloads = group_points(candidates, WORKLOAD_KEYS);
    const GPtrArray *best = GROUP_AT(workloads, 0);
    for (guint i = 1; i < workloads->len; i++)
        if (merit(GROUP_AT(workloads, i)) > merit(best))
            best = GROUP_AT(workloads, i);
    const study_point *smallest = POINT_AT(best, 0), *largest = largest_that_fits(best);

    GString *out = g_string_new(
        "% Headline numbers; needs siunitx. They are of \\warpevalWorkload, at its smallest and "
        "its\n"
        "% largest N. Low and High bound the 95% interval. What was not measured prints as ??.\n");
    define_text(out, "Gpu", largest->run->gpu_name);
    define_text(out, "Cpu", largest->run->cpu_name);
    define_number(out, "CpuThreads", "", fixed((double)largest->run->cpu_threads, 0));
    define_text(out, "Workload", describe(largest, WORKLOAD_KEYS & ~KEY(KEY_SOURCE)));
    g_autoptr(GString) tunings = g_string_new(NULL);
    for (int evaluator = 0; evaluator < EVALUATOR_COUNT; evaluator++)
        if (largest->rival[evaluator])
            g_string_append_printf(tunings, "%s%s", tunings->len ? "; " : "",
                                   describe(largest->rival[evaluator], METHOD_KEYS));
    define_text(out, "Evaluators", tunings->str);
    define_headlines(out, smallest, "Small");
    define_headlines(out, largest, "Large");
    return g_string_free(out, FALSE);
}
