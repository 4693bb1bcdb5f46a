/* Planning a crawler hunt, and laying out a find's track. */
#include "finds.h"
#include "parts.h"
#include "pattern.h"
#include "search.h"

static viv_status visit(void *found, const viv_find *find, viv_error *Py_UNUSED(error)) {
    results_lock(found);
    return results_add(found, find_dict(find));
}

static viv_status run(const void *plan, void **worker, const viv_worker_options *options,
                      uint64_t unit, results *found, viv_error *error) {
    viv_hunter *hunter = *worker;
    viv_status status = hunter != NULL ? VIV_OK : viv_hunter_new(&hunter, plan, options, error);
    *worker = hunter;
    return status != VIV_OK
               ? status
               : viv_hunter_run(hunter, unit, visit, found, &(viv_hunt_tally){0}, error);
}

static void free_worker(void *worker) {
    viv_hunter_free(worker);
}

static void free_plan(void *plan) {
    viv_hunt_free(plan);
}

typedef struct planning {
    viv_hunt_options options;
    viv_hunt *hunt;
} planning;

static viv_status do_plan(call *self) {
    planning *it = self->context;
    it->options.limits = self->options.limits;
    return viv_hunt_new(&it->hunt, self->inputs[0], &it->options, self->error);
}

static PyObject *plan_hunt(PyObject *Py_UNUSED(module), PyObject *args) {
    static const search_kind kind = {run, free_worker, free_plan};
    LOCAL_COPIES(reagents);
    PyObject *active = NULL;
    planning it = {0};
    viv_hunt_options *options = &it.options;
    int has_tracks = 0;
    if (!PyArg_ParseTuple(args, "O!O&iiiiiip", pattern_type, &active, to_pattern_copies, &reagents,
                          &options->count, &options->contact, &options->generations,
                          &options->phases, &options->orientations, &options->min_cycles,
                          &has_tracks)) {
        return NULL;
    }
    options->reagents = (const viv_pattern *const *)reagents.at;
    options->reagent_count = reagents.count;
    options->no_tracks = !has_tracks;
    if (!call_run(&(call){{cells_of(active)}, &it}, do_plan, false)) {
        viv_hunt_free(it.hunt);
        return NULL;
    }
    return search_new(&kind, it.hunt, viv_hunt_size(it.hunt).units);
}

typedef struct track {
    viv_reaction reaction;
    int copies;
} track;

static viv_status do_track(call *self) {
    const track *it = self->context;
    return viv_track_pattern(&self->made, &it->reaction, it->copies, self->error);
}

static PyObject *lay_track(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *like = NULL;
    track it = {0};
    viv_reaction *r = &it.reaction;
    if (!PyArg_ParseTuple(args, "O!issiiiiiO&zii", pattern_type, &like, &it.copies, &r->active,
                          &r->reagent, &r->x, &r->y, &r->period, &r->dx, &r->dy, to_symmetry,
                          &r->transform, &r->part, &r->part_x, &r->part_y)) {
        return NULL;
    }
    return pattern_from_call(like, &(call){.context = &it}, do_track, false);
}

int add_hunts(PyObject *module) {
    static PyMethodDef functions[] = {METHOD("plan_hunt", plan_hunt, METH_VARARGS),
                                      METHOD("track", lay_track, METH_VARARGS),
                                      {0}};
    return PyModule_AddFunctions(module, functions);
}
