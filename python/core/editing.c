/* Functions that make patterns from patterns. */
#include "parts.h"
#include "pattern.h"

enum {
    MOST_QUICK_PAIRS = 20000 /* of a cell of one operand and a cell of another */
};

static double population_of(const viv_pattern *pattern) {
    const viv_count count = viv_pattern_population(pattern);
    return (double)count.high * 0x1p64 + (double)count.low;
}

static bool has_few_pairs(const call *job) {
    double others = 0;
    for (int i = 1; i < CALL_INPUTS && job->inputs[i] != NULL; i++) {
        others +=
            pattern_is_small(job->inputs[i]) ? population_of(job->inputs[i]) : MOST_QUICK_PAIRS;
    }
    return pattern_is_small(job->inputs[0]) &&
           (population_of(job->inputs[0]) + 1) * (others + 1) <= MOST_QUICK_PAIRS;
}

static viv_status do_crop(call *self) {
    return viv_pattern_crop(&self->made, self->inputs[0], *(viv_rect *)self->context,
                            &self->options.limits, self->error);
}

static PyObject *crop(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *whole = NULL;
    viv_rect area;
    if (!PyArg_ParseTuple(args, "O!O&", pattern_type, &whole, to_area, &area)) {
        return NULL;
    }
    return pattern_from_call(whole, &(call){{cells_of(whole)}, &area}, do_crop,
                             pattern_is_small(cells_of(whole)) || area_is_small(area));
}

static viv_status do_in_state(call *self) {
    return viv_pattern_in_state(&self->made, self->inputs[0], *(uint8_t *)self->context,
                                &self->options.limits, self->error);
}

static PyObject *in_state(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *whole = NULL;
    uint8_t state = 0;
    if (!PyArg_ParseTuple(args, "O!b", pattern_type, &whole, &state)) {
        return NULL;
    }
    return pattern_from_call(whole, &(call){{cells_of(whole)}, &state}, do_in_state,
                             pattern_is_small(cells_of(whole)));
}

static viv_status do_overwrite(call *self) {
    return viv_pattern_overwrite(&self->made, self->inputs[0], self->inputs[1],
                                 *(viv_rect *)self->context, &self->options.limits, self->error);
}

static PyObject *overwrite(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *whole = NULL;
    PyObject *source = NULL;
    viv_rect area;
    if (!PyArg_ParseTuple(args, "O!O!O&", pattern_type, &whole, pattern_type, &source, to_area,
                          &area)) {
        return NULL;
    }
    return pattern_from_call(whole, &(call){{cells_of(whole), cells_of(source)}, &area},
                             do_overwrite, area_is_small(area));
}

static viv_status do_convolve(call *self) {
    return viv_pattern_convolve_by(&self->made, self->inputs[0], self->inputs[1],
                                   *(int *)self->context ? VIV_XOR : VIV_UNION,
                                   &self->options.limits, self->error);
}

static PyObject *convolve(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *first = NULL;
    PyObject *second = NULL;
    int is_exclusive = 0;
    if (!PyArg_ParseTuple(args, "O!O!p", pattern_type, &first, pattern_type, &second,
                          &is_exclusive)) {
        return NULL;
    }
    call job = {{cells_of(first), cells_of(second)}, &is_exclusive};
    return pattern_from_call(first, &job, do_convolve, has_few_pairs(&job));
}

static PyObject *run_on_three(PyObject *args, call_work *work) {
    PyObject *given[CALL_INPUTS];
    if (!PyArg_ParseTuple(args, "O!O!O!", pattern_type, &given[0], pattern_type, &given[1],
                          pattern_type, &given[2])) {
        return NULL;
    }
    call job = {{cells_of(given[0]), cells_of(given[1]), cells_of(given[2])}};
    return pattern_from_call(given[0], &job, work, has_few_pairs(&job));
}

/* Scripts go on to use the places as a pattern, so those keep the rule. */
static viv_status do_match(call *self) {
    viv_pattern *places = NULL;
    viv_status status =
        viv_pattern_match_states(&places, self->inputs[0], self->inputs[1], self->inputs[2],
                                 &self->options.limits, self->error);
    if (status == VIV_OK) {
        const viv_header header = {.rule = viv_pattern_header(self->inputs[0])->rule};
        status = viv_pattern_derive(&self->made, places, 0, 0, &header, self->error);
    }
    viv_pattern_free(places);
    return status;
}

static PyObject *match(PyObject *Py_UNUSED(module), PyObject *args) {
    return run_on_three(args, do_match);
}

static viv_status do_component(call *self) {
    return viv_pattern_component(&self->made, self->inputs[0], self->inputs[1], self->inputs[2],
                                 &self->options.limits, self->error);
}

static PyObject *component(PyObject *Py_UNUSED(module), PyObject *args) {
    return run_on_three(args, do_component);
}

static viv_status do_components(call *self) {
    pattern_copies *parts = self->context;
    return viv_pattern_components(&parts->at, &parts->count, self->inputs[0], self->inputs[1],
                                  &self->options.limits, self->error);
}

static PyObject *components(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *whole = NULL;
    PyObject *halo = NULL;
    if (!PyArg_ParseTuple(args, "O!O!", pattern_type, &whole, pattern_type, &halo)) {
        return NULL;
    }
    LOCAL_COPIES(parts);
    call job = {{cells_of(whole), cells_of(halo)}, &parts};
    return call_run(&job, do_components, has_few_pairs(&job)) ? pattern_list(whole, &parts) : NULL;
}

typedef struct batch {
    const pattern_copies *patterns;
    pattern_copies *later;
    uint64_t generations;
} batch;

static viv_status do_advance_all(call *self) {
    const batch *all = self->context;
    return viv_advance_all(all->later->at, (const viv_pattern *const *)all->patterns->at,
                           all->patterns->count, all->generations, &self->options, self->error);
}

static PyObject *advance_all(PyObject *Py_UNUSED(module), PyObject *args) {
    LOCAL_COPIES(patterns);
    LOCAL_COPIES(later);
    PyObject *like = NULL;
    batch all = {&patterns, &later};
    call job = {.context = &all};
    if (!PyArg_ParseTuple(args, "O!O&O&i", pattern_type, &like, to_pattern_copies, &patterns,
                          to_count, &all.generations, &job.options.threads)) {
        return NULL;
    }
    if (!pattern_copies_reserve(&later, patterns.count)) {
        return NULL;
    }
    later.count = patterns.count;
    return call_run(&job, do_advance_all, false) ? pattern_list(like, &later) : NULL;
}

int add_editing(PyObject *module) {
    static PyMethodDef functions[] = {METHOD("crop", crop, METH_VARARGS),
                                      METHOD("in_state", in_state, METH_VARARGS),
                                      METHOD("overwrite", overwrite, METH_VARARGS),
                                      METHOD("convolve", convolve, METH_VARARGS),
                                      METHOD("match", match, METH_VARARGS),
                                      METHOD("component", component, METH_VARARGS),
                                      METHOD("components", components, METH_VARARGS),
                                      METHOD("advance_all", advance_all, METH_VARARGS),
                                      {0}};
    return PyModule_AddFunctions(module, functions);
}
