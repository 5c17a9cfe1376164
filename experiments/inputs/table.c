#include "inputs/table.h"

#include "inputs/text_file.h"
#include "support/hdf5_id.h"
#include "support/names.h"

#include <string.h>
#include <warpeval.h>

bool has_hdf5_suffix(const char *path) {
    static const char *const suffixes[] = {".h5", ".hdf5", ".hdf", NULL};
    const char *suffix = strrchr(path, '.');
    return suffix && find_name(suffixes, suffix) >= 0;
}

static bool is_hdf5(const char *path) {
    hdf5_start();
    /* Looking into a pipe would eat its bytes. */
    return has_hdf5_suffix(path) ||
           (g_file_test(path, G_FILE_TEST_IS_REGULAR) && H5Fis_hdf5(path) > 0);
}

char *table_file(const char *path) {
    const char *colon = strrchr(path, ':');
    if (colon && !g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autofree char *file = g_strndup(path, colon - path);
        if (is_hdf5(file))
            return g_steal_pointer(&file);
    }
    return g_strdup(path);
}

bool table_read(const char *path, table *data, GError **error) {
    g_autofree char *file = table_file(path);
    const char *suffix = path + strlen(file);
    if (is_hdf5(file))
        return table_from_hdf5(file, *suffix ? suffix + 1 : "/", data, error);
    g_autofree char *text = read_text_file(path, error);
    return text && table_from_text(path, text, data, error);
}

bool table_set_columns(const char *path, table *data, uint64_t count, GError **error) {
    if (count == 0)
        return FAIL(error, "%s holds no data", path);
    if (count > WE_MAX_VARIABLES)
        return FAIL(error, "%s has more columns than the limit of %d", path, WE_MAX_VARIABLES);
    data->columns = g_try_new0(table_column, count);
    if (!data->columns)
        return OUT_OF_MEMORY(error, path);
    data->column_count = (int64_t)count;
    return true;
}

void table_clear(table *data) {
    for (int64_t column = 0; column < data->column_count; column++) {
        g_free(data->columns[column].name);
        g_free(data->columns[column].fault);
    }
    g_free(data->columns);
    buffer_clear(&data->values);
    *data = (table){0};
}
