/* HDF5 to table. The object is a dataset, or a group whose datasets stand side by side in the
 * order of their names. A vector is one column of its own name, a vector of records has a column
 * for each field, and a matrix is rows x columns as h5py shows it. */
#include "inputs/table.h"
#include "support/hdf5_id.h"

#include <math.h>
#include <string.h>

typedef struct {
    char *path; /* in the file */
    hsize_t rows, columns;
    bool matrix;
} part;

static void part_clear(void *self) {
    g_free(((part *)self)->path);
}

static herr_t collect_dataset(hid_t group, const char *name, const H5L_info_t *link, void *parts) {
    if (link->type == H5L_TYPE_EXTERNAL)
        return 0;
    g_auto(hdf5_id) object = H5Oopen(group, name, H5P_DEFAULT);
    if (object < 0)
        return -1;
    if (H5Iget_type(object) == H5I_DATASET) {
        g_auto(hdf5_id) space = H5Dget_space(object);
        if (H5Sget_simple_extent_ndims(space) != 0)
            g_array_append_vals(parts, &(part){.path = g_strdup(name)}, 1);
    }
    return 0;
}

/* x2 comes before x10. */
static int compare_parts(const void *left, const void *right) {
    return strverscmp(((const part *)left)->path, ((const part *)right)->path);
}

static bool measure_part(const char *path, hid_t parent, part *self, GError **error) {
    g_auto(hdf5_id) dataset = H5Dopen2(parent, self->path, H5P_DEFAULT);
    g_auto(hdf5_id) space = H5Dget_space(dataset);
    g_auto(hdf5_id) type = H5Dget_type(dataset);
    int rank = H5Sget_simple_extent_ndims(space);
    if (rank < 0 || type < 0)
        return FAIL(error, "%s: the dataset %s is damaged", path, self->path);
    bool records = H5Tget_class(type) == H5T_COMPOUND;
    if (rank == 0 || rank > (records ? 1 : 2))
        return FAIL(error, "%s: the dataset %s is not a vector or a matrix", path, self->path);
    hsize_t shape[2] = {0, records ? (hsize_t)H5Tget_nmembers(type) : 1};
    H5Sget_simple_extent_dims(space, shape, NULL);
    self->rows = shape[0];
    self->columns = MIN(shape[1], G_MAXUINT32);
    self->matrix = rank == 2 && shape[1] != 1;
    return true;
}

static bool measure_parts(const char *path, hid_t parent, GArray *parts, table *data,
                          GError **error) {
    if (parts->len == 0)
        return FAIL(error, "%s: found no vector or matrix here: name one as %s:/GROUP/DATASET",
                    path, path);
    const part *first = &g_array_index(parts, part, 0), *matrix = NULL;
    uint64_t columns = 0;
    for (guint i = 0; i < parts->len; i++) {
        part *next = &g_array_index(parts, part, i);
        if (!measure_part(path, parent, next, error))
            return false;
        const part *rival = next->rows != first->rows ? first : next->matrix ? matrix : NULL;
        if (rival)
            return FAIL(error,
                        "%s: the datasets %s and %s do not make one table: name one as %s:/%s",
                        path, rival->path, next->path, path, rival->path);
        matrix = next->matrix ? next : matrix;
        columns += next->columns;
    }
    if (!table_set_columns(path, data, columns, error))
        return false;
    return table_set_rows(data, first->rows) || OUT_OF_MEMORY(error, path);
}

/* Reads a whole dataset, or one field of it, into `count` columns from `first` on. */
static bool read_columns(const char *path, hid_t dataset, hid_t stored, const char *field,
                         table *data, int64_t first, hsize_t count, GError **error) {
    double *values = data->values.data;
    H5T_class_t class = H5Tget_class(stored);
    bool numbers = class == H5T_INTEGER || class == H5T_FLOAT;
    g_autofree double *read = g_try_new(double, data->rows *count + 1);
    if (!read)
        return OUT_OF_MEMORY(error, path);
    g_auto(hdf5_id) wanted =
        field ? H5Tcreate(H5T_COMPOUND, sizeof(double)) : H5Tcopy(H5T_NATIVE_DOUBLE);
    if (field)
        H5Tinsert(wanted, field, 0, H5T_NATIVE_DOUBLE);
    if (numbers && H5Dread(dataset, wanted, H5S_ALL, H5S_ALL, H5P_DEFAULT, read) < 0)
        return hdf5_failure(path, "cannot read the data", error);
    for (int64_t row = 0; row < data->rows; row++)
        for (hsize_t i = 0; i < count; i++)
            values[row * data->column_count + first + i] = numbers ? read[row * count + i] : NAN;
    for (int64_t column = first; !numbers && column < first + (int64_t)count; column++)
        table_refuse_column(path, data, column);
    return true;
}

static bool read_part(const char *path, hid_t parent, const part *self, table *data, int64_t first,
                      GError **error) {
    g_auto(hdf5_id) dataset = H5Dopen2(parent, self->path, H5P_DEFAULT);
    g_auto(hdf5_id) type = H5Dget_type(dataset);
    if (H5Tget_class(type) != H5T_COMPOUND) {
        if (!self->matrix)
            data->columns[first].name = g_path_get_basename(self->path);
        return read_columns(path, dataset, type, NULL, data, first, self->columns, error);
    }
    for (unsigned i = 0; i < self->columns; i++) {
        char *field = H5Tget_member_name(type, i);
        const char *name = data->columns[first + i].name = g_strdup(field ? field : "");
        H5free_memory(field);
        g_auto(hdf5_id) field_type = H5Tget_member_type(type, i);
        if (!read_columns(path, dataset, field_type, name, data, first + i, 1, error))
            return false;
    }
    return true;
}

bool table_from_hdf5(const char *path, const char *object, table *data, GError **error) {
    g_auto(hdf5_id) file = hdf5_open(path, error);
    if (file < 0)
        return false;
    g_auto(hdf5_id) found = H5Oopen(file, object, H5P_DEFAULT);
    if (found < 0)
        return FAIL(error, "%s has no dataset or group '%s'", path, object);
    g_autoptr(GArray) parts = g_array_new(false, false, sizeof(part));
    g_array_set_clear_func(parts, part_clear);
    bool group = H5Iget_type(found) == H5I_GROUP;
    if (!group)
        g_array_append_vals(parts, &(part){.path = g_strdup(object)}, 1);
    else if (H5Literate(found, H5_INDEX_NAME, H5_ITER_NATIVE, NULL, collect_dataset, parts) < 0)
        return hdf5_failure(path, "cannot list the datasets", error);
    g_array_sort(parts, compare_parts);

    hid_t parent = group ? found : file;
    if (!measure_parts(path, parent, parts, data, error))
        return false;
    int64_t column = 0;
    for (guint i = 0; i < parts->len; i++) {
        const part *next = &g_array_index(parts, part, i);
        if (!read_part(path, parent, next, data, column, error))
            return false;
        column += (int64_t)next->columns;
    }
    return true;
}
