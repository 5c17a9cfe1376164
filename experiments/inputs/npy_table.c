/* NumPy's .npy to table. The file is a magic string, a version, the header's length, a header that
 * is a Python dict of `descr`, `fortran_order` and `shape`, and then the array's bytes. A vector is
 * one column, a vector of records has a column for each field, and a matrix is rows x columns.
 * HDF5 converts the values, whatever their type and byte order. */
#include "inputs/table.h"
#include "support/hdf5_id.h"
#include "support/numbers.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { MAGIC_BYTES = 6, VERSION_BYTES = 2, MAX_HEADER_BYTES = 64 << 20 };

/* Byte order, kind, size, and for times a unit. */
#define TYPE_PATTERN "'([<>|=])([a-zA-Z])(\\d{1,6})(?:\\[\\w+\\])?'"

typedef struct {
    char *name; /* NULL unless the array holds records */
    size_t offset, size;
    hid_t type; /* negative if it holds no real numbers */
} npy_field;

typedef struct {
    const char *path;
    char *header;
    const char *values;
    size_t value_bytes, item_bytes;
    GArray *fields; /* npy_field */
    int64_t rows, columns;
    bool fortran_order;
} npy_array;

static void npy_array_clear(npy_array *self) {
    for (guint i = 0; i < self->fields->len; i++)
        g_free(g_array_index(self->fields, npy_field, i).name);
    g_array_unref(self->fields);
    g_free(self->header);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(npy_array, npy_array_clear)

static bool split_file(npy_array *self, const unsigned char *bytes, size_t size) {
    size_t start = MAGIC_BYTES + VERSION_BYTES, length = 0;
    if (size < start + sizeof(uint32_t) || memcmp(bytes, "\x93NUMPY", MAGIC_BYTES) != 0)
        return false;
    size_t length_bytes = bytes[MAGIC_BYTES] == 1 ? sizeof(uint16_t) : sizeof(uint32_t);
    for (size_t i = 0; i < length_bytes; i++)
        length |= (size_t)bytes[start++] << 8 * i;
    if (length > MIN(size - start, MAX_HEADER_BYTES))
        return false;
    self->header = g_utf8_make_valid((const char *)bytes + start, (gssize)length);
    self->values = (const char *)bytes + start + length;
    self->value_bytes = size - start - length;
    return true;
}

/* The groups of the pattern's match at the very start of `text`, the whole match first; or NULL. */
static GStrv match_at(const GRegex *pattern, const char *text) {
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(pattern, text, G_REGEX_MATCH_ANCHORED, &match);
    return g_match_info_matches(match) ? g_match_info_fetch_all(match) : NULL;
}

static hid_t find_type(char order, char kind, size_t size) {
    const struct {
        char kind;
        size_t size;
        hid_t little, big;
    } types[] = {{'f', 8, H5T_IEEE_F64LE, H5T_IEEE_F64BE}, {'f', 4, H5T_IEEE_F32LE, H5T_IEEE_F32BE},
                 {'i', 8, H5T_STD_I64LE, H5T_STD_I64BE},   {'u', 8, H5T_STD_U64LE, H5T_STD_U64BE},
                 {'i', 4, H5T_STD_I32LE, H5T_STD_I32BE},   {'u', 4, H5T_STD_U32LE, H5T_STD_U32BE},
                 {'i', 2, H5T_STD_I16LE, H5T_STD_I16BE},   {'u', 2, H5T_STD_U16LE, H5T_STD_U16BE},
                 {'i', 1, H5T_STD_I8LE, H5T_STD_I8BE},     {'u', 1, H5T_STD_U8LE, H5T_STD_U8BE},
                 {'b', 1, H5T_STD_U8LE, H5T_STD_U8BE}};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (types[i].kind == kind && types[i].size == size)
            return order == '>' ? types[i].big : types[i].little;
    return H5I_INVALID_HID;
}

/* `type` is the groups of TYPE_PATTERN. */
static void add_field(npy_array *self, const char *name, char *const *type) {
    size_t size = g_ascii_strtoull(type[2], NULL, 10) * (*type[1] == 'U' ? sizeof(gunichar) : 1);
    npy_field field = {g_strdup(name), self->item_bytes, size, find_type(*type[0], *type[1], size)};
    self->item_bytes += size;
    if (!name || *name) /* padding has an empty name */
        g_array_append_val(self->fields, field);
    else
        g_free(field.name);
}

static const char *value_of(const npy_array *self, const char *key) {
    const char *found = g_strrstr(self->header, key);
    return found ? found + strlen(key) + strspn(found + strlen(key), " ") : "";
}

static bool read_fields(npy_array *self) {
    g_autoptr(GRegex) plain = g_regex_new(TYPE_PATTERN, G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) named =
        g_regex_new("\\('([^'\\\\]*)', *" TYPE_PATTERN "\\)", G_REGEX_RAW, 0, NULL);
    const char *at = value_of(self, "'descr':");
    g_auto(GStrv) type = match_at(plain, at);
    if (type)
        add_field(self, NULL, type + 1);
    if (type || *at++ != '[')
        return type;
    while (*at != ']') {
        /* Matching measures its text, so it gets one field and not the whole rest. */
        const char *end = strstr(at, "')");
        g_autofree char *item = g_strndup(at, end ? end - at + 2 : 0);
        g_auto(GStrv) field = match_at(named, item);
        if (!field)
            return false;
        add_field(self, field[1], field + 2);
        at += strlen(item);
        at += strspn(at, ", ");
    }
    return self->fields->len > 0;
}

static bool read_shape(npy_array *self) {
    g_autoptr(GRegex) pattern = g_regex_new("\\((\\d+), *(\\d*) *\\)", G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) shape = match_at(pattern, value_of(self, "'shape':"));
    self->fortran_order = g_str_has_prefix(value_of(self, "'fortran_order':"), "True");
    self->columns = self->fields->len;
    if (!shape || !parse_count(shape[1], &self->rows))
        return false;
    bool records = g_array_index(self->fields, npy_field, 0).name;
    return !*shape[2] || (!records && parse_count(shape[2], &self->columns));
}

/* `room` holds a double for each row. */
static bool read_column(const npy_array *self, int64_t column, double *room, table *data) {
    bool records = g_array_index(self->fields, npy_field, 0).name;
    const npy_field *field = &g_array_index(self->fields, npy_field, records ? column : 0);
    size_t first = records ? field->offset : column * field->size, step = self->item_bytes;
    if (!records && self->fortran_order)
        first *= self->rows;
    else if (!records)
        step *= self->columns;
    data->columns[column].name = g_strdup(field->name);
    if (field->type < 0)
        table_refuse_column(self->path, data, column);
    for (int64_t row = 0; field->type >= 0 && row < self->rows; row++)
        memcpy((char *)room + row * field->size, self->values + first + row * step, field->size);
    if (field->type >= 0 &&
        H5Tconvert(field->type, H5T_NATIVE_DOUBLE, self->rows, room, NULL, H5P_DEFAULT) < 0)
        return false;
    double *values = data->values.data;
    for (int64_t row = 0; row < self->rows; row++)
        values[row * self->columns + column] = field->type >= 0 ? room[row] : NAN;
    return true;
}

bool table_from_npy(const char *path, const void *bytes, size_t size, table *data, GError **error) {
    hdf5_start();
    g_auto(npy_array) self = {.path = path, .fields = g_array_new(false, false, sizeof(npy_field))};
    if (!split_file(&self, bytes, size))
        return FAIL(error, "%s is not a .npy file, as numpy.save writes it", path);
    if (!read_fields(&self) || self.item_bytes == 0)
        return FAIL(error, "%s holds Python objects or nested records: save it as float64", path);
    if (!read_shape(&self))
        return FAIL(error, "%s is not a vector or a matrix", path);
    if (!table_set_columns(path, data, self.columns, error))
        return false;
    size_t row_bytes = self.item_bytes;
    if (!g_array_index(self.fields, npy_field, 0).name)
        row_bytes *= self.columns;
    if (self.value_bytes / row_bytes != (size_t)self.rows || self.value_bytes % row_bytes != 0)
        return FAIL(error,
                    "%s: its header promises %" PRId64 " rows of %zu bytes, and %zu bytes follow",
                    path, self.rows, row_bytes, self.value_bytes);
    g_autofree double *room = g_try_new(double, self.rows + 1);
    if (!room || !table_set_rows(data, self.rows))
        return OUT_OF_MEMORY(error, path);
    for (int64_t column = 0; column < self.columns; column++)
        if (!read_column(&self, column, room, data))
            return hdf5_failure(path, "cannot convert the values", error);
    return true;
}
