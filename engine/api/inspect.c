/* Looking at expressions without evaluating them. */
#include "api/backend.h"
#include "base/arithmetic.h"
#include "language/visit.h"
#include "program/print.h"

#include <locale.h>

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
              (is_stated(expressions->naming) ||
               (visit_all(&input, NULL, NULL, &failure) && settle_by_invalid(&input, &failure)));
    if (ok)
        *naming = naming_of(&input);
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
