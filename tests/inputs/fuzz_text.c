/* Any bytes, gzipped or not and under any stated encoding, are valid UTF-8 or an error. */
#include "inputs/text_file.h"
#include "memory_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char *const encodings[] = {NULL, "UTF-16", "WINDOWS-1252"};
    g_auto(memory_file) file = memory_file_of(bytes, size);
    for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
        g_autoptr(GError) error = NULL;
        g_autofree char *text =
            read_text_file(file.path, (text_encoding){encodings[i], "--encoding"}, &error);
        g_assert(text ? g_utf8_validate(text, -1, NULL)
                      : strstr(error->message, file.path) != NULL);
    }
    return 0;
}
