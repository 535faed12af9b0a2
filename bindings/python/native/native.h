/* The extension module slidengine._native, on Python's stable ABI. _native.pyi describes it. */
#ifndef SE_BINDINGS_PYTHON_NATIVE_NATIVE_H
#define SE_BINDINGS_PYTHON_NATIVE_NATIVE_H

#define Py_LIMITED_API 0x030A0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "bindings/python/native/worker.h"

/* Python's tables hold functions as data pointers, which POSIX allows and ISO C does not. */
#define SLOT(name, function)                                                                       \
    { name, __extension__(void *)(function) }

/* Each gives NULL, with an exception set, on failure. */

/* It is made when first needed, and never freed, since a worker may outlast the interpreter. */
se_engine *get_engine(void);

PyTypeObject *make_call_type(void);
PyTypeObject *make_state_type(void);

PyObject *start_call(job wanted);
PyObject *read_state(PyObject *module, PyObject *text);

/* The end of a type's `tp_dealloc`. */
static inline void free_object(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    PyObject_Free(self);
    Py_DECREF(type);
}

#endif
