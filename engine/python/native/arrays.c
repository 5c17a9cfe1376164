/* Arrays in and out: the host's through the buffer protocol, and the card's through DLPack. */
#include "native.h"

/* The layout of DLPack's DLManagedTensor, which a capsule named "dltensor" points to. A consumer
 * that keeps the tensor renames the capsule; until then the capsule frees it. */
typedef struct tensor {
    void *data;
    int32_t device_type, device;
    int32_t dimensions;
    uint8_t type_code, type_bits;
    uint16_t type_lanes;
    int64_t *shape, *strides; /* strides count values; NULL means row-major */
    uint64_t byte_offset;
    void *context;
    void (*deleter)(struct tensor *);
} tensor;

enum { DLPACK_CUDA = 2, DLPACK_CUDA_MANAGED = 13, DLPACK_FLOAT = 2 };
static const char tensor_name[] = "dltensor";

static int64_t size_of(we_precision type) {
    return type == WE_FLOAT32 ? 4 : 8;
}

/* CuPy divides a negative stride by the size of a value as if both were unsigned. Multiplying in
 * the same way undoes that, and is right for every other stride too. */
static int64_t stride_in_values(int64_t stride, int64_t unit_bytes, we_precision type) {
    return (int64_t)((uint64_t)stride * (uint64_t)unit_bytes) / size_of(type);
}

static bool describe(we_array *array, int dimensions, const int64_t *shape, const int64_t *strides,
                     int64_t unit_bytes) {
    if (dimensions < 1 || dimensions > 2)
        return refuse("expected an array of 1 or 2 dimensions, not %d", dimensions);
    bool matrix = dimensions == 2;
    array->rows = shape[0];
    array->columns = matrix ? shape[1] : 1;
    array->row_stride =
        strides ? stride_in_values(strides[0], unit_bytes, array->type) : array->columns;
    array->column_stride =
        strides && matrix ? stride_in_values(strides[1], unit_bytes, array->type) : 1;
    return true;
}

static bool borrow_tensor(PyObject *capsule, we_array *array) {
    const tensor *given = PyCapsule_GetPointer(capsule, tensor_name);
    if (!given)
        return false;
    if (given->type_code != DLPACK_FLOAT || given->type_lanes != 1 ||
        (given->type_bits != 32 && given->type_bits != 64))
        return refuse("an array on the card must hold float32 or float64");
    if (given->device_type != DLPACK_CUDA && given->device_type != DLPACK_CUDA_MANAGED)
        return refuse("the array is not on a CUDA card");
    array->values = (const char *)given->data + given->byte_offset;
    array->type = given->type_bits == 32 ? WE_FLOAT32 : WE_FLOAT64;
    array->on_device = true;
    return describe(array, given->dimensions, given->shape, given->strides, size_of(array->type));
}

bool borrow(PyObject *object, bool writable, borrowed *out) {
    out->given = object != Py_None;
    if (!out->given)
        return true;
    if (PyCapsule_CheckExact(object))
        return borrow_tensor(object, &out->array);
    Py_buffer *buffer = &out->buffer;
    if (PyObject_GetBuffer(object, buffer, writable ? PyBUF_RECORDS : PyBUF_RECORDS_RO) < 0)
        return false;
    /* NumPy puts a prefix on the format of values that are swapped or not aligned. */
    if (strcmp(buffer->format, "d") != 0 && strcmp(buffer->format, "f") != 0)
        return refuse("expected an aligned array of float32 or float64");
    out->array.values = buffer->buf;
    out->array.type = *buffer->format == 'f' ? WE_FLOAT32 : WE_FLOAT64;
    return describe(&out->array, buffer->ndim, buffer->shape, buffer->strides, 1);
}

void release(borrowed *array) {
    PyBuffer_Release(&array->buffer);
}

bool borrow_dense(PyObject *object, const char *what, bool writable, int64_t rows, int64_t columns,
                  we_precision type, borrowed *out) {
    if (!borrow(object, writable, out))
        return false;
    const we_array *array = &out->array;
    if (array->rows != rows || array->columns != columns)
        return columns == 1 && array->columns == 1
                   ? refuse("%s must have %ld values, not %ld", what, rows, array->rows)
                   : refuse("%s must be %ld by %ld, not %ld by %ld", what, rows, columns,
                            array->rows, array->columns);
    if (array->type != type)
        return refuse("%s must hold float%ld", what, 8 * size_of(type));
    bool dense =
        (rows < 2 || array->row_stride == 1) && (columns < 2 || array->column_stride == rows);
    return dense || rows == 0 || columns == 0 ||
           refuse("%s must be contiguous, and a matrix in column-major order", what);
}

bool borrow_vector(PyObject *object, const char *what, bool writable, int64_t count,
                   borrowed *out) {
    return borrow_dense(object, what, writable, count, 1, WE_FLOAT64, out) &&
           (!out->array.on_device || refuse("%s must be on the host", what));
}

bool borrow_parameters(const handle *batch, PyObject *object, bool writable, borrowed *out) {
    return borrow_vector(object, "the parameters, all in one vector,", writable,
                         we_batch_parameters(batch->pointer), out);
}

typedef struct {
    tensor exported; /* its context is the capsule of the memory */
    int64_t shape[2], strides[2];
} exported_matrix;

/* A consumer may call this from any thread, without the GIL. */
static void delete_tensor(tensor *exported) {
    if (Py_IsInitialized()) {
        PyGILState_STATE state = PyGILState_Ensure();
        Py_DECREF((PyObject *)exported->context);
        PyGILState_Release(state);
    }
    free(exported);
}

static void drop_unconsumed(PyObject *capsule) {
    if (PyCapsule_IsValid(capsule, tensor_name))
        delete_tensor(PyCapsule_GetPointer(capsule, tensor_name));
}

PyObject *export_tensor(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *capsule;
    handle *memory;
    long rows, columns;
    int bits, column_major;
    if (!PyArg_ParseTuple(arguments, "O(ll)ip", &capsule, &rows, &columns, &bits, &column_major) ||
        !as_memory(capsule, &memory))
        return NULL;
    exported_matrix *made = malloc(sizeof *made);
    if (!made)
        return PyErr_NoMemory();
    *made = (exported_matrix){{memory->pointer, DLPACK_CUDA, memory->owner->device, 2, DLPACK_FLOAT,
                               bits, 1, made->shape, made->strides, 0, Py_NewRef(capsule),
                               delete_tensor},
                              {rows, columns},
                              {column_major ? 1 : columns, column_major ? rows : 1}};
    PyObject *exported = PyCapsule_New(made, tensor_name, drop_unconsumed);
    if (!exported)
        delete_tensor(&made->exported);
    return exported;
}
