/* The built-in vocabularies live in static memory, so building them cannot fail. */
#include "language/definitions.h"

#include <pthread.h>

enum { COMMON_BITS = 9, DIALECT_BITS = 7, PRELUDE_FUNCTIONS = 200, PRELUDE_NODES = 1024 };

function primitives[OPERATOR_COUNT];

static struct {
    vocabulary common, dialects[DIALECT_COUNT];
    const function *common_buckets[1 << COMMON_BITS];
    const function *dialect_buckets[DIALECT_COUNT][1 << DIALECT_BITS];
    function functions[PRELUDE_FUNCTIONS];
    node nodes[PRELUDE_NODES];
    int function_count, node_count;
} built_in;

static void add_function(vocabulary *words, function added) {
    function *kept = &built_in.functions[built_in.function_count++];
    *kept = added;
    *function_bucket(words, &kept->name) = kept;
}

static identifier take_word(const char **rest) {
    identifier word = {*rest, (int)strcspn(*rest, " "), 0};
    for (int i = 0; i < word.length; i++)
        word.key = extend_key(word.key, word.start[i]);
    *rest += word.length + (word.start[word.length] == ' ');
    return word;
}

static void add_aliases(vocabulary *words, const char *names) {
    identifier original = take_word(&names);
    function alias = *find_function(words, &original);
    while (*names) {
        alias.name = take_word(&names);
        add_function(words, alias);
    }
}

static void add_definition(vocabulary *words, const char *written) {
    source input = {.dialect = &dialects[0], .functions = words};
    tree body = {.nodes = {built_in.nodes + built_in.node_count,
                           .capacity = PRELUDE_NODES - built_in.node_count}};
    function defined;
    we_error error;
    if (parse_definition(&input, written, &defined, &body, &(int64_t){0}, &error)) {
        built_in.node_count += defined.size;
        add_function(words, defined);
    }
}

static void add_prelude(vocabulary *words, const char *const *entries) {
    words->power = &primitives[OP_POWER];
    for (; *entries; entries++)
        (strchr(*entries, '=') ? add_definition : add_aliases)(words, *entries);
    identifier power = identifier_of("^");
    words->power = find_function(words, &power);
}

static void build_vocabularies(void) {
    vocabulary *common = &built_in.common;
    *common = (vocabulary){built_in.common_buckets, .bits = COMMON_BITS};
    for (int op = 0; op < OPERATOR_COUNT; op++) {
        primitives[op] =
            (function){identifier_of(operator_table[op].public.name), op, .arity = arity_of(op)};
        *function_bucket(common, &primitives[op].name) = &primitives[op];
    }
    add_prelude(common, common_prelude);
    for (int i = 0; i < DIALECT_COUNT; i++) {
        vocabulary *own = &built_in.dialects[i];
        *own = (vocabulary){built_in.dialect_buckets[i], DIALECT_BITS, .parent = common};
        add_prelude(own, dialects[i].prelude);
    }
}

const vocabulary *vocabulary_of(const dialect *spoken) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_vocabularies);
    return *spoken->prelude ? &built_in.dialects[spoken - dialects] : &built_in.common;
}
