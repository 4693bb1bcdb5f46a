#include "analysis/examine.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

examined examine(viv_pattern *pattern, uint64_t most_generations) {
    viv_universe *universe = NULL;
    viv_analysis analysis;
    viv_measure measure;
    assert_ok(viv_universe_from_pattern(&universe, pattern, NULL, &test_error));
    assert_ok(viv_analyse(&analysis, universe,
                          &(viv_analysis_options){.generations = most_generations}, &test_error));
    assert_ok(viv_universe_measure(universe, &measure, &test_error));
    assert_int_equal(viv_universe_generation(universe),
                     viv_pattern_header(pattern)->generation + analysis.generations);

    examined result = {.kind = analysis.kind,
                       .motion = analysis.motion,
                       .generations = analysis.generations,
                       .growth = analysis.growth,
                       .population = measure.population.low};
    snprintf(result.apgcode, sizeof result.apgcode, "%s", analysis.apgcode ? analysis.apgcode : "");
    snprintf(result.census, sizeof result.census, "%s", analysis.has_census ? "" : "none");
    for (size_t i = 0; i < analysis.census_rows; i++) {
        const char *name = viv_builtin_with_apgcode(analysis.census[i].apgcode);
        size_t used = strlen(result.census);
        snprintf(result.census + used, sizeof result.census - used, "%s%" PRIu64 " %s",
                 i > 0 ? ", " : "", analysis.census[i].count,
                 name != NULL ? name : analysis.census[i].apgcode);
    }
    viv_analysis_free(&analysis);
    viv_universe_free(universe);
    viv_pattern_free(pattern);
    return result;
}
