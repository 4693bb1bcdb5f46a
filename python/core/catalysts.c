/* Planning a catalyst search, and describing its solutions. */
#include "finds.h"
#include "parts.h"
#include "pattern.h"
#include "search.h"

static viv_status visit(void *found, const viv_solution *solution, viv_error *Py_UNUSED(error)) {
    results_lock(found);
    return results_add(found, solution_dict(solution));
}

static viv_status run(const void *plan, void **worker, const viv_worker_options *options,
                      uint64_t unit, results *found, viv_error *error) {
    viv_catalyst_worker *own = *worker;
    viv_status status = own != NULL ? VIV_OK : viv_catalyst_worker_new(&own, plan, options, error);
    *worker = own;
    return status != VIV_OK
               ? status
               : viv_catalyst_worker_run(own, unit, visit, found, &(viv_catalyst_tally){0}, error);
}

static void free_worker(void *worker) {
    viv_catalyst_worker_free(worker);
}

static void free_plan(void *plan) {
    viv_catalyst_search_free(plan);
}

enum {
    MOST_STILL_LIFES = VIV_CATALYST_MAX_LIST / VIV_CATALYST_MAX_ENTRIES,
    MOST_WANTED = 16
};

typedef struct planning {
    pattern_copies still_lifes, wanted;
    viv_derived_catalyst derived[MOST_STILL_LIFES];
    viv_catalyst entries[VIV_CATALYST_MAX_LIST];
    viv_catalyst_filter filters[MOST_WANTED];
    viv_catalyst_options options;
    viv_catalyst_search *search;
    pattern_copies area, clear; /* each has one pattern, or none */
    const char *symmetry;
    int has_centre, sweep; /* Without a centre, a sweep below 0 first tries the pattern's own. */
    viv_point centre, *swept;
    int junk; /* below 0 for any */
} planning;

static viv_status choose_centres(planning *it, const viv_pattern *active, viv_error *error) {
    viv_catalyst_options *options = &it->options;
    viv_symmetry_group group;
    viv_status status = viv_symmetry_group_parse(it->symmetry, &group, error);
    if (status != VIV_OK || group.group <= 1) {
        return status;
    }
    options->symmetry = (viv_catalyst_symmetry){group.group, &it->centre, 1};
    if (it->has_centre || (it->sweep < 0 && viv_symmetry_centre_of(active, group, &it->centre))) {
        return VIV_OK;
    }
    const viv_sweep_options sweep = {it->sweep < 0 ? VIV_SWEEP_USUAL_RADIUS : it->sweep,
                                     it->area.count + it->clear.count > 0 ||
                                         options->fit_width != options->fit_height};
    status = viv_symmetry_sweep(&it->swept, &options->symmetry.centre_count, active, group, sweep,
                                error);
    options->symmetry.centres = it->swept;
    return status;
}

static viv_status do_plan(call *self) {
    planning *it = self->context;
    viv_catalyst_options *options = &it->options;
    for (size_t i = 0; i < it->still_lifes.count && !viv_cancel_requested(self->cancel); i++) {
        viv_status status =
            viv_catalyst_derive(&it->derived[i], it->still_lifes.at[i], 0, self->error);
        if (status != VIV_OK) {
            return status;
        }
        for (size_t k = 0; k < it->derived[i].count; k++) {
            it->entries[options->catalyst_count++] = it->derived[i].entries[k];
        }
    }
    for (size_t i = 0; i < it->wanted.count; i++) {
        it->filters[options->filter_count++] =
            (viv_catalyst_filter){{it->wanted.at[i]},
                                  .is_anywhere = true,
                                  .is_alternative = true,
                                  .when = VIV_SEEN_AFTER_CONTACTS};
    }
    if (it->junk >= 0 && options->filter_count == 0) {
        it->filters[options->filter_count++].when = VIV_SEEN_AFTER_RECOVERY;
    }
    for (size_t i = 0; i < options->filter_count && it->junk >= 0; i++) {
        it->filters[i].limits_junk = true;
        it->filters[i].junk = it->junk;
    }
    options->area = it->area.at[0];
    options->kept.dead = it->clear.at[0];
    options->catalysts = it->entries;
    options->filters = it->filters;
    options->limits = self->options.limits;
    viv_status status = choose_centres(it, self->inputs[0], self->error);
    return status != VIV_OK
               ? status
               : viv_catalyst_search_new(&it->search, self->inputs[0], options, self->error);
}

static PyObject *plan_with(planning *it, PyObject *args) {
    static const search_kind kind = {run, free_worker, free_plan};
    PyObject *active = NULL;
    viv_catalyst_options *options = &it->options;
    int wants_all = 0;
    if (!PyArg_ParseTuple(
            args, "O!O&O&iii(ii)iip(sp(ll)i)(O&O&(ii)ii(ii)i)", pattern_type, &active,
            to_pattern_copies, &it->still_lifes, to_pattern_copies, &it->wanted, &options->count,
            &options->least, &options->transparent, &options->first_contact_from,
            &options->first_contact_to, &options->generations, &options->stable, &wants_all,
            &it->symmetry, &it->has_centre, &it->centre.x, &it->centre.y, &it->sweep,
            to_pattern_copies, &it->area, to_pattern_copies, &it->clear, &options->fit_width,
            &options->fit_height, &options->window, &options->longest_rest,
            &options->stationary_time, &options->stationary_cells, &it->junk)) {
        return NULL;
    }
    if (it->still_lifes.count > MOST_STILL_LIFES || it->wanted.count > MOST_WANTED) {
        return PyErr_Format(PyExc_ValueError,
                            "a search takes up to %d catalysts, and %d patterns to find",
                            MOST_STILL_LIFES, MOST_WANTED);
    }
    options->rescues = wants_all ? VIV_RESCUES_ALL : VIV_RESCUES_AUTO;
    options->skips_glider_eaters = !wants_all;
    if (!call_run(&(call){{cells_of(active)}, it}, do_plan, false)) {
        viv_catalyst_search_free(it->search);
        return NULL;
    }
    PyObject *names = PyList_New(0);
    for (size_t i = 0; i < options->catalyst_count; i++) {
        names = list_with(names, from_text(viv_pattern_header(it->entries[i].cells)->name));
    }
    return Py_BuildValue("NNN",
                         search_new(&kind, it->search, viv_catalyst_search_size(it->search).units),
                         names, PyBool_FromLong(options->symmetry.group != 0));
}

/* Gives the search, the name of each entry in its list, and whether it is symmetric. */
static PyObject *plan_catalysts(PyObject *Py_UNUSED(module), PyObject *args) {
    planning *it = calloc(1, sizeof *it);
    if (it == NULL) {
        return PyErr_NoMemory();
    }
    PyObject *planned = plan_with(it, args);
    for (size_t i = 0; i < MOST_STILL_LIFES; i++) {
        viv_derived_catalyst_free(&it->derived[i]);
    }
    pattern_copies_free(&it->still_lifes);
    pattern_copies_free(&it->wanted);
    pattern_copies_free(&it->area);
    pattern_copies_free(&it->clear);
    free(it->swept);
    free(it);
    return planned;
}

/* Gives None if no built-in catalyst has the name. */
static PyObject *builtin_catalyst(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *like = NULL;
    const char *name = NULL;
    if (!PyArg_ParseTuple(args, "O!s", pattern_type, &like, &name)) {
        return NULL;
    }
    if (viv_catalyst_called(name) == NULL) {
        return Py_NewRef(Py_None);
    }
    viv_pattern *cells = NULL;
    viv_error error;
    return call_check(viv_catalyst_builtin(&cells, name, &error), &error)
               ? pattern_like(like, cells)
               : NULL;
}

typedef struct describing {
    viv_solution_parts parts;
    viv_description description;
} describing;

static viv_status do_describe(call *self) {
    describing *it = self->context;
    viv_describer *describer = NULL;
    viv_status status = viv_describer_new(&describer, &self->options.limits, self->error);
    if (status == VIV_OK) {
        status = viv_describe_solution(describer, &it->parts, &it->description, self->error);
    }
    viv_describer_free(describer);
    return status;
}

static PyObject *describe(PyObject *Py_UNUSED(module), PyObject *args) {
    describing it = {0};
    viv_solution_parts *parts = &it.parts;
    bool is_done = PyArg_ParseTuple(args, "siisiiii", &parts->active, &parts->active_x,
                                    &parts->active_y, &parts->catalysts, &parts->x, &parts->y,
                                    &parts->last_contact, &parts->recovered) &&
                   call_run(&(call){.context = &it}, do_describe, false);
    return is_done ? description_dict(&it.description) : NULL;
}

int add_catalyst_searches(PyObject *module) {
    static PyMethodDef functions[] = {METHOD("plan_catalysts", plan_catalysts, METH_VARARGS),
                                      METHOD("builtin_catalyst", builtin_catalyst, METH_VARARGS),
                                      METHOD("describe", describe, METH_VARARGS),
                                      {0}};
    return PyModule_AddFunctions(module, functions);
}
