/* Any text is a table or an error, and each number that was read is written back exactly. */
#include "inputs/table.h"
#include "support/numbers.h"

#include <math.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const reading_options stated[] = {{0},
                                             {.header = "yes", .decimal = "comma"},
                                             {.header = "no", .decimal = "point"},
                                             {.header = "2", .footer = "1"},
                                             {.separator = "space", .footer = "0"}};
    g_autofree char *text = g_utf8_make_valid((const char *)bytes, (gssize)size);
    g_auto(table) data = {0};
    g_autoptr(GError) error = NULL;
    if (!table_from_text("input", text, &stated[size % G_N_ELEMENTS(stated)], &data, &error)) {
        g_assert(g_str_has_prefix(error->message, "input"));
        return 0;
    }
    const double *values = data.values.data;
    g_assert(data.values.size == (size_t)(data.rows * data.column_count) * sizeof *values);
    for (int64_t cell = 0; cell < data.rows * data.column_count; cell++) {
        char written[NUMBER_BYTES];
        format_double(written, values[cell]);
        double read;
        g_assert(parse_double(written, &read));
        g_assert(isnan(values[cell]) || (read == values[cell] && read == strtod(written, NULL)));
    }
    return 0;
}
