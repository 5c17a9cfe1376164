/* Looking at expressions without evaluating them. */
#include "api/backend.h"
#include "base/arithmetic.h"
#include "base/parallel.h"
#include "language/format.h"
#include "program/print.h"

#include <locale.h>

enum { EXPRESSIONS_PER_ITEM = 512 };

/* `parsed` is NULL for an invalid expression, and `status` then says why. False if memory ran
 * out. */
typedef bool visitor(void *context, int64_t index, const tree *parsed, we_status status);

typedef struct {
    const source *input;
    visitor *visit;
    void *context;
} tour;

static bool visit_some(void *context, int64_t item, int thread, we_error *error) {
    (void)thread;
    const tour *all = context;
    int64_t end = smaller((item + 1) * EXPRESSIONS_PER_ITEM, all->input->expressions.count);
    tree parsed = {0};
    bool ok = true;
    for (int64_t index = item * EXPRESSIONS_PER_ITEM; ok && index < end; index++) {
        bool valid = parse_expression(all->input, index, &parsed, error);
        /* A NULL text is a fault of that expression alone. */
        ok = (valid || (error->status != WE_ERROR_MEMORY && error->status != WE_ERROR_AMBIGUOUS)) &&
             (!all->visit ||
              all->visit(all->context, index, valid ? &parsed : NULL,
                         valid ? WE_OK : error->status) ||
              OUT_OF_MEMORY(error));
    }
    free(parsed.nodes.items);
    return ok;
}

/* Parses every expression, on many threads. `visit` may be NULL. */
static bool visit_all(const source *input, visitor *visit, void *context, we_error *error) {
    int64_t items = divide_up(input->expressions.count, EXPRESSIONS_PER_ITEM);
    parallel_loop loop = {.count = items, .threads = items > 1 ? default_threads() : 1};
    return try_in_parallel(loop, visit_some, &(tour){input, visit, context}, error);
}

typedef struct {
    we_expression_info *infos;
    bool *used;
} inspection;

/* Leaves out what does not depend on the row, as the evaluators do. */
static bool describe(void *context, int64_t index, const tree *parsed, we_status status) {
    const inspection *found = context;
    we_expression_info *info = &found->infos[index];
    *info = parsed ? (we_expression_info){WE_OK, parsed->written, parsed->parameters, 0,
                                          parsed->literals}
                   : (we_expression_info){.status = status};
    for (int64_t i = 0, last_variable = -1; parsed && i < parsed->nodes.count; i++) {
        const node *each = &parsed->nodes.items[i];
        if (each->op == OP_VARIABLE) {
            last_variable = i;
            if (found->used && !__atomic_load_n(&found->used[each->index], __ATOMIC_RELAXED))
                __atomic_store_n(&found->used[each->index], true, __ATOMIC_RELAXED);
        } else if (arity_of(each->op) > 0 && last_variable > i - subtree_size(each)) {
            info->work += !is_small_power(each) ? operator_table[each->op].work
                          : each[-1].value < 0  ? operator_table[OP_INV].work
                                                : each[-1].value / 2;
        }
    }
    return true;
}

we_status we_inspect(const we_expressions *expressions, int64_t variables,
                     we_expression_info *infos, bool *used, we_error *error) {
    USE_DEFAULT_ARITHMETIC;
    we_error failure;
    source input;
    bool ok = open_source(&input, expressions, variables, &failure) &&
              (infos || expressions->count == 0 || null_argument(&failure));
    for (int64_t variable = 0; ok && used && variable < variables; variable++)
        used[variable] = false;
    ok = ok && visit_all(&input, describe, &(inspection){infos, used}, &failure);
    close_source(&input);
    return conclude(ok, &failure, error);
}

we_status we_resolve_naming(const we_expressions *expressions, int64_t variables, we_naming *naming,
                            we_error *error) {
    USE_DEFAULT_ARITHMETIC;
    we_error failure;
    source input;
    bool ok = open_source(&input, expressions, variables, &failure) &&
              (naming || null_argument(&failure)) &&
              (is_stated(expressions->naming) || visit_all(&input, NULL, NULL, &failure));
    if (ok)
        *naming = naming_of(&input);
    close_source(&input);
    return conclude(ok, &failure, error);
}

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
        (texts || expressions->count == 0 || null_argument(&failure)) &&
        format_all(&input, &(formatting){choose_style(&input, named), parameters, .texts = texts},
                   &failure);
    close_source(&input);
    return conclude(ok, &failure, error);
}

we_status we_explain(const we_expressions *expressions, int64_t variables, int64_t index,
                     we_error *error) {
    USE_DEFAULT_ARITHMETIC;
    we_error failure;
    tree parsed = {0};
    bool ok = parse_alone(expressions, variables, index, &parsed, &failure);
    free(parsed.nodes.items);
    return conclude(ok, &failure, error);
}

/* The source has parsed the expression, so its naming is settled. */
static bool show_lowered(const source *input, int64_t index, we_precision precision, we_view view,
                         text *out, we_error *error) {
    source one = *input;
    one.expressions.count = 1;
    if (one.expressions.texts)
        one.expressions.texts += index;
    if (one.expressions.node_starts)
        one.expressions.node_starts += index;
    if (one.expressions.parameter_counts)
        one.expressions.parameter_counts += index;
    lowering_options options = {.precision = precision,
                                .simplify = true,
                                .fuse = view == WE_SHOW_PROGRAM,
                                .near_slots = INT32_MAX,
                                .variables = input->variables};
    programs lowered = {0};
    bool ok = lower_batch(&one, &options, false, 1, &(observer){0}, &lowered, error);
    if (ok && view == WE_SHOW_PROGRAM)
        print_program(out, words_of(&lowered, 0), lowered.entries, precision);
    else if (ok)
        ok = show_ptx(&lowered, precision, out, error);
    free_programs(&lowered);
    return ok;
}

we_status we_show(const we_expressions *expressions, int64_t variables, int64_t index,
                  we_precision precision, we_view view, char **shown, we_error *error) {
    USE_DEFAULT_ARITHMETIC;
    we_error failure;
    if (!shown)
        return conclude(null_argument(&failure), &failure, error);
    tree parsed = {0};
    text out = {0};
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL), former = uselocale(plain);
    source input;
    bool ok = open_source(&input, expressions, variables, &failure) &&
              (plain || OUT_OF_MEMORY(&failure)) && check_precision(precision, &failure) &&
              check_index(&input, index, &failure) &&
              parse_expression(&input, index, &parsed, &failure);
    if (ok && view == WE_SHOW_POSTFIX)
        print_postfix(&out, &parsed);
    else if (ok && (view == WE_SHOW_PROGRAM || view == WE_SHOW_PTX))
        ok = show_lowered(&input, index, precision, view, &out, &failure);
    else if (ok)
        ok = FAIL(&failure, WE_ERROR_ARGUMENT, "unknown view %d", (int)view);
    ok = ok && (!out.failed || OUT_OF_MEMORY(&failure));
    uselocale(former);
    if (plain)
        freelocale(plain);
    free(parsed.nodes.items);
    close_source(&input);
    if (!ok)
        free(out.bytes.items);
    *shown = ok ? out.bytes.items : NULL;
    return conclude(ok, &failure, error);
}
