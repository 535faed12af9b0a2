/* The type Call: a worker, as Python sees it. */
#include "bindings/python/native/native.h"

/* Signals are looked for so often. */
static const double WAIT_SECONDS = 0.01;

/* Cancelled work mostly ends in milliseconds. What takes longer ends in the background. */
static const double STOP_SECONDS = 0.1;

typedef struct call_object {
    PyObject base;
    worker *worker;
} call_object;

static PyTypeObject *call_type;

PyObject *start_call(job wanted) {
    worker *started = start_worker(wanted);
    if (started == NULL) {
        return PyErr_SetFromErrno(PyExc_OSError);
    }
    call_object *self = PyObject_New(call_object, call_type);
    if (self == NULL) {
        abandon_worker(started);
        return NULL;
    }
    self->worker = started;
    return &self->base;
}

static void free_call(PyObject *self) {
    abandon_worker(((call_object *)self)->worker);
    free_object(self);
}

static worker *worker_of(PyObject *self) {
    worker *own = ((call_object *)self)->worker;
    if (is_disowned(own)) {
        PyErr_SetString(PyExc_RuntimeError,
                        "this batch belongs to the parent process; start another after the fork");
        return NULL;
    }
    return own;
}

static PyObject *list_replies(const message *first) {
    static const char *const kinds[] = {
        [A_RECORD] = "record", [A_NOTE] = "note", [A_PROGRESS] = "progress"};
    PyObject *list = PyList_New(0);
    for (; list != NULL && first != NULL; first = first->next) {
        PyObject *pair = Py_BuildValue("ss", kinds[first->kind], first->json);
        if (pair == NULL || PyList_Append(list, pair) < 0) {
            Py_DecRef(list);
            list = NULL;
        }
        Py_DecRef(pair);
    }
    return list;
}

static PyObject *call_wait(PyObject *self, PyObject *unused) {
    (void)unused;
    worker *own = worker_of(self);
    news latest = {0};
    while (latest.replies == NULL && latest.room == 0 && !latest.has_ended) {
        if (own == NULL || PyErr_CheckSignals() < 0) {
            return NULL;
        }
        PyThreadState *thread = PyEval_SaveThread();
        latest = await_news(own, WAIT_SECONDS);
        PyEval_RestoreThread(thread);
    }
    PyObject *replies = latest.lacked_memory ? PyErr_NoMemory() : list_replies(latest.replies);
    free_messages(latest.replies);
    return Py_BuildValue("NnN", replies, (Py_ssize_t)latest.room,
                         PyBool_FromLong(latest.has_ended));
}

static PyObject *call_feed(PyObject *self, PyObject *arguments) {
    const char *item = NULL;
    worker *own = worker_of(self);
    if (own == NULL || !PyArg_ParseTuple(arguments, "z", &item)) {
        return NULL;
    }
    return feed_worker(own, item) ? Py_NewRef(Py_None) : PyErr_NoMemory();
}

static PyObject *call_stop(PyObject *self, PyObject *unused) {
    (void)unused;
    worker *own = ((call_object *)self)->worker;
    if (!is_disowned(own)) {
        PyThreadState *thread = PyEval_SaveThread();
        stop_worker(own, STOP_SECONDS);
        PyEval_RestoreThread(thread);
    }
    return Py_NewRef(Py_None);
}

PyTypeObject *make_call_type(void) {
    static PyMethodDef methods[] = {{"wait", call_wait, METH_NOARGS, NULL},
                                    {"feed", call_feed, METH_VARARGS, NULL},
                                    {"stop", call_stop, METH_NOARGS, NULL},
                                    {0}};
    PyType_Slot slots[] = {SLOT(Py_tp_dealloc, free_call), {Py_tp_methods, methods}, {0}};
    PyType_Spec spec = {"slidengine._native.Call", sizeof(call_object), 0,
                        Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
    return call_type = (PyTypeObject *)PyType_FromSpec(&spec);
}
