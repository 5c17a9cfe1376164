#include "inputs/table.h"

#include "inputs/byte_stream.h"
#include "inputs/text_file.h"
#include "support/hdf5_id.h"
#include "support/names.h"

#include <inttypes.h>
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

static bool read_npy(const char *path, table *data, GError **error) {
    g_auto(byte_stream) stream = {0};
    g_auto(buffer) bytes = {0};
    if (!stream_open(&stream, path, error))
        return false;
    while (!stream.ended)
        if (!stream_read(&stream, &bytes, error))
            return false;
    return table_from_npy(path, bytes.data, bytes.size, data, error);
}

bool table_read(const char *path, const reading_options *options, table *data, GError **error) {
    g_autofree char *file = table_file(path);
    const char *suffix = path + strlen(file);
    if (is_hdf5(file))
        return table_from_hdf5(file, *suffix ? suffix + 1 : "/", data, error);
    g_autofree char *name = g_ascii_strdown(path, -1);
    if (g_str_has_suffix(name, ".npy") || g_str_has_suffix(name, ".npy.gz"))
        return read_npy(path, data, error);
    g_autofree char *text =
        read_text_file(path, (text_encoding){options->encoding, "--encoding"}, error);
    return text && table_from_text(path, text, options, data, error);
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

bool table_set_rows(table *data, uint64_t rows) {
    size_t bytes;
    data->rows = (int64_t)rows;
    return g_size_checked_mul(&bytes, rows, data->column_count * sizeof(double)) &&
           buffer_extend(&data->values, bytes);
}

void table_refuse_column(const char *path, table *data, int64_t column) {
    data->columns[column].fault = g_strdup_printf(
        "%s: column %" PRId64 " does not hold numbers of a type that is read", path, column + 1);
}

void table_clear(table *data) {
    for (int64_t column = 0; column < data->column_count; column++) {
        g_free(data->columns[column].name);
        g_free(data->columns[column].fault);
        g_free(data->columns[column].gap);
    }
    g_free(data->columns);
    buffer_clear(&data->values);
    *data = (table){0};
}
