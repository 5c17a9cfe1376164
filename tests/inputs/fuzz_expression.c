/* Any text goes through the file reader and, with its definitions and in every dialect, the parser.
 * What is refused has a reason, and what is accepted evaluates as the reference allows. */
#include "inputs/expression_file.h"

#include <warpeval.h>

enum { VARIABLES = 3, PARAMETERS = 4 };

static void check_expression(const char *text, const char *dialect, const char **definitions) {
    static const char *const names[VARIABLES] = {NULL, "mass", "x1"};
    static const double row[VARIABLES] = {0.75, -2, 0}, parameters[PARAMETERS] = {1.5, -0.0, 3, -1};
    const we_matrix x = {.values = row, .rows = 1, .variables = VARIABLES};
    const we_expressions expressions = {.count = 1,
                                        .texts = &text,
                                        .parameter_counts = &(int64_t){PARAMETERS},
                                        .dialect = dialect,
                                        .variable_names = names,
                                        .definitions = definitions};
    we_error error = {0};
    if (we_explain(&expressions, VARIABLES, 0, &error) != WE_OK) {
        g_assert(error.message[0] &&
                 (error.expression == 0 || error.status == WE_ERROR_DEFINITION));
        return;
    }
    double result;
    we_reference_cell reference;
    g_assert(we_evaluate_cpu(NULL, &expressions, &x, parameters, &result, NULL) == WE_OK);
    g_assert(we_reference(&expressions, 0, &x, parameters, WE_FLOAT64, &reference, NULL) == WE_OK);
    g_assert(we_reference_allows(&reference, result));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    g_autofree char *text = g_strndup((const char *)bytes, size);
    g_auto(expression_file) file = {0};
    if (!expressions_from_text("input", text, size % 8 == 0 ? "2" : NULL, true, &file, NULL))
        return 0;
    const char *texts = file.texts.data;
    const expression_entry *defined = file.definitions.data;
    size_t count = file.definitions.size / sizeof *defined;
    g_autofree const char **definitions = g_new0(const char *, count + 1);
    for (size_t i = 0; i < count; i++)
        definitions[i] = texts + defined[i].text;
    for (int64_t index = 0; index < file.count; index++)
        for (int dialect = 0; we_dialect_at(dialect); dialect++)
            check_expression(texts + entry_at(&file, index)->text, we_dialect_at(dialect)->name,
                             definitions);
    return 0;
}
