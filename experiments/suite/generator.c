/* First a bag of operators is drawn by the mix's weights, to fill the size. Then a stack machine
 * spends the bag: at each step it pushes a leaf, or applies an operator whose operands' ranges
 * keep it finite. Since the bag is drawn first, choosy operators such as `log` occur as often as
 * the mix says. A walk that gets stuck is retried, and in the end may swap operators. */
#include "suite/generator.h"

#include "suite/random.h"

#include <math.h>
#include <stdio.h>

enum { STRICT_WALKS = 8, WALKS_A_BAG = 12, BAGS = 100, LEAF = -1 };
enum { NODE_TEXT_BYTES = 16 }; /* "greater(, )", or "x1000000" */

#define VARIABLE_SHARE 0.6
#define NEGATIVE_SHARE 0.2

static const struct {
    const char *name;
    struct {
        const char *operation;
        double weight;
    } parts[10];
    int others; /* so many of the operators, from the first, have a weight of 1 unless listed */
} standard_mixes[] = {
    {.name = "core",
     {{"+", 5},
      {"-", 2},
      {"*", 6},
      {"/", 2},
      {"^", 1},
      {"abs", 1},
      {"log", 1},
      {"exp", 1},
      {"sqrt", 1}}},
    {.name = "arithmetic", {{"+", 5}, {"-", 2}, {"*", 6}}},
    {.name = "trigonometric",
     {{"+", 5}, {"-", 2}, {"*", 6}, {"/", 2}, {"sin", 2}, {"cos", 2}, {"tanh", 1}}},
    {"all", {{"+", 8}, {"-", 4}, {"*", 8}, {"/", 2}}, LEADING_OPERATORS},
    {"extended", {{"+", 12}, {"-", 6}, {"*", 12}, {"/", 3}}, OPERATOR_COUNT},
};

void add_standard_mixes(GArray *mixes) {
    for (size_t i = 0; i < G_N_ELEMENTS(standard_mixes); i++) {
        operator_mix mix = {.name = g_intern_static_string(standard_mixes[i].name)};
        for (int operation = 0; operation < OPERATOR_COUNT; operation++) {
            mix.weights[operation] = operation < standard_mixes[i].others;
            for (int part = 0; standard_mixes[i].parts[part].operation; part++)
                if (!strcmp(standard_mixes[i].parts[part].operation, operator_names()[operation]))
                    mix.weights[operation] = standard_mixes[i].parts[part].weight;
        }
        g_array_append_val(mixes, mix);
    }
}

typedef struct {
    int operation; /* or LEAF */
    int operands[2];
    int64_t variable; /* from 1; 0 makes a leaf a parameter */
    double value;
    value_range range;
} tree_node;

typedef struct {
    double counts[OPERATOR_COUNT];
    int64_t operators, leaves;
} operator_bag;

typedef struct {
    const expression_recipe *recipe;
    gsl_rng *random;
    tree_node *nodes; /* in postfix order */
    int *stack;
    int count, depth;
} tree_walk;

/* -1 if all weights are 0. */
static int draw_weighted(gsl_rng *random, const double *weights) {
    double total = 0;
    for (int i = 0; i < OPERATOR_COUNT; i++)
        total += weights[i];
    double point = total * gsl_rng_uniform(random);
    for (int i = 0; i < OPERATOR_COUNT; i++) {
        point -= weights[i];
        if (point < 0)
            return i;
    }
    return -1;
}

static void keep_arity(double *weights, const operator_mix *mix, int arity) {
    for (int i = 0; i < OPERATOR_COUNT; i++)
        weights[i] = operator_arity(i) == arity ? mix->weights[i] : 0;
}

/* Binary operators alone make odd sizes, so the size may be missed by one. */
static operator_bag draw_bag(const tree_walk *walk, int64_t size) {
    const expression_recipe *recipe = walk->recipe;
    operator_bag bag = {.leaves = 1};
    double unary[OPERATOR_COUNT];
    keep_arity(unary, recipe->mix, 1);
    for (int64_t room = size - 1; room > 0;) {
        int operation = draw_weighted(walk->random, room > 1 ? recipe->mix->weights : unary);
        if (operation < 0 && size == recipe->min_nodes && size < recipe->max_nodes)
            operation = draw_weighted(walk->random, recipe->mix->weights);
        if (operation < 0)
            break;
        bag.counts[operation]++;
        bag.operators++;
        bag.leaves += operator_arity(operation) - 1;
        room -= operator_arity(operation);
    }
    return bag;
}

static void push(tree_walk *walk, tree_node node) {
    walk->stack[walk->depth++] = walk->count;
    walk->nodes[walk->count++] = node;
}

static void push_leaf(tree_walk *walk) {
    const expression_recipe *recipe = walk->recipe;
    tree_node leaf = {.operation = LEAF};
    if (walk->count == 0 || gsl_rng_uniform(walk->random) < VARIABLE_SHARE) {
        leaf.variable = 1 + random_below(walk->random, recipe->variables);
        leaf.range = recipe->ranges[leaf.variable - 1];
    } else {
        leaf.value = gsl_ran_flat(walk->random, 0.25, 2);
        leaf.value *= gsl_rng_uniform(walk->random) < NEGATIVE_SHARE ? -1 : 1;
        leaf.range = range_widened((value_range){leaf.value, leaf.value}, recipe->perturbation);
    }
    leaf.range = range_widened(leaf.range, 1e-6); /* rounding to Float32 */
    push(walk, leaf);
}

/* Applies an operator drawn among those that suit the top of the stack; -1 if none does. */
static int apply_one(tree_walk *walk, const double *offered) {
    double weights[OPERATOR_COUNT];
    memcpy(weights, offered, sizeof weights);
    for (int operation; (operation = draw_weighted(walk->random, weights)) >= 0;
         weights[operation] = 0) {
        int arity = operator_arity(operation);
        if (arity > walk->depth)
            continue;
        tree_node node = {.operation = operation};
        value_range ranges[2];
        for (int i = 0; i < arity; i++) {
            node.operands[i] = walk->stack[walk->depth - arity + i];
            ranges[i] = walk->nodes[node.operands[i]].range;
        }
        if (operator_range(operation, ranges, &node.range)) {
            walk->depth -= arity;
            push(walk, node);
            return operation;
        }
    }
    return -1;
}

/* Applies any suitable operator of the mix in place of one in the bag, which it returns. */
static int apply_substitute(tree_walk *walk, const operator_bag *bag) {
    double weights[OPERATOR_COUNT];
    for (int operation = 0; operation < OPERATOR_COUNT; operation++) {
        if (bag->counts[operation] == 0)
            continue;
        keep_arity(weights, walk->recipe->mix, operator_arity(operation));
        if (apply_one(walk, weights) >= 0)
            return operation;
    }
    return -1;
}

static bool spend_bag(tree_walk *walk, operator_bag bag, bool may_substitute) {
    walk->count = walk->depth = 0;
    while (bag.leaves + bag.operators > 0) {
        int spent = -1;
        if (random_below(walk->random, bag.leaves + bag.operators) >= bag.leaves)
            spent = apply_one(walk, bag.counts);
        if (spent < 0 && bag.leaves > 0) {
            push_leaf(walk);
            bag.leaves--;
            continue;
        }
        if (spent < 0 && may_substitute)
            spent = apply_substitute(walk, &bag);
        if (spent < 0)
            return false;
        bag.counts[spent]--;
        bag.operators--;
    }
    return true;
}

static bool grow_tree(tree_walk *walk, int64_t size) {
    for (int bags = 0; bags < BAGS; bags++) {
        operator_bag bag = draw_bag(walk, size);
        for (int walks = 0; walks < WALKS_A_BAG; walks++)
            if (spend_bag(walk, bag, walks >= STRICT_WALKS))
                return true;
    }
    return false;
}

/* Returns the end of the text. */
static char *write_node(char *text, const tree_node *nodes, int index, generated_expression *out) {
    const tree_node *node = &nodes[index];
    if (node->operation == LEAF && node->variable > 0)
        return text + sprintf(text, "x%" G_GINT64_FORMAT, node->variable);
    if (node->operation == LEAF) {
        out->parameters[out->parameter_count++] = node->value;
        return text + sprintf(text, "p%" G_GINT64_FORMAT, out->parameter_count);
    }
    const char *name = operator_names()[node->operation];
    bool infix = !g_ascii_isalpha(name[0]);
    if (strcmp(name, "neg") == 0)
        text = g_stpcpy(text, "(-");
    else
        text = g_stpcpy(g_stpcpy(text, infix ? "" : name), "(");
    text = write_node(text, nodes, node->operands[0], out);
    if (operator_arity(node->operation) == 2) {
        text = g_stpcpy(g_stpcpy(text, infix ? " " : ","), infix ? name : "");
        text = write_node(g_stpcpy(text, " "), nodes, node->operands[1], out);
    }
    return g_stpcpy(text, ")");
}

static generated_expression *write_tree(const tree_walk *walk) {
    size_t parameters = 0;
    for (int i = 0; i < walk->count; i++)
        parameters += walk->nodes[i].operation == LEAF && walk->nodes[i].variable == 0;
    size_t text_offset = sizeof(generated_expression) + parameters * sizeof(double);
    generated_expression *out = g_try_malloc(text_offset + walk->count * NODE_TEXT_BYTES);
    if (!out)
        return NULL;
    out->parameter_count = 0;
    size_t bytes =
        write_node((char *)out + text_offset, walk->nodes, walk->count - 1, out) + 1 - (char *)out;
    out = g_realloc(out, bytes);
    out->text = (char *)out + text_offset;
    return out;
}

generated_expression *generate_expression(const expression_recipe *recipe, int64_t index) {
    g_autoptr(gsl_rng) random = random_stream(recipe->seed, STREAM_EXPRESSION, index);
    int64_t size =
        recipe->min_nodes + random_below(random, recipe->max_nodes - recipe->min_nodes + 1);
    g_autofree tree_node *nodes = g_try_new(tree_node, size + 1);
    g_autofree int *stack = g_try_new(int, size + 1);
    tree_walk walk = {.recipe = recipe, .random = random, .nodes = nodes, .stack = stack};
    return nodes && stack && grow_tree(&walk, size) ? write_tree(&walk) : NULL;
}
