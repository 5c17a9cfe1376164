/* Text to tree. */
#ifndef LANGUAGE_LANGUAGE_H
#define LANGUAGE_LANGUAGE_H

#include "base/array.h"
#include "base/error.h"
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

typedef struct {
    uint64_t key; /* of its name, or 0 in an empty bucket */
    int op;
} function_name;

enum { FUNCTION_BUCKET_BITS = 7, FUNCTION_BUCKETS = 1 << FUNCTION_BUCKET_BITS };

/* The expressions with what their names can mean. Read-only once open, so threads share it. */
typedef struct {
    we_expressions expressions;
    const we_dialect *dialect;
    int64_t variables;
    variable_name *names; /* sorted without regard to case */
    int64_t name_count;
    function_name functions[FUNCTION_BUCKETS]; /* a hash table of operators and aliases */
} source;

bool open_source(source *input, const we_expressions *expressions, int64_t variables,
                 we_error *error);
void close_source(source *input);

/* Whether an error is one expression's own fault, which `skip_invalid` passes over. */
static inline bool is_invalid(we_status status) {
    return status == WE_ERROR_SYNTAX || status == WE_ERROR_MISSING_INPUT ||
           status == WE_ERROR_LIMIT;
}

/* Reuses the memory of `out`, whose nodes the caller frees in the end. */
bool parse_expression(const source *input, int64_t index, tree *out, we_error *error);

/* The same for one expression of a source that is not open. */
bool parse_alone(const we_expressions *expressions, int64_t variables, int64_t index, tree *out,
                 we_error *error);

#endif
