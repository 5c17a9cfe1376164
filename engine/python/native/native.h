/* warpeval._native: the calls of warpeval.h on Python's stable ABI. It checks whatever memory
 * safety depends on; the package above it gives arguments their friendly forms.
 *
 * A function that returns false or NULL has set a Python exception. */
#ifndef PYTHON_NATIVE_H
#define PYTHON_NATIVE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <warpeval.h>

/* Each takes a tuple of arguments, as _native.pyi lists them. */
/* clang-format off */
#define FUNCTIONS(X)                                                                               \
    X(create_engine) X(create_data) X(create_batch) X(choose_evaluator) X(statuses)                \
    X(evaluate) X(jacobian) X(gradient) X(fit) X(allocate) X(export_tensor)                        \
    X(read_expressions) X(parameter_counts) X(gather_parameters) X(format_expressions)
/* clang-format on */
#define DECLARE(name) PyObject *name(PyObject *module, PyObject *arguments);
FUNCTIONS(DECLARE)
#undef DECLARE

/* ---- module.c */

bool succeeded(we_status status, const we_error *error);

/* Raises the package's InputError. */
bool refuse(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* ---- handles.c */

typedef struct handle handle;

typedef struct {
    we_engine *engine;
    int device;
    PyThread_type_lock turn; /* held during a call */
    unsigned long holder;    /* the thread that holds it, or 0 */
    int forks;               /* of the process, when the turn was taken */
    PyThreadState *caller;   /* saved while the call runs without the GIL */
    handle *dropped;         /* during the call, to be destroyed after it */
} shared_engine;

typedef enum { DATA, BATCH, MEMORY } handle_kind;

/* Something that an engine made. It keeps the engine alive. */
struct handle {
    handle_kind kind;
    void *pointer;
    shared_engine *owner;
    PyObject *owner_capsule;
    we_precision precision; /* of data */
    int64_t count;          /* of rows, expressions or bytes */
    handle *next_dropped;
};

bool watch_forks(void);

/* Converters for PyArg_ParseTuple's O&. None stands for a handle that has been closed. */
int as_data(PyObject *capsule, void *handle_out);
int as_batch(PyObject *capsule, void *handle_out);
int as_memory(PyObject *capsule, void *handle_out);

/* Waits for the engine's turn and releases the GIL; end_call undoes both, and raises for `status`.
 */
bool begin_call(shared_engine *owner);
bool end_call(shared_engine *owner, we_status status, const we_error *error);

/* ---- arrays.c */

/* Borrowed from a buffer or a DLPack capsule. It starts as zeros, and is released in any case. */
typedef struct {
    we_array array;
    bool given; /* not None */
    Py_buffer buffer;
} borrowed;

bool borrow(PyObject *object, bool writable, borrowed *out);
void release(borrowed *array);

/* Borrows what must be a column-major matrix, or a vector, of this size and type. */
bool borrow_dense(PyObject *object, const char *what, bool writable, int64_t rows, int64_t columns,
                  we_precision type, borrowed *out);

/* The same for Float64 values on the host. */
bool borrow_vector(PyObject *object, const char *what, bool writable, int64_t count, borrowed *out);

/* The same for a value for each of a batch's parameters. */
bool borrow_parameters(const handle *batch, PyObject *object, bool writable, borrowed *out);

/* ---- expressions.c */

typedef struct {
    we_expressions list;
    int64_t variables;
    PyObject *strings;         /* a list of those that `list` points into */
    we_expression_info *infos; /* NULL until `inspect` */
    int64_t *counts;           /* of parameters, from `infos` */
    int64_t parameters;        /* summed over `infos` */
} expression_list;

int as_expressions(PyObject *capsule, void *list_out);
bool inspect(expression_list *expressions);

/* The UTF-8 of a str, which `expressions` then keeps alive. */
const char *keep_text(expression_list *expressions, PyObject *text);

/* ---- trees.c */

/* Fill in the texts and nodes: from a list of texts and token lists, or from arrays. */
bool read_items(expression_list *expressions, PyObject *items);
bool read_arrays(expression_list *expressions, PyObject *arrays);

#endif
