#include "call.h"

#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

enum {
    NANOSECONDS = 1000000000,
    NANOSECONDS_BETWEEN_CHECKS = NANOSECONDS / 50
};

uint64_t call_memory;

bool call_check(viv_status status, const viv_error *error) {
    if (status == VIV_OK) {
        return true;
    }
    PyObject *kind = status <= VIV_ERR_UNSUPPORTED ? PyExc_ValueError
                     : status == VIV_ERR_LIMIT     ? PyExc_OverflowError
                     : status == VIV_ERR_MEMORY    ? PyExc_MemoryError
                     : status == VIV_ERR_IO        ? PyExc_OSError
                                                   : PyExc_RuntimeError;
    PyObject *message = from_text(error->message);
    if (message != NULL) {
        PyErr_SetObject(kind, message);
        Py_DECREF(message);
    }
    return false;
}

typedef struct errand {
    call *call;
    call_work *work;
    viv_status status;
    sem_t done;
} errand;

static void *run_errand(void *context) {
    errand *self = context;
    self->status = self->work(self->call);
    sem_post(&self->done);
    return NULL;
}

static bool start_thread(pthread_t *thread, errand *self) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool has_started = pthread_create(thread, NULL, run_errand, self) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return has_started;
}

static bool wait_a_moment(errand *self) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += NANOSECONDS_BETWEEN_CHECKS;
    until.tv_sec += until.tv_nsec / NANOSECONDS;
    until.tv_nsec %= NANOSECONDS;
    return sem_timedwait(&self->done, &until) == 0;
}

/* Only the main thread runs Python's signal handlers. So it hands the work to another, and cancels
 * that if a handler raises an exception, in which case this gives false. */
static bool run_without_gil(errand *self) {
    const pid_t process = getpid();
    bool goes_on = true;
    pthread_t thread;
    sem_init(&self->done, 0, 0);
    PyThreadState *state = PyEval_SaveThread();
    if (self->call->stays_on_thread || gettid() != process || !start_thread(&thread, self)) {
        run_errand(self);
    } else {
        while (goes_on && !wait_a_moment(self)) {
            PyEval_RestoreThread(state);
            goes_on = PyErr_CheckSignals() == 0;
            if (getpid() != process) {
                PyErr_SetString(PyExc_RuntimeError, "the call stayed in the parent of a fork");
                return false;
            }
            state = PyEval_SaveThread();
        }
        if (!goes_on) {
            viv_cancel_request(self->call->cancel);
        }
        pthread_join(thread, NULL);
    }
    PyEval_RestoreThread(state);
    sem_destroy(&self->done);
    return goes_on;
}

static bool run_on_copies(call *self, call_work *work) {
    viv_pattern *copies[CALL_INPUTS] = {NULL};
    errand task = {self, work};
    for (int i = 0; i < CALL_INPUTS && task.status == VIV_OK; i++) {
        if (self->inputs[i] != NULL) {
            task.status = viv_pattern_move(&copies[i], self->inputs[i], 0, 0, self->error);
            self->inputs[i] = copies[i];
        }
    }
    bool is_done =
        (task.status != VIV_OK || run_without_gil(&task)) && call_check(task.status, self->error);
    for (int i = 0; i < CALL_INPUTS; i++) {
        viv_pattern_free(copies[i]);
    }
    return is_done;
}

bool call_run(call *self, call_work *work, bool is_quick) {
    viv_error error;
    viv_cancel own = {0};
    self->error = &error;
    self->cancel = self->cancel != NULL ? self->cancel : &own;
    self->options.limits.cancel = self->cancel;
    self->options.limits.memory = call_memory;
    bool is_done = is_quick ? call_check(work(self), &error) : run_on_copies(self, work);
    if (!is_done) {
        viv_pattern_free(self->made);
        self->made = NULL;
    }
    self->error = NULL;
    self->options.limits.cancel = self->cancel = NULL;
    return is_done;
}

int to_count(PyObject *object, void *count) {
    long long number = PyLong_AsLongLong(object);
    if (number < 0 && !PyErr_Occurred()) {
        PyErr_Format(PyExc_ValueError, "%lld is negative, and a count cannot be", number);
    }
    *(uint64_t *)count = (uint64_t)number;
    return number >= 0;
}

int to_area(PyObject *object, void *area) {
    long long x = 0;
    long long y = 0;
    long long width = 0;
    long long height = 0;
    if (!PyArg_Parse(object, "(LLLL)", &x, &y, &width, &height)) {
        return 0;
    }
    const long long most = VIV_MAX_COORDINATE;
    if (x < -most || y < -most || x > most || y > most || width < 0 || height < 0 ||
        width - 1 > most - x || height - 1 > most - y) {
        PyErr_SetString(PyExc_OverflowError, "an area must lie less than 2^62 from the origin");
        return 0;
    }
    *(viv_rect *)area = (viv_rect){x, y, width, height};
    return 1;
}

PyObject *from_text(const char *text) {
    return text != NULL ? PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "replace")
                        : Py_NewRef(Py_None);
}

PyObject *from_count(viv_count count) {
    char text[VIV_COUNT_TEXT_SIZE];
    return count.high == 0 ? PyLong_FromUnsignedLongLong(count.low)
                           : PyLong_FromString(viv_count_text(count, text), NULL, 10);
}

PyObject *integer_if(bool is_present, int64_t value) {
    return is_present ? PyLong_FromLongLong(value) : Py_NewRef(Py_None);
}

static PyObject *with(PyObject *whole, PyObject *part, int (*add)(PyObject *, PyObject *)) {
    if (whole != NULL && (part == NULL || add(whole, part) != 0)) {
        Py_CLEAR(whole);
    }
    Py_XDECREF(part);
    return whole;
}

PyObject *list_with(PyObject *list, PyObject *item) {
    return with(list, item, PyList_Append);
}

PyObject *dict_with(PyObject *dict, PyObject *more) {
    return with(dict, more, PyDict_Update);
}

PyTypeObject *add_type(PyObject *module, PyType_Spec *spec) {
    PyTypeObject *type = (PyTypeObject *)PyType_FromSpec(spec);
    if (type != NULL && PyModule_AddType(module, type) != 0) {
        Py_CLEAR(type);
    }
    return type;
}

void free_object(PyObject *object) {
    PyTypeObject *type = Py_TYPE(object);
    (__extension__(freefunc) PyType_GetSlot(type, Py_tp_free))(object);
    Py_DECREF(type);
}

PyObject *from_area(viv_rect area) {
    return viv_rect_is_empty(area) ? Py_NewRef(Py_None)
                                   : Py_BuildValue("[LLLL]", (long long)area.x, (long long)area.y,
                                                   (long long)area.width, (long long)area.height);
}
