/* Adds an expression's slopes, its derivatives by each parameter, to its graph.
 *
 * This is reverse mode over the tree. A node's adjoint is the slope of the whole expression by that
 * node: its parent's adjoint times the parent's rule from language/operator_table.h. A parameter's
 * slope is the sum of the adjoints of the leaves that name it. Slopes are values like any other, so
 * they are shared, hoisted and scheduled with the rest.
 *
 * In these products zero times anything is zero, infinity and NaN included. So sqrt(p * x) has
 * slope 0 where x is 0, as p has no effect there.
 */
#include "program/graph.h"

#include <math.h>
#include <string.h>

/* The product `uniform * varying`. The first factor does not depend on the row and is kept apart,
 * since multiplying by it can often be hoisted, or left to a scaled operand. */
typedef struct {
    int32_t uniform, varying;
} adjoint;

typedef struct {
    lowerer *work;
    int32_t one, zero;
    int32_t arguments[RULE_ARGUMENTS]; /* of the rule in hand */
} derivation;

static bool stays_finite(operation op) {
    return op == OP_ADD || op == OP_SUBTRACT || op == OP_MULTIPLY || op == OP_NEGATE ||
           op == OP_ABS || op == OP_SQUARE || op == OP_SIGN || op == OP_PARAMETER;
}

/* Describes every value up to `id` that has no description yet. */
static value_traits traits_of(lowerer *work, int32_t id) {
    value_traits *all = work->traits.items;
    for (; work->traits.count <= id; work->traits.count++) {
        const value *v = value_at(work, (int32_t)work->traits.count);
        value_traits *made = &all[work->traits.count];
        made->parameters = all[v->a].parameters | all[v->b].parameters;
        made->finite = stays_finite(v->op) && all[v->a].finite && all[v->b].finite;
        if (v->op == OP_PARAMETER)
            made->parameters = PARAMETER_BIT(v->place);
        else if (v->op == OP_LITERAL)
            made->finite = isfinite(v->literal);
        else if (v->op == OP_VARIABLE)
            made->finite = v->place < work->options.variables;
    }
    return all[id];
}

static bool is_ordinary_literal(const lowerer *work, int32_t id) {
    const value *v = value_at(work, id);
    return v->op == OP_LITERAL && v->literal != 0 && isfinite(v->literal);
}

/* Whether zero cannot meet infinity in this product, short of an overflow in plain arithmetic. */
static bool is_plain_product(lowerer *work, int32_t a, int32_t b) {
    return is_ordinary_literal(work, a) || is_ordinary_literal(work, b) ||
           (traits_of(work, a).finite && traits_of(work, b).finite);
}

static int32_t times(const derivation *self, int32_t a, int32_t b) {
    if (a == self->zero || b == self->zero)
        return self->zero;
    if (a == self->one || b == self->one)
        return a == self->one ? b : a;
    bool plain = a == b || is_plain_product(self->work, a, b);
    return add_operation(self->work, plain ? OP_MULTIPLY : OP_TIMES_OR_ZERO, a, b);
}

static adjoint with_factor(const derivation *self, adjoint product, int32_t factor) {
    operand_source from = value_at(self->work, factor)->source;
    if (from == FROM_CONSTANT)
        return (adjoint){times(self, product.uniform, factor), product.varying};
    if (from == FROM_COLUMN && is_plain_product(self->work, product.uniform, factor))
        return (adjoint){self->one,
                         times(self, product.varying, times(self, product.uniform, factor))};
    return (adjoint){product.uniform, times(self, product.varying, factor)};
}

/* Rules are a few nodes deep, so these two may recurse. */
static int32_t value_of_rule(const derivation *self, const node *root) {
    if (root->op == OP_LITERAL)
        return add_literal(self->work, root->value);
    if (root->op == OP_VARIABLE)
        return self->arguments[root->index];
    int32_t a = value_of_rule(self, first_operand(root));
    int32_t b = arity_of(root->op) == 2 ? value_of_rule(self, root - 1) : NO_VALUE;
    return add_operation(self->work, root->op, a, b);
}

/* A rule that is a product is taken a factor at a time, so that two rules can share the first. */
static adjoint times_rule(const derivation *self, adjoint product, const node *rule) {
    if (rule->op == OP_MULTIPLY)
        return times_rule(self, times_rule(self, product, first_operand(rule)), rule - 1);
    if (rule->op == OP_NEGATE)
        return times_rule(self, with_factor(self, product, add_literal(self->work, -1)), rule - 1);
    return with_factor(self, product, value_of_rule(self, rule));
}

static void add_to_slope(const derivation *self, int32_t *slope, adjoint term) {
    lowerer *work = self->work;
    bool subtracts = *slope != self->zero && is_literal(work, term.uniform, -1);
    int32_t product = subtracts ? term.varying : times(self, term.uniform, term.varying);
    if (product != self->zero)
        *slope = *slope == self->zero
                     ? product
                     : add_operation(work, subtracts ? OP_SUBTRACT : OP_ADD, *slope, product);
}

/* Goes through the nodes from the root, so that each has its adjoint before its turn comes. */
static void pass_adjoints_down(derivation *self, const node *nodes, int64_t count) {
    lowerer *work = self->work;
    const slope_rules *rules = work->options.rules;
    derived_node *about = work->nodes.items;
    about[count - 1].uniform = about[count - 1].varying = self->one;
    for (int64_t i = count - 1; i >= 0; i--) {
        if (!about[i].has_parameter)
            continue;
        adjoint own = {about[i].uniform, about[i].varying};
        int arity = arity_of(nodes[i].op);
        if (arity == 0) {
            add_to_slope(self, &work->outputs.items[nodes[i].index], own);
            continue;
        }
        derived_node *operands[2] = {&about[first_operand(&nodes[i]) - nodes], &about[i - 1]};
        self->arguments[RULE_A] = operands[0]->value;
        self->arguments[RULE_B] = operands[1]->value;
        self->arguments[RULE_VALUE] = about[i].value;
        for (int side = 0; side < arity; side++)
            if (operands[side]->has_parameter) {
                adjoint passed = times_rule(self, own, rules->roots[nodes[i].op][side]);
                operands[side]->uniform = passed.uniform;
                operands[side]->varying = passed.varying;
            }
    }
}

/* Marks the nodes with a parameter under them, and returns the most operations that their rules
 * can add: each node of a rule, two products for each, and a leaf's product and sum. */
static int64_t mark_parameters(lowerer *work, const node *nodes, int64_t count) {
    const slope_rules *rules = work->options.rules;
    derived_node *about = work->nodes.items;
    int64_t operations = 0;
    for (int64_t i = 0; i < count; i++) {
        about[i].has_parameter = nodes[i].op == OP_PARAMETER;
        operations += about[i].has_parameter;
        for (int side = 0; side < arity_of(nodes[i].op); side++)
            if (about[side ? i - 1 : first_operand(&nodes[i]) - nodes].has_parameter) {
                about[i].has_parameter = true;
                operations += 2 * subtree_size(rules->roots[nodes[i].op][side]);
            }
    }
    return operations;
}

/* The expression is linear in a set of parameters if no slope by one depends on any of them. */
static uint64_t find_linear(lowerer *work, int64_t parameters) {
    uint64_t linear = 0;
    for (int i = 0; i < parameters && i < MARKED_PARAMETERS; i++)
        if (!(traits_of(work, work->outputs.items[i]).parameters & (linear | PARAMETER_BIT(i))))
            linear |= PARAMETER_BIT(i);
    return linear;
}

static void put_linear_first(lowerer *work, const slope_shape *shape) {
    int32_t *slopes = work->stack.items;
    memcpy(slopes, work->outputs.items, (size_t)shape->parameters * sizeof *slopes);
    for (int i = 0; i < shape->parameters; i++)
        work->outputs.items[COLUMN_OF(shape->linear, i)] = slopes[i];
}

bool build_slopes(lowerer *work, const node *nodes, int64_t count, slope_shape *shape) {
    int64_t parameters = shape->parameters;
    if (!RESERVE(work->nodes, count) || !RESERVE(work->outputs, parameters + 1))
        return false;
    int64_t operations = count + mark_parameters(work, nodes, count) + parameters + 2;
    if (!clear_graph(work, operations) || !RESERVE(work->traits, work->values.capacity))
        return false;
    work->traits.items[NO_VALUE] = (value_traits){.finite = true};
    work->traits.count = 1;

    work->outputs.count = parameters + 1;
    work->outputs.items[parameters] = add_tree(work, nodes, count, work->nodes.items);
    derivation self = {work, add_literal(work, 1), add_literal(work, 0), {0}};
    for (int64_t i = 0; i < parameters; i++)
        work->outputs.items[i] = self.zero;
    pass_adjoints_down(&self, nodes, count);
    shape->linear = find_linear(work, parameters);
    put_linear_first(work, shape);
    return true;
}
