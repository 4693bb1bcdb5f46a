/* The engine inside a vivace.Universe. */
#include "arrays.h"
#include "parts.h"
#include "pattern.h"

#include <unistd.h>

/* Steps on the calling thread yield so often, to look for signals. */
static const double SLICE_SECONDS = 0.02;

typedef struct engine_object {
    PyObject head;
    viv_universe *universe;
    viv_cancel cancel;
    pid_t process; /* its threads and its GPU exist only there */
    pid_t user;    /* the thread that is in a call, or 0 */
} engine_object;

static PyTypeObject *engine_type;

/* Waits for the other threads. Set `user` to 0 afterwards. */
static bool take_turn(engine_object *self) {
    const pid_t thread = gettid();
    while (self->user != 0 || self->process != getpid()) {
        if (self->process != getpid() || self->user == thread) {
            PyErr_SetString(
                PyExc_RuntimeError,
                self->process != getpid()
                    ? "a universe does not survive a fork; hand over its pattern instead"
                    : "the universe is in the call that this signal handler interrupted");
            return false;
        }
        PyThreadState *state = PyEval_SaveThread();
        usleep(100);
        PyEval_RestoreThread(state);
        if (PyErr_CheckSignals() != 0) {
            return false;
        }
    }
    self->user = thread;
    self->cancel = (viv_cancel){0};
    return true;
}

typedef struct request {
    engine_object *engine;
    uint64_t generations;
    double deadline;
    viv_states states;
    int keeps_others;
    viv_shading shading;
    viv_measure measure;
} request;

static viv_universe *universe_of(const call *self) {
    return ((request *)self->context)->engine->universe;
}

/* Work that is not long is still not quick enough to keep the GIL, but needs no thread. */
static bool run(call *job, call_work *work, bool is_long) {
    engine_object *self = ((request *)job->context)->engine;
    if (!take_turn(self)) {
        return false;
    }
    job->cancel = &self->cancel;
    job->stays_on_thread = !is_long;
    bool is_done = call_run(job, work, false);
    self->user = 0;
    return is_done;
}

static viv_status do_open(call *self) {
    return viv_universe_from_pattern(&((request *)self->context)->engine->universe, self->inputs[0],
                                     &self->options, self->error);
}

static PyObject *open_engine(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *pattern = NULL;
    const char *name = NULL;
    call job = {0};
    if (!PyArg_ParseTuple(args, "O!siO&", pattern_type, &pattern, &name, &job.options.threads,
                          to_count, &job.options.expected_generations)) {
        return NULL;
    }
    for (; strcmp(name, viv_engine_name(job.options.engine)) != 0; job.options.engine++) {
        if (job.options.engine + 1 == VIV_ENGINE_COUNT) {
            return PyErr_Format(PyExc_ValueError,
                                "'%s' is not auto, dense, sparse, hash, gl or cuda", name);
        }
    }
    engine_object *self = (engine_object *)PyType_GenericAlloc(engine_type, 0);
    if (self == NULL) {
        return NULL;
    }
    self->process = getpid();
    job.inputs[0] = cells_of(pattern);
    job.context = &(request){self};
    if (!run(&job, do_open, true)) {
        Py_CLEAR(self);
    }
    return (PyObject *)self;
}

static void destroy(PyObject *object) {
    engine_object *self = (engine_object *)object;
    if (self->process == getpid()) {
        viv_universe_free(self->universe);
    }
    free_object(object);
}

/* Leaves the generations that remain in the request. */
static viv_status do_step(call *self) {
    request *it = self->context;
    const uint64_t before = viv_universe_generation(universe_of(self));
    viv_status status =
        viv_universe_step(universe_of(self), it->generations, it->deadline, self->error);
    it->generations -= viv_universe_generation(universe_of(self)) - before;
    return status;
}

/* Most steps end within the first slice, and so start no thread. */
static PyObject *step(PyObject *self, PyObject *args) {
    request it = {(engine_object *)self};
    double seconds = 0;
    if (!PyArg_ParseTuple(args, "O&d", to_count, &it.generations, &seconds)) {
        return NULL;
    }
    const double now = viv_now();
    const bool is_timed = seconds < 1e9;
    const double end = now + (seconds > 0 ? seconds : 0);
    it.deadline = end < now + SLICE_SECONDS ? end : now + SLICE_SECONDS;
    bool is_done = run(&(call){.context = &it}, do_step, false);
    if (is_done && it.generations > 0 && viv_now() < end) {
        it.deadline = is_timed ? end : VIV_NO_DEADLINE;
        is_done = run(&(call){.context = &it}, do_step, true);
    }
    return is_done ? Py_NewRef(Py_None) : NULL;
}

static viv_status do_measure(call *self) {
    return viv_universe_measure(universe_of(self), &((request *)self->context)->measure,
                                self->error);
}

static PyObject *measure(PyObject *self, PyObject *Py_UNUSED(unused)) {
    request it = {(engine_object *)self};
    return run(&(call){.context = &it}, do_measure, false)
               ? Py_BuildValue("NN", from_count(it.measure.population),
                               from_area(it.measure.bounds))
               : NULL;
}

static PyObject *status(PyObject *object, PyObject *Py_UNUSED(unused)) {
    engine_object *self = (engine_object *)object;
    if (!take_turn(self)) {
        return NULL;
    }
    PyObject *facts = Py_BuildValue("ksN", viv_universe_generation(self->universe),
                                    viv_engine_name(viv_universe_engine(self->universe)),
                                    from_text(viv_universe_device(self->universe)));
    self->user = 0;
    return facts;
}

static viv_status do_snapshot(call *self) {
    return viv_universe_snapshot(universe_of(self), &self->made, self->error);
}

static PyObject *snapshot(PyObject *self, PyObject *args) {
    PyObject *like = NULL;
    call job = {.context = &(request){(engine_object *)self}};
    return PyArg_ParseTuple(args, "O!", pattern_type, &like) && run(&job, do_snapshot, true)
               ? pattern_like(like, job.made)
               : NULL;
}

static viv_status do_load(call *self) {
    return viv_universe_load(universe_of(self), self->inputs[0], self->error);
}

/* The pattern is copied first, as another thread may edit it while this one waits for its turn. */
static PyObject *load(PyObject *self, PyObject *args) {
    LOCAL_COPIES(given);
    if (!to_pattern_copies(args, &given)) {
        return NULL;
    }
    if (given.count != 1) {
        return PyErr_Format(PyExc_TypeError, "load() takes one pattern");
    }
    return run(&(call){{given.at[0]}, &(request){(engine_object *)self}}, do_load, true)
               ? Py_NewRef(Py_None)
               : NULL;
}

static viv_status do_read(call *self) {
    return viv_universe_read_states(universe_of(self), &((request *)self->context)->states,
                                    self->error);
}

static PyObject *read_states(PyObject *self, PyObject *args) {
    request it = {(engine_object *)self};
    LOCAL_BUFFER(buffer);
    bool is_done = PyArg_ParseTuple(args, "O&w*", to_area, &it.states.area, &buffer) &&
                   states_in_buffer(&it.states, &buffer) &&
                   run(&(call){.context = &it}, do_read, !area_is_small(it.states.area));
    return is_done ? Py_NewRef(Py_None) : NULL;
}

static viv_status do_blit(call *self) {
    const request *it = self->context;
    return viv_universe_blit_states(universe_of(self), &it->states,
                                    it->keeps_others ? VIV_BLIT_OR : VIV_BLIT_SET, self->error);
}

static PyObject *blit(PyObject *self, PyObject *args) {
    request it = {(engine_object *)self};
    LOCAL_BUFFER(buffer);
    bool is_done =
        PyArg_ParseTuple(args, "O&y*p", to_area, &it.states.area, &buffer, &it.keeps_others) &&
        states_in_buffer(&it.states, &buffer) &&
        run(&(call){.context = &it}, do_blit, !area_is_small(it.states.area));
    return is_done ? Py_NewRef(Py_None) : NULL;
}

static viv_status do_shade(call *self) {
    return viv_universe_shade(universe_of(self), &((request *)self->context)->shading, self->error);
}

/* The area's corner counts cells, and its size counts pixels. */
static PyObject *shade(PyObject *self, PyObject *args) {
    request it = {(engine_object *)self};
    LOCAL_BUFFER(buffer);
    viv_rect *area = &it.states.area;
    if (!PyArg_ParseTuple(args, "O&iw*", to_area, area, &it.shading.level, &buffer) ||
        !states_in_buffer(&it.states, &buffer)) {
        return NULL;
    }
    if (!area_is_small(*area)) {
        return PyErr_Format(PyExc_ValueError, "the picture is too large");
    }
    it.shading = (viv_shading){area->x,          area->y,           it.shading.level,
                               (int)area->width, (int)area->height, buffer.buf};
    return run(&(call){.context = &it}, do_shade, true) ? Py_NewRef(Py_None) : NULL;
}

int add_universes(PyObject *module) {
    static PyMethodDef methods[] = {METHOD("step", step, METH_VARARGS),
                                    METHOD("measure", measure, METH_NOARGS),
                                    METHOD("status", status, METH_NOARGS),
                                    METHOD("snapshot", snapshot, METH_VARARGS),
                                    METHOD("load", load, METH_VARARGS),
                                    METHOD("read", read_states, METH_VARARGS),
                                    METHOD("blit", blit, METH_VARARGS),
                                    METHOD("shade", shade, METH_VARARGS),
                                    {0}};
    static PyType_Slot slots[] = {SLOT(Py_tp_dealloc, destroy), {Py_tp_methods, methods}, {0}};
    static PyType_Spec spec = {"vivace._core.Engine", sizeof(engine_object), 0, SEALED, slots};
    static PyMethodDef functions[] = {METHOD("open_engine", open_engine, METH_VARARGS), {0}};
    engine_type = add_type(module, &spec);
    return engine_type != NULL ? PyModule_AddFunctions(module, functions) : -1;
}
