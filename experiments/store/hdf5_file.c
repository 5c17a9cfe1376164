/* Columns as HDF5: a group for each table, and in it a compressed dataset for each column. HDF5
 * does not survive a crash or a full disk while it writes, so the file is built in memory. */
#include "store/hdf5_file.h"

#include "store/damage.h"
#include "support/hdf5_id.h"
#include "support/output_file.h"

enum { CHUNK_BYTES = 1 << 20, DEFLATE_LEVEL = 4 };

static hid_t value_type(field_type type, size_t width) {
    if (type != FIELD_TEXT)
        return H5Tcopy(type == FIELD_REAL ? H5T_NATIVE_DOUBLE : H5T_NATIVE_INT64);
    hid_t text = H5Tcopy(H5T_C_S1);
    H5Tset_size(text, width);
    H5Tset_strpad(text, H5T_STR_NULLPAD);
    H5Tset_cset(text, H5T_CSET_UTF8);
    return text;
}

static bool write_attribute(hid_t object, const char *name, hid_t type, const void *value) {
    g_auto(hdf5_id) space = H5Screate(H5S_SCALAR);
    g_auto(hdf5_id) attribute = H5Acreate2(object, name, type, space, H5P_DEFAULT, H5P_DEFAULT);
    return H5Awrite(attribute, type, value) >= 0;
}

static bool write_text_attribute(hid_t object, const char *name, const char *text) {
    g_auto(hdf5_id) type = value_type(FIELD_TEXT, H5T_VARIABLE);
    return write_attribute(object, name, type, &text);
}

static hid_t open_table(hid_t file, const char *name) {
    if (H5Lexists(file, name, H5P_DEFAULT) > 0)
        return H5Gopen2(file, name, H5P_DEFAULT);
    g_auto(hdf5_id) in_order = H5Pcreate(H5P_GROUP_CREATE);
    H5Pset_link_creation_order(in_order, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED);
    return H5Gcreate2(file, name, H5P_DEFAULT, in_order, H5P_DEFAULT);
}

static bool write_column(hid_t file, const stored_column *column) {
    gsize bytes;
    const void *values = g_bytes_get_data(column->values, &bytes);
    hsize_t count = bytes / column->width, chunk = MIN(count, CHUNK_BYTES / column->width + 1);
    g_auto(hdf5_id) group = open_table(file, column->table);
    g_auto(hdf5_id) type = value_type(column->type, column->width);
    g_auto(hdf5_id) space = H5Screate_simple(1, &count, NULL);
    g_auto(hdf5_id) layout = H5Pcreate(H5P_DATASET_CREATE);
    if (count > 0) {
        H5Pset_chunk(layout, 1, &chunk);
        if (column->type != FIELD_TEXT)
            H5Pset_shuffle(layout);
        H5Pset_deflate(layout, DEFLATE_LEVEL);
    }
    g_auto(hdf5_id) dataset =
        H5Dcreate2(group, column->name, type, space, H5P_DEFAULT, layout, H5P_DEFAULT);
    return dataset >= 0 &&
           (count == 0 || H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) >= 0) &&
           (!column->unit || write_text_attribute(dataset, "unit", column->unit));
}

static bool fill_file(hid_t file, const result_set *results) {
    int64_t version = RESULTS_FORMAT_VERSION;
    if (!write_attribute(file, "format_version", H5T_NATIVE_INT64, &version))
        return false;
    g_autoptr(GArray) columns = results_to_columns(results, true);
    for (guint i = 0; i < columns->len; i++)
        if (!write_column(file, &g_array_index(columns, stored_column, i)))
            return false;
    g_autofree char *list = list_columns(columns);
    g_auto(hdf5_id) text = value_type(FIELD_TEXT, strlen(list));
    return write_attribute(file, "columns", text, list) && H5Fflush(file, H5F_SCOPE_GLOBAL) >= 0;
}

bool results_write(const result_set *results, const char *path, GError **error) {
    hdf5_start();
    g_auto(hdf5_id) in_memory = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_fapl_core(in_memory, CHUNK_BYTES, false);
    /* The library looks for a file of this name, and none can exist. */
    g_auto(hdf5_id) file = H5Fcreate("/dev/null/results", H5F_ACC_TRUNC, H5P_DEFAULT, in_memory);
    /* Set after the superblock is made: HDF5 1.10 gives a newer one a bad checksum in an image. */
    H5Fset_libver_bounds(file, H5F_LIBVER_V110, H5F_LIBVER_V110);
    ssize_t size = file >= 0 && fill_file(file, results) ? H5Fget_file_image(file, NULL, 0) : -1;
    g_autofree void *image = size > 0 ? g_try_malloc(size) : NULL;
    if (!image || H5Fget_file_image(file, image, size) != size)
        return hdf5_failure(path, "cannot build the results file in memory", error);
    return write_whole_file(path, image, size, error);
}

static bool read_column(hid_t dataset, stored_column *column) {
    g_auto(hdf5_id) stored = H5Dget_type(dataset);
    g_auto(hdf5_id) space = H5Dget_space(dataset);
    H5T_class_t class = H5Tget_class(stored);
    hssize_t count = H5Sget_simple_extent_npoints(space);
    column->type = class == H5T_STRING  ? FIELD_TEXT
                   : class == H5T_FLOAT ? FIELD_REAL
                                        : FIELD_INTEGER;
    column->width = class == H5T_STRING ? H5Tget_size(stored) : sizeof(int64_t);
    if (count < 0 || count > G_MAXINT || column->width == 0)
        return false;
    g_auto(hdf5_id) type = value_type(column->type, column->width);
    void *values = g_try_malloc_n(count + 1, column->width);
    column->values = g_bytes_new_take(values, values ? count * column->width : 0);
    return values && H5Dread(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) >= 0;
}

static herr_t visit_link(hid_t file, const char *path, const H5L_info_t *link, void *columns) {
    g_auto(GStrv) names = g_strsplit(path, "/", 2);
    if (link->type != H5L_TYPE_HARD || !names[1] || !column_is_known(names[0], names[1]))
        return 0;
    stored_column column = {.table = g_intern_string(names[0]), .name = g_intern_string(names[1])};
    g_auto(hdf5_id) dataset = H5Dopen2(file, path, H5P_DEFAULT);
    bool read = dataset >= 0 && read_column(dataset, &column);
    g_array_append_val(columns, column);
    return read ? 0 : -1;
}

static bool check_version(hid_t file, const char *path, GError **error) {
    int64_t version = 0;
    g_auto(hdf5_id) attribute = H5Aopen(file, "format_version", H5P_DEFAULT);
    g_auto(hdf5_id) space = H5Aget_space(attribute);
    if (H5Sget_simple_extent_npoints(space) != 1 ||
        H5Aread(attribute, H5T_NATIVE_INT64, &version) < 0 || version < 1)
        return FAIL(error, "%s is not a warpeval results file: it has no format_version", path);
    return version <= RESULTS_FORMAT_VERSION ||
           FAIL(error,
                "%s has format version %" G_GINT64_FORMAT
                ", and this warpeval reads up to %d: update it",
                path, version, RESULTS_FORMAT_VERSION);
}

/* NULL if the file keeps none. */
static char *read_column_list(hid_t file) {
    g_auto(hdf5_id) attribute = H5Aopen(file, "columns", H5P_DEFAULT);
    g_auto(hdf5_id) type = H5Aget_type(attribute);
    g_auto(hdf5_id) space = H5Aget_space(attribute);
    if (H5Sget_simple_extent_npoints(space) != 1 || H5Tget_class(type) != H5T_STRING ||
        H5Tis_variable_str(type))
        return NULL;
    g_autofree char *list = g_try_malloc0(H5Tget_size(type) + 1);
    return list && H5Aread(attribute, type, list) >= 0 ? g_steal_pointer(&list) : NULL;
}

bool is_results_file(const char *path) {
    g_auto(hdf5_id) file = hdf5_open(path, NULL);
    return file >= 0 && H5Aexists(file, "format_version") > 0 &&
           H5Lexists(file, "runs", H5P_DEFAULT) > 0;
}

result_set *results_read_hdf5(const char *path, GError **error) {
    g_auto(hdf5_id) file = hdf5_open(path, error);
    if (file < 0 || !check_version(file, path, error))
        return NULL;
    g_autoptr(GArray) columns = columns_new();
    if (H5Lvisit(file, H5_INDEX_NAME, H5_ITER_NATIVE, visit_link, columns) < 0) {
        set_failure(error, "%s is damaged: a column cannot be read", path);
        return NULL;
    }
    g_autofree char *listed = read_column_list(file);
    g_autoptr(result_set) results =
        check_columns(columns, listed, error) ? results_from_columns(columns, error) : NULL;
    if (!results || !check_contents(results, error)) {
        g_prefix_error(error, "%s is damaged: ", path);
        return NULL;
    }
    return g_steal_pointer(&results);
}
