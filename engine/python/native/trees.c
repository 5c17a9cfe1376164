/* Python's expressions as the library's texts and nodes. */
#include "native.h"

enum { SEEN_BITS = 8 };

typedef struct {
    expression_list *expressions;
    we_node *nodes;
    int64_t count, capacity;
    int64_t expression;             /* the one being read */
    PyObject *arity, *name, *value; /* the names of a DEAP node's attributes */
    /* Trees share their primitives and variables, so most tokens have been read before. */
    struct {
        PyObject *token; /* owned, so that its address is not used again */
        we_node node;
    } seen[1 << SEEN_BITS];
} reader;

static bool not_a(const reader *r, PyObject *object, const char *kind) {
    PyErr_Format(PyExc_TypeError, "expression %lld: %.80R is not %s", (long long)r->expression,
                 object, kind);
    return false;
}

static bool read_name(reader *r, PyObject *name, long arguments, we_node *node) {
    if (arguments < 0 || arguments > UINT16_MAX)
        return refuse("expression %ld: a call takes from 0 to %d arguments, not %ld", r->expression,
                      UINT16_MAX, arguments);
    *node = (we_node){WE_NODE_NAME, (uint16_t)arguments, .name = keep_text(r->expressions, name)};
    return node->name != NULL;
}

static bool read_leaf(reader *r, PyObject *leaf, we_node *node) {
    if (PyUnicode_Check(leaf))
        return read_name(r, leaf, 0, node);
    if (!PyNumber_Check(leaf))
        return not_a(r, leaf, "a number or a name");
    *node = (we_node){PyIndex_Check(leaf) ? WE_NODE_INTEGER : WE_NODE_NUMBER,
                      .value = PyFloat_AsDouble(leaf)};
    return node->value != -1 || !PyErr_Occurred();
}

static bool read_object(reader *r, PyObject *token, we_node *node) {
    PyObject *arity = PyObject_GetAttr(token, r->arity);
    if (!arity)
        return PyErr_ExceptionMatches(PyExc_AttributeError) &&
               (PyErr_Clear(), not_a(r, token, "a token"));
    long arguments = PyLong_AsLong(arity);
    Py_DECREF(arity);
    if (arguments == -1 && PyErr_Occurred())
        return false;
    PyObject *content = PyObject_GetAttr(token, arguments ? r->name : r->value);
    bool ok = content &&
              (arguments ? read_name(r, content, arguments, node) : read_leaf(r, content, node));
    Py_XDECREF(content);
    return ok;
}

static bool read_token(reader *r, PyObject *token, we_node *node) {
    size_t place = (uint64_t)(uintptr_t)token * 0x9e3779b97f4a7c15U >> (64 - SEEN_BITS);
    if (r->seen[place].token == token) {
        *node = r->seen[place].node;
        return true;
    }
    PyObject *name;
    long arguments;
    bool ok = PyTuple_Check(token)
                  ? PyArg_ParseTuple(token, "Ul;a call is a pair (name, number of arguments)",
                                     &name, &arguments) &&
                        read_name(r, name, arguments, node)
              : PyUnicode_Check(token) || PyNumber_Check(token) ? read_leaf(r, token, node)
                                                                : read_object(r, token, node);
    if (ok && node->code == WE_NODE_NAME) { /* numbers seldom come twice */
        Py_XDECREF(r->seen[place].token);
        r->seen[place].token = Py_NewRef(token);
        r->seen[place].node = *node;
    }
    return ok;
}

static bool read_tokens(reader *r, PyObject *tokens) {
    if (!PyList_Check(tokens))
        return not_a(r, tokens, "a str, a list of tokens or a SymPy expression");
    Py_ssize_t count = PyList_Size(tokens);
    if (r->count + count >= r->capacity) {
        r->capacity = 2 * (r->count + count) + 1;
        we_node *grown = realloc(r->nodes, (size_t)r->capacity * sizeof *grown);
        if (!grown) {
            PyErr_NoMemory();
            return false;
        }
        r->nodes = grown;
    }
    bool ok = true;
    for (Py_ssize_t i = 0; ok && i < count; i++) {
        PyObject *token = Py_XNewRef(PyList_GetItem(tokens, i));
        ok = token && read_token(r, token, &r->nodes[r->count++]);
        Py_XDECREF(token);
    }
    return ok;
}

bool read_items(expression_list *expressions, PyObject *items) {
    we_expressions *list = &expressions->list;
    list->count = PyList_Size(items);
    list->order = WE_PREFIX;
    const char **texts = calloc((size_t)list->count + 1, sizeof *texts);
    int64_t *starts = calloc((size_t)list->count + 1, sizeof *starts);
    list->texts = texts;
    list->node_starts = starts;
    if (!texts || !starts) {
        PyErr_NoMemory();
        return false;
    }
    reader r = {.expressions = expressions};
    bool ok = (r.arity = PyUnicode_InternFromString("arity")) &&
              (r.name = PyUnicode_InternFromString("name")) &&
              (r.value = PyUnicode_InternFromString("value"));
    for (int64_t i = 0; ok && i < list->count; i++) {
        PyObject *item = Py_XNewRef(PyList_GetItem(items, i));
        r.expression = i;
        ok = item && (PyUnicode_Check(item) ? (texts[i] = keep_text(expressions, item)) != NULL
                                            : read_tokens(&r, item));
        starts[i + 1] = r.count;
        Py_XDECREF(item);
    }
    list->nodes = r.nodes;
    for (int i = 0; i < 1 << SEEN_BITS; i++)
        Py_XDECREF(r.seen[i].token);
    Py_XDECREF(r.arity);
    Py_XDECREF(r.name);
    Py_XDECREF(r.value);
    return ok;
}

static bool node_from_code(int64_t code, double value, we_node *node) {
    bool indexed = code == WE_NODE_VARIABLE || code == WE_NODE_PARAMETER;
    bool known =
        code >= WE_NODE_INTEGER && code <= INT16_MAX; /* never a name, which is a pointer */
    *node = (we_node){.code = (int16_t)code, .value = value};
    if (indexed && value >= 0 && value <= INT32_MAX)
        node->index = (int32_t)value;
    return known && (!indexed || node->index == value);
}

static bool copy_arrays(we_expressions *list, const int64_t *codes, const double *values,
                        int64_t total, const int64_t *lengths) {
    we_node *nodes = calloc((size_t)total + 1, sizeof *nodes);
    int64_t *starts = calloc((size_t)list->count + 1, sizeof *starts);
    list->nodes = nodes;
    list->node_starts = starts;
    if (!nodes || !starts) {
        PyErr_NoMemory();
        return false;
    }
    for (int64_t i = 0; i < list->count; i++) {
        if (lengths[i] < 0 || lengths[i] > total - starts[i])
            return refuse("expression %ld: its length, %ld, does not fit in the %ld codes", i,
                          lengths[i], total);
        starts[i + 1] = starts[i] + lengths[i];
        for (int64_t at = starts[i]; at < starts[i + 1]; at++)
            if (!node_from_code(codes[at], values[at], &nodes[at]))
                return refuse("expression %ld: code %ld with value %g is not a node", i, codes[at],
                              values[at]);
    }
    return starts[list->count] == total ||
           refuse("the lengths add up to %ld, and there are %ld codes", starts[list->count], total);
}

bool read_arrays(expression_list *expressions, PyObject *arrays) {
    Py_buffer codes, values, lengths;
    int prefix;
    if (!PyArg_ParseTuple(arrays, "y*y*y*p", &codes, &values, &lengths, &prefix))
        return false;
    we_expressions *list = &expressions->list;
    list->count = lengths.len / (int64_t)sizeof(int64_t);
    list->order = prefix ? WE_PREFIX : WE_POSTFIX;
    bool ok =
        (codes.len == values.len || refuse("there must be a value for each code")) &&
        copy_arrays(list, codes.buf, values.buf, codes.len / (int64_t)sizeof(int64_t), lengths.buf);
    PyBuffer_Release(&codes);
    PyBuffer_Release(&values);
    PyBuffer_Release(&lengths);
    return ok;
}
