/* Derivatives and fits, into arrays that the package has made. */
#include "native.h"

PyObject *jacobian(PyObject *Py_UNUSED(module), PyObject *arguments) {
    handle *batch, *data;
    PyObject *values, *out;
    if (!PyArg_ParseTuple(arguments, "O&O&OO", as_batch, &batch, as_data, &data, &values, &out))
        return NULL;
    borrowed parameters = {0}, result = {0};
    bool ok = borrow_parameters(batch, values, false, &parameters) &&
              borrow_dense(out, "out", true, data->count, parameters.array.rows, data->precision,
                           &result) &&
              begin_call(batch->owner);
    if (ok) {
        we_error error;
        we_status status = we_jacobian(batch->pointer, data->pointer, parameters.array.values,
                                       result.array.on_device ? WE_OUTPUT_DEVICE : WE_OUTPUT_HOST,
                                       (void *)result.array.values, &error);
        ok = end_call(batch->owner, status, &error);
    }
    release(&parameters);
    release(&result);
    return ok ? Py_NewRef(Py_None) : NULL;
}

static double *room_in(const borrowed *vector) {
    return (double *)vector->array.values;
}

PyObject *gradient(PyObject *Py_UNUSED(module), PyObject *arguments) {
    handle *batch, *data;
    PyObject *objects[3];
    if (!PyArg_ParseTuple(arguments, "O&O&OOO", as_batch, &batch, as_data, &data, &objects[0],
                          &objects[1], &objects[2]))
        return NULL;
    borrowed parameters = {0}, losses = {0}, slopes = {0};
    bool ok = borrow_parameters(batch, objects[0], false, &parameters) &&
              borrow_vector(objects[1], "the losses", true, batch->count, &losses) &&
              borrow_parameters(batch, objects[2], true, &slopes) && begin_call(batch->owner);
    if (ok) {
        we_error error;
        we_status status = we_gradient(batch->pointer, data->pointer, parameters.array.values,
                                       room_in(&losses), room_in(&slopes), &error);
        ok = end_call(batch->owner, status, &error);
    }
    release(&parameters);
    release(&losses);
    release(&slopes);
    return ok ? Py_NewRef(Py_None) : NULL;
}

static bool run_fit(const handle *batch, const handle *data, const double *starts,
                    const we_fit_options *options, const we_fit_result *result) {
    we_error error;
    return begin_call(batch->owner) &&
           end_call(batch->owner,
                    we_fit(batch->pointer, data->pointer, starts, options, result, &error), &error);
}

/* Returns the statuses and then the iterations, as the bytes of 32-bit integers. */
PyObject *fit(PyObject *Py_UNUSED(module), PyObject *arguments) {
    _Static_assert(sizeof(we_fit_status) == sizeof(int32_t), "they share an array");
    handle *batch, *data;
    PyObject *objects[4];
    we_fit_options options = {0};
    if (!PyArg_ParseTuple(arguments, "O&O&OidikOOO", as_batch, &batch, as_data, &data, &objects[0],
                          &options.iterations, &options.tolerance, &options.starts, &options.seed,
                          &objects[1], &objects[2], &objects[3]))
        return NULL;
    borrowed starts = {0}, fitted = {0}, losses = {0}, errors = {0};
    PyObject *counts = PyByteArray_FromStringAndSize(NULL, 2 * batch->count * 4);
    bool ok = counts && borrow_parameters(batch, objects[0], false, &starts) &&
              borrow_parameters(batch, objects[1], true, &fitted) &&
              borrow_vector(objects[2], "the losses", true, batch->count, &losses) &&
              (objects[3] == Py_None || borrow_parameters(batch, objects[3], true, &errors));
    if (ok) {
        int32_t *integers = (int32_t *)PyByteArray_AsString(counts);
        we_fit_result result = {room_in(&fitted), room_in(&losses), (we_fit_status *)integers,
                                integers + batch->count, room_in(&errors)};
        ok = run_fit(batch, data, starts.array.values, &options, &result);
    }
    release(&starts);
    release(&fitted);
    release(&losses);
    release(&errors);
    if (!ok)
        Py_CLEAR(counts);
    return counts;
}
