/* Planning a soup census, and making its soups. */
#include "finds.h"
#include "parts.h"
#include "pattern.h"
#include "search.h"

/* The options point into it. */
typedef struct census_plan {
    viv_census census;
    viv_census_options options;
    viv_rule rule;
    char symmetry[32], root[256];
} census_plan;

static viv_status visit(void *found, const viv_ash_row *row, viv_error *Py_UNUSED(error)) {
    results_lock(found);
    return results_add(found, ash_dict(row));
}

static viv_status run(const void *plan, void **worker, const viv_worker_options *options,
                      uint64_t unit, results *found, viv_error *error) {
    const census_plan *it = plan;
    viv_counter *counter = *worker;
    viv_status status = counter != NULL
                            ? VIV_OK
                            : viv_counter_open(&counter, it->census, &it->options, options, error);
    *worker = counter;
    return status != VIV_OK ? status
                            : viv_counter_run(counter, unit, visit, found, &(uint64_t){0}, error);
}

static void free_worker(void *worker) {
    viv_counter_free(worker);
}

/* The pattern gives the rule. */
static bool read_plan(census_plan *plan, PyObject **like, PyObject *args) {
    PyObject *seed = NULL;
    const char *symmetry = NULL;
    const char *root = NULL;
    if (!PyArg_ParseTuple(args, "O!O&Osz", pattern_type, like, to_count, &plan->census.soups, &seed,
                          &symmetry, &root)) {
        return false;
    }
    plan->census.seed = PyLong_AsUnsignedLongLong(seed);
    if (PyErr_Occurred()) {
        return false;
    }
    if (strlen(symmetry) >= sizeof plan->symmetry ||
        (root != NULL && strlen(root) >= sizeof plan->root)) {
        PyErr_SetString(PyExc_ValueError, "the symmetry or the root is too long");
        return false;
    }
    if (viv_pattern_header(cells_of(*like))->grid.kind != VIV_GRID_PLANE) {
        PyErr_SetString(PyExc_ValueError, "a census runs on the plane");
        return false;
    }
    plan->rule = viv_pattern_header(cells_of(*like))->rule;
    plan->options = (viv_census_options){&plan->rule, strcpy(plan->symmetry, symmetry),
                                         root != NULL ? strcpy(plan->root, root) : NULL};
    return true;
}

static viv_status do_check(call *self) {
    const census_plan *plan = self->context;
    return viv_census_check(plan->census, &plan->options,
                            &(viv_worker_options){.limits = self->options.limits}, self->error);
}

static PyObject *plan_census(PyObject *Py_UNUSED(module), PyObject *args) {
    static const search_kind kind = {run, free_worker, free};
    PyObject *like = NULL;
    census_plan *plan = malloc(sizeof *plan);
    if (plan == NULL) {
        return PyErr_NoMemory();
    }
    if (!read_plan(plan, &like, args) || !call_run(&(call){.context = plan}, do_check, false)) {
        free(plan);
        return NULL;
    }
    return search_new(&kind, plan, viv_census_units(plan->census));
}

/* Makes the soup that would follow the last. */
static PyObject *soup(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *like = NULL;
    census_plan plan;
    if (!read_plan(&plan, &like, args)) {
        return NULL;
    }
    viv_pattern *made = NULL;
    viv_error error;
    const uint64_t index = plan.census.soups++;
    return call_check(viv_census_pattern(&made, plan.census, &plan.options, index, &error), &error)
               ? pattern_like(like, made)
               : NULL;
}

static PyObject *hashsoup(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *like = NULL;
    const char *symmetry = NULL;
    const char *id = NULL;
    viv_pattern *made = NULL;
    viv_error error;
    return PyArg_ParseTuple(args, "O!ss", pattern_type, &like, &symmetry, &id) &&
                   call_check(viv_symmetric_soup(&made, symmetry, id, 0, &error), &error)
               ? pattern_like(like, made)
               : NULL;
}

int add_censuses(PyObject *module) {
    static PyMethodDef functions[] = {METHOD("plan_census", plan_census, METH_VARARGS),
                                      METHOD("soup", soup, METH_VARARGS),
                                      METHOD("hashsoup", hashsoup, METH_VARARGS),
                                      {0}};
    return PyModule_AddFunctions(module, functions);
}
