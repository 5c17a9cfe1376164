/* A list of expressions with how to read them, and what the library says of it without an engine.
 */
#include "native.h"

static const char expressions_name[] = "warpeval.Expressions";

int as_expressions(PyObject *capsule, void *list_out) {
    return (*(void **)list_out = PyCapsule_GetPointer(capsule, expressions_name)) != NULL;
}

const char *keep_text(expression_list *expressions, PyObject *text) {
    Py_ssize_t size;
    const char *bytes = PyUnicode_AsUTF8AndSize(text, &size);
    if (bytes && strlen(bytes) != (size_t)size) {
        refuse("the text that starts '%.40s' holds a NUL character", bytes);
        return NULL;
    }
    return bytes && PyList_Append(expressions->strings, text) == 0 ? bytes : NULL;
}

/* Leaves an array that ends with NULL, or for an empty tuple none. */
static bool keep_texts(expression_list *expressions, PyObject *tuple, const char *const **out) {
    Py_ssize_t count = PyTuple_Size(tuple);
    if (count <= 0)
        return count == 0;
    const char **texts = calloc((size_t)count + 1, sizeof *texts);
    *out = texts;
    bool ok = texts || PyErr_NoMemory();
    for (Py_ssize_t i = 0; ok && texts && i < count; i++)
        ok = (texts[i] = keep_text(expressions, PyTuple_GetItem(tuple, i))) != NULL;
    return ok;
}

static void free_expressions(expression_list *expressions) {
    const we_expressions *list = &expressions->list;
    const void *owned[] = {list->texts,        list->variable_names, list->other_names,
                           list->definitions,  list->nodes,          list->node_starts,
                           expressions->infos, expressions->counts};
    for (size_t i = 0; i < sizeof owned / sizeof *owned; i++)
        free((void *)owned[i]);
    Py_XDECREF(expressions->strings);
    free(expressions);
}

static void drop_expressions(PyObject *capsule) {
    free_expressions(PyCapsule_GetPointer(capsule, expressions_name));
}

static bool find_naming(const char *name, we_naming *naming) {
    for (*naming = 0; we_naming_name(*naming); ++*naming)
        if (strcmp(we_naming_name(*naming), name) == 0)
            return true;
    return refuse("naming must be 'auto', 'names', 'from-0' or 'from-1', not '%.40s'", name);
}

PyObject *read_expressions(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *items, *names, *others, *dialect, *definitions;
    long variables;
    const char *naming;
    int free_literals;
    if (!PyArg_ParseTuple(arguments, "OlOOUsOp", &items, &variables, &names, &others, &dialect,
                          &naming, &definitions, &free_literals))
        return NULL;
    expression_list *made = calloc(1, sizeof *made);
    if (!made)
        return PyErr_NoMemory();
    we_expressions *list = &made->list;
    made->variables = variables;
    list->free_literals = free_literals;
    bool ok = (made->strings = PyList_New(0)) && (list->dialect = keep_text(made, dialect)) &&
              find_naming(naming, &list->naming) &&
              keep_texts(made, names, &list->variable_names) &&
              (!list->variable_names || PyTuple_Size(names) == variables ||
               refuse("there are %zd names for %ld variables", PyTuple_Size(names), variables)) &&
              keep_texts(made, others, &list->other_names) &&
              keep_texts(made, definitions, &list->definitions) &&
              (PyList_Check(items) ? read_items(made, items) : read_arrays(made, items));
    PyObject *capsule = ok ? PyCapsule_New(made, expressions_name, drop_expressions) : NULL;
    if (!capsule)
        free_expressions(made);
    return capsule;
}

bool inspect(expression_list *expressions) {
    if (expressions->infos)
        return true;
    we_expression_info *infos = calloc((size_t)expressions->list.count + 1, sizeof *infos);
    int64_t *counts = calloc((size_t)expressions->list.count + 1, sizeof *counts);
    if (!infos || !counts) {
        free(infos);
        free(counts);
        PyErr_NoMemory();
        return false;
    }
    we_error error;
    PyThreadState *caller = PyEval_SaveThread();
    we_status status = we_inspect(&expressions->list, expressions->variables, infos, NULL, &error);
    PyEval_RestoreThread(caller);
    if (status != WE_OK || expressions->infos) { /* another thread may have been quicker */
        free(infos);
        free(counts);
        return succeeded(status, &error);
    }
    for (int64_t i = 0; i < expressions->list.count; i++) {
        if (infos[i].status != WE_OK)
            infos[i] = (we_expression_info){.status = infos[i].status};
        expressions->parameters += counts[i] = infos[i].parameters;
    }
    expressions->infos = infos;
    expressions->counts = counts;
    return true;
}

PyObject *parameter_counts(PyObject *Py_UNUSED(module), PyObject *arguments) {
    expression_list *expressions;
    if (!PyArg_ParseTuple(arguments, "O&", as_expressions, &expressions) || !inspect(expressions))
        return NULL;
    PyObject *counts = PyList_New(expressions->list.count);
    for (int64_t i = 0; counts && i < expressions->list.count; i++) {
        PyObject *count = PyLong_FromLongLong(expressions->infos[i].parameters);
        if (!count || PyList_SetItem(counts, i, count) < 0)
            Py_CLEAR(counts);
    }
    return counts;
}

/* Copies one expression's values to `to`. Spare values are allowed unless they could be taken for
 * those of freed literals. */
static bool gather_vector(PyObject *vector, int64_t index, const we_expression_info *info,
                          double *to) {
    if (!PySequence_Check(vector))
        return refuse("the parameters of expression %ld are not a sequence", index);
    int64_t given = PySequence_Size(vector), named = info->parameters - info->literals;
    if (given < 0)
        return false;
    if (info->literals > 0 && given != named && given != info->parameters)
        return refuse("expression %ld takes %ld parameter values, or %ld with its constants, "
                      "not %ld",
                      index, named, info->parameters, given);
    if (given < named)
        return refuse("expression %ld needs %ld parameter values, and has %ld", index, named,
                      given);
    for (int64_t i = 0; i < given && i < info->parameters; i++) {
        PyObject *value = PySequence_GetItem(vector, i);
        to[i] = value ? PyFloat_AsDouble(value) : -1;
        Py_XDECREF(value);
        if (to[i] == -1 && PyErr_Occurred())
            return false;
    }
    return true;
}

static bool gather(const expression_list *expressions, PyObject *vectors, double *to) {
    const we_expressions *list = &expressions->list;
    we_error error;
    for (int64_t i = 0; i < expressions->parameters; i++)
        to[i] = NAN;
    if (list->free_literals &&
        !succeeded(we_literal_values(list, expressions->variables, to, &error), &error))
        return false;
    if (vectors == Py_None)
        return true;
    Py_ssize_t given = PySequence_Size(vectors);
    bool ok = given >= 0 &&
              (given == list->count ||
               refuse("there are %zd parameter vectors for %ld expressions", given, list->count));
    for (int64_t i = 0; ok && i < list->count; i++) {
        PyObject *vector = PySequence_GetItem(vectors, i);
        ok = vector && gather_vector(vector, i, &expressions->infos[i], to);
        to += expressions->infos[i].parameters;
        Py_XDECREF(vector);
    }
    return ok;
}

/* An expression that names parameters must be given their values. */
static bool needs_none(const expression_list *expressions) {
    for (int64_t i = 0; i < expressions->list.count; i++)
        if (expressions->infos[i].parameters > expressions->infos[i].literals)
            return refuse("expression %ld has parameters, and no values were given", i);
    return true;
}

PyObject *gather_parameters(PyObject *Py_UNUSED(module), PyObject *arguments) {
    expression_list *expressions;
    PyObject *vectors, *out;
    int optional;
    if (!PyArg_ParseTuple(arguments, "O&OpO", as_expressions, &expressions, &vectors, &optional,
                          &out))
        return NULL;
    borrowed flat = {0};
    bool ok = inspect(expressions) && (vectors != Py_None || optional || needs_none(expressions)) &&
              borrow_vector(out, "the parameters", true, expressions->parameters, &flat) &&
              gather(expressions, vectors, (double *)flat.array.values);
    release(&flat);
    return ok ? Py_NewRef(Py_None) : NULL;
}

/* Frees the texts, and gives them as a list if all is `ok`. */
static PyObject *list_texts(char **texts, int64_t count, bool ok) {
    PyObject *list = ok ? PyList_New(count) : NULL;
    for (int64_t i = 0; texts && i < count; i++) {
        PyObject *text = list ? Py_BuildValue("z", texts[i]) : NULL;
        if (!text || PyList_SetItem(list, i, text) < 0)
            Py_CLEAR(list);
        free(texts[i]);
    }
    free((void *)texts);
    return list;
}

PyObject *format_expressions(PyObject *Py_UNUSED(module), PyObject *arguments) {
    expression_list *expressions;
    PyObject *values;
    if (!PyArg_ParseTuple(arguments, "O&O", as_expressions, &expressions, &values))
        return NULL;
    borrowed parameters = {0};
    char **texts = calloc((size_t)expressions->list.count + 1, sizeof *texts);
    bool ok = (texts || PyErr_NoMemory()) && inspect(expressions) &&
              (values == Py_None || borrow_vector(values, "the parameters", false,
                                                  expressions->parameters, &parameters));
    if (ok) {
        we_error error;
        PyThreadState *caller = PyEval_SaveThread();
        we_status status = we_format(&expressions->list, expressions->variables,
                                     parameters.array.values, true, texts, &error);
        PyEval_RestoreThread(caller);
        ok = succeeded(status, &error);
    }
    release(&parameters);
    return list_texts(texts, expressions->list.count, ok);
}
