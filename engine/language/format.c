#include "language/format.h"

#include "language/columns.h"
#include "language/names.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

static void put(text *out, const char *piece) {
    append_bytes(out, piece, (int64_t)strlen(piece));
}

/* Every decimal of FLT_DIG or DBL_DIG digits survives a normal number, and %g drops the zeros at
 * its end, so fewer need not be tried. */
void format_number(text *out, double number, we_precision precision) {
    if (!isfinite(number)) {
        put(out, isnan(number) ? "NaN" : number < 0 ? "-Inf" : "Inf");
        return;
    }
    bool single = precision == WE_FLOAT32;
    bool is_normal = fabs(number) >= (single ? FLT_MIN : DBL_MIN);
    char digits[48];
    for (int count = !is_normal ? 1 : single ? FLT_DIG : DBL_DIG;; count++) {
        snprintf(digits, sizeof digits, "%.*g", count, number);
        if (count == DBL_DECIMAL_DIG || round_to(precision, strtod(digits, NULL)) == number)
            break;
    }
    put(out, digits);
}

/* An integer and a Float64 differ as exponents, and in the sign of zero. */
static void format_literal(text *out, double number, bool integer) {
    bool negative = signbit(number) && !isnan(number);
    put(out, negative ? "(" : "");
    if (integer || (number == floor(number) && fabs(number) < 1e17))
        emit(out, integer ? "%.0f" : "%.1f", number);
    else
        format_number(out, number, WE_FLOAT64);
    put(out, negative ? ")" : "");
}

variable_style choose_style(const source *input, bool named) {
    return (variable_style){input, named,
                            named && !names_agree_with_positions(input, &dialects[0].public)};
}

/* Whether the default dialect reads the name as this variable, whatever else the text holds. */
static bool is_safe_name(const source *input, const char *written, int32_t variable) {
    identifier name = identifier_of(written);
    for (const char *c = written; *c; c++)
        if (!is_name_character(c) || is_digit(*written))
            return false;
    int64_t index = index_in(&name, NO_SUBSCRIPT);
    if (index >= 0 && (*written == 'p' || (*written == 'x' && index != variable + 1)))
        return false;
    return name.length > 0 && find_column(input, &name, false) == variable;
}

static void format_variable(text *out, const variable_style *style, int32_t variable) {
    bool by_name = style->named && naming_of(style->input) == WE_NAMING_NAMES;
    const char *name = by_name ? name_of_variable(style->input, variable) : NULL;
    if (name && is_safe_name(style->input, name, variable))
        put(out, name);
    else
        emit(out, name || style->subscripted ? "x[%d]" : "x%d", variable + 1);
}

static void format_leaf(text *out, const node *leaf, const variable_style *style,
                        const double *parameters) {
    if (leaf->op == OP_VARIABLE)
        format_variable(out, style, leaf->index);
    else if (leaf->op == OP_LITERAL)
        format_literal(out, leaf->value, leaf->integer);
    else if (parameters)
        format_literal(out, parameters[leaf->index], false);
    else
        emit(out, "p%d", leaf->index + 1);
}

static bool is_infix(operation op) {
    return op == OP_ADD || op == OP_SUBTRACT || op == OP_MULTIPLY || op == OP_DIVIDE ||
           op == OP_POWER;
}

static bool is_sum(operation op) {
    return op == OP_ADD || op == OP_SUBTRACT;
}

/* An operator whose operands are being written. */
typedef struct {
    const node *root;
    bool is_at_last; /* operand */
    bool is_bare;    /* a sum on the left of a sum needs no brackets, so a long one does not nest */
} open_node;

static open_node open_operator(text *out, const node *root, const open_node *parent) {
    bool is_bare = parent && !parent->is_at_last && is_sum(parent->root->op) && is_sum(root->op);
    if (root->op == OP_NEGATE) {
        /* The space keeps x^-(2), a true power, from becoming the product x^-2. */
        put(out, root[-1].integer && root[-1].op == OP_LITERAL ? "(- " : "(-");
    } else if (!is_bare) {
        put(out, is_infix(root->op)
                     ? ""
                     : operator_table[root->op == OP_ATAN2 ? OP_ATAN : root->op].public.name);
        put(out, "(");
    }
    return (open_node){root, arity_of(root->op) == 1, is_bare};
}

void format_tree(text *out, const tree *expression, const variable_style *style,
                 const double *parameters) {
    open_node *open = malloc((size_t)expression->nodes.count * sizeof *open);
    out->failed |= !open;
    const node *next = &expression->nodes.items[expression->nodes.count - 1];
    for (int64_t depth = 0; open;) {
        for (; arity_of(next->op) > 0; next = first_operand(next), depth++)
            open[depth] = open_operator(out, next, depth > 0 ? &open[depth - 1] : NULL);
        format_leaf(out, next, style, parameters);
        for (; depth > 0 && open[depth - 1].is_at_last; depth--)
            put(out, open[depth - 1].is_bare ? "" : ")");
        if (depth == 0)
            break;
        open_node *binary = &open[depth - 1];
        binary->is_at_last = true;
        next = binary->root - 1;
        if (is_infix(binary->root->op))
            emit(out, " %s ", operator_table[binary->root->op].public.name);
        else
            put(out, ", ");
    }
    free(open);
}
