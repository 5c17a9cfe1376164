/* Generated PTX compiles for every architecture that the toolkit lists; this needs no card.
 * The arguments are the architectures' numbers. */
#include <nvJitLink.h>
#include <stdlib.h>
#include <string.h>

#include "trees.h"

static char **architectures;

/* LeakSanitizer calls this. nvJitLink 13.0 leaks inside itself when it compiles for sm_100 on. */
const char *__lsan_default_suppressions(void) { /* NOLINT(bugprone-reserved-identifier) */
    return "leak:libnvJitLink";
}

static char *every_operator_text(void) {
    GString *text = g_string_new("x1^2 + x1^-2 + x1^5 + x1^p1 + exp(p1) / x2 - -(x1) + 1/0");
    for (int i = 0; we_operator_at(i); i++) {
        const we_operator *listed = we_operator_at(i);
        if (strcmp(listed->name, "neg") != 0)
            g_string_append_printf(text, listed->arity == 1 ? " + %s(x1)" : " + %s(x1, x2)",
                                   listed->name);
    }
    return g_string_free(text, false);
}

static void assert_compiles(const char *ptx, const char *architecture) {
    g_autofree char *option = g_strconcat("-arch=sm_", architecture, NULL);
    nvJitLinkHandle linker;
    assert_int_equal(nvJitLinkCreate(&linker, 2, (const char *[]){option, "-no-cache"}), 0);
    if (nvJitLinkAddData(linker, NVJITLINK_INPUT_PTX, ptx, strlen(ptx) + 1, "expression") ||
        nvJitLinkComplete(linker)) {
        size_t bytes = 0;
        nvJitLinkGetErrorLogSize(linker, &bytes);
        char *log = g_malloc0(bytes + 1);
        nvJitLinkGetErrorLog(linker, log);
        fail_msg("sm_%s: %s", architecture, log);
    }
    size_t bytes = 0;
    assert_int_equal(nvJitLinkGetLinkedCubinSize(linker, &bytes), 0);
    assert_true(bytes > 0);
    nvJitLinkDestroy(&linker);
}

static void assert_job_compiles(const test_job *job, int64_t index, const char *architecture) {
    we_error error;
    we_expressions expressions = job_expressions(job);
    g_autofree char *ptx = NULL;
    OK(we_show(&expressions, job->variables, index, job->precision, WE_SHOW_PTX, &ptx, &error));
    assert_non_null(strstr(ptx, ".entry"));
    assert_compiles(ptx, architecture);
}

static void every_operator_compiles_for_every_architecture(void **state) {
    g_autoptr(test_job) job = job_new(0, 2, PRECISION_IN(state));
    g_autofree char *text = every_operator_text();
    job_add(job, text, 1, NULL);
    assert_non_null(architectures[0]);
    for (char **architecture = architectures; *architecture; architecture++)
        assert_job_compiles(job, 0, *architecture);
}

static void every_shape_compiles(void **state) {
    static const char *const trivial[] = {"x1", "p1", "-0.0", "NaN", "exp(p1)", "x1^0"};
    g_autoptr(test_job) job = job_new(0, 200, PRECISION_IN(state));
    for (int i = 0; i < COUNT(trivial); i++)
        job_add(job, trivial[i], 1, NULL);
    add_tree_of_repeats(job, 5);
    add_random_trees(job, 4, 60, CORE);
    for (int i = 0; i < job_count(job); i++)
        assert_job_compiles(job, i, architectures[i % g_strv_length(architectures)]);
}

int main(int argc, char **argv) {
    architectures = argv + MIN(argc, 1);
    const struct CMUnitTest tests[] = {
        IN_BOTH_PRECISIONS(every_operator_compiles_for_every_architecture),
        IN_BOTH_PRECISIONS(every_shape_compiles)};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
