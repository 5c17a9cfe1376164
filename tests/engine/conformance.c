/* The cases that Julia computed. A file becomes one batch: case i is expression i on row i. */
#include "job.h"

enum { EXPRESSION, X, P, EXPECTED, TOLERANCE, VARIABLES = 3 };

/* The fields of each line but the header. */
static GPtrArray *read_cases(const char *name) {
    g_autofree char *path = g_build_filename(subject.conformance_folder, name, NULL);
    g_autofree char *contents = NULL;
    if (!g_file_get_contents(path, &contents, NULL, NULL))
        fail_msg("cannot read %s", path);
    g_auto(GStrv) lines = g_strsplit(contents, "\n", -1);
    GPtrArray *cases = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (char **line = lines + 1; *line && **line; line++)
        g_ptr_array_add(cases, g_strsplit(*line, "\t", -1));
    assert_true(cases->len > 0);
    return cases;
}

static bool conforms(char **fields, const char *source, double result) {
    double expected = g_ascii_strtod(fields[EXPECTED], NULL);
    double tolerance = g_ascii_strtod(fields[TOLERANCE], NULL);
    if (same_bits(result, expected) || (tolerance > 0 && fabs(result - expected) <= tolerance))
        return true;
    print_error("%s at x = %s, p = %s: %s gave %.17g, not %s\n", fields[EXPRESSION], fields[X],
                fields[P], source, result, fields[EXPECTED]);
    return false;
}

/* Adds the case to the job. Returns whether the reference conforms on it. */
static bool add_case(test_job *job, char **fields) {
    int64_t index = job_count(job);
    g_autoptr(GArray) x = parse_numbers(fields[X]);
    g_autoptr(GArray) p = parse_numbers(fields[P]);
    for (int variable = 0; variable < VARIABLES; variable++)
        job->x[variable * job->rows + index] = g_array_index(x, double, variable);
    job_add(job, fields[EXPRESSION], p->len, (double *)p->data);

    we_error error;
    we_reference_cell cell;
    we_expressions expressions = job_expressions(job);
    we_matrix row = {x->data, 1, VARIABLES, WE_ROW_MAJOR, WE_FLOAT64};
    OK(we_reference(&expressions, index, &row, (double *)p->data, WE_FLOAT64, &cell, &error));
    return conforms(fields, "the reference", cell.value);
}

static void file_conforms(void **state) {
    g_autoptr(GPtrArray) cases = read_cases(*state);
    g_autoptr(test_job) job = job_new(cases->len, VARIABLES, WE_FLOAT64);
    int failures = 0;
    for (unsigned i = 0; i < cases->len; i++)
        failures += !add_case(job, cases->pdata[i]);

    const we_optimise levels[] = {WE_OPTIMISE_BATCH, WE_OPTIMISE_NONE};
    for (int level = 0; level < (COMPILES ? 1 : COUNT(levels)); level++) {
        job->options.optimise = levels[level];
        job_prepare(job);
        g_autofree double *result = job_evaluate(job, WE_OUTPUT_HOST);
        for (unsigned i = 0; i < cases->len; i++)
            failures += !conforms(cases->pdata[i], "the evaluator", result[i * job->rows + i]);
    }
    assert_int_equal(failures, 0);
}

static void rejected_texts_give_errors(void **state) {
    g_autoptr(GPtrArray) cases = read_cases(*state);
    g_autoptr(test_job) job = job_new(1, VARIABLES, WE_FLOAT64);
    job_upload(job);
    for (unsigned i = 0; i < cases->len; i++) {
        const char *const *fields = cases->pdata[i];
        we_error error;
        we_expressions text = {.count = 1, .texts = fields};
        we_status status = we_batch_create(job->data, &text, NULL, &job->batch, &error);
        if (status != WE_ERROR_SYNTAX && status != WE_ERROR_MISSING_INPUT)
            fail_msg("`%s` (%s) gave status %d", fields[0], fields[1], status);
        assert_int_equal(error.expression, 0);
        assert_true(error.column >= 1);
    }
}

#define ON_FILE(test, name)                                                                        \
    { name, test, NULL, NULL, name }

TEST_GROUP(conformance, ON_FILE(file_conforms, "syntax.tsv"), ON_FILE(file_conforms, "special.tsv"),
           ON_FILE(file_conforms, "extended.tsv"), ON_FILE(file_conforms, "random.tsv"),
           ON_FILE(rejected_texts_give_errors, "rejected.tsv"))
