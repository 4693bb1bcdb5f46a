#include "cli/describe.h"

#include "cli/progress.h"

#include <inttypes.h>
#include <string.h>

static bool is_periodic(const viv_analysis *analysis) {
    return analysis->kind == VIV_KIND_STILL_LIFE || analysis->kind == VIV_KIND_OSCILLATOR ||
           analysis->kind == VIV_KIND_SPACESHIP;
}

static bool settles_later(const viv_analysis *analysis) {
    return analysis->kind == VIV_KIND_UNSTABLE || analysis->kind == VIV_KIND_METHUSELAH;
}

/* The names are those of B3/S23, where alone the same code is sure to be the same object. */
static const char *name_of(const description *subject, const char *apgcode) {
    bool is_life = viv_rule_equal(viv_pattern_header(subject->pattern)->rule, viv_rule_life());
    return is_life && apgcode != NULL ? viv_builtin_with_apgcode(apgcode) : NULL;
}

static const char *common_name(const description *subject) {
    const char *name = name_of(subject, subject->analysis.apgcode);
    return name != NULL ? name : viv_builtin_with_cells(subject->pattern);
}

/* Text of several lines goes on under its label. */
static void print_field(const char *label, const char *text) {
    for (; text != NULL && *text != '\0'; label = "") {
        size_t length = strcspn(text, "\n");
        printf("%-12s %.*s\n", label, (int)length, text);
        text += length + (text[length] == '\n');
    }
}

static void print_kind(const description *subject) {
    const viv_analysis *analysis = &subject->analysis;
    viv_motion motion = analysis->motion;
    char text[VIV_SPEED_TEXT_SIZE];
    printf("%-12s %s", "Kind", viv_kind_name(analysis->kind));
    if (subject->problem != NULL) {
        printf(", as %s", subject->problem);
    } else if (analysis->kind == VIV_KIND_UNKNOWN) {
        printf(": not seen to settle in %" PRIu64 " generations (-g N watches for N)",
               analysis->generations);
    } else if (analysis->kind == VIV_KIND_GROWING) {
        printf(", by %" PRIu64 " cells every %" PRIu64 " generations (watched for %" PRIu64 ")",
               analysis->growth, motion.period, analysis->generations);
    } else if (analysis->kind == VIV_KIND_MIXED) {
        printf(": periodic objects that drift apart");
    } else if (analysis->kind == VIV_KIND_OSCILLATOR) {
        printf(", period %" PRIu64, motion.period);
    } else if (analysis->kind == VIV_KIND_SPACESHIP) {
        printf(", %s: moves (%" PRId64 ", %" PRId64 ") in a period of %" PRIu64,
               viv_speed_text(motion, text), motion.dx, motion.dy, motion.period);
    } else if (settles_later(analysis)) {
        bool dies = viv_rect_is_empty(subject->last.bounds);
        printf(": %s after %" PRIu64 " generation%s", dies ? "dies out" : "settles",
               analysis->generations, analysis->generations == 1 ? "" : "s");
        if (!dies) {
            printf(", with population %s", viv_count_text(subject->last.population, text));
        }
    }
    putchar('\n');
}

static void print_census(const description *subject) {
    const viv_analysis *analysis = &subject->analysis;
    const viv_census_row *rows = analysis->census;
    if (is_periodic(analysis) && analysis->census_rows == 1 && rows[0].count == 1) {
        return;
    }
    const char *label = settles_later(analysis) ? "Leaves" : "Made of";
    int width = analysis->census_rows > 0 ? snprintf(NULL, 0, "%" PRIu64, rows[0].count) : 0;
    for (size_t i = 0; i < analysis->census_rows; i++, label = "") {
        const char *name = name_of(subject, rows[i].apgcode);
        printf("%-12s %*" PRIu64 " ", label, width, rows[i].count);
        if (name != NULL) {
            printf("%s (%s)", name, rows[i].apgcode);
        } else {
            fputs(rows[i].apgcode, stdout);
        }
        puts(rows[i].moves && !is_periodic(analysis) ? ", escaping" : "");
    }
}

void describe_in_words(const description *subject) {
    const viv_header *header = viv_pattern_header(subject->pattern);
    const char *known_as = common_name(subject);
    char text[VIV_RULE_TEXT_SIZE];
    progress_hide();
    print_field("Name", header->name);
    print_field("Author", header->author);
    print_field("Comments", header->comments);
    print_field("Rule", viv_rule_text(header->rule, header->grid, text));
    if (header->generation != 0) {
        printf("%-12s %" PRIu64 "\n", "Generation", header->generation);
    }
    print_field("Size", report_place(viv_pattern_bounds(subject->pattern)).text);
    print_field("Population", viv_count_text(viv_pattern_population(subject->pattern), text));
    print_kind(subject);
    print_field("Apgcode", subject->analysis.apgcode);
    print_field("Known as", known_as && strcmp(known_as, header->name) != 0 ? known_as : NULL);
    print_census(subject);
}

static json_t *census_json(const description *subject) {
    const viv_analysis *analysis = &subject->analysis;
    json_t *rows = analysis->has_census ? json_array() : json_null();
    for (size_t i = 0; i < analysis->census_rows; i++) {
        const viv_census_row *row = &analysis->census[i];
        json_array_append_new(rows, json_pack("{ss ss? sI sb}", "apgcode", row->apgcode, "name",
                                              name_of(subject, row->apgcode), "count",
                                              (json_int_t)row->count, "moves", row->moves));
    }
    return rows;
}

static json_t *number_if(bool present, int64_t value) {
    return present ? json_integer(value) : json_null();
}

void describe_in_json(const description *subject) {
    const viv_header *header = viv_pattern_header(subject->pattern);
    const viv_analysis *analysis = &subject->analysis;
    viv_motion motion = analysis->motion;
    bool periodic = is_periodic(analysis);
    bool growing = analysis->kind == VIV_KIND_GROWING;
    char rule[VIV_RULE_TEXT_SIZE];
    char speed[VIV_SPEED_TEXT_SIZE];
    json_t *object = json_pack(
        "{ss ss ss ss so so so ss}", "name", header->name, "author", header->author, "comments",
        header->comments, "rule", viv_rule_text(header->rule, header->grid, rule), "generation",
        report_integer((int64_t)header->generation), "population",
        report_count(viv_pattern_population(subject->pattern)), "bbox",
        report_bounds(viv_pattern_bounds(subject->pattern)), "kind", viv_kind_name(analysis->kind));
    json_object_update_new(
        object,
        json_pack("{so so so ss? ss? ss?}", "period", number_if(periodic, (int64_t)motion.period),
                  "dx", number_if(periodic, motion.dx), "dy", number_if(periodic, motion.dy),
                  "speed",
                  analysis->kind == VIV_KIND_SPACESHIP ? viv_speed_text(motion, speed) : NULL,
                  "apgcode", analysis->apgcode, "common_name", common_name(subject)));
    if (settles_later(analysis)) {
        json_object_set_new(object, "lifespan", report_integer((int64_t)analysis->generations));
        json_object_set_new(object, "final_population", report_count(subject->last.population));
    }
    if (growing || analysis->kind == VIV_KIND_UNKNOWN) {
        json_object_set_new(object, "watched", report_integer((int64_t)analysis->generations));
    }
    if (growing) {
        json_object_set_new(object, "growth",
                            json_pack("{sI sI}", "cells", (json_int_t)analysis->growth,
                                      "generations", (json_int_t)motion.period));
    }
    if (subject->problem != NULL) {
        json_object_set_new(object, "problem", json_string(subject->problem));
    }
    json_object_set_new(object, "census", census_json(subject));
    report_json(stdout, object);
}
