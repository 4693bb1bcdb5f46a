/* Calling the library from Python: limits, errors, the GIL and Ctrl-C. */
#ifndef VIV_PYTHON_CALL_H
#define VIV_PYTHON_CALL_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdlib.h>
#include <string.h>
#include <vivace/vivace.h>

enum {
    CALL_INPUTS = 3
};

typedef struct call {
    /* Another thread may edit a Pattern while the GIL is free, so a long call works on copies. */
    const viv_pattern *inputs[CALL_INPUTS];
    void *context;
    viv_cancel *cancel;   /* for work whose token is older than the call; otherwise NULL */
    bool stays_on_thread; /* frees the GIL but is not interrupted, which saves starting a thread */
    viv_pattern *made;
    viv_universe_options options; /* call_run fills in the memory and the cancel token */
    viv_error *error;
} call;

typedef viv_status call_work(call *self);

/* Gives false with an exception set, and has then freed `made`. Quick work keeps the GIL, and must
 * end within some tens of milliseconds. Other work must not touch Python. */
bool call_run(call *self, call_work *work, bool is_quick);
/* Gives false, with the error's sentence as an exception, unless the status is VIV_OK. */
bool call_check(viv_status status, const viv_error *error);
/* The bytes that each call may take. Only a holder of the GIL may use it. */
extern uint64_t call_memory;

/* These are converters for "O&". The first takes any type of integer, unless it is negative. */
int to_count(PyObject *object, void *count);
int to_area(PyObject *object, void *area);

/* A file may have held any bytes, so this replaces what is not UTF-8. NULL becomes None. */
PyObject *from_text(const char *text);
PyObject *from_count(viv_count count);
PyObject *integer_if(bool is_present, int64_t value);
/* [x, y, width, height], or None if it is empty. */
PyObject *from_area(viv_rect area);
/* These take over the reference to what they add. If either is NULL, or adding fails, they release
 * both and give NULL. */
PyObject *list_with(PyObject *list, PyObject *item);
PyObject *dict_with(PyObject *dict, PyObject *more);

/* For PyType_Slot and PyMethodDef, whose pointers have one type for all functions. */
#define SLOT(number, function)                                                                     \
    { number, __extension__(void *)(function) }
#define METHOD(name, function, flags)                                                              \
    { name, (PyCFunction)(void (*)(void))(function), flags, NULL }
#define SEALED (Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION)

/* Adds the type to the module. The result lasts as long as the process. */
PyTypeObject *add_type(PyObject *module, PyType_Spec *spec);
/* The last thing that a type's deallocator does. */
void free_object(PyObject *object);

#endif
