#include "finds.h"

#include "pattern.h"

#include <inttypes.h>
#include <stdio.h>

static PyObject *wake_keys(const viv_find *find) {
    static const char *const wakes[] = {NULL, "periodic", "chaotic"};
    PyObject *debris = PyDict_New();
    for (size_t i = 0; i < find->debris_kinds; i++) {
        debris =
            dict_with(debris, Py_BuildValue("{sI}", find->debris[i].name, find->debris[i].count));
    }
    PyObject *ships = PyList_New(0);
    for (size_t i = 0; i < find->ship_count; i++) {
        const viv_spare_ship *ship = &find->ships[i];
        ships = list_with(ships, Py_BuildValue("{ss si si}", "name", ship->name, "lane", ship->lane,
                                               "timing", ship->timing));
    }
    const viv_follower *next = &find->follower;
    PyObject *follower =
        next->runs ? Py_BuildValue("{si si si ss}", "delay", next->delay, "x", next->x, "y",
                                   next->y, "transform", symmetry_name(next->transform))
                   : Py_NewRef(Py_None);
    return Py_BuildValue("{si si sz si sN si sN sN sN sN}", "cycles", find->cycles, "score",
                         find->score, "wake", wakes[find->wake], "wake_cycles", find->wake_cycles,
                         "debris", debris, "breaks_in", find->breaks_in, "clean_fuse",
                         PyBool_FromLong(find->clean_fuse), "gives_back",
                         PyBool_FromLong(find->gives_back), "follower", follower, "ships", ships);
}

PyObject *find_dict(const viv_find *find) {
    const viv_reaction *it = &find->reaction;
    char speed[VIV_SPEED_TEXT_SIZE];
    PyObject *keys = Py_BuildValue(
        "{ss si ss si si sN si si si ss ss sz si}", "active", it->active, "phase", find->phase,
        "reagent", it->reagent, "x", it->x, "y", it->y, "reagents", from_text(find->reagents),
        "period", it->period, "dx", it->dx, "dy", it->dy, "transform", symmetry_name(it->transform),
        "speed", viv_speed_text(viv_track_motion(it), speed), "known", find->known, "contact",
        find->contact);
    if (it->part != NULL) {
        keys = dict_with(keys, Py_BuildValue("{ss si si}", "part", it->part, "part_x", it->part_x,
                                             "part_y", it->part_y));
    }
    return dict_with(keys, wake_keys(find));
}

PyObject *solution_dict(const viv_solution *solution) {
    PyObject *placed = PyList_New(0);
    for (size_t i = 0; i < solution->placed_count; i++) {
        const viv_placed_catalyst *it = &solution->placed[i];
        placed = list_with(placed,
                           Py_BuildValue("{sI ss si si si si sN sN}", "name", it->catalyst,
                                         "orientation", symmetry_name(it->orientation), "x", it->x,
                                         "y", it->y, "contact", it->contact, "absence", it->absence,
                                         "transparent", PyBool_FromLong(it->is_transparent),
                                         "eats_glider", PyBool_FromLong(it->eats_glider)));
    }
    char outcome[17];
    snprintf(outcome, sizeof outcome, "%016" PRIx64, solution->outcome);
    return Py_BuildValue("{ss si si ss si si sN si sN ss s[dd]}", "catalysts", solution->catalysts,
                         "x", solution->x, "y", solution->y, "active", solution->active, "active_x",
                         solution->active_x, "active_y", solution->active_y, "placed", placed,
                         "recovered", solution->recovered, "seen",
                         integer_if(solution->seen >= 0, solution->seen), "outcome", outcome,
                         "centre", (double)solution->centre.x / 2, (double)solution->centre.y / 2);
}

static const char *unless_empty(const char *text) {
    return text[0] != '\0' ? text : NULL;
}

PyObject *description_dict(const viv_description *it) {
    static const char *const survivals[] = {"stable run", "until output", "for good"};
    PyObject *outputs = PyList_New(0);
    for (size_t i = 0; i < it->output_count; i++) {
        const viv_conduit_output *output = &it->outputs[i];
        outputs = list_with(outputs,
                            Py_BuildValue("{ss si si ss si si sz}", "name", output->name,
                                          "generation", output->generation, "clear", output->clear,
                                          "orientation", symmetry_name(output->orientation), "x",
                                          output->x, "y", output->y, "heading", output->heading));
    }
    return Py_BuildValue("{sN ss sz sz sN sN sz ss sI sN si}", "outputs", outputs, "kind",
                         viv_solution_kind_name(it->kind), "name", unless_empty(it->name), "known",
                         it->known, "repeat_time",
                         integer_if(it->repeat_time != 0, it->repeat_time), "period",
                         integer_if(it->period != 0, it->period), "junk", unless_empty(it->junk),
                         "survival", survivals[it->survival], "junk_cells", it->junk_cells, "clean",
                         PyBool_FromLong(it->is_clean), "score", it->score);
}

PyObject *ash_dict(const viv_ash_row *row) {
    return Py_BuildValue("{si ss sk sk}", "kind", (int)row->kind, "code", row->code, "count",
                         row->count, "sample", row->sample);
}
