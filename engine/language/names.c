/* Dialects, function aliases, constants and column names.
 *
 * In the default dialect a column's name wins over everything else. In the others, tools number
 * the variables by position whatever the header says, so an indexed name wins.
 */
#include "language/names.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static const we_dialect dialects[] = {
    {"julia", 'x', 'p', 1, false}, {"operon", 'X', 'p', 1, false}, {"pysr", 'x', 'p', 0, false},
    {"srtree", 'x', 't', 0, true}, {"esr", 'x', 'a', 0, false},
};

/* Like an operator's name, an alias has at most seven bytes, which its key holds whole. */
static const struct {
    const char *name;
    operation op;
} aliases[] = {
    {"abs2", OP_SQUARE}, {"sqr", OP_SQUARE}, {"Square", OP_SQUARE}, {"Cube", OP_CUBE},
    {"Abs", OP_ABS},     {"Sqrt", OP_SQRT},  {"Cbrt", OP_CBRT},     {"pow", OP_POWER},
    {"Recip", OP_INV},   {"ln", OP_LOG},     {"Log", OP_LOG},       {"Exp", OP_EXP},
    {"Sin", OP_SIN},     {"Cos", OP_COS},    {"Tan", OP_TAN},       {"Tanh", OP_TANH},
    {"Min", OP_MIN},     {"Max", OP_MAX},
};

static const struct {
    const char *name;
    double value;
} constants[] = {{"pi", M_PI}, {"π", M_PI}, {"ℯ", M_E}, {"Inf", INFINITY}, {"NaN", NAN}};

const we_dialect *we_dialect_at(int index) {
    return index >= 0 && index < COUNT_OF(dialects) ? &dialects[index] : NULL;
}

static bool spells(const identifier *name, const char *other) {
    return *name->start == *other && strncmp(name->start, other, (size_t)name->length) == 0 &&
           !other[name->length];
}

static void add_function(source *input, const char *name, int op) {
    uint64_t key = 0;
    for (; *name; name++)
        key = extend_key(key, *name);
    input->functions[function_bucket(input, key)] = (function_name){key, op};
}

/* The operators come first, so that they are the least likely to collide. */
static void add_functions(source *input) {
    for (int op = 0; op < OPERATOR_COUNT; op++)
        add_function(input, operator_table[op].public.name, op);
    for (int i = 0; i < COUNT_OF(aliases); i++)
        add_function(input, aliases[i].name, (int)aliases[i].op);
}

static int lower_case(char c) {
    return c >= 'A' && c <= 'Z' ? c | 0x20 : (unsigned char)c;
}

/* Ignores the case of ASCII letters, whatever the locale. */
static int compare_letters(const char *name, size_t length, const char *other) {
    size_t i = 0;
    while (i < length && lower_case(name[i]) == lower_case(other[i]))
        i++;
    return (i < length ? lower_case(name[i]) : 0) - lower_case(other[i]);
}

static int compare_names(const void *left, const void *right) {
    const variable_name *a = left, *b = right;
    return compare_letters(a->name, strlen(a->name), b->name);
}

enum { NO_COLUMN = -1, SEVERAL_COLUMNS = -2 };

/* The variable of exactly this name, or failing that and if `any_case`, of it in another case. */
static int32_t find_column(const source *input, const identifier *name, bool any_case) {
    int64_t first = 0;
    for (int64_t end = input->name_count; first < end;) {
        int64_t middle = (first + end) / 2;
        if (compare_letters(name->start, (size_t)name->length, input->names[middle].name) > 0)
            first = middle + 1;
        else
            end = middle;
    }
    int32_t exact = NO_COLUMN, loose = NO_COLUMN;
    for (int64_t i = first;
         i < input->name_count &&
         compare_letters(name->start, (size_t)name->length, input->names[i].name) == 0;
         i++) {
        int32_t *found = spells(name, input->names[i].name) ? &exact : &loose;
        *found = *found == NO_COLUMN ? input->names[i].variable : SEVERAL_COLUMNS;
    }
    return exact == NO_COLUMN && any_case ? loose : exact;
}

static bool sort_names(source *input, we_error *error) {
    const char *const *given = input->expressions.variable_names;
    if (!given || input->variables == 0)
        return true;
    variable_name *names = input->names = malloc((size_t)input->variables * sizeof *names);
    if (!names)
        return OUT_OF_MEMORY(error);
    for (int32_t variable = 0; variable < input->variables; variable++)
        if (given[variable])
            names[input->name_count++] = (variable_name){given[variable], variable};
    qsort(names, (size_t)input->name_count, sizeof *names, compare_names);
    return true;
}

static bool check_counts(const we_expressions *expressions, int64_t variables, we_error *error) {
    if (!expressions || expressions->count < 0 || variables < 0 ||
        (expressions->count > 0 && !expressions->texts))
        return FAIL(error, WE_ERROR_ARGUMENT, "the expressions are NULL, or a count is negative");
    if (expressions->count > WE_MAX_EXPRESSIONS || variables > WE_MAX_VARIABLES)
        return FAIL(error, WE_ERROR_LIMIT, "at most %d expressions and %d variables are allowed",
                    WE_MAX_EXPRESSIONS, WE_MAX_VARIABLES);
    return true;
}

bool open_source(source *input, const we_expressions *expressions, int64_t variables,
                 we_error *error) {
    *input = (source){.variables = variables};
    if (!check_counts(expressions, variables, error))
        return false;
    input->expressions = *expressions;
    add_functions(input);
    const char *wanted = expressions->dialect ? expressions->dialect : dialects[0].name;
    char known[128] = "";
    for (int i = 0, used = 0; i < COUNT_OF(dialects); i++) {
        if (strcmp(wanted, dialects[i].name) == 0) {
            input->dialect = &dialects[i];
            return sort_names(input, error);
        }
        used += snprintf(known + used, sizeof known - used, " %s", dialects[i].name);
    }
    return FAIL(error, WE_ERROR_ARGUMENT, "unknown dialect '%.80s'; there are:%s", wanted, known);
}

void close_source(source *input) {
    free(input->names);
    input->names = NULL;
}

static bool fail_unknown(const source *input, const lexer *scanner, const identifier *name,
                         int64_t index) {
    char hint[160] = "";
    int used = 0;
    for (int i = 0; i < COUNT_OF(dialects); i++)
        if (indexes(&dialects[i], *name->start, index))
            used += snprintf(hint + used, sizeof hint - used, "%s%s",
                             used ? ", " : "; dialects that have it: ", dialects[i].name);
    if (find_function(input, *name) != NO_FUNCTION)
        return FAIL_AT(scanner, name->start, WE_ERROR_SYNTAX, "'%.*s' needs arguments",
                       shown_length(name), name->start);
    const we_dialect *dialect = input->dialect;
    return FAIL_AT(scanner, name->start, WE_ERROR_SYNTAX,
                   "unknown name '%.*s': in the %s dialect variables start at %c%d and parameters "
                   "at %c%d%s",
                   shown_length(name), name->start, dialect->name, dialect->variable,
                   dialect->first_index, dialect->parameter, dialect->first_index, hint);
}

static bool resolve_indexed(const source *input, const lexer *scanner, const identifier *name,
                            int64_t index, node *leaf) {
    *leaf = indexed_leaf(input->dialect, *name->start, index);
    if (!is_missing(input, *leaf))
        return true;
    const char *end = name->length > 1 ? name->start + name->length : strchr(name->start, ']') + 1;
    return FAIL_AT(scanner, name->start, WE_ERROR_MISSING_INPUT,
                   "there is no %.*s: the data has %" PRId64 " variable%s",
                   (int)smaller(end - name->start, 80), name->start, input->variables,
                   input->variables == 1 ? "" : "s");
}

static const double *find_constant(const identifier *name) {
    for (int i = 0; i < COUNT_OF(constants); i++)
        if (spells(name, constants[i].name))
            return &constants[i].value;
    return NULL;
}

bool search_name(const source *input, const lexer *scanner, identifier written, int64_t subscript,
                 node *leaf) {
    const identifier *name = &written;
    int64_t index = index_in(written, subscript);
    bool indexed = indexes(input->dialect, *name->start, index), plain = subscript == NO_SUBSCRIPT;
    const double *constant = plain && !indexed ? find_constant(name) : NULL;
    if (plain && input->name_count > 0 && (!indexed || input->dialect == dialects)) {
        /* Columns headed P1 or PI are far more likely to be something else. */
        bool any_case = !constant && !(indexed && *name->start == input->dialect->parameter);
        *leaf = (node){.op = OP_VARIABLE, .index = find_column(input, name, any_case)};
        if (leaf->index != NO_COLUMN)
            return leaf->index != SEVERAL_COLUMNS ||
                   FAIL_AT(scanner, name->start, WE_ERROR_MISSING_INPUT,
                           "several variables are named '%.*s'", shown_length(name), name->start);
    }
    if (indexed)
        return resolve_indexed(input, scanner, name, index, leaf);
    if (constant) {
        *leaf = (node){.op = OP_LITERAL, .value = *constant};
        return true;
    }
    if (plain && spells(name, "x")) {
        *leaf = (node){.op = OP_VARIABLE};
        return input->variables == 1 ||
               FAIL_AT(scanner, name->start, WE_ERROR_MISSING_INPUT,
                       "'x' needs data of one variable, and this has %" PRId64, input->variables);
    }
    return fail_unknown(input, scanner, name, index);
}
