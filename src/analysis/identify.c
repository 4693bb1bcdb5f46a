/* The motion, the code and the analysis of a pattern, each in one call. */
#include <vivace/advance.h>

#include "analysis/analyser.h"
#include "base/error.h"
#include "pattern/bits.h"
#include "pattern/marks.h"
#include "rule/rule.h"

#include <stdlib.h>
#include <string.h>
#include <vivace/states.h>

/* Most objects are found within these limits, by stepping a list of their cells. */
enum {
    MOST_LISTED_CELLS = 1000,
    LONGEST_LISTED_PERIOD = 64
};

viv_status viv_pattern_analyse(viv_analysis *analysis, viv_measure *last,
                               const viv_pattern *pattern, const viv_universe_options *engine,
                               const viv_analysis_options *options, viv_error *error) {
    VIV_LOCAL_PATTERN(plain);
    VIV_LOCAL_UNIVERSE(universe);
    *analysis = (viv_analysis){0};
    /* No analysis needs the marks, and stepping them can take far longer than the rest. */
    VIV_TRY(viv_pattern_without_passive_marks(&plain, pattern,
                                              engine != NULL ? &engine->limits : NULL, error));
    VIV_TRY(viv_universe_from_pattern(&universe, plain != NULL ? plain : pattern, engine, error));
    VIV_TRY(viv_analyse(analysis, universe, options, error));
    viv_status status = viv_universe_measure(universe, last, error);
    if (status != VIV_OK) {
        viv_analysis_free(analysis);
    }
    return status;
}

/* A list may be stepped for a while without leaving the plane. */
static bool can_be_listed(const viv_pattern *pattern) {
    const viv_header *header = viv_pattern_header(pattern);
    const viv_rect inner = viv_rect_widened(viv_grid_area((viv_grid){0}), -(INT64_C(1) << 32));
    return header->grid.kind == VIV_GRID_PLANE && viv_rule_is_two_state(header->rule) &&
           viv_rect_contains(inner, viv_pattern_bounds(pattern));
}

static viv_analysis_setup setup_of(const viv_pattern *pattern, const viv_limits *limits) {
    return viv_setup_for(viv_pattern_header(pattern)->rule, viv_generation_of(pattern),
                         viv_limits_resolve(limits));
}

viv_status viv_pattern_motion(viv_motion *motion, const viv_pattern *pattern, uint64_t longest,
                              const viv_universe_options *options, viv_error *error) {
    *motion = (viv_motion){0};
    if (can_be_listed(pattern) && viv_population_of(pattern) <= MOST_LISTED_CELLS) {
        VIV_LOCAL_CELLS(cells);
        const viv_analysis_setup setup = setup_of(pattern, options ? &options->limits : NULL);
        const bool is_short = longest != 0 && longest <= LONGEST_LISTED_PERIOD;
        VIV_TRY(viv_cells_of_pattern(&cells, pattern, &setup.limits, error));
        VIV_TRY(viv_find_motion(&setup, &cells, is_short ? longest : LONGEST_LISTED_PERIOD, motion,
                                NULL, error));
        if (motion->period != 0 || is_short) {
            return VIV_OK;
        }
    }
    viv_analysis analysis;
    viv_measure last;
    const viv_analysis_options wanted = {
        .generations = longest, .limit_work = longest == 0, .only_verdict = true};
    VIV_TRY(viv_pattern_analyse(&analysis, &last, pattern, options, &wanted, error));
    if (analysis.kind == VIV_KIND_EMPTY) {
        motion->period = 1;
    } else if (analysis.kind >= VIV_KIND_STILL_LIFE && analysis.kind <= VIV_KIND_SPACESHIP &&
               (longest == 0 || analysis.motion.period <= longest)) {
        *motion = analysis.motion;
    }
    viv_analysis_free(&analysis);
    return VIV_OK;
}

viv_status viv_pattern_apgcode(char **apgcode, const viv_pattern *pattern, viv_motion motion,
                               const viv_limits *limits, viv_error *error) {
    VIV_LOCAL_PATTERN(plain);
    VIV_TRY(viv_pattern_without_passive_marks(&plain, pattern, limits, error));
    pattern = plain != NULL ? plain : pattern;
    if (motion.period == 0) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT,
                        "only a still life, an oscillator or a spaceship has an apgcode");
    }
    if (!can_be_listed(pattern)) {
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                        "an apgcode needs a two-state rule with a range of 1, and cells that are "
                        "on the plane and far from its edge");
    }
    const viv_analysis_setup setup = setup_of(pattern, limits);
    VIV_LOCAL_CELLS(cells);
    VIV_TRY(viv_check_budget(4 * viv_population_of(pattern) * sizeof *cells.at, setup.limits.memory,
                             "a list of the cells", error));
    VIV_TRY(viv_cells_of_pattern(&cells, pattern, &setup.limits, error));
    return viv_apgcode(&setup, &cells, motion, apgcode, error);
}

viv_status viv_pattern_wechsler(char **text, const viv_pattern *pattern, const viv_limits *limits,
                                viv_error *error) {
    const viv_rule own = viv_pattern_header(pattern)->rule;
    if (viv_pattern_has_states(pattern) && viv_rule_marks(own) == VIV_NO_MARKS) {
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED, "a Wechsler code holds only states 0 and 1");
    }
    const viv_rule rule = viv_rule_with_marks(own, VIV_NO_MARKS);
    const viv_header header = {.rule = viv_rule_is_two_state(rule) ? rule : viv_rule_life()};
    const viv_rect bounds = viv_pattern_bounds(pattern);
    VIV_LOCAL_PATTERN(cells);
    char *code = NULL;
    VIV_TRY(viv_pattern_derive(&cells, pattern, -bounds.x, -bounds.y, &header, error));
    VIV_TRY(viv_pattern_apgcode(&code, cells, (viv_motion){.period = 1}, limits, error));
    const bool fits = code[0] == 'x';
    *text = fits ? strdup(strchr(code, '_') + 1) : NULL;
    free(code);
    return *text != NULL ? VIV_OK
           : fits        ? VIV_FAIL_MEMORY(error)
                         : VIV_FAIL(error, VIV_ERR_LIMIT, "the pattern is too large for a code");
}
