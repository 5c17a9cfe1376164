/* Reads a source's expressions, each as text or as an array, and all under one naming.
 *
 * Most sources leave no doubt about their names, and each expression is read once. The first that
 * gives evidence makes its thread survey the source from the start, until one reading is left.
 * Every later expression is checked against that reading. */
#include "language/columns.h"
#include "language/definitions.h"
#include "language/names.h"
#include "language/naming.h"

#include <inttypes.h>
#include <stddef.h>
#include <stdio.h>

static bool check_expressions(const we_expressions *given, int64_t variables, we_error *error) {
    if (!given || given->count < 0 || variables < 0 ||
        (given->count > 0 && !given->texts && !given->node_starts))
        return FAIL(error, WE_ERROR_ARGUMENT, "the expressions are NULL, or a count is negative");
    if (given->count > WE_MAX_EXPRESSIONS || variables > WE_MAX_VARIABLES)
        return FAIL(error, WE_ERROR_LIMIT, "at most %d expressions and %d variables are allowed",
                    WE_MAX_EXPRESSIONS, WE_MAX_VARIABLES);
    if (given->node_starts && !given->nodes && given->node_starts[given->count] > 0)
        return null_argument(error);
    if (!we_naming_name(given->naming) || (given->order != WE_POSTFIX && given->order != WE_PREFIX))
        return FAIL(error, WE_ERROR_ARGUMENT, "unknown naming or order");
    return true;
}

bool open_source(source *input, const we_expressions *expressions, int64_t variables,
                 we_error *error) {
    *input = (source){.variables = variables};
    if (!check_expressions(expressions, variables, error))
        return false;
    input->expressions = *expressions;
    input->dialect = find_dialect_named(expressions->dialect, error);
    if (!input->dialect || !sort_columns(input, error))
        return false;
    input->inferred = is_stated(expressions->naming) ? (int)expressions->naming : WE_NAMING_AUTO;
    input->functions = vocabulary_of(input->dialect);
    choose_shortcuts(input);
    return open_definitions(input, error);
}

void close_source(source *input) {
    close_definitions(input);
    free(input->names);
    input->names = NULL;
}

static we_naming known_naming(const source *input) {
    return (we_naming)__atomic_load_n(&input->inferred, __ATOMIC_RELAXED);
}

we_naming naming_of(const source *input) {
    we_naming known = known_naming(input);
    return is_stated(known) ? known : naming_for(input->has_names ? BY_NAME : own_base(input));
}

static const char *text_of(const source *input, int64_t index) {
    return input->expressions.texts ? input->expressions.texts[index] : NULL;
}

void point_at_node(int64_t place, we_error *error) {
    size_t used = strlen(error->message);
    error->column = place + 1;
    snprintf(error->message + used, sizeof error->message - used, " (node %" PRId64 ")", place + 1);
}

static ALWAYS_INLINE builder new_builder(const source *input, int64_t index, tree *out,
                                         evidence *found, we_error *error) {
    found->findings = 0;
    we_naming naming = known_naming(input);
    return (builder){input,
                     index,
                     out,
                     error,
                     input->positions[naming],
                     found,
                     naming,
                     .frees_literals = input->expressions.free_literals};
}

static bool read_expression(builder *made) {
    const char *written = text_of(made->input, made->expression);
    bool ok = written ? read_text(made, written, written) : read_array(made);
    if (!ok)
        made->error->expression = made->expression;
    return ok;
}

/* An expression that is invalid under every reading gives no evidence. */
static bool survey(const source *input, bool to_the_end, tree *scratch, we_error *error) {
    evidence all = {0}, found;
    for (int64_t index = 0; index < input->expressions.count; index++) {
        builder made = new_builder(input, index, scratch, &found, error);
        made.positions = no_positions;
        made.naming = WE_NAMING_AUTO;
        if (read_expression(&made))
            merge_evidence(&all, &found);
        else if (!is_invalid(error->status))
            return false;
        if (!to_the_end && leaves_one_reading(&all))
            break;
    }
    we_naming inferred;
    if (!weigh_evidence(input, &all, &inferred, error))
        return false;
    __atomic_store_n(&((source *)input)->inferred, (int)inferred, __ATOMIC_RELAXED);
    return true;
}

/* Leaves the expression read under the source's naming, or else fails for the whole source. */
static NEVER_INLINE bool settle_naming(builder *made) {
    const source *input = made->input;
    if (is_stated(made->naming) && allows(made->evidence, made->naming))
        return true;
    /* Names that are taken for positions without a search give no evidence outside a survey. */
    bool to_the_end = is_stated(made->naming) || input->positions[WE_NAMING_AUTO][0].letter;
    if (!survey(input, to_the_end, made->out, made->error))
        return false;
    *made = new_builder(input, made->expression, made->out, made->evidence, made->error);
    return read_expression(made) &&
           (allows(made->evidence, made->naming) || survey(input, true, made->out, made->error));
}

bool settle_by_invalid(source *input, we_error *error) {
    if (input->positions[WE_NAMING_AUTO][0].letter)
        return true;
    tree scratch = {0};
    bool ok = true;
    for (int64_t index = 0;
         ok && !is_stated(known_naming(input)) && index < input->expressions.count; index++) {
        evidence found;
        we_naming inferred;
        builder made = new_builder(input, index, &scratch, &found, error);
        ok = read_expression(&made) || error->status != WE_ERROR_MEMORY;
        if (found.findings && weigh_evidence(input, &found, &inferred, &(we_error){0}))
            input->inferred = (int)inferred;
    }
    free(scratch.nodes.items);
    return ok;
}

bool parse_expression(const source *input, int64_t index, tree *out, we_error *error) {
    evidence found;
    builder made = new_builder(input, index, out, &found, error);
    out->nodes.count = out->parameters = out->literals = 0;
    if (!read_expression(&made) || (RARELY(found.findings) && !settle_naming(&made)))
        return false;
    if (finish_tree(&made))
        return true;
    const char *written = text_of(input, index);
    if (is_invalid(error->status) && written)
        point_at(written, written + made.highest_parameter, error);
    else if (is_invalid(error->status))
        point_at_node(made.highest_parameter, error);
    error->expression = index;
    return false;
}

bool check_index(const source *input, int64_t index, we_error *error) {
    return (index >= 0 && index < input->expressions.count) ||
           FAIL(error, WE_ERROR_ARGUMENT, "there is no expression %" PRId64, index);
}

bool parse_alone(const we_expressions *expressions, int64_t variables, int64_t index, tree *out,
                 we_error *error) {
    source input;
    bool parsed = open_source(&input, expressions, variables, error) &&
                  check_index(&input, index, error) && parse_expression(&input, index, out, error);
    close_source(&input);
    return parsed;
}

/* NULL differs from every string. */
static void write_string(text *out, const char *string) {
    append_bytes(out, &(bool){string != NULL}, sizeof(bool));
    if (string)
        append_bytes(out, string, (int64_t)strlen(string) + 1);
}

static void write_list(text *out, const char *const *strings) {
    for (; strings && *strings; strings++)
        write_string(out, *strings);
    write_string(out, NULL);
}

static void write_nodes(text *out, const we_expressions *all, int64_t index) {
    int64_t count = all->node_starts ? count_nodes(all, index) : -1;
    append_bytes(out, &count, sizeof count);
    for (int64_t i = 0; i < count; i++) {
        const we_node *each = &all->nodes[all->node_starts[index] + i];
        append_bytes(out, each,
                     each->code == WE_NODE_NAME ? offsetof(we_node, name) : sizeof *each);
        if (each->code == WE_NODE_NAME)
            write_string(out, each->name);
    }
}

void write_identity(text *out, const source *input) {
    const we_expressions *all = &input->expressions;
    int64_t settings[] = {
        all->count, input->variables, input->dialect - dialects,    all->naming, all->free_literals,
        all->order, input->has_names, all->parameter_counts != NULL};
    append_bytes(out, settings, sizeof settings);
    if (all->parameter_counts)
        append_bytes(out, all->parameter_counts, all->count * (int64_t)sizeof(int64_t));
    for (int64_t variable = 0; input->has_names && variable < input->variables; variable++)
        write_string(out, name_of_variable(input, variable));
    write_list(out, all->other_names);
    write_list(out, all->definitions);
    for (int64_t index = 0; index < all->count; index++) {
        write_string(out, text_of(input, index));
        if (!text_of(input, index))
            write_nodes(out, all, index);
    }
}
