/* Functions that say what patterns are. */
#include "info.h"
#include "parts.h"
#include "pattern.h"

enum {
    MOST_QUICK_CELLS = 500,
    LONGEST_QUICK_PERIOD = 64
};

typedef struct identity {
    uint64_t longest;
    int wants_code;
    viv_motion motion;
    char *code;
} identity;

static viv_status do_identify(call *self) {
    identity *it = self->context;
    viv_status status =
        viv_pattern_motion(&it->motion, self->inputs[0], it->longest, &self->options, self->error);
    return status == VIV_OK && it->wants_code && it->motion.period != 0
               ? viv_pattern_apgcode(&it->code, self->inputs[0], it->motion, &self->options.limits,
                                     self->error)
               : status;
}

/* Gives (period, dx, dy, apgcode). It first tries the short periods, which can keep the GIL. */
static PyObject *identify(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *pattern = NULL;
    identity it = {0};
    if (!PyArg_ParseTuple(args, "O!O&p", pattern_type, &pattern, to_count, &it.longest,
                          &it.wants_code)) {
        return NULL;
    }
    const viv_pattern *cells = cells_of(pattern);
    const viv_header *header = viv_pattern_header(cells);
    const uint64_t longest = it.longest;
    bool is_done = true;
    if (area_is_small(viv_pattern_extent(cells)) &&
        viv_pattern_population(cells).low <= MOST_QUICK_CELLS &&
        header->grid.kind == VIV_GRID_PLANE && viv_rule_states(header->rule) == 2 &&
        viv_rule_range(header->rule) == 1) {
        it.longest =
            longest != 0 && longest < LONGEST_QUICK_PERIOD ? longest : LONGEST_QUICK_PERIOD;
        is_done = call_run(&(call){{cells}, &it}, do_identify, true);
        it.longest = longest;
    }
    if (is_done && it.motion.period == 0) {
        is_done = call_run(&(call){{cells}, &it}, do_identify, false);
    }
    PyObject *found =
        is_done ? Py_BuildValue("kllz", it.motion.period, it.motion.dx, it.motion.dy, it.code)
                : NULL;
    free(it.code);
    return found;
}

static viv_status do_wechsler(call *self) {
    return viv_pattern_wechsler(self->context, self->inputs[0], &self->options.limits, self->error);
}

static PyObject *wechsler(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *pattern = NULL;
    char *code = NULL;
    bool is_done = PyArg_ParseTuple(args, "O!", pattern_type, &pattern) &&
                   call_run(&(call){{cells_of(pattern)}, &code}, do_wechsler,
                            area_is_small(viv_pattern_bounds(cells_of(pattern))));
    PyObject *text = is_done ? from_text(code) : NULL;
    free(code);
    return text;
}

typedef struct batch {
    const pattern_copies *patterns;
    viv_analysis_options options;
    viv_analysis *analyses;
    viv_measure *lasts;
} batch;

static viv_status do_analyse(call *self) {
    const batch *all = self->context;
    const viv_pattern *const *patterns = (const viv_pattern *const *)all->patterns->at;
    return all->patterns->count == 1
               ? viv_pattern_analyse(all->analyses, all->lasts, patterns[0], &self->options,
                                     &all->options, self->error)
               : viv_analyse_all(all->analyses, all->lasts, patterns, all->patterns->count,
                                 &self->options, &all->options, self->error);
}

static PyObject *analyse(PyObject *Py_UNUSED(module), PyObject *args) {
    LOCAL_COPIES(patterns);
    batch all = {&patterns};
    call job = {.context = &all};
    int locates = 0;
    if (!PyArg_ParseTuple(args, "O&O&dpi", to_pattern_copies, &patterns, to_count,
                          &all.options.generations, &all.options.effort, &locates,
                          &job.options.threads)) {
        return NULL;
    }
    if (!(all.options.effort >= 1 && all.options.effort <= 1e6)) {
        return PyErr_Format(PyExc_ValueError, "the effort must be from 1 to 1000000");
    }
    all.options.limit_work = all.options.generations == 0;
    all.options.locate_objects = locates;
    all.analyses = calloc(patterns.count + 1, sizeof *all.analyses);
    all.lasts = calloc(patterns.count + 1, sizeof *all.lasts);
    PyObject *list = all.analyses == NULL || all.lasts == NULL ? PyErr_NoMemory()
                     : call_run(&job, do_analyse, false)       ? PyList_New(0)
                                                               : NULL;
    for (size_t i = 0; i < patterns.count && all.analyses != NULL && all.lasts != NULL; i++) {
        if (list != NULL) {
            list = list_with(list, info_dict(patterns.at[i], &all.analyses[i], all.lasts[i]));
        }
        if (list != NULL && PyErr_CheckSignals() != 0) {
            Py_CLEAR(list);
        }
        viv_analysis_free(&all.analyses[i]);
    }
    free(all.analyses);
    free(all.lasts);
    return list;
}

int add_analysis(PyObject *module) {
    static PyMethodDef functions[] = {METHOD("identify", identify, METH_VARARGS),
                                      METHOD("wechsler", wechsler, METH_VARARGS),
                                      METHOD("analyse", analyse, METH_VARARGS),
                                      {0}};
    return PyModule_AddFunctions(module, functions);
}
