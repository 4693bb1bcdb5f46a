#include "info.h"

static PyObject *real_if(bool is_present, double value) {
    return is_present ? PyFloat_FromDouble(value) : Py_NewRef(Py_None);
}

/* The left, top, right and bottom cells. */
static PyObject *edges_if(bool is_present, viv_rect box) {
    return is_present && !viv_rect_is_empty(box)
               ? Py_BuildValue("[llll]", box.x, box.y, box.x + box.width - 1,
                               box.y + box.height - 1)
               : Py_NewRef(Py_None);
}

static PyObject *motion_keys(viv_rule rule, viv_motion motion) {
    char speed[VIV_SPEED_TEXT_SIZE];
    const bool is_known = motion.period != 0;
    const char *heading = viv_heading_name(motion);
    return Py_BuildValue(
        "{sN sN sN sz sz}", "period", integer_if(is_known, (int64_t)motion.period), "dx",
        integer_if(is_known, motion.dx), "dy", integer_if(is_known, motion.dy), "speed",
        heading != NULL ? viv_speed_text_under(rule, motion, speed) : NULL, "heading", heading);
}

static PyObject *object_keys(viv_rule rule, const char *apgcode) {
    return Py_BuildValue("{ss sz}", "apgcode", apgcode, "name", viv_builtin_under(rule, apgcode));
}

static PyObject *census_if(bool is_present, viv_rule rule, const viv_census_row *rows,
                           size_t count) {
    PyObject *list = is_present ? PyList_New(0) : Py_NewRef(Py_None);
    for (size_t i = 0; i < count && is_present; i++) {
        const viv_census_row *row = &rows[i];
        PyObject *keys = dict_with(
            object_keys(rule, row->apgcode),
            Py_BuildValue("{sk sN}", "count", row->count, "moves", PyBool_FromLong(row->moves)));
        list = list_with(
            list, row->motion.period != 0 ? dict_with(keys, motion_keys(rule, row->motion)) : keys);
    }
    return list;
}

static PyObject *emitter_dict(viv_rule rule, const viv_emitter *emitter) {
    return dict_with(
        Py_BuildValue("{ss sN}", "kind", viv_emitter_kind_name(emitter->kind), "output",
                      census_if(emitter->has_output, rule, emitter->output, emitter->output_rows)),
        motion_keys(rule, emitter->motion));
}

static PyObject *property_keys(const viv_analysis *analysis) {
    const viv_properties *known = &analysis->properties;
    const bool changes = analysis->has_properties && analysis->kind != VIV_KIND_STILL_LIFE;
    const bool oscillates = changes && analysis->kind == VIV_KIND_OSCILLATOR;
    return Py_BuildValue(
        "{sN sN sN sN sN sN sN sN sN sz}", "mod", integer_if(changes, (int64_t)known->mod), "heat",
        real_if(changes, known->heat), "volatility", real_if(oscillates, known->volatility),
        "strict_volatility", real_if(oscillates, known->strict_volatility), "rotor",
        integer_if(oscillates, (int64_t)known->rotor), "stator",
        integer_if(oscillates, (int64_t)known->stator), "min_population",
        integer_if(changes, (int64_t)known->min_population), "max_population",
        integer_if(changes, (int64_t)known->max_population), "envelope",
        edges_if(changes, known->envelope), "symmetry",
        analysis->has_properties ? known->symmetry : NULL);
}

static PyObject *gliders_dict(viv_gliders gliders) {
    if (gliders.count == 0) {
        return Py_NewRef(Py_None);
    }
    return Py_BuildValue("{sk s{sk sk sk sk} sO}", "count", gliders.count, "from", "NW",
                         gliders.from[0], "NE", gliders.from[1], "SW", gliders.from[2], "SE",
                         gliders.from[3], "rewindable",
                         !gliders.rewinding_is_known ? Py_None
                         : gliders.rewindable        ? Py_True
                                                     : Py_False);
}

static PyObject *object_list(viv_rule rule, const viv_analysis *analysis) {
    PyObject *list = PyList_New(0);
    for (size_t i = 0; i < analysis->object_count; i++) {
        const viv_located_object *found = &analysis->objects[i];
        PyObject *keys = dict_with(object_keys(rule, found->apgcode),
                                   Py_BuildValue("{sN}", "bbox", edges_if(true, found->bounds)));
        if (found->has_lane) {
            keys = dict_with(keys, motion_keys(rule, found->motion));
            keys = dict_with(
                keys, Py_BuildValue("{sl sl}", "lane", found->lane, "timing", found->timing));
        }
        list = list_with(list, keys);
    }
    return list;
}

/* The keys that only some kinds have. */
static PyObject *optional_keys(viv_rule rule, const viv_analysis *analysis, viv_measure last) {
    const viv_kind kind = analysis->kind;
    PyObject *keys = kind == VIV_KIND_UNSTABLE || kind == VIV_KIND_METHUSELAH
                         ? Py_BuildValue("{sk sN}", "lifespan", analysis->generations,
                                         "final_population", from_count(last.population))
                     : kind == VIV_KIND_GROWING || kind == VIV_KIND_UNKNOWN
                         ? Py_BuildValue("{sk}", "watched", analysis->generations)
                         : PyDict_New();
    if (analysis->trend == VIV_TREND_LINEAR) {
        keys = dict_with(keys, Py_BuildValue("{s{sk sk}}", "growth", "cells", analysis->growth,
                                             "generations", analysis->growth_period));
    }
    if (analysis->emitter_count > 1) {
        PyObject *list = PyList_New(0);
        for (size_t i = 0; i < analysis->emitter_count; i++) {
            list = list_with(list, emitter_dict(rule, &analysis->emitters[i]));
        }
        keys = dict_with(keys, Py_BuildValue("{sN}", "emitters", list));
    }
    return analysis->objects == NULL
               ? keys
               : dict_with(keys, Py_BuildValue("{sN}", "objects", object_list(rule, analysis)));
}

static PyObject *fact_keys(const viv_builtin_facts *facts) {
    const viv_builtin_facts known = facts != NULL ? *facts : (viv_builtin_facts){0};
    return Py_BuildValue("{sz sz sz sz sN}", "common_name", known.name, "title", known.title,
                         "category", known.category, "discoverer", known.discoverer, "year",
                         integer_if(known.year != 0, known.year));
}

PyObject *info_dict(const viv_pattern *pattern, const viv_analysis *analysis, viv_measure last) {
    const viv_header *header = viv_pattern_header(pattern);
    const viv_rule rule = header->rule;
    const bool is_periodic =
        analysis->kind >= VIV_KIND_STILL_LIFE && analysis->kind <= VIV_KIND_SPACESHIP;
    char text[VIV_RULE_TEXT_SIZE];
    PyObject *keys =
        Py_BuildValue("{sN sN sN ss sk sN sN ss sz}", "name", from_text(header->name), "author",
                      from_text(header->author), "comments", from_text(header->comments), "rule",
                      viv_rule_text(rule, header->grid, text), "generation", header->generation,
                      "population", from_count(viv_pattern_population(pattern)), "bbox",
                      edges_if(true, viv_pattern_bounds(pattern)), "kind",
                      viv_kind_name(analysis->kind), "apgcode", analysis->apgcode);
    keys = dict_with(keys, motion_keys(rule, is_periodic ? analysis->motion : (viv_motion){0}));
    keys = dict_with(keys,
                     fact_keys(viv_builtin_facts_of(viv_builtin_with_analysis(pattern, analysis))));
    keys = dict_with(keys, property_keys(analysis));
    keys = dict_with(keys, optional_keys(rule, analysis, last));
    return dict_with(
        keys, Py_BuildValue(
                  "{sN sz sN sz sN}", "emitter",
                  analysis->emitter_count > 0 ? emitter_dict(rule, analysis->emitters)
                                              : Py_NewRef(Py_None),
                  "trend", viv_trend_name(analysis->trend), "gliders",
                  gliders_dict(analysis->gliders), "limit", analysis->limit, "census",
                  census_if(analysis->has_census, rule, analysis->census, analysis->census_rows)));
}
