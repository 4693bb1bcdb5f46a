/* vivace._core. python/vivace/_core.pyi lists what it has. */
#include "parts.h"

static PyObject *set_memory(PyObject *Py_UNUSED(module), PyObject *size) {
    uint64_t bytes = 0;
    if (!to_count(size, &bytes)) {
        return NULL;
    }
    call_memory = bytes != 0 ? bytes : viv_default_memory();
    return Py_NewRef(Py_None);
}

static PyMethodDef functions[] = {METHOD("set_memory", set_memory, METH_O), {0}};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "vivace._core", NULL, -1, functions};

PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void) {
    static int (*const parts[])(PyObject *) = {add_patterns, add_editing,  add_files,
                                               add_arrays,   add_analysis, add_universes,
                                               add_searches, add_hunts,    add_catalyst_searches,
                                               add_censuses};
    call_memory = viv_default_memory();
    PyObject *module = PyModule_Create(&definition);
    if (module != NULL && PyModule_AddStringConstant(module, "version", viv_version()) != 0) {
        Py_CLEAR(module);
    }
    for (size_t i = 0; i < sizeof parts / sizeof *parts && module != NULL; i++) {
        if (parts[i](module) != 0) {
            Py_CLEAR(module);
        }
    }
    return module;
}
