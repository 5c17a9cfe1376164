#include "native.h"

#include <stdarg.h>

static void raise_error(const we_error *error) {
    PyObject *errors = PyImport_ImportModule("warpeval._errors");
    PyObject *exception =
        errors ? PyObject_CallMethod(errors, "from_library", "iyLL", (int)error->status,
                                     error->message, (long long)error->expression,
                                     (long long)error->column)
               : NULL;
    if (exception)
        PyErr_SetObject((PyObject *)Py_TYPE(exception), exception);
    Py_XDECREF(exception);
    Py_XDECREF(errors);
}

bool succeeded(we_status status, const we_error *error) {
    if (PyErr_Occurred()) /* a signal's handler raised it during the call */
        return false;
    if (status != WE_OK)
        raise_error(error);
    return status == WE_OK;
}

bool refuse(const char *format, ...) {
    we_error error = {.status = WE_ERROR_ARGUMENT, .expression = -1};
    va_list values;
    va_start(values, format);
    vsnprintf(error.message, sizeof error.message, format, values);
    va_end(values);
    raise_error(&error);
    return false;
}

static bool add_operators(PyObject *module) {
    PyObject *codes = PyDict_New();
    bool ok = codes && PyModule_AddObjectRef(module, "OPERATORS", codes) == 0;
    for (int i = 0; ok && we_operator_at(i); i++) {
        PyObject *code = PyLong_FromLong(i);
        ok = code && PyDict_SetItemString(codes, we_operator_at(i)->name, code) == 0;
        Py_XDECREF(code);
    }
    Py_XDECREF(codes);
    return ok;
}

#define METHOD(name) {#name, name, METH_VARARGS, NULL},
static PyMethodDef methods[] = {FUNCTIONS(METHOD){NULL, NULL, 0, NULL}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "warpeval._native", .m_size = -1,
                                 .m_methods = methods};

PyMODINIT_FUNC PyInit__native(void) {
    PyObject *module = PyModule_Create(&definition);
    if (module && watch_forks() && add_operators(module) &&
        PyModule_AddStringConstant(module, "VERSION", we_version()) == 0)
        return module;
    Py_XDECREF(module);
    return NULL;
}
