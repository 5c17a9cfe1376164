/* Expressions, as text or as arrays, to trees. */
#ifndef LANGUAGE_LANGUAGE_H
#define LANGUAGE_LANGUAGE_H

#include "base/array.h"
#include "base/error.h"
#include "base/text.h"
#include "language/operators.h"

typedef struct {
    we_operator public;
    int work;
} operator_info;

extern const operator_info operator_table[OPERATOR_COUNT];

static inline int arity_of(operation op) {
#define ARITY(identifier, name, arity, ...) arity,
    static const uint8_t arities[OPERATION_COUNT] = {
        OPERATORS(ARITY)[OP_LOG2_HIGH] = 1, [OP_LOG2_LOW] = 1};
#undef ARITY
    return arities[op];
}
static inline bool is_exact(operation op) {
    return op < OP_POWER;
}

/* What the operator means, by libm, before any rounding to Float32. `b` may be unused. */
double meaning_of(operation op, double a, double b);
long double extended_meaning_of(operation op, long double a, long double b);

static inline double round_to(we_precision precision, double value) {
    return precision == WE_FLOAT32 ? (double)(float)value : value;
}

/* No padding, so that equal subtrees are equal bytes. */
typedef struct {
    uint16_t op;
    uint16_t integer; /* Julia would compute it as an Int, which has no negative zero */
    int32_t index;    /* of a variable or parameter, from 0; of an operator, its subtree's size */
    double value;     /* of a literal */
} node;

static inline int32_t subtree_size(const node *root) {
    return (int32_t)either(arity_of(root->op) > 0, root->index, 1);
}

/* The last operand is the node before. */
static inline const node *first_operand(const node *root) {
    return root - 1 - either(arity_of(root->op) == 2, subtree_size(root - 1), 0);
}

typedef struct {
    ARRAY_OF(node) nodes; /* in postfix order */
    int64_t parameters;   /* the length that its parameter vector needs */
    int64_t literals; /* how many of those are freed literals, whose leaves keep their `value` */
    int64_t written;  /* its nodes before definitions were expanded */
} tree;

/* Whether a `^` node has a literal exponent from -2 to 5, and so means multiplications. */
static inline bool is_small_power(const node *power) {
    const node *exponent = power - 1;
    return power->op == OP_POWER && exponent->op == OP_LITERAL && exponent->integer &&
           exponent->value >= -2 && exponent->value <= 5;
}

typedef struct {
    const char *name;
    int32_t variable;
} variable_name;

enum { NAMED_BITS = 8 };

/* Names such as x1 that are positions, and give no evidence. */
typedef struct {
    char letter;
    int32_t first;
    uint32_t count;
} position_rule;

/* The expressions with what their names can mean. Threads share it once it is open. */
typedef struct {
    we_expressions expressions;
    const struct dialect *dialect;
    const struct vocabulary *functions;
    struct definitions *definitions; /* the caller's, or NULL */
    int64_t variables;
    variable_name *names; /* of all columns, sorted without regard to case */
    int64_t name_count;
    bool has_names; /* some variable has one */
    /* Shortcuts past the search for a name. The rules are for variables and for parameters, under
     * each we_naming that may be known. */
    position_rule positions[WE_NAMING_FROM_1 + 1][2];
    uint8_t named[1 << NAMED_BITS]; /* by a name's hash: 1 + a variable that may have it, or 0 */
    /* The we_naming that the expressions show, once one of them has needed it. Any thread may set
     * it, atomically, and all find the same. */
    int inferred;
} source;

bool open_source(source *input, const we_expressions *expressions, int64_t variables,
                 we_error *error);
void close_source(source *input);

/* Whether an error is one expression's own fault, which `skip_invalid` passes over. */
static inline bool is_invalid(we_status status) {
    return status == WE_ERROR_SYNTAX || status == WE_ERROR_MISSING_INPUT ||
           status == WE_ERROR_LIMIT;
}

bool check_index(const source *input, int64_t index, we_error *error);

/* Reuses the memory of `out`, whose nodes the caller frees in the end. */
bool parse_expression(const source *input, int64_t index, tree *out, we_error *error);

static inline bool is_stated(we_naming naming) {
    return naming != WE_NAMING_AUTO && naming != WE_NAMING_ANY_BASE;
}

/* WE_NAMING_NAMES, _FROM_0 or _FROM_1: how the expressions parsed so far were read. */
we_naming naming_of(const source *input);

/* For a source whose valid expressions have all been parsed. If none needed a reading, takes that
 * of an invalid one, so that stating it does not hide that expression's real fault. */
bool settle_by_invalid(source *input, we_error *error);

/* Appends bytes that are equal for two sources only if their expressions mean the same. */
void write_identity(text *out, const source *input);

/* parse_expression for one expression of a source that is not open. */
bool parse_alone(const we_expressions *expressions, int64_t variables, int64_t index, tree *out,
                 we_error *error);

#endif
