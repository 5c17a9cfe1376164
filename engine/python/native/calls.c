/* The calls that run a batch, and the choice of an evaluator for one. */
#include "native.h"

PyObject *choose_evaluator(PyObject *Py_UNUSED(module), PyObject *arguments) {
    expression_list *expressions;
    int precision, output, started;
    we_job job = {.steps = 1};
    we_engine_options options = {0};
    if (!PyArg_ParseTuple(arguments, "O&liilpii", as_expressions, &expressions, &job.rows,
                          &precision, &output, &job.iterations, &started, &options.device,
                          &options.threads) ||
        !inspect(expressions))
        return NULL;
    job.expressions = expressions->list.count;
    job.variables = expressions->variables;
    job.parameters = expressions->parameters;
    job.precision = precision;
    job.output = output;
    job.cuda_started = started;
    for (int64_t i = 0; i < job.expressions; i++) {
        job.nodes += expressions->infos[i].nodes;
        job.work += expressions->infos[i].work;
    }
    PyThreadState *caller = PyEval_SaveThread();
    we_evaluator chosen = we_choose_evaluator(&job, &options);
    PyEval_RestoreThread(caller);
    return PyLong_FromLong(chosen);
}

PyObject *statuses(PyObject *Py_UNUSED(module), PyObject *arguments) {
    handle *batch;
    if (!PyArg_ParseTuple(arguments, "O&", as_batch, &batch))
        return NULL;
    PyObject *codes = PyBytes_FromStringAndSize(NULL, batch->count);
    char *each = codes ? PyBytes_AsString(codes) : NULL;
    for (int64_t i = 0; each && i < batch->count; i++)
        each[i] = (char)we_batch_status(batch->pointer, i);
    return codes;
}

PyObject *evaluate(PyObject *Py_UNUSED(module), PyObject *arguments) {
    handle *batch, *data;
    PyObject *values, *out;
    int loss;
    if (!PyArg_ParseTuple(arguments, "O&O&OpO", as_batch, &batch, as_data, &data, &values, &loss,
                          &out))
        return NULL;
    borrowed parameters = {0}, result = {0};
    bool ok = borrow_parameters(batch, values, false, &parameters) &&
              (loss ? borrow_vector(out, "out", true, batch->count, &result)
                    : borrow_dense(out, "out", true, data->count, batch->count, data->precision,
                                   &result)) &&
              begin_call(batch->owner);
    if (ok) {
        we_error error;
        we_output output = loss                     ? WE_OUTPUT_LOSS
                           : result.array.on_device ? WE_OUTPUT_DEVICE
                                                    : WE_OUTPUT_HOST;
        we_status status = we_evaluate(batch->pointer, data->pointer, parameters.array.values,
                                       output, (void *)result.array.values, &error);
        ok = end_call(batch->owner, status, &error);
    }
    release(&parameters);
    release(&result);
    return ok ? Py_NewRef(Py_None) : NULL;
}
