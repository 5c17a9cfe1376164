/* A definition is parsed once, after all that it calls, so a body holds only operators and a call
 * is one substitution. The order comes from a depth-first search, which also finds recursion. */
#include "language/definitions.h"

#include "language/builder.h"

typedef struct definition {
    function defined; /* first, so that a bucket leads back here */
    tree body;
    lexer unsearched;          /* the rest of the body, where other calls may be */
    struct definition *caller; /* through which the search came */
    bool is_on_path;
} definition;

typedef struct definitions {
    vocabulary words;
    int count;
    definition items[];
} definitions;

bool we_is_definition(const char *written) {
    we_error error;
    lexer scanner = start_lexer(written ? written : "", &error);
    if (scanner.kind != TOKEN_NAME)
        return false;
    take_name(&scanner);
    if (scanner.kind != '(')
        return false;
    const char *closing = scanner.end + strcspn(scanner.end, "()#");
    if (*closing != ')')
        return false;
    advance_to(&scanner, closing + 1);
    return scanner.kind == '=' && *scanner.end != '=';
}

static bool fail_head(const lexer *scanner) {
    return FAIL_AT(scanner, scanner->start, WE_ERROR_SYNTAX,
                   "a definition is written as f(a, b) = ...");
}

static bool take_punctuation(lexer *scanner, int kind) {
    if (scanner->kind != kind)
        return fail_head(scanner);
    advance(scanner);
    return true;
}

static bool parse_argument(lexer *scanner, argument_names *arguments) {
    if (scanner->kind != TOKEN_NAME)
        return fail_head(scanner);
    if (arguments->count == WE_MAX_ARGUMENTS)
        return FAIL_AT(scanner, scanner->start, WE_ERROR_LIMIT,
                       "a definition may have at most %d arguments", WE_MAX_ARGUMENTS);
    identifier name = take_name(scanner);
    if (find_argument(arguments, &name) >= 0)
        return FAIL_AT(scanner, name.start, WE_ERROR_SYNTAX, "two arguments are named '%.*s'",
                       shown_length(&name), name.start);
    arguments->names[arguments->count++] = name;
    return scanner->kind == ')' || take_punctuation(scanner, ',');
}

/* Leaves the scanner at the body. */
static bool parse_head(lexer *scanner, function *defined, argument_names *arguments) {
    if (scanner->kind != TOKEN_NAME)
        return fail_head(scanner);
    identifier name = take_name(scanner);
    arguments->count = 0;
    bool ok = take_punctuation(scanner, '(');
    while (ok && scanner->kind != ')')
        ok = parse_argument(scanner, arguments);
    *defined = (function){name, DEFINED, arguments->count, .is_pending = true};
    return ok && take_punctuation(scanner, ')') && take_punctuation(scanner, '=');
}

bool parse_definition(const source *input, const char *written, function *defined, tree *body,
                      int64_t *moved, we_error *error) {
    lexer scanner = start_lexer(written, error);
    argument_names arguments;
    builder made = {.input = input,
                    .out = body,
                    .error = error,
                    .positions = no_positions,
                    .arguments = &arguments,
                    .moved = *moved};
    if (!parse_head(&scanner, defined, &arguments) || !read_text(&made, written, scanner.start))
        return false;
    *moved = made.moved;
    defined->body = made.nodes;
    defined->size = made.count;
    defined->is_pending = false;
    return true;
}

static bool blame(const definitions *all, const definition *culprit, we_error *error) {
    if (error->status != WE_ERROR_MEMORY) {
        error->status = WE_ERROR_DEFINITION;
        error->expression = culprit - all->items;
    }
    return false;
}

static bool declare(definitions *all, definition *each, const char *written, we_error *error) {
    argument_names arguments;
    each->unsearched = start_lexer(written, error);
    if (!parse_head(&each->unsearched, &each->defined, &arguments))
        return false;
    const identifier *name = &each->defined.name;
    const function **bucket = function_bucket(&all->words, name);
    if (*bucket)
        return FAIL_AT(&each->unsearched, name->start, WE_ERROR_SYNTAX, "'%.*s' is defined twice",
                       shown_length(name), name->start);
    *bucket = &each->defined;
    return true;
}

/* The next definition that `caller` calls and that is not parsed yet, or NULL. A definition that
 * replaces a built-in function calls that one by its own name. */
static definition *next_callee(definitions *all, definition *caller, const char **place) {
    lexer *scanner = &caller->unsearched;
    while (scanner->kind != TOKEN_END && scanner->kind != TOKEN_OPEN_COMMENT) {
        if (scanner->kind == TOKEN_NUMBER) {
            if (!read_number(scanner, &(node){0}))
                return NULL;
            advance_to(scanner, scanner->number_end);
        } else if (scanner->kind != TOKEN_NAME) {
            advance(scanner);
        } else {
            identifier name = take_name(scanner);
            definition *callee = (definition *)*function_bucket(&all->words, &name);
            *place = name.start;
            if (scanner->kind == '(' && callee && callee->defined.is_pending &&
                (callee != caller || !find_function(all->words.parent, &name)))
                return callee;
        }
    }
    return NULL;
}

typedef struct {
    int64_t nodes, moved;
} definition_totals;

static bool complete(const source *input, definition *each, definition_totals *totals,
                     we_error *error) {
    const lexer *scanner = &each->unsearched;
    if (!parse_definition(input, scanner->text, &each->defined, &each->body, &totals->moved, error))
        return false;
    totals->nodes += each->defined.size;
    /* Arguments that the body drops may have made it far longer on the way. */
    node *fitted = realloc(each->body.nodes.items, (size_t)each->defined.size * sizeof *fitted);
    if (!fitted)
        return OUT_OF_MEMORY(error);
    each->defined.body = each->body.nodes.items = fitted;
    return totals->nodes <= WE_MAX_NODES ||
           FAIL_AT(scanner, scanner->text, WE_ERROR_LIMIT,
                   "the definitions may have at most %d nodes in all, once expanded", WE_MAX_NODES);
}

static bool complete_with_callees(const source *input, definition *current,
                                  definition_totals *totals, we_error *error) {
    definitions *all = input->definitions;
    while (current && current->defined.is_pending) {
        const char *place;
        current->is_on_path = true;
        definition *callee = next_callee(all, current, &place);
        if (callee && callee->is_on_path) {
            set_error_at(&current->unsearched, place, WE_ERROR_SYNTAX,
                         "'%.*s' is recursive, which a definition cannot be",
                         shown_length(&callee->defined.name), place);
            return blame(all, current, error);
        }
        if (callee)
            callee->caller = current;
        else if (!complete(input, current, totals, error))
            return blame(all, current, error);
        current = callee ? callee : current->caller;
    }
    return true;
}

bool open_definitions(source *input, we_error *error) {
    const char *const *given = input->expressions.definitions;
    int count = 0, bits = 1;
    while (given && count <= WE_MAX_DEFINITIONS && given[count])
        count++;
    if (count == 0)
        return true;
    while (1 << bits < 4 * count)
        bits++;
    definitions *all = input->definitions = calloc(1, sizeof *all + count * sizeof *all->items);
    if (!all)
        return OUT_OF_MEMORY(error);
    all->count = count;
    all->words = (vocabulary){calloc((size_t)1 << bits, sizeof(const function *)), bits,
                              input->functions, input->functions->power};
    if (!all->words.buckets)
        return OUT_OF_MEMORY(error);
    input->functions = &all->words;
    if (count > WE_MAX_DEFINITIONS) {
        set_error(error, WE_ERROR_LIMIT, "at most %d definitions are allowed", WE_MAX_DEFINITIONS);
        return blame(all, &all->items[WE_MAX_DEFINITIONS], error);
    }
    for (int i = 0; i < count; i++)
        if (!declare(all, &all->items[i], given[i], error))
            return blame(all, &all->items[i], error);
    definition_totals totals = {0};
    for (int i = 0; i < count; i++)
        if (!complete_with_callees(input, &all->items[i], &totals, error))
            return false;
    return true;
}

void close_definitions(source *input) {
    definitions *all = input->definitions;
    if (!all)
        return;
    for (int i = 0; i < all->count; i++)
        free(all->items[i].body.nodes.items);
    free((void *)all->words.buckets);
    free(all);
    input->definitions = NULL;
}
