/* The module's functions, and its one engine. */
#include "bindings/python/native/native.h"

static PyObject *plugin_folder; /* as bytes */
static se_engine *engine;

se_engine *get_engine(void) {
    if (engine == NULL) {
        engine = se_engine_new(&(se_engine_options){
            .plugin_path = plugin_folder != NULL ? PyBytes_AsString(plugin_folder) : NULL});
    }
    if (engine == NULL) {
        PyErr_NoMemory();
    }
    return engine;
}

static PyObject *set_plugin_folder(PyObject *module, PyObject *path) {
    (void)module;
    return PyUnicode_FSConverter(path, (void *)&plugin_folder) ? Py_NewRef(Py_None) : NULL;
}

static PyObject *call(PyObject *module, PyObject *arguments) {
    (void)module;
    const char *request = NULL;
    int is_fed = 0;
    int wants_progress = 0;
    if (!PyArg_ParseTuple(arguments, "spp", &request, &is_fed, &wants_progress) ||
        get_engine() == NULL) {
        return NULL;
    }
    return start_call((job){
        .engine = engine, .text = request, .is_fed = is_fed, .wants_progress = wants_progress});
}

/* An engine that was at work may have locks that nobody will release, so it is left behind. */
static PyObject *leave_parent(PyObject *module, PyObject *unused) {
    (void)module, (void)unused;
    const bool was_busy = disown_workers();
    engine = was_busy ? NULL : engine;
    return PyBool_FromLong(was_busy);
}

static bool add_type(PyObject *module, PyTypeObject *type) {
    return type != NULL && PyModule_AddType(module, type) == 0;
}

PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void) {
    static PyMethodDef functions[] = {{"call", call, METH_VARARGS, NULL},
                                      {"leave_parent", leave_parent, METH_NOARGS, NULL},
                                      {"read_state", read_state, METH_O, NULL},
                                      {"set_plugin_folder", set_plugin_folder, METH_O, NULL},
                                      {0}};
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "slidengine._native",
                                     .m_size = -1, .m_methods = functions};
    PyObject *module = PyModule_Create(&definition);
    if (module == NULL || !add_type(module, make_call_type()) ||
        !add_type(module, make_state_type()) ||
        PyModule_AddStringConstant(module, "version", se_version()) < 0) {
        Py_DecRef(module);
        return NULL;
    }
    (void)Py_AtExit(stop_workers);
    return module;
}
