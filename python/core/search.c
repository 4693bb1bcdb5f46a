#include "search.h"

#include "parts.h"

#include <unistd.h>

typedef struct search_object {
    PyObject head;
    const search_kind *kind;
    void *plan;
    uint64_t units;
    viv_cancel cancel;
    pid_t process; /* its workers' GPUs exist only there */
    void *idle[VIV_MAX_THREADS];
    int idle_count, busy_count;
} search_object;

static PyTypeObject *search_type;

PyObject *search_new(const search_kind *kind, void *plan, uint64_t units) {
    search_object *self = (search_object *)PyType_GenericAlloc(search_type, 0);
    if (self == NULL) {
        kind->free_plan(plan);
        return NULL;
    }
    self->kind = kind;
    self->plan = plan;
    self->units = units;
    self->process = getpid();
    return &self->head;
}

static void destroy(PyObject *object) {
    search_object *self = (search_object *)object;
    for (int i = 0; i < self->idle_count && self->process == getpid(); i++) {
        self->kind->free_worker(self->idle[i]);
    }
    self->kind->free_plan(self->plan);
    free_object(object);
}

void results_lock(results *found) {
    PyEval_RestoreThread(found->state);
}

viv_status results_add(results *found, PyObject *result) {
    found->list = list_with(found->list, result);
    found->state = PyEval_SaveThread();
    return found->list != NULL ? VIV_OK : VIV_ERR_CANCELLED;
}

static PyObject *run(PyObject *object, PyObject *args) {
    search_object *self = (search_object *)object;
    uint64_t unit = 0;
    int engine = 0;
    int threads = 0;
    if (!PyArg_ParseTuple(args, "O&ii", to_count, &unit, &engine, &threads)) {
        return NULL;
    }
    results found = {.list = PyList_New(0)};
    if (found.list == NULL || unit >= self->units || threads < 1 ||
        self->busy_count == VIV_MAX_THREADS || self->process != getpid()) {
        Py_XDECREF(found.list);
        return PyErr_Format(PyExc_RuntimeError, "that unit cannot be run here");
    }
    const viv_worker_options options = {
        (viv_search_engine)engine,
        .limits = {(call_memory - 1) / (uint64_t)threads + 1, &self->cancel}};
    void *worker = self->idle_count > 0 ? self->idle[--self->idle_count] : NULL;
    viv_error error;
    self->busy_count++;
    found.state = PyEval_SaveThread();
    viv_status status = self->kind->run(self->plan, &worker, &options, unit, &found, &error);
    PyEval_RestoreThread(found.state);
    self->busy_count--;
    if (worker != NULL) {
        self->idle[self->idle_count++] = worker;
    }
    if (found.list != NULL && !call_check(status, &error)) {
        Py_CLEAR(found.list);
    }
    return found.list;
}

static PyObject *cancel(PyObject *self, PyObject *Py_UNUSED(unused)) {
    viv_cancel_request(&((search_object *)self)->cancel);
    return Py_NewRef(Py_None);
}

static PyObject *units(PyObject *self, PyObject *Py_UNUSED(unused)) {
    return PyLong_FromUnsignedLongLong(((search_object *)self)->units);
}

int add_searches(PyObject *module) {
    static PyMethodDef methods[] = {METHOD("run", run, METH_VARARGS),
                                    METHOD("cancel", cancel, METH_NOARGS),
                                    METHOD("units", units, METH_NOARGS),
                                    {0}};
    static PyType_Slot slots[] = {SLOT(Py_tp_dealloc, destroy), {Py_tp_methods, methods}, {0}};
    static PyType_Spec spec = {"vivace._core.Search", sizeof(search_object), 0, SEALED, slots};
    search_type = add_type(module, &spec);
    return search_type != NULL ? 0 : -1;
}
