/* Any array of nodes goes through the engine. What is refused has a reason. What is accepted
 * evaluates as the reference allows, and its text gives the same bits. */
#include <glib.h>
#include <math.h>
#include <string.h>
#include <warpeval.h>

enum { VARIABLES = 3, SETTINGS = 2, NODE_BYTES = 2, MOST_NODES = 256, MOST_PARAMETERS = 512 };

#define PICK(array, byte) (array)[(byte) % G_N_ELEMENTS(array)]

/* Half of the nodes are leaves, so that many arrays are whole trees. */
static we_node node_of(uint8_t kind, uint8_t detail) {
    static const char *const leaves[] = {"x1", "x0",   "x",   "X1", "p1", "t0",       "ℯ",
                                         "E",  "mass", "x_1", "x₀", "",   "\xe2\x82", NULL};
    static const char *const functions[] = {"+",   "-",   "*",  "^", "min", "atan",
                                            "div", "log", "IF", "f", "g"};
    static const double values[] = {0, -0.0, 1, 2, -2, 3, 0.5, -1.5, 1e300, 1e-320, INFINITY, NAN};
    switch (kind % 8) {
    case 0: return (we_node){WE_NODE_VARIABLE - kind / 8 % 2, .index = detail % 6 - 1};
    case 1: return (we_node){WE_NODE_NUMBER - kind / 8 % 2, .value = PICK(values, detail)};
    case 2:
    case 3:
        return (we_node){WE_NODE_NAME, 0, kind / 64 ? 0 : kind / 8 - 1,
                         .name = PICK(leaves, detail)};
    case 4:
    case 5: return (we_node){WE_NODE_NAME, 1 + kind / 8 % 4, .name = PICK(functions, detail)};
    default: return (we_node){(int16_t)(detail % 64 - 8), .index = kind == 255 ? INT32_MAX : 0};
    }
}

static void check_array(const we_expressions *array) {
    static const double row[VARIABLES] = {0.75, -2, 0};
    const we_matrix x = {.values = row, .rows = 1, .variables = VARIABLES};
    we_error error = {0};
    if (we_explain(array, VARIABLES, 0, &error) != WE_OK) {
        g_assert(error.message[0] && error.expression == 0);
        return;
    }
    double parameters[MOST_PARAMETERS] = {1.5, -0.0, 3, -1}, result, again;
    we_reference_cell reference;
    g_assert(we_literal_values(array, VARIABLES, parameters, NULL) == WE_OK);
    g_assert(we_evaluate_cpu(NULL, array, &x, parameters, &result, NULL) == WE_OK);
    g_assert(we_reference(array, 0, &x, parameters, WE_FLOAT64, &reference, NULL) == WE_OK);
    g_assert(we_reference_allows(&reference, result));

    char *text;
    g_assert(we_format(array, VARIABLES, NULL, true, &text, NULL) == WE_OK);
    we_expressions written = {1, (const char *const *)&text,
                              .variable_names = array->variable_names};
    g_assert(we_evaluate_cpu(NULL, &written, &x, parameters, &again, NULL) == WE_OK);
    g_assert(isnan(result) ? isnan(again) : result == again && signbit(result) == signbit(again));
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char *const names[][VARIABLES] = {
        {NULL}, {"x1", "x2", NULL}, {"E", "mass", "x1"}, {"x0", "t0", "X1"}};
    static const char *const definitions[] = {"f(a, b, c) = g(c)^b - 2c", "g(a) = 1 + a * a", NULL};
    if (size < SETTINGS)
        return 0;
    int64_t count = MIN((size - SETTINGS) / NODE_BYTES, MOST_NODES);
    g_autofree we_node *nodes = g_new(we_node, count);
    for (int64_t i = 0; i < count; i++)
        nodes[i] = node_of(bytes[SETTINGS + NODE_BYTES * i], bytes[SETTINGS + NODE_BYTES * i + 1]);
    const we_dialect *dialect = we_dialect_at(bytes[0] % 16);
    check_array(&(we_expressions){.count = 1,
                                  .dialect = dialect ? dialect->name : NULL,
                                  .variable_names = PICK(names, bytes[0] / 16),
                                  .naming = bytes[1] / 4 % (WE_NAMING_ANY_BASE + 1),
                                  .definitions = definitions,
                                  .free_literals = bytes[1] & 2,
                                  .nodes = nodes,
                                  .node_starts = (int64_t[]){0, count},
                                  .order = bytes[1] & 1});
    return 0;
}
