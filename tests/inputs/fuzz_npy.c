/* Any bytes are a table of the size that it claims, or an error. */
#include "inputs/table.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    g_auto(table) data = {0};
    g_autoptr(GError) error = NULL;
    if (table_from_npy("input", bytes, size, &data, &error))
        g_assert(data.values.size == (size_t)(data.rows * data.column_count) * sizeof(double));
    else
        g_assert(g_str_has_prefix(error->message, "input"));
    return 0;
}
