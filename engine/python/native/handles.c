/* Engines and what they make, as capsules that free them when the last reference goes.
 *
 * An engine serves one thread at a time, so calls take turns. A handle can be dropped at any
 * moment, even by a signal's handler in the middle of a call on its engine; it then waits in a list
 * until that call ends. The GIL guards every field here. */
#include "native.h"

#include <pthread.h>

static const char engine_name[] = "warpeval.Engine";
static const char *const handle_names[] = {"warpeval.Data", "warpeval.Batch", "warpeval.Memory"};

static int forks;

static void count_fork(void) {
    forks++;
}

bool watch_forks(void) {
    return pthread_atfork(NULL, NULL, count_fork) == 0 || PyErr_NoMemory();
}

static int open_capsule(PyObject *capsule, const char *name, void **out) {
    if (capsule == Py_None)
        refuse("the %s has been closed", strchr(name, '.') + 1);
    *out = capsule == Py_None ? NULL : PyCapsule_GetPointer(capsule, name);
    return *out != NULL;
}

int as_data(PyObject *capsule, void *handle_out) {
    return open_capsule(capsule, handle_names[DATA], handle_out);
}

int as_batch(PyObject *capsule, void *handle_out) {
    return open_capsule(capsule, handle_names[BATCH], handle_out);
}

int as_memory(PyObject *capsule, void *handle_out) {
    return open_capsule(capsule, handle_names[MEMORY], handle_out);
}

static bool wait_for_turn(shared_engine *owner) {
    enum { PATIENCE_MICROSECONDS = 50000 };
    if (owner->holder && owner->forks != forks)
        return refuse("the engine was in use when this process was forked: make a new one");
    if (owner->holder == PyThread_get_thread_ident())
        return refuse("the engine is in the middle of a call on this thread");
    for (;;) {
        PyThreadState *waiting = PyEval_SaveThread();
        PyLockStatus status = PyThread_acquire_lock_timed(owner->turn, PATIENCE_MICROSECONDS, 1);
        PyEval_RestoreThread(waiting);
        if (status == PY_LOCK_ACQUIRED)
            return true;
        if (PyErr_CheckSignals() < 0)
            return false;
    }
}

bool begin_call(shared_engine *owner) {
    if (!PyThread_acquire_lock(owner->turn, NOWAIT_LOCK) && !wait_for_turn(owner))
        return false;
    owner->holder = PyThread_get_thread_ident();
    owner->forks = forks;
    owner->caller = PyEval_SaveThread();
    return true;
}

/* The engine's interrupter: runs Python's handlers of the signals that have arrived. */
static bool handle_signals(void *context) {
    shared_engine *owner = context;
    PyEval_RestoreThread(owner->caller);
    bool raised = PyErr_Occurred() || PyErr_CheckSignals() < 0;
    owner->caller = PyEval_SaveThread();
    return raised;
}

/* By the holder of the turn, or when the engine itself goes. */
static void destroy_dropped(shared_engine *owner) {
    while (owner->dropped) {
        handle *each = owner->dropped;
        owner->dropped = each->next_dropped;
        switch (each->kind) {
        case DATA: we_data_destroy(each->pointer); break;
        case BATCH: we_batch_destroy(each->pointer); break;
        case MEMORY: we_device_free(owner->engine, each->pointer); break;
        }
        free(each);
    }
}

bool end_call(shared_engine *owner, we_status status, const we_error *error) {
    PyEval_RestoreThread(owner->caller);
    destroy_dropped(owner);
    owner->holder = 0;
    PyThread_release_lock(owner->turn);
    return succeeded(status, error);
}

static void drop(handle *dropped) {
    shared_engine *owner = dropped->owner;
    PyObject *owner_capsule = dropped->owner_capsule;
    dropped->next_dropped = owner->dropped;
    owner->dropped = dropped;
    if (PyThread_acquire_lock(owner->turn, NOWAIT_LOCK)) {
        destroy_dropped(owner);
        PyThread_release_lock(owner->turn);
    }
    Py_DECREF(owner_capsule);
}

static void drop_capsule(PyObject *capsule) {
    drop(PyCapsule_GetPointer(capsule, PyCapsule_GetName(capsule)));
}

static handle *new_handle(handle_kind kind, PyObject *engine, int64_t count) {
    void *owner = NULL;
    if (!open_capsule(engine, engine_name, &owner))
        return NULL;
    handle *made = malloc(sizeof *made);
    if (made)
        *made = (handle){kind, .owner = owner, .owner_capsule = Py_NewRef(engine), .count = count};
    else
        PyErr_NoMemory();
    return made;
}

/* Passes `made`, which may be NULL, to a new capsule if all is `ok`, and otherwise drops it. */
static PyObject *wrap(handle *made, bool ok) {
    PyObject *capsule = ok ? PyCapsule_New(made, handle_names[made->kind], drop_capsule) : NULL;
    if (!capsule && made)
        drop(made);
    return capsule;
}

static void free_engine(shared_engine *owner) {
    destroy_dropped(owner);
    we_engine_destroy(owner->engine);
    if (owner->turn)
        PyThread_free_lock(owner->turn);
    free(owner);
}

static void drop_engine(PyObject *capsule) {
    free_engine(PyCapsule_GetPointer(capsule, engine_name));
}

PyObject *create_engine(PyObject *Py_UNUSED(module), PyObject *arguments) {
    int evaluator;
    we_engine_options options = {0};
    if (!PyArg_ParseTuple(arguments, "iii", &evaluator, &options.device, &options.threads))
        return NULL;
    options.evaluator = evaluator;
    shared_engine *owner = calloc(1, sizeof *owner);
    if (!owner)
        return PyErr_NoMemory();
    owner->device = options.device;
    owner->turn = PyThread_allocate_lock();
    we_error error;
    bool ok = (owner->turn || PyErr_NoMemory()) && begin_call(owner) &&
              end_call(owner, we_engine_create(&options, &owner->engine, &error), &error);
    we_engine_set_interrupter(owner->engine, handle_signals, owner);
    PyObject *capsule = ok ? PyCapsule_New(owner, engine_name, drop_engine) : NULL;
    if (!capsule)
        free_engine(owner);
    return capsule;
}

PyObject *create_data(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *engine, *objects[3];
    int precision;
    if (!PyArg_ParseTuple(arguments, "OOOOi", &engine, &objects[0], &objects[1], &objects[2],
                          &precision))
        return NULL;
    borrowed x = {0}, target = {0}, weights = {0};
    handle *made = NULL;
    bool ok = borrow(objects[0], false, &x) && borrow(objects[1], false, &target) &&
              borrow(objects[2], false, &weights) &&
              (made = new_handle(DATA, engine, x.array.rows)) && begin_call(made->owner);
    if (ok) {
        we_error error;
        we_data *data = NULL;
        we_status status =
            we_data_from_arrays(made->owner->engine, &x.array, target.given ? &target.array : NULL,
                                weights.given ? &weights.array : NULL, precision, &data, &error);
        made->pointer = data;
        made->precision = precision;
        ok = end_call(made->owner, status, &error);
    }
    release(&x);
    release(&target);
    release(&weights);
    return wrap(made, ok);
}

PyObject *create_batch(PyObject *Py_UNUSED(module), PyObject *arguments) {
    handle *data;
    expression_list *expressions;
    int skip_invalid, jit, derivatives;
    we_batch_options options = {0};
    if (!PyArg_ParseTuple(arguments, "O&O&piip", as_data, &data, as_expressions, &expressions,
                          &skip_invalid, &jit, &options.rows_per_thread, &derivatives))
        return NULL;
    options.skip_invalid = skip_invalid;
    options.jit = jit;
    options.derivatives = derivatives;
    we_expressions list = expressions->list;
    if (derivatives && skip_invalid) { /* one with too many parameters to fit keeps its place */
        if (!inspect(expressions))
            return NULL;
        list.parameter_counts = expressions->counts;
    }
    handle *made = new_handle(BATCH, data->owner_capsule, expressions->list.count);
    if (!made || !begin_call(made->owner))
        return wrap(made, false);
    we_error error;
    we_batch *batch = NULL;
    we_status status = we_batch_create(data->pointer, &list, &options, &batch, &error);
    made->pointer = batch;
    long long parameters = we_batch_parameters(batch);
    return Py_BuildValue("NL", wrap(made, end_call(made->owner, status, &error)), parameters);
}

PyObject *allocate(PyObject *Py_UNUSED(module), PyObject *arguments) {
    handle *data;
    long long bytes;
    if (!PyArg_ParseTuple(arguments, "O&L", as_data, &data, &bytes))
        return NULL;
    handle *made = new_handle(MEMORY, data->owner_capsule, bytes);
    if (!made || !begin_call(made->owner))
        return wrap(made, false);
    we_error error;
    we_status status = we_device_allocate(made->owner->engine, bytes, &made->pointer, &error);
    return wrap(made, end_call(made->owner, status, &error));
}
