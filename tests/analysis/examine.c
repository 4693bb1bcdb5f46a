#include "analysis/examine.h"

#include "analysis/stored_names.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

viv_pattern *pattern_of(const char *input) {
    viv_pattern *pattern = NULL;
    assert_ok(viv_read_input(&pattern, input, NULL, &test_error));
    return pattern;
}

viv_pattern *turned(viv_pattern *pattern, viv_symmetry symmetry) {
    viv_pattern *result = NULL;
    assert_ok(viv_pattern_transform(&result, pattern, symmetry, NULL, &test_error));
    viv_pattern_free(pattern);
    return result;
}

viv_pattern *evolved(viv_pattern *pattern, uint64_t generations) {
    viv_universe *universe = NULL;
    viv_pattern *result = NULL;
    assert_ok(viv_universe_from_pattern(&universe, pattern, NULL, &test_error));
    assert_ok(viv_universe_step(universe, generations, VIV_NO_DEADLINE, &test_error));
    assert_ok(viv_universe_snapshot(universe, &result, &test_error));
    viv_universe_free(universe);
    viv_pattern_free(pattern);
    return result;
}

viv_pattern *joined(viv_pattern *first, viv_pattern *second, int64_t dx, int64_t dy) {
    viv_pattern *moved = NULL;
    viv_pattern *result = NULL;
    assert_ok(viv_pattern_move(&moved, second, dx, dy, &test_error));
    assert_ok(viv_pattern_combine(&result, first, moved, VIV_UNION, NULL, &test_error));
    viv_pattern_free(first);
    viv_pattern_free(second);
    viv_pattern_free(moved);
    return result;
}

static void write_rows(FILE *text, const viv_census_row *rows, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *name = viv_stored_name_with_apgcode(rows[i].apgcode);
        const char *heading = viv_heading_name(rows[i].motion);
        fprintf(text, "%s%" PRIu64 " %s%s%s", i > 0 ? ", " : "", rows[i].count,
                name != NULL ? name : rows[i].apgcode, heading != NULL ? " " : "",
                heading != NULL ? heading : "");
    }
}

static void write_text(const viv_analysis *analysis, examined *result) {
    snprintf(result->apgcode, sizeof result->apgcode, "%s",
             analysis->apgcode != NULL ? analysis->apgcode : "");
    FILE *text = fmemopen(result->census, sizeof result->census, "w");
    fputs(analysis->has_census ? "" : "none", text);
    write_rows(text, analysis->census, analysis->census_rows);
    fclose(text);
    text = fmemopen(result->emitters, sizeof result->emitters, "w");
    for (size_t i = 0; i < analysis->emitter_count; i++) {
        viv_emitter emitter = analysis->emitters[i];
        fprintf(text, "%s%s %" PRIu64 " (%" PRId64 ", %" PRId64 "): ", i > 0 ? "; " : "",
                viv_emitter_kind_name(emitter.kind), emitter.motion.period, emitter.motion.dx,
                emitter.motion.dy);
        write_rows(text, emitter.output, emitter.output_rows);
    }
    fclose(text);
}

examined examine_with(viv_pattern *pattern, viv_universe_options engine,
                      viv_analysis_options options) {
    viv_universe *universe = NULL;
    viv_analysis analysis;
    viv_measure measure;
    assert_ok(viv_universe_from_pattern(&universe, pattern, &engine, &test_error));
    assert_ok(viv_analyse(&analysis, universe, &options, &test_error));
    assert_ok(viv_universe_measure(universe, &measure, &test_error));
    const viv_pattern *start = options.origin != NULL ? options.origin : pattern;
    assert_int_equal(viv_universe_generation(universe),
                     viv_pattern_header(start)->generation + analysis.generations);

    examined result = {.kind = analysis.kind,
                       .trend = analysis.trend,
                       .motion = analysis.motion,
                       .generations = analysis.generations,
                       .growth = analysis.growth,
                       .population = measure.population.low,
                       .properties = analysis.properties,
                       .gliders = analysis.gliders,
                       .limit = analysis.limit};
    if (analysis.emitter_count > 0) {
        result.emitter_motion = analysis.emitters->motion;
    }
    if (analysis.object_count > 0) {
        result.first_object = *analysis.objects;
        result.first_object.apgcode = NULL;
    }
    write_text(&analysis, &result);
    viv_analysis_free(&analysis);
    viv_universe_free(universe);
    viv_pattern_free(pattern);
    return result;
}

examined examine(viv_pattern *pattern, uint64_t most_generations) {
    return examine_with(pattern, (viv_universe_options){0},
                        (viv_analysis_options){.generations = most_generations});
}

viv_pattern *with_rule(viv_pattern *pattern, const char *rule) {
    viv_header header = *viv_pattern_header(pattern);
    viv_pattern *result = NULL;
    assert_ok(viv_rule_parse(rule, &header.rule, &header.grid, &test_error));
    assert_ok(viv_pattern_derive(&result, pattern, 0, 0, &header, &test_error));
    viv_pattern_free(pattern);
    return result;
}
