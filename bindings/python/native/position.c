/* The type State: an se_position, as Python sees it. Steps are too quick to release the GIL for. */
#include "bindings/python/native/native.h"

#include <math.h>

typedef struct state_object {
    PyObject base;
    se_engine *engine;
    se_position *position;
} state_object;

static PyTypeObject *state_type;

static const se_position *position_of(PyObject *self) {
    return ((state_object *)self)->position;
}

static se_engine *engine_of(PyObject *self) {
    return ((state_object *)self)->engine;
}

static PyObject *fail(const se_error *error) {
    /* A message may have been cut short within a character. */
    PyObject *text =
        PyUnicode_DecodeUTF8(error->message, (Py_ssize_t)strlen(error->message), "replace");
    if (text != NULL) {
        PyErr_SetObject(PyExc_ValueError, text);
    }
    Py_DecRef(text);
    return NULL;
}

static PyObject *wrap(se_engine *engine, se_position *position, const se_error *error) {
    if (position == NULL) {
        return fail(error);
    }
    state_object *self = PyObject_New(state_object, state_type);
    if (self == NULL) {
        se_position_free(position);
        return NULL;
    }
    self->engine = engine;
    self->position = position;
    return &self->base;
}

static void free_state(PyObject *self) {
    se_position_free(((state_object *)self)->position);
    free_object(self);
}

PyObject *read_state(PyObject *module, PyObject *text) {
    (void)module;
    const char *puzzle = NULL;
    se_engine *engine = get_engine();
    if (engine == NULL || !PyArg_Parse(text, "s", &puzzle)) {
        return NULL;
    }
    se_error error;
    return wrap(engine, se_position_read(engine, puzzle, &error), &error);
}

static PyObject *state_apply(PyObject *self, PyObject *text) {
    const char *moves = NULL;
    se_error error;
    return PyArg_Parse(text, "s", &moves)
               ? wrap(engine_of(self), se_position_apply(position_of(self), moves, &error), &error)
               : NULL;
}

static PyObject *state_save(PyObject *self, PyObject *unused) {
    (void)unused;
    size_t size = 0;
    const char *bytes = se_position_bytes(position_of(self), &size);
    return Py_BuildValue("y#K", bytes, (Py_ssize_t)size,
                         (unsigned long long)se_position_hash(position_of(self)));
}

static PyObject *state_restore(PyObject *self, PyObject *arguments) {
    const char *bytes = NULL;
    Py_ssize_t size = 0;
    unsigned long long hash = 0;
    se_error error;
    if (!PyArg_ParseTuple(arguments, "y#K", &bytes, &size, &hash)) {
        return NULL;
    }
    return wrap(engine_of(self),
                se_position_restore(position_of(self), bytes, (size_t)size, hash, &error), &error);
}

static PyObject *describe(PyObject *self, char *(*write)(const se_position *, se_error *)) {
    se_error error;
    char *text = write(position_of(self), &error);
    PyObject *copy = text != NULL ? PyUnicode_FromString(text) : fail(&error);
    free(text);
    return copy;
}

static PyObject *state_moves(PyObject *self, PyObject *unused) {
    (void)unused;
    return describe(self, se_position_moves);
}

static PyObject *state_board(PyObject *self, PyObject *unused) {
    (void)unused;
    return describe(self, se_position_board);
}

static PyObject *state_puzzle(PyObject *self, PyObject *unused) {
    (void)unused;
    return describe(self, se_position_puzzle);
}

static PyObject *state_is_goal(PyObject *self, PyObject *unused) {
    (void)unused;
    return PyBool_FromLong(se_position_is_goal(position_of(self)));
}

static PyObject *state_is_stale(PyObject *self, PyObject *unused) {
    (void)unused;
    const se_engine *engine = get_engine();
    return engine != NULL ? PyBool_FromLong(engine != engine_of(self)) : NULL;
}

static PyObject *state_hash(PyObject *self, PyObject *unused) {
    (void)unused;
    return PyLong_FromUnsignedLongLong(se_position_hash(position_of(self)));
}

static PyObject *state_equals(PyObject *self, PyObject *other) {
    return PyBool_FromLong(Py_TYPE(other) == state_type &&
                           se_position_equals(position_of(self), position_of(other)));
}

static PyObject *make_distance(se_distance distance) {
    return distance == SE_NEVER ? PyFloat_FromDouble(INFINITY) : PyLong_FromUnsignedLong(distance);
}

static PyObject *state_estimate(PyObject *self, PyObject *text) {
    const char *name = NULL;
    se_distance value = 0;
    if (!PyArg_Parse(text, "z", &name)) {
        return NULL;
    }
    return se_position_estimate(position_of(self), name, &value) ? make_distance(value)
                                                                 : Py_NewRef(Py_None);
}

static PyObject *state_recall(PyObject *self, PyObject *unused) {
    (void)unused;
    se_distance distance = 0;
    return se_position_recall(position_of(self), &distance) ? make_distance(distance)
                                                            : Py_NewRef(Py_None);
}

static PyObject *state_ask(PyObject *self, PyObject *arguments) {
    job wanted = {0};
    se_error error;
    if (!PyArg_ParseTuple(arguments, "zd", &wanted.text, &wanted.seconds)) {
        return NULL;
    }
    wanted.position = se_position_apply(position_of(self), "", &error);
    return wanted.position != NULL ? start_call(wanted) : PyErr_NoMemory();
}

PyTypeObject *make_state_type(void) {
    static PyMethodDef methods[] = {{"apply", state_apply, METH_O, NULL},
                                    {"ask", state_ask, METH_VARARGS, NULL},
                                    {"board", state_board, METH_NOARGS, NULL},
                                    {"equals", state_equals, METH_O, NULL},
                                    {"estimate", state_estimate, METH_O, NULL},
                                    {"hash", state_hash, METH_NOARGS, NULL},
                                    {"is_goal", state_is_goal, METH_NOARGS, NULL},
                                    {"is_stale", state_is_stale, METH_NOARGS, NULL},
                                    {"moves", state_moves, METH_NOARGS, NULL},
                                    {"puzzle", state_puzzle, METH_NOARGS, NULL},
                                    {"recall", state_recall, METH_NOARGS, NULL},
                                    {"restore", state_restore, METH_VARARGS, NULL},
                                    {"save", state_save, METH_NOARGS, NULL},
                                    {0}};
    PyType_Slot slots[] = {SLOT(Py_tp_dealloc, free_state), {Py_tp_methods, methods}, {0}};
    PyType_Spec spec = {"slidengine._native.State", sizeof(state_object), 0,
                        Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
    return state_type = (PyTypeObject *)PyType_FromSpec(&spec);
}
