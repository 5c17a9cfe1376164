/* Generated PTX compiles and links for every architecture that the toolkit lists; this needs no
 * card. The arguments are the architectures' numbers. */
#include <stdlib.h>
#include <string.h>

#include "gpu/transpiler/linker.h"
#include "trees.h"

static char **architectures;

/* LeakSanitizer calls this. nvJitLink 13.0 leaks inside itself when it compiles for sm_100 on. */
const char *__lsan_default_suppressions(void) { /* NOLINT(bugprone-reserved-identifier) */
    return "leak:libnvJitLink";
}

static char *every_operator_text(void) {
    GString *sum = g_string_new("x1^2 + x1^-2 + x1^5 + x1^p1 + exp(p1) / x2 - -(x1) + 1/0");
    for (int i = 0; we_operator_at(i); i++) {
        const we_operator *listed = we_operator_at(i);
        if (strcmp(listed->name, "neg") != 0)
            g_string_append_printf(sum, listed->arity == 1 ? " + %s(x1)" : " + %s(x1, x2)",
                                   listed->name);
    }
    return g_string_free(sum, false);
}

static void assert_links(const char *ptx, ptx_options style) {
    text whole = {0};
    emit(&whole, "%s", ptx);
    linker jit;
    we_error error;
    g_autofree void *cubin = NULL;
    int64_t bytes = 0;
    if (!open_linker(&jit, &error) ||
        !link_ptx(&jit, &whole, &style, false, &cubin, &bytes, &error))
        fail_msg("sm_%d, %d rows: %s", style.architecture, style.rows_per_thread, error.message);
    assert_true(bytes > 0);
    free(whole.bytes.items);
}

static void assert_job_links(const test_job *job, int rows_per_thread, const char *architecture) {
    we_error error;
    we_expressions expressions = job_expressions(job);
    lowering_options options = {job->precision, true, false, INT32_MAX,
                                .variables = job->variables};
    ptx_options style = {job->precision, rows_per_thread, (int)strtol(architecture, NULL, 10),
                         job->options.derivatives};
    slope_rules rules;
    assert_true(read_slope_rules(&rules, &error));
    options.rules = style.slopes ? &rules : NULL;
    source input;
    programs lowered;
    text ptx = {0};
    assert_true(open_source(&input, &expressions, job->variables, &error));
    assert_true(lower_batch(&input, &options, false, 1, &(observer){0}, &lowered, &error));
    assert_true(write_module(&ptx, &lowered, 0, lowered.count, &style, &error));
    assert_links(ptx.bytes.items, style);
    free(ptx.bytes.items);
    free(rules.nodes);
    free_programs(&lowered);
    close_source(&input);
}

static test_job *job_of_every_operator(we_precision precision) {
    test_job *job = job_new(0, 2, precision);
    g_autofree char *sum = every_operator_text();
    job_add(job, sum, 1, NULL);
    return job;
}

static void every_operator_links_for_every_architecture(void **state) {
    g_autoptr(test_job) job = job_of_every_operator(PRECISION_IN(state));
    assert_non_null(architectures[0]);
    for (char **architecture = architectures; *architecture; architecture++)
        assert_job_links(job, 1, *architecture);
}

/* On each side of the change of calling convention. */
static void every_operator_links_for_any_number_of_rows(void **state) {
    g_autoptr(test_job) job = job_of_every_operator(PRECISION_IN(state));
    int variants = 0;
    for (int rows = 2; rows <= 16; rows++)
        if (find_variant(job->precision, rows).registers) {
            assert_job_links(job, rows, "75");
            assert_job_links(job, rows, "90");
            variants++;
        }
    assert_int_equal(variants, 4);
}

/* The last variable is further from the first than a load's offset reaches. */
static void every_shape_links(void **state) {
    static const char *const odd[] = {"x1", "p1", "-0.0", "NaN", "exp(p1)", "x1^0", "x1 + x400000"};
    g_autoptr(test_job) job = job_new(0, 400000, PRECISION_IN(state));
    for (int i = 0; i < COUNT(odd); i++)
        job_add(job, odd[i], 1, NULL);
    add_tree_of_repeats(job, 5);
    add_random_trees(job, 4, 60, CORE);
    assert_job_links(job, 4, "75");
    assert_job_links(job, 4, "90");
}

static void slopes_link(void **state) {
    g_autoptr(test_job) job = job_of_every_operator(PRECISION_IN(state));
    job_add(job, "p1 + p2 + p4 * x1", 4, NULL);
    job_add(job, "x1", 0, NULL);
    add_random_trees(job, 8, 20, EVERY_OPERATOR);
    job->options.derivatives = true;
    for (char **architecture = architectures; *architecture; architecture++)
        assert_job_links(job, job->precision == WE_FLOAT64 ? 2 : 4, *architecture);
}

static void the_ptx_that_is_shown_links(void **state) {
    g_autoptr(test_job) job = job_of_every_operator(PRECISION_IN(state));
    we_error error;
    we_expressions expressions = job_expressions(job);
    g_autofree char *ptx = NULL;
    OK(we_show(&expressions, job->variables, 0, job->precision, WE_SHOW_PTX, &ptx, &error));
    assert_non_null(strstr(ptx, ".entry"));
    assert_links(ptx,
                 (ptx_options){job->precision, job->precision == WE_FLOAT64 ? 2 : 8, 90, false});
}

int main(int argc, char **argv) {
    architectures = argv + MIN(argc, 1);
    const struct CMUnitTest tests[] = {
        IN_BOTH_PRECISIONS(every_operator_links_for_every_architecture),
        IN_BOTH_PRECISIONS(every_operator_links_for_any_number_of_rows),
        IN_BOTH_PRECISIONS(every_shape_links), IN_BOTH_PRECISIONS(slopes_link),
        IN_BOTH_PRECISIONS(the_ptx_that_is_shown_links)};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
