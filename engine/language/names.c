/* A name is looked up under all three readings of naming.h. Unless the caller has stated one, how
 * they differ is recorded as evidence, from which source.c infers the reading. */
#include "language/names.h"

#include "language/columns.h"
#include "language/naming.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

_Static_assert(OP_PARAMETER == OP_VARIABLE + 1, "append_name adds to the one to get the other");

static const struct {
    const char *name;
    double value;
} constants[] = {{"pi", M_PI},        {"π", M_PI},       {"ℯ", M_E},       {"E", M_E},
                 {"Inf", INFINITY},   {"inf", INFINITY}, {"oo", INFINITY}, {"Infinity", INFINITY},
                 {"Inf32", INFINITY}, {"NaN", NAN},      {"nan", NAN},     {"NaN32", NAN}};

static const node nothing = {.op = OP_END};

typedef struct {
    builder *made;
    identifier name;
    int64_t subscript;
    int32_t column;        /* that has the name, or as find_column says */
    node leaves[READINGS]; /* or `nothing` */
    int finding;           /* besides what the leaves show; or FINDINGS */
    bool prefers_column;   /* so its readings do not count as different */
} lookup;

static bool exists(node leaf) {
    return leaf.op != nothing.op;
}

static bool same_leaf(node a, node b) {
    return a.op == b.op && a.index == b.index;
}

static node variable(const source *input, int64_t index) {
    return index >= 0 && index < input->variables ? (node){OP_VARIABLE, .index = (int32_t)index}
                                                  : nothing;
}

static bool spells(const identifier *name, const char *other) {
    int at = 0;
    while (at < name->length && name->start[at] == other[at])
        at++;
    return at == name->length && !other[at];
}

static node find_constant(const identifier *name) {
    for (int i = 0; i < COUNT_OF(constants); i++)
        if (spells(name, constants[i].name))
            return (node){OP_LITERAL, false, constants[i].value == M_E ? EULER : 0,
                          constants[i].value};
    return nothing;
}

/* The number in `x_12` or `x₁₂`, or a negative one. */
static int64_t lowered_index(const identifier *name) {
    const char *c = name->start + 1, *end = name->start + name->length;
    bool underscore = c < end && *c == '_';
    int width = underscore ? 1 : (int)strlen("₀");
    int64_t index = NO_SUBSCRIPT;
    for (c += underscore; c < end; c += width) {
        if (index == 0 || end - c < width ||
            (!underscore && memcmp(c, "₀", (size_t)width - 1) != 0))
            return NO_SUBSCRIPT;
        uint8_t digit = (uint8_t)(c[width - 1] - (underscore ? '0' : "₀"[width - 1]));
        if (digit > 9)
            return NO_SUBSCRIPT;
        index = smaller(10 * larger(index, 0) + digit, INT32_MAX);
    }
    return index;
}

/* Tools print a column's name exactly. People, under the default dialect, may change its case. */
static void read_position(lookup *each, int64_t index, bool is_lowered) {
    const source *input = each->made->input;
    we_naming asked = input->expressions.naming;
    bool by_hand = is_default(input->dialect);
    if (each->subscript == NO_SUBSCRIPT)
        each->column = find_column(input, &each->name, by_hand);
    bool any_base = asked == WE_NAMING_ANY_BASE || (is_lowered && by_hand);
    reading base = own_base(input);
    for (reading way = FROM_0; way <= FROM_1; way++)
        if (is_stated(asked) || (any_base ? !(is_lowered && each->column >= 0) : way == base))
            each->leaves[way] = variable(input, index - (way == FROM_1));
    /* Among names, x[2] is still a position, and so is x2 if the second variable has no name. */
    node own = variable(input, index - (base == FROM_1));
    if (each->column != NO_COLUMN)
        each->leaves[BY_NAME] = variable(input, each->column);
    else if (exists(own) && !any_base && (input->has_names || is_stated(asked)) &&
             (each->subscript != NO_SUBSCRIPT || !name_of_variable(input, own.index)))
        each->leaves[BY_NAME] = own;
    if (by_hand && each->column == OTHER_COLUMN)
        each->finding = LEFT_OUT;
    else if (by_hand && each->column != NO_COLUMN && !same_leaf(each->leaves[BY_NAME], own))
        each->finding = MISPLACED;
}

static void read_parameter(lookup *each, int64_t index) {
    builder *made = each->made;
    const source *input = made->input;
    const int64_t *counts = input->expressions.parameter_counts;
    node parameter = {OP_PARAMETER, .index = (int32_t)index};
    if (each->subscript == NO_SUBSCRIPT)
        each->column = find_column(input, &each->name, false);
    bool is_column = each->column != NO_COLUMN && each->column != OTHER_COLUMN;
    bool has_value = !counts || index < counts[made->expression];
    each->leaves[BY_NAME] = is_column ? variable(input, each->column) : parameter;
    if (!is_column || has_value || is_stated(input->expressions.naming))
        each->leaves[FROM_0] = each->leaves[FROM_1] = parameter;
    if (is_column && has_value)
        each->finding = COLUMN_OR_PARAMETER;
}

static void read_constant(lookup *each, node constant) {
    const source *input = each->made->input;
    each->column = find_column(input, &each->name, false);
    bool is_column = each->column != NO_COLUMN && each->column != OTHER_COLUMN;
    each->leaves[BY_NAME] = is_column ? variable(input, each->column) : constant;
    each->leaves[FROM_0] = each->leaves[FROM_1] = constant;
    each->prefers_column = true;
    if (is_default(input->dialect) && each->column != NO_COLUMN)
        each->finding = is_column ? MISPLACED : LEFT_OUT;
    else if (is_column)
        each->finding = NEEDS_READING;
}

/* Beside stated positions, any other name is still a column's. */
static void read_column(lookup *each) {
    const source *input = each->made->input;
    const identifier *name = &each->name;
    if (each->subscript >= 0 || name->length == 0)
        return;
    /* X1 for a column x1 is more likely a position in another tool's spelling. */
    bool looks_indexed = (*name->start | 0x20) == 'x' && index_in(name, NO_SUBSCRIPT) >= 0;
    each->column = find_column(input, name, !looks_indexed);
    bool is_the_one = each->column == NO_COLUMN && name->length == 1 && *name->start == 'x' &&
                      input->variables == 1;
    each->leaves[BY_NAME] = variable(input, is_the_one ? 0 : each->column);
    if (is_the_one && input->has_names)
        each->finding = NEEDS_READING;
    if (is_the_one || is_stated(input->expressions.naming))
        each->leaves[FROM_0] = each->leaves[FROM_1] = each->leaves[BY_NAME];
}

/* The index by which the name may be a variable, or a negative number. */
static int64_t position_in(const lookup *each, const we_dialect *spelling) {
    if (each->subscript == QUOTED || *each->name.start != spelling->variable)
        return NO_SUBSCRIPT;
    int64_t index = index_in(&each->name, each->subscript);
    return index < 0 && each->subscript == NO_SUBSCRIPT ? lowered_index(&each->name) : index;
}

static void look_up(lookup *each) {
    const we_dialect *spelling = &each->made->input->dialect->public;
    int64_t index = index_in(&each->name, each->subscript), position = position_in(each, spelling);
    node constant = each->subscript == NO_SUBSCRIPT ? find_constant(&each->name) : nothing;
    if (position >= 0)
        read_position(each, position, index < 0);
    else if (*each->name.start == spelling->parameter && index >= spelling->first_index)
        read_parameter(each, index - spelling->first_index);
    else if (exists(constant))
        read_constant(each, constant);
    else
        read_column(each);
}

static void give_evidence(const lookup *each) {
    evidence *found = each->made->evidence;
    witness by = {each->name, each->made->expression};
    for (int way = 0; way < READINGS; way++) {
        if (!exists(each->leaves[way]))
            record(found, RULES_OUT + way, by);
        if (!each->prefers_column &&
            !same_leaf(each->leaves[(way + 1) % READINGS], each->leaves[(way + 2) % READINGS]))
            record(found, TELLS_APART + way, by);
    }
    if (each->finding != FINDINGS)
        record(found, each->finding, by);
}

static bool refuse_unknown(const lookup *each) {
    const source *input = each->made->input;
    const we_dialect *own = &input->dialect->public;
    int64_t index = index_in(&each->name, each->subscript);
    char hint[256] = "";
    for (int i = 0, used = 0; i < DIALECT_COUNT; i++) {
        const we_dialect *other = &dialects[i].public;
        bool is_parameter = *each->name.start == other->parameter;
        if (other != own && (is_parameter ? index : position_in(each, other)) >= other->first_index)
            used += snprintf(hint + used, sizeof hint - used, "%s%s",
                             used ? ", " : "; dialects that have it: ", other->name);
    }
    we_naming asked = input->expressions.naming;
    int first = asked == WE_NAMING_FROM_0 ? 0 : asked == WE_NAMING_FROM_1 ? 1 : own->first_index;
    return FAIL(each->made->error, WE_ERROR_SYNTAX,
                "unknown name '%.*s': in the %s dialect variables start at %c%d and parameters at "
                "%c%d%s",
                shown_length(&each->name), each->name.start, own->name, own->variable, first,
                own->parameter, own->first_index, hint);
}

static bool refuse_name(const lookup *each) {
    const source *input = each->made->input;
    we_error *error = each->made->error;
    const char *start = each->name.start;
    int length = shown_length(&each->name);
    int64_t position = position_in(each, &input->dialect->public);
    if (each->column == SEVERAL_COLUMNS)
        return FAIL(error, WE_ERROR_MISSING_INPUT, "several variables are named '%.*s'", length,
                    start);
    if (each->column == OTHER_COLUMN)
        return FAIL(error, WE_ERROR_MISSING_INPUT, "the column named '%.*s' is not a variable",
                    length, start);
    if (each->subscript == QUOTED ||
        (position >= 0 && each->subscript < 0 && input->expressions.naming == WE_NAMING_NAMES &&
         (exists(each->leaves[own_base(input)]))))
        return FAIL(error, WE_ERROR_MISSING_INPUT, "no variable is named '%.*s'", length, start);
    if (position > 0 || (position == 0 && input->variables == 0)) {
        char subscript[32] = "";
        if (each->subscript >= 0)
            snprintf(subscript, sizeof subscript, "[%" PRId64 "]", each->subscript);
        return FAIL(error, WE_ERROR_MISSING_INPUT,
                    "there is no %.*s%s: the data has %" PRId64 " variable%s", length, start,
                    subscript, input->variables, input->variables == 1 ? "" : "s");
    }
    if (length == 1 && *start == 'x' && each->subscript == NO_SUBSCRIPT)
        return FAIL(error, WE_ERROR_MISSING_INPUT,
                    "'x' needs data of one variable, and this has %" PRId64, input->variables);
    if (find_function(input->functions, &each->name))
        return FAIL(error, WE_ERROR_SYNTAX, "'%.*s' needs arguments", length, start);
    return refuse_unknown(each);
}

static bool search_definition(builder *made, const identifier *name, int64_t subscript) {
    int argument = find_argument(made->arguments, name);
    *next_node(made) =
        argument >= 0 ? (node){OP_PARAMETER, .index = argument} : find_constant(name);
    return (subscript == NO_SUBSCRIPT && exists(*next_node(made))) ||
           FAIL(made->error, WE_ERROR_SYNTAX,
                "unknown name '%.*s': a definition can use only its arguments and constants",
                shown_length(name), name->start);
}

static bool take_named(builder *made, const identifier *name) {
    int variable = made->input->named[hash_of(name->key, NAMED_BITS)] - 1;
    const char *spelt = variable >= 0 ? name_of_variable(made->input, variable) : NULL;
    *next_node(made) = (node){OP_VARIABLE, .index = variable};
    return spelt && spells(name, spelt);
}

bool search_name(builder *made, identifier name, int64_t subscript) {
    if (made->arguments)
        return search_definition(made, &name, subscript);
    if (made->naming == WE_NAMING_NAMES && subscript == NO_SUBSCRIPT && take_named(made, &name))
        return true;
    lookup each = {made, name, subscript, NO_COLUMN, {nothing, nothing, nothing}, FINDINGS, false};
    look_up(&each);
    node leaf = is_stated(made->naming) ? each.leaves[reading_for(made->naming)] : nothing;
    if (!is_stated(made->input->expressions.naming)) {
        /* A leaf of another reading stands in; the evidence has the expression read again. */
        for (int way = 0; way < READINGS && !exists(leaf); way++)
            leaf = each.leaves[way];
        give_evidence(&each);
    }
    if (leaf.op == OP_PARAMETER && made->input->dialect->public.anonymous_parameters)
        leaf.value = made->mentions++;
    *next_node(made) = leaf;
    return exists(leaf) || refuse_name(&each);
}

bool names_agree_with_positions(const source *input, const we_dialect *spelling) {
    for (int64_t i = 0; i < input->name_count; i++) {
        identifier name = identifier_of(input->names[i].name);
        int64_t index = index_in(&name, NO_SUBSCRIPT);
        if (index >= 0 && (*name.start | 0x20) == 'x' &&
            index - spelling->first_index != input->names[i].variable)
            return false;
    }
    return true;
}

/* Whether every variable that has a name is named after its position, as the dialect spells it. */
static bool names_are_positions(const source *input) {
    const we_dialect *spelling = &input->dialect->public;
    for (int64_t i = 0; i < input->name_count; i++) {
        identifier name = identifier_of(input->names[i].name);
        if (input->names[i].variable != OTHER_COLUMN &&
            (*name.start != spelling->variable || index_in(&name, NO_SUBSCRIPT) < 0))
            return false;
    }
    return names_agree_with_positions(input, spelling);
}

/* Whether the name is this letter, in either case, and an index. */
static bool is_indexed(const char *written, char letter) {
    identifier name = identifier_of(written);
    return (*written | 0x20) == (letter | 0x20) && index_in(&name, NO_SUBSCRIPT) >= 0;
}

static bool has_indexed_column(const source *input, char letter) {
    for (int64_t i = 0; i < input->name_count; i++)
        if (is_indexed(input->names[i].name, letter))
            return true;
    return false;
}

/* A column that is named like a parameter must go on giving evidence. */
static void choose_named(source *input) {
    for (int variable = 0; variable < smaller(input->variables, UINT8_MAX); variable++) {
        const char *written = name_of_variable(input, variable);
        if (!written || is_indexed(written, input->dialect->public.parameter))
            continue;
        identifier name = identifier_of(written);
        if (find_column(input, &name, false) == variable)
            input->named[hash_of(name.key, NAMED_BITS)] = (uint8_t)(variable + 1);
    }
}

void choose_shortcuts(source *input) {
    const we_dialect *spelling = &input->dialect->public;
    we_naming asked = input->expressions.naming;
    bool by_position = asked == WE_NAMING_FROM_0 || asked == WE_NAMING_FROM_1;
    bool needs_no_naming =
        !by_position && asked != WE_NAMING_ANY_BASE && names_are_positions(input);
    bool clear_variables = by_position || !has_indexed_column(input, spelling->variable);
    bool clear_parameters = by_position || !has_indexed_column(input, spelling->parameter);
    for (we_naming known = WE_NAMING_AUTO; known <= WE_NAMING_FROM_1; known++) {
        position_rule *rules = input->positions[known];
        int first = known >= WE_NAMING_FROM_0 ? known == WE_NAMING_FROM_1 : spelling->first_index;
        bool is_own = first == spelling->first_index;
        if ((needs_no_naming && is_own) ||
            (known >= WE_NAMING_FROM_0 && clear_variables && (is_own || asked != WE_NAMING_AUTO)))
            rules[0] = (position_rule){spelling->variable, first, (uint32_t)input->variables};
        if (clear_parameters && !spelling->anonymous_parameters)
            rules[1] = (position_rule){spelling->parameter, spelling->first_index, INT32_MAX};
    }
    if (input->has_names && !by_position)
        choose_named(input);
}
