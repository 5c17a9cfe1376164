/* Random trees are drawn top down, as text with every bracket. Unlike the harness's generated
 * sets they are free to overflow and to leave their domains. */
#include "trees.h"

enum { MOST_PARAMETERS = 4 };

typedef struct {
    const char *before, *between, *after; /* `between` is NULL for one operand */
    operator_family family;
} form;

/* In order of family. The commonest operators stand twice. */
static const form forms[] = {
    {"(", " + ", ")", POLYNOMIAL},
    {"(", " - ", ")", POLYNOMIAL},
    {"(", " * ", ")", POLYNOMIAL},
    {"+(", ", ", ")", POLYNOMIAL},
    {"-(", ", ", ")", POLYNOMIAL},
    {"*(", ", ", ")", POLYNOMIAL},
    {"(-(", NULL, "))", POLYNOMIAL},
    {"(", " / ", ")", ARITHMETIC},
    {"/(", ", ", ")", ARITHMETIC},
    {"sqrt(", NULL, ")", ARITHMETIC},
    {"abs(", NULL, ")", ARITHMETIC},
    {"((", NULL, ")^2)", ARITHMETIC},
    {"((", NULL, ")^-1)", ARITHMETIC},
    {"((", NULL, ")^3)", ARITHMETIC},
    {"exp(", NULL, ")", CORE},
    {"log(", NULL, ")", CORE},
    {"log(abs(", NULL, "))", CORE},
    {"^(", ", ", ")", CORE},
    {"(abs(", ")^(", "))", CORE},
    {"((", NULL, ")^7)", CORE},
    {"sin(", NULL, ")", EVERY_OPERATOR},
    {"cos(", NULL, ")", EVERY_OPERATOR},
    {"tan(", NULL, ")", EVERY_OPERATOR},
    {"asin(", NULL, ")", EVERY_OPERATOR},
    {"acos(", NULL, ")", EVERY_OPERATOR},
    {"atan(", NULL, ")", EVERY_OPERATOR},
    {"tanh(", NULL, ")", EVERY_OPERATOR},
    {"floor(", NULL, ")", EVERY_OPERATOR},
    {"ceil(", NULL, ")", EVERY_OPERATOR},
    {"log10(", NULL, ")", EVERY_OPERATOR},
    {"log2(", NULL, ")", EVERY_OPERATOR},
    {"log1p(", NULL, ")", EVERY_OPERATOR},
    {"cbrt(", NULL, ")", EVERY_OPERATOR},
    {"inv(", NULL, ")", EVERY_OPERATOR},
    {"abs2(", NULL, ")", EVERY_OPERATOR},
    {"square(", NULL, ")", EVERY_OPERATOR},
    {"cube(", NULL, ")", EVERY_OPERATOR},
    {"min(", ", ", ")", EVERY_OPERATOR},
    {"max(", ", ", ")", EVERY_OPERATOR},
    {"hypot(", ", ", ")", EVERY_OPERATOR},
    {"sinh(", NULL, ")", EVERY_OPERATOR},
    {"cosh(", NULL, ")", EVERY_OPERATOR},
    {"asinh(", NULL, ")", EVERY_OPERATOR},
    {"acosh(", NULL, ")", EVERY_OPERATOR},
    {"atanh(", NULL, ")", EVERY_OPERATOR},
    {"expm1(", NULL, ")", EVERY_OPERATOR},
    {"erf(", NULL, ")", EVERY_OPERATOR},
    {"erfc(", NULL, ")", EVERY_OPERATOR},
    {"gamma(", NULL, ")", EVERY_OPERATOR},
    {"digamma(", NULL, ")", EVERY_OPERATOR},
    {"sign(", NULL, ")", EVERY_OPERATOR},
    {"round(", NULL, ")", EVERY_OPERATOR},
    {"atan2(", ", ", ")", EVERY_OPERATOR},
    {"mod(", ", ", ")", EVERY_OPERATOR},
    {"greater(", ", ", ")", EVERY_OPERATOR},
    {"cond(", ", ", ")", EVERY_OPERATOR},
    {"times0(", ", ", ")", EVERY_OPERATOR},
};

typedef struct {
    test_job *job;
    int form_count;
    GPtrArray *earlier; /* small subtrees, to be used again */
} generator;

static int below(const test_job *job, int64_t limit) {
    return g_rand_int_range(job->random, 0, limit);
}

static void write_leaf(const test_job *job, GString *text) {
    static const char *const literals[] = {"0", "1", "2", "(-1)", "0.5", "(-0.0)", "1.7", "(-0.3)"};
    int kind = below(job, 10);
    if (kind < 6)
        g_string_append_printf(text, "x%d", 1 + below(job, job->variables));
    else if (kind < 9)
        g_string_append_printf(text, "p%d", 1 + below(job, MOST_PARAMETERS));
    else
        g_string_append(text, literals[below(job, COUNT(literals))]);
}

static void write_tree(generator *trees, int nodes, GString *text) {
    const test_job *job = trees->job;
    bool small = nodes <= 6;
    if (nodes <= 1) {
        write_leaf(job, text);
        return;
    }
    if (small && trees->earlier->len && below(job, 4) == 0) {
        int reach = below(job, 2) ? MIN(trees->earlier->len, 3) : trees->earlier->len;
        g_string_append(text, trees->earlier->pdata[trees->earlier->len - 1 - below(job, reach)]);
        return;
    }
    const form *chosen = &forms[below(job, trees->form_count)];
    size_t start = text->len;
    int left = chosen->between ? 1 + below(job, MAX(nodes - 2, 1)) : nodes - 1;
    g_string_append(text, chosen->before);
    write_tree(trees, left, text);
    if (chosen->between) {
        g_string_append(text, chosen->between);
        write_tree(trees, nodes - 1 - left, text);
    }
    g_string_append(text, chosen->after);
    if (small && text->len - start < 60)
        g_ptr_array_add(trees->earlier, g_strdup(text->str + start));
}

void add_random_trees(test_job *job, int count, int nodes, operator_family family) {
    g_autoptr(GPtrArray) earlier = g_ptr_array_new_with_free_func(g_free);
    generator trees = {job, 0, earlier};
    while (trees.form_count < COUNT(forms) && forms[trees.form_count].family <= family)
        trees.form_count++;
    for (int i = 0; i < count; i++) {
        g_autoptr(GString) text = g_string_new("");
        write_tree(&trees, 1 + below(job, nodes), text);
        job_add(job, text->str, MOST_PARAMETERS + below(job, 2), NULL);
    }
}

void add_sharing_expressions(test_job *job, const char *subtree) {
    for (int i = 0; i < 16; i++) {
        g_autofree char *text = i % 2 ? g_strdup_printf("(%s)^p1 + %d", subtree, i)
                                      : g_strdup_printf("(%s) * (p1 - %d)", subtree, i);
        job_add(job, text, 1, NULL);
    }
}

/* Three nodes that no other index gives. */
static void write_term(const test_job *job, int index, GString *text) {
    g_string_append_printf(text, "(x%d %c 1.%05d)", 1 + (int)(index % job->variables),
                           "*+-"[index % 3], index);
}

void add_long_sum(test_job *job, int nodes) {
    g_autoptr(GString) text = g_string_new("p1");
    for (int term = 0; term < nodes / 4; term++) {
        g_string_append(text, below(job, 2) ? " + " : " - ");
        write_term(job, term, text);
    }
    job_add(job, text->str, 1, NULL);
}

/* Sums and differences, so that the value stays finite and depends on every term and its place. */
static void write_balanced(const test_job *job, int depth, int first, int step, GString *text) {
    if (depth == 0) {
        write_term(job, first, text);
        return;
    }
    g_string_append_c(text, '(');
    write_balanced(job, depth - 1, first, step, text);
    g_string_append(text, below(job, 2) ? " + " : " - ");
    write_balanced(job, depth - 1, first + step * (1 << (depth - 1)), step, text);
    g_string_append_c(text, ')');
}

void add_balanced_tree(test_job *job, int depth) {
    g_autoptr(GString) text = g_string_new("");
    write_balanced(job, depth - 1, 0, 1, text);
    job_add(job, text->str, 0, NULL);
}

void add_tree_of_repeats(test_job *job, int depth) {
    g_autoptr(GString) text = g_string_new("");
    write_balanced(job, depth, 0, 1, text);
    g_string_append(text, " * ");
    /* Backwards, so that the trees have no larger subtree in common. */
    write_balanced(job, depth, (1 << depth) - 1, -1, text);
    job_add(job, text->str, 0, NULL);
}
