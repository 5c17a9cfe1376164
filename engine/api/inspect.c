/* Looking at expressions without evaluating them. */
#include "api/backend.h"
#include "program/print.h"

#include <locale.h>

/* Leaves out what does not depend on the row, as the evaluators do. */
static void describe(const tree *parsed, we_expression_info *info, bool *used) {
    *info = (we_expression_info){WE_OK, parsed->nodes.count, parsed->parameters, 0, 0};
    for (int64_t i = 0, last_variable = -1; i < parsed->nodes.count; i++) {
        const node *each = &parsed->nodes.items[i];
        if (each->op == OP_VARIABLE) {
            last_variable = i;
            if (used) {
#pragma omp atomic write
                used[each->index] = true;
            }
        } else if (arity_of(each->op) > 0 && last_variable > i - subtree_size(each)) {
            info->work += !is_small_power(each) ? operator_table[each->op].work
                          : each[-1].value < 0  ? operator_table[OP_INV].work
                                                : each[-1].value / 2;
        }
    }
}

static bool inspect_all(const source *input, we_expression_info *infos, bool *used) {
    bool ok = true;
#pragma omp parallel if (input->expressions.count > 1024) reduction(&& : ok)
    {
        tree parsed = {0};
        we_error failure;
#pragma omp for schedule(dynamic, 256)
        for (int64_t i = 0; i < input->expressions.count; i++) {
            if (parse_expression(input, i, &parsed, &failure))
                describe(&parsed, &infos[i], used);
            else
                infos[i] = (we_expression_info){.status = failure.status};
            ok = ok && infos[i].status != WE_ERROR_MEMORY;
        }
        free(parsed.nodes.items);
    }
    return ok;
}

we_status we_inspect(const we_expressions *expressions, int64_t variables,
                     we_expression_info *infos, bool *used, we_error *error) {
    we_error failure;
    source input;
    bool ok = open_source(&input, expressions, variables, &failure) &&
              (infos || expressions->count == 0 || null_argument(&failure));
    for (int64_t variable = 0; ok && used && variable < variables; variable++)
        used[variable] = false;
    ok = ok && (!infos || inspect_all(&input, infos, used) || OUT_OF_MEMORY(&failure));
    close_source(&input);
    return conclude(ok, &failure, error);
}

we_status we_explain(const we_expressions *expressions, int64_t variables, int64_t index,
                     we_error *error) {
    we_error failure;
    tree parsed = {0};
    bool ok = parse_alone(expressions, variables, index, &parsed, &failure);
    free(parsed.nodes.items);
    return conclude(ok, &failure, error);
}

static bool show_lowered(const we_expressions *expressions, int64_t variables, int64_t index,
                         we_precision precision, we_view view, text *out, we_error *error) {
    we_expressions one = *expressions;
    one.count = 1;
    one.texts += index;
    one.parameter_counts = NULL;
    lowering_options options = {precision, true,      view == WE_SHOW_PROGRAM,
                                INT32_MAX, variables, NULL};
    source input;
    programs lowered = {0};
    bool ok = open_source(&input, &one, variables, error) &&
              lower_batch(&input, &options, false, 1, &(observer){0}, &lowered, error);
    if (ok && view == WE_SHOW_PROGRAM)
        print_program(out, words_of(&lowered, 0), lowered.entries, precision);
    else if (ok)
        ok = show_ptx(&lowered, precision, out, error);
    free_programs(&lowered);
    close_source(&input);
    return ok;
}

we_status we_show(const we_expressions *expressions, int64_t variables, int64_t index,
                  we_precision precision, we_view view, char **shown, we_error *error) {
    we_error failure;
    if (!shown)
        return conclude(null_argument(&failure), &failure, error);
    tree parsed = {0};
    text out = {0};
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL), former = uselocale(plain);
    bool ok = (plain || OUT_OF_MEMORY(&failure)) && check_precision(precision, &failure) &&
              parse_alone(expressions, variables, index, &parsed, &failure);
    if (ok && view == WE_SHOW_POSTFIX)
        print_postfix(&out, &parsed);
    else if (ok && (view == WE_SHOW_PROGRAM || view == WE_SHOW_PTX))
        ok = show_lowered(expressions, variables, index, precision, view, &out, &failure);
    else if (ok)
        ok = FAIL(&failure, WE_ERROR_ARGUMENT, "unknown view %d", (int)view);
    ok = ok && (!out.failed || OUT_OF_MEMORY(&failure));
    uselocale(former);
    if (plain)
        freelocale(plain);
    free(parsed.nodes.items);
    if (!ok)
        free(out.bytes.items);
    *shown = ok ? out.bytes.items : NULL;
    return conclude(ok, &failure, error);
}
