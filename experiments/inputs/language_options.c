#include "inputs/language_options.h"

#include "inputs/buffer.h"
#include "support/names.h"

const we_dialect *find_dialect(const char *name, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, true);
    for (int i = 0; we_dialect_at(i); i++)
        g_ptr_array_add(names, (char *)we_dialect_at(i)->name);
    int index = 0;
    if (name && !parse_name((const char *const *)names->pdata, "dialect", name, &index, error))
        return NULL;
    return we_dialect_at(index);
}

bool apply_language_options(const reading_options *options, we_expressions *expressions,
                            GError **error) {
    static const char *const constants[] = {"fixed", "free", NULL};
    g_autoptr(GPtrArray) namings = g_ptr_array_new_null_terminated(1, NULL, true);
    for (we_naming naming = 0; we_naming_name(naming); naming++)
        g_ptr_array_add(namings, (char *)we_naming_name(naming));
    const we_dialect *dialect = find_dialect(options->dialect, error);
    int naming = WE_NAMING_AUTO, freed = 0;
    if (!dialect ||
        (options->naming && !parse_name((const char *const *)namings->pdata, "naming",
                                        options->naming, &naming, error)) ||
        (options->constants &&
         !parse_name(constants, "kind of constants", options->constants, &freed, error)))
        return false;
    expressions->dialect = dialect->name;
    expressions->naming = naming;
    expressions->free_literals = freed;
    return true;
}

bool count_needed_variables(const we_expressions *expressions, int64_t *variables, GError **error) {
    g_autofree we_expression_info *infos = g_try_new(we_expression_info, expressions->count);
    g_autofree bool *used = g_try_new0(bool, WE_MAX_VARIABLES);
    if (!infos || !used)
        return OUT_OF_MEMORY(error, "expressions");
    we_error failure;
    if (we_inspect(expressions, WE_MAX_VARIABLES, infos, used, &failure) != WE_OK)
        return FAIL(error, "%s", failure.message);
    for (*variables = WE_MAX_VARIABLES; *variables > 1 && !used[*variables - 1];)
        --*variables;
    return true;
}
