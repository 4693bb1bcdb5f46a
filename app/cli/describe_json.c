/* A description as one line of JSON. docs/commands.md lists the keys. */
#include "cli/describe.h"

static json_t *integer_if(bool present, int64_t value) {
    return present ? json_integer(value) : json_null();
}

static json_t *real_if(bool present, double value) {
    return present ? json_real(value) : json_null();
}

/* Adds the keys `period`, `dx`, `dy`, `speed` and `heading`, which are null without a period. */
static json_t *with_motion(const description *subject, json_t *object, viv_motion motion) {
    char speed[VIV_SPEED_TEXT_SIZE];
    bool known = motion.period != 0;
    const char *heading = viv_heading_name(motion);
    json_object_update_new(
        object, json_pack("{so so so ss? ss?}", "period", integer_if(known, (int64_t)motion.period),
                          "dx", integer_if(known, motion.dx), "dy", integer_if(known, motion.dy),
                          "speed", heading != NULL ? describe_speed(subject, motion, speed) : NULL,
                          "heading", heading));
    return object;
}

static json_t *census_json(const description *subject, const viv_census_row *rows, size_t count) {
    json_t *list = json_array();
    for (const viv_census_row *row = rows; row < rows + count; row++) {
        json_t *object = json_pack("{ss ss? sI sb}", "apgcode", row->apgcode, "name",
                                   describe_name_of(subject, row->apgcode), "count",
                                   (json_int_t)row->count, "moves", row->moves);
        json_array_append_new(
            list, row->motion.period != 0 ? with_motion(subject, object, row->motion) : object);
    }
    return list;
}

static json_t *emitter_json(const description *subject, const viv_emitter *emitter) {
    json_t *object = with_motion(
        subject, json_pack("{ss}", "kind", viv_emitter_kind_name(emitter->kind)), emitter->motion);
    json_object_set_new(object, "output",
                        emitter->has_output
                            ? census_json(subject, emitter->output, emitter->output_rows)
                            : json_null());
    return object;
}

static json_t *properties_json(const viv_analysis *analysis) {
    const viv_properties *known = &analysis->properties;
    bool changes = analysis->has_properties && analysis->kind != VIV_KIND_STILL_LIFE;
    bool oscillates = changes && analysis->kind == VIV_KIND_OSCILLATOR;
    return json_pack(
        "{so so so so so so so so so ss?}", "mod", integer_if(changes, (int64_t)known->mod), "heat",
        real_if(changes, known->heat), "volatility", real_if(oscillates, known->volatility),
        "strict_volatility", real_if(oscillates, known->strict_volatility), "rotor",
        integer_if(oscillates, (int64_t)known->rotor), "stator",
        integer_if(oscillates, (int64_t)known->stator), "min_population",
        changes ? report_integer((int64_t)known->min_population) : json_null(), "max_population",
        changes ? report_integer((int64_t)known->max_population) : json_null(), "envelope",
        changes ? report_bounds(known->envelope) : json_null(), "symmetry",
        analysis->has_properties ? known->symmetry : NULL);
}

static json_t *gliders_json(viv_gliders gliders) {
    if (gliders.count == 0) {
        return json_null();
    }
    return json_pack("{sI s{sI sI sI sI} so}", "count", (json_int_t)gliders.count, "from", "NW",
                     (json_int_t)gliders.from[0], "NE", (json_int_t)gliders.from[1], "SW",
                     (json_int_t)gliders.from[2], "SE", (json_int_t)gliders.from[3], "rewindable",
                     gliders.rewinding_is_known ? json_boolean(gliders.rewindable) : json_null());
}

static json_t *objects_json(const description *subject) {
    const viv_analysis *analysis = &subject->analysis;
    json_t *list = json_array();
    for (size_t i = 0; i < analysis->object_count; i++) {
        const viv_located_object *found = &analysis->objects[i];
        json_t *object = json_pack("{ss ss? so}", "apgcode", found->apgcode, "name",
                                   describe_name_of(subject, found->apgcode), "bbox",
                                   report_bounds(found->bounds));
        if (found->has_lane) {
            json_object_update_new(with_motion(subject, object, found->motion),
                                   json_pack("{so so}", "lane", report_integer(found->lane),
                                             "timing", report_integer(found->timing)));
        }
        json_array_append_new(list, object);
    }
    return list;
}

/* The keys that only some kinds have. */
static void add_optional_keys(json_t *object, const description *subject) {
    const viv_analysis *analysis = &subject->analysis;
    if (describe_settles_later(analysis)) {
        json_object_set_new(object, "lifespan", report_integer((int64_t)analysis->generations));
        json_object_set_new(object, "final_population", report_count(subject->last.population));
    }
    if (analysis->kind == VIV_KIND_GROWING || analysis->kind == VIV_KIND_UNKNOWN) {
        json_object_set_new(object, "watched", report_integer((int64_t)analysis->generations));
    }
    if (analysis->trend == VIV_TREND_LINEAR) {
        json_object_set_new(object, "growth",
                            json_pack("{sI sI}", "cells", (json_int_t)analysis->growth,
                                      "generations", (json_int_t)analysis->growth_period));
    }
    if (analysis->emitter_count > 1) {
        json_t *list = json_array();
        for (size_t i = 0; i < analysis->emitter_count; i++) {
            json_array_append_new(list, emitter_json(subject, &analysis->emitters[i]));
        }
        json_object_set_new(object, "emitters", list);
    }
    if (subject->problem != NULL) {
        json_object_set_new(object, "problem", json_string(subject->problem));
    }
    if (analysis->objects != NULL) {
        json_object_set_new(object, "objects", objects_json(subject));
    }
}

json_t *describe_with_facts(json_t *object, const viv_builtin_facts *facts) {
    viv_builtin_facts known = facts != NULL ? *facts : (viv_builtin_facts){0};
    json_object_update_new(object, json_pack("{ss? ss? ss? so}", "title", known.title, "category",
                                             known.category, "discoverer", known.discoverer, "year",
                                             integer_if(known.year != 0, known.year)));
    return object;
}

json_t *describe_in_json(const description *subject) {
    const viv_header *header = viv_pattern_header(subject->pattern);
    const viv_analysis *analysis = &subject->analysis;
    char rule[VIV_RULE_TEXT_SIZE];
    json_t *object = json_pack(
        "{ss ss ss ss so so so ss}", "name", header->name, "author", header->author, "comments",
        header->comments, "rule", viv_rule_text(header->rule, header->grid, rule), "generation",
        report_integer((int64_t)header->generation), "population",
        report_count(viv_pattern_population(subject->pattern)), "bbox",
        report_bounds(viv_pattern_bounds(subject->pattern)), "kind", viv_kind_name(analysis->kind));
    with_motion(subject, object,
                describe_is_periodic(analysis) ? analysis->motion : (viv_motion){0});
    json_object_update_new(object,
                           json_pack("{ss? ss?}", "apgcode", analysis->apgcode, "common_name",
                                     subject->known_as != NULL ? subject->known_as->name : NULL));
    describe_with_facts(object, subject->known_as);
    json_object_update_new(object, properties_json(analysis));
    json_object_update_new(
        object, json_pack("{so ss? so ss?}", "emitter",
                          analysis->emitter_count > 0 ? emitter_json(subject, analysis->emitters)
                                                      : json_null(),
                          "trend", viv_trend_name(analysis->trend), "gliders",
                          gliders_json(analysis->gliders), "limit", analysis->limit));
    add_optional_keys(object, subject);
    json_object_set_new(object, "census",
                        analysis->has_census
                            ? census_json(subject, analysis->census, analysis->census_rows)
                            : json_null());
    return object;
}
