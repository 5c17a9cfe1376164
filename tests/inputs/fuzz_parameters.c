/* Any text gives each expression its own run of values, or is an error. */
#include "inputs/parameters.h"
#include "memory_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char *const marks[] = {NULL, "point", "comma"};
    g_auto(memory_file) values = memory_file_of(bytes, size);
    g_auto(expression_file) file = {0};
    bool listed = expressions_from_text("list", "p1\np2\n", NULL, false, &file, NULL);
    g_assert(listed);
    const reading_options options = {.params_decimal = marks[size % G_N_ELEMENTS(marks)]};
    g_autoptr(GError) error = NULL;
    bool may_be_decimals;
    if (!read_parameter_file(values.path, &options, &file, &may_be_decimals, &error)) {
        g_assert(strstr(error->message, values.path));
        return 0;
    }
    const expression_entry *first = entry_at(&file, 0), *second = entry_at(&file, 1);
    g_assert(first->first_parameter == 0 && second->first_parameter == first->parameter_count);
    g_assert((first->parameter_count + second->parameter_count) * sizeof(double) ==
             file.parameters.size);
    return 0;
}
