#include "entrants/postfix.h"

#include "entrants/child.h"

#include <stdlib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(postfix_list, postfix_free)

const we_operator *find_operator(const char *name) {
    for (int i = 0; we_operator_at(i); i++)
        if (strcmp(we_operator_at(i)->name, name) == 0)
            return we_operator_at(i);
    return NULL;
}

static bool skip(GError **error, const char *what, const char *name) {
    g_set_error(error, g_quark_from_static_string("entrant"), ENTRANT_SKIPS, "%s%s", what, name);
    return false;
}

static bool read_token(const char *token, const char *const *operators, we_node *node,
                       GError **error) {
    *node = (we_node){0};
    if ((token[0] == 'x' || token[0] == 'p') && g_ascii_isdigit(token[1])) {
        node->code = token[0] == 'x' ? WE_NODE_VARIABLE : WE_NODE_PARAMETER;
        node->index = (int32_t)g_ascii_strtoll(token + 1, NULL, 10) - 1;
        return true;
    }
    const we_operator *known = find_operator(token);
    if (!known) {
        node->code = WE_NODE_NUMBER;
        node->value = g_ascii_strtod(token, NULL);
        return true;
    }
    node->arguments = known->arity;
    while (operators[node->code] && strcmp(operators[node->code], token) != 0)
        node->code++;
    return operators[node->code] || skip(error, "it lacks the operator ", token);
}

static bool append_nodes(GArray *nodes, const char *text, int64_t variables,
                         const char *const *operators, GError **error) {
    we_expressions one = {.count = 1, .texts = &text, .naming = WE_NAMING_FROM_1};
    we_error failure;
    g_autofree char *shown = NULL;
    if (we_show(&one, variables, 0, WE_FLOAT64, WE_SHOW_POSTFIX, &shown, &failure) != WE_OK)
        return FAIL(error, "%s", failure.message);
    char *rest = NULL;
    for (char *token = strtok_r(shown, " \n", &rest); token; token = strtok_r(NULL, " \n", &rest)) {
        we_node node;
        if (!read_token(token, operators, &node, error))
            return false;
        g_array_append_val(nodes, node);
    }
    return true;
}

/* A set that is cycled repeats its pointers. */
static int64_t count_distinct(const we_expressions *expressions) {
    int64_t period = 1;
    while (period < expressions->count && expressions->texts[period] != expressions->texts[0])
        period++;
    for (int64_t i = period; i < expressions->count; i++)
        if (expressions->texts[i] != expressions->texts[i - period])
            return expressions->count;
    return period;
}

static bool cycle(postfix_list *list, int64_t count, const GArray *nodes, GError **error) {
    for (int64_t i = list->distinct; i < count; i++) {
        list->texts[i] = list->texts[i - list->distinct];
        list->node_starts[i + 1] = list->node_starts[i + 1 - list->distinct] + nodes->len;
    }
    int64_t total = list->node_starts[count];
    list->nodes = g_try_new(we_node, total);
    for (int64_t first = 0; list->nodes && first < total; first += nodes->len)
        memcpy(list->nodes + first, nodes->data, MIN(nodes->len, total - first) * sizeof(we_node));
    return list->nodes || skip(error, "out of memory for ", "the nodes");
}

postfix_list *postfix_new(const we_expressions *expressions, int64_t variables,
                          const char *const *operators, GError **error) {
    g_autoptr(postfix_list) list = g_new(postfix_list, 1);
    *list = (postfix_list){.distinct = count_distinct(expressions),
                           .texts = g_new0(char *, expressions->count),
                           .node_starts = g_new0(int64_t, expressions->count + 1)};
    we_expressions distinct = *expressions;
    distinct.count = list->distinct;
    we_error failure;
    if (we_format(&distinct, variables, NULL, false, list->texts, &failure) != WE_OK) {
        set_failure(error, "%s", failure.message);
        return NULL;
    }
    g_autoptr(GArray) nodes = g_array_new(false, false, sizeof(we_node));
    for (int64_t i = 0; i < list->distinct; i++) {
        if (!append_nodes(nodes, list->texts[i], variables, operators, error))
            return NULL;
        list->node_starts[i + 1] = nodes->len;
    }
    return cycle(list, expressions->count, nodes, error) ? g_steal_pointer(&list) : NULL;
}

void postfix_free(postfix_list *list) {
    if (!list)
        return;
    for (int64_t i = 0; i < list->distinct; i++)
        free(list->texts[i]);
    g_free(list->texts);
    g_free(list->nodes);
    g_free(list->node_starts);
    g_free(list);
}
