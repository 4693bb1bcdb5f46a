#include "arrays.h"

#include "parts.h"
#include "pattern.h"

enum {
    MOST_QUICK_POINTS = 2000
};

bool states_in_buffer(viv_states *states, const Py_buffer *buffer) {
    Py_ssize_t cells = 0;
    if (__builtin_mul_overflow(states->area.width, states->area.height, &cells) ||
        cells != buffer->len) {
        PyErr_SetString(PyExc_ValueError, "the array does not have a byte for each cell");
        return false;
    }
    states->stride = (size_t)states->area.width;
    states->cells = buffer->buf;
    return true;
}

static viv_status do_read_states(call *self) {
    viv_pattern_read_states(self->inputs[0], self->context);
    return VIV_OK;
}

static PyObject *read_states(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *pattern = NULL;
    viv_states states;
    LOCAL_BUFFER(buffer);
    bool is_done =
        PyArg_ParseTuple(args, "O!O&w*", pattern_type, &pattern, to_area, &states.area, &buffer) &&
        states_in_buffer(&states, &buffer) &&
        call_run(&(call){{cells_of(pattern)}, &states}, do_read_states, area_is_small(states.area));
    return is_done ? Py_NewRef(Py_None) : NULL;
}

static viv_status do_from_states(call *self) {
    return viv_pattern_from_states(&self->made, self->context, viv_pattern_header(self->inputs[0]),
                                   self->error);
}

/* The result has the pattern's header, but none of its cells. */
static PyObject *from_states(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *like = NULL;
    viv_states states;
    LOCAL_BUFFER(buffer);
    if (!PyArg_ParseTuple(args, "O!O&y*", pattern_type, &like, to_area, &states.area, &buffer) ||
        !states_in_buffer(&states, &buffer)) {
        return NULL;
    }
    return pattern_from_call(like, &(call){{cells_of(like)}, &states}, do_from_states,
                             area_is_small(states.area));
}

typedef struct listed_cells {
    viv_point *points;
    size_t count;
    uint8_t *states;
} listed_cells;

static bool list_in_buffers(listed_cells *list, const Py_buffer *points, const Py_buffer *states) {
    *list = (listed_cells){points->buf, (size_t)states->len, states->buf};
    if ((size_t)points->len != list->count * sizeof(viv_point) ||
        (list->count > 0 && (uintptr_t)points->buf % _Alignof(viv_point) != 0)) {
        PyErr_SetString(PyExc_ValueError, "each state needs two aligned coordinates of 64 bits");
        return false;
    }
    return true;
}

static viv_status do_get_cells(call *self) {
    const listed_cells *list = self->context;
    viv_pattern_get_cells(self->inputs[0], list->points, list->count, list->states);
    return VIV_OK;
}

static PyObject *get_cells(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *pattern = NULL;
    listed_cells list;
    LOCAL_BUFFER(points);
    LOCAL_BUFFER(states);
    bool is_done = PyArg_ParseTuple(args, "O!y*w*", pattern_type, &pattern, &points, &states) &&
                   list_in_buffers(&list, &points, &states) &&
                   call_run(&(call){{cells_of(pattern)}, &list}, do_get_cells,
                            list.count <= MOST_QUICK_POINTS);
    return is_done ? Py_NewRef(Py_None) : NULL;
}

static viv_status do_set_cells(call *self) {
    const listed_cells *list = self->context;
    return viv_pattern_set_cells(&self->made, self->inputs[0], list->points, list->count,
                                 list->states, &self->options.limits, self->error);
}

static PyObject *set_cells(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *pattern = NULL;
    listed_cells list;
    LOCAL_BUFFER(points);
    LOCAL_BUFFER(states);
    if (!PyArg_ParseTuple(args, "O!y*y*", pattern_type, &pattern, &points, &states) ||
        !list_in_buffers(&list, &points, &states)) {
        return NULL;
    }
    return pattern_from_call(pattern, &(call){{cells_of(pattern)}, &list}, do_set_cells,
                             list.count <= MOST_QUICK_POINTS);
}

/* This lends the library's list of cells to NumPy, which saves a copy. */
typedef struct points_object {
    PyObject head;
    listed_cells list;
} points_object;

static PyTypeObject *points_type;

static int lend(PyObject *self, Py_buffer *view, int flags) {
    const listed_cells *list = &((points_object *)self)->list;
    return PyBuffer_FillInfo(view, self, list->points,
                             (Py_ssize_t)(list->count * sizeof(viv_point)), 0, flags);
}

static void destroy(PyObject *self) {
    free(((points_object *)self)->list.points);
    free_object(self);
}

static viv_status do_list(call *self) {
    listed_cells *list = self->context;
    return viv_pattern_cells(&list->points, &list->count, self->inputs[0], &self->options.limits,
                             self->error);
}

static PyObject *coords(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *pattern = NULL;
    if (!PyArg_ParseTuple(args, "O!", pattern_type, &pattern)) {
        return NULL;
    }
    PyObject *made = PyType_GenericAlloc(points_type, 0);
    if (made != NULL && !call_run(&(call){{cells_of(pattern)}, &((points_object *)made)->list},
                                  do_list, pattern_is_small(cells_of(pattern)))) {
        Py_CLEAR(made);
    }
    return made;
}

int add_arrays(PyObject *module) {
    static PyType_Slot slots[] = {SLOT(Py_tp_dealloc, destroy), SLOT(Py_bf_getbuffer, lend), {0}};
    static PyType_Spec spec = {"vivace._core.Points", sizeof(points_object), 0, SEALED, slots};
    static PyMethodDef functions[] = {METHOD("read_states", read_states, METH_VARARGS),
                                      METHOD("from_states", from_states, METH_VARARGS),
                                      METHOD("get_cells", get_cells, METH_VARARGS),
                                      METHOD("set_cells", set_cells, METH_VARARGS),
                                      METHOD("coords", coords, METH_VARARGS),
                                      {0}};
    points_type = add_type(module, &spec);
    return points_type != NULL ? PyModule_AddFunctions(module, functions) : -1;
}
