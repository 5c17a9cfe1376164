/* Moving numbers between expressions and their parameter vectors: literals out, and values in. */
#include "base/arithmetic.h"
#include "language/format.h"
#include "language/visit.h"

#include <locale.h>

static bool note_length(void *context, int64_t index, const tree *parsed, we_status status) {
    (void)status;
    ((int64_t *)context)[index + 1] = parsed ? parsed->parameters : 0;
    return true;
}

/* Where each expression's vector starts among the parameters. The caller frees *offsets. */
static bool find_offsets(const source *input, int64_t **offsets, we_error *error) {
    int64_t count = input->expressions.count;
    const int64_t *lengths = input->expressions.parameter_counts;
    int64_t *found = *offsets = calloc((size_t)count + 1, sizeof *found);
    if (!found)
        return OUT_OF_MEMORY(error);
    if (!lengths && !visit_all(input, note_length, found, error))
        return false;
    for (int64_t index = 0; index < count; index++) {
        int64_t length = lengths ? lengths[index] : found[index + 1];
        if (length < 0 || length > INT32_MAX)
            return FAIL(error, WE_ERROR_ARGUMENT, "a parameter count is out of range");
        found[index + 1] = found[index] + length;
    }
    return true;
}

typedef struct {
    double *parameters;
    int64_t *offsets;
} literal_copy;

static bool copy_literals(void *context, int64_t index, const tree *parsed, we_status status) {
    (void)status;
    const literal_copy *into = context;
    for (int64_t i = 0; parsed && i < parsed->nodes.count; i++) {
        const node *each = &parsed->nodes.items[i];
        if (each->op == OP_PARAMETER && each->index >= parsed->parameters - parsed->literals)
            into->parameters[into->offsets[index] + each->index] = each->value;
    }
    return true;
}

we_status we_literal_values(const we_expressions *expressions, int64_t variables,
                            double *parameters, we_error *error) {
    USE_DEFAULT_ARITHMETIC;
    we_error failure;
    source input;
    literal_copy into = {.parameters = parameters};
    bool ok = open_source(&input, expressions, variables, &failure) &&
              find_offsets(&input, &into.offsets, &failure) &&
              (parameters || into.offsets[expressions->count] == 0 || null_argument(&failure)) &&
              visit_all(&input, copy_literals, &into, &failure);
    free(into.offsets);
    close_source(&input);
    return conclude(ok, &failure, error);
}

typedef struct {
    variable_style style;
    const double *parameters;
    int64_t *offsets;
    locale_t plain;
    char **texts;
} formatting;

static bool format_one(void *context, int64_t index, const tree *parsed, we_status status) {
    (void)status;
    const formatting *job = context;
    if (!parsed)
        return true;
    text out = {0};
    locale_t former = uselocale(job->plain);
    format_tree(&out, parsed, &job->style,
                job->parameters ? job->parameters + job->offsets[index] : NULL);
    uselocale(former);
    job->texts[index] = out.bytes.items;
    return !out.failed;
}

static bool format_all(const source *input, formatting *job, we_error *error) {
    int64_t count = input->expressions.count;
    if (!job->texts)
        return count == 0 || null_argument(error);
    for (int64_t index = 0; index < count; index++)
        job->texts[index] = NULL;
    job->plain = newlocale(LC_ALL_MASK, "C", NULL);
    if (!job->plain)
        return OUT_OF_MEMORY(error);
    bool ok = (!job->parameters || find_offsets(input, &job->offsets, error)) &&
              visit_all(input, format_one, job, error);
    for (int64_t index = 0; !ok && index < count; index++) {
        free(job->texts[index]);
        job->texts[index] = NULL;
    }
    free(job->offsets);
    freelocale(job->plain);
    return ok;
}

we_status we_format(const we_expressions *expressions, int64_t variables, const double *parameters,
                    bool named, char **texts, we_error *error) {
    USE_DEFAULT_ARITHMETIC;
    we_error failure;
    source input;
    bool ok =
        open_source(&input, expressions, variables, &failure) &&
        format_all(&input, &(formatting){choose_style(&input, named), parameters, .texts = texts},
                   &failure);
    close_source(&input);
    return conclude(ok, &failure, error);
}
